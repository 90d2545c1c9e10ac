"""Bytes to a table. The content decides the format, never the file's name."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import IO, Any, TypeVar

from msgspec.structs import replace as changed

from dtviz.errors import InputError
from dtviz.tables.column import Column, Rules
from dtviz.tables.formats.arff import is_arff, read_arff
from dtviz.tables.formats.delimited import split_column, split_text
from dtviz.tables.formats.documents import refuse_other_formats
from dtviz.tables.formats.encoding import decode
from dtviz.tables.formats.packed import unpack
from dtviz.tables.formats.parquet import read_parquet
from dtviz.tables.formats.raw import RawTable
from dtviz.tables.formats.workbook import SheetError, read_sheet
from dtviz.tables.layout.find import Body, find_body
from dtviz.tables.layout.names import unique_names
from dtviz.tables.limits import MAX_BYTES, check_shape, check_size
from dtviz.tables.options import Reading, reading_from
from dtviz.tables.table import Table
from dtviz.tables.values.kinds import habits, read_column, read_named_column
from dtviz.wording import quote, quoted

T = TypeVar("T")
LONG_COLUMN = 20_000

_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_table(
    source: str | os.PathLike[str] | bytes | IO[bytes], *, name: str | None = None, **options: Any
) -> Table:
    """Read a path, bytes or an open file. The options are the fields of `Reading`."""
    reading = reading_from(options)
    data = unpack(_load(source))
    path = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    name = name or (Path(path).name if isinstance(path, str | os.PathLike) else "Table")
    if data.startswith(_WORKBOOK):
        return _from_workbook(data, name, reading)
    if data.startswith(b"PAR1") and b"\0" in data:
        return _from_parquet(data, name, reading)
    refuse_other_formats(data[:1000].decode("latin-1"))  # a PDF is not text, so cannot wait
    text, encoding = decode(data, reading.encoding)
    table = _from_text(text, name, changed(reading, encoding=encoding))
    if reading.encoding is not None or encoding.startswith("utf"):
        return table
    shown = [*table.columns, *re.findall(r"\w{0,20}[^\0-\x7f]\w*", text[:100_000])]
    example = quoted([word for word in shown if not word.isascii()][:3] or shown[:3])
    note = (
        f"The text was read as {encoding}, giving {example}. If that looks wrong, set the encoding."
    )
    return replace(table, file_notes=(note, *table.file_notes))


def read_text(text: str, name: str = "Pasted table", **options: Any) -> Table:
    """Read text pasted from a spreadsheet, a slide, a Markdown page or a CSV file."""
    check_size(len(text), "The text")
    return _from_text(text, name, reading_from(options))


def _load(source: object) -> bytes:
    if isinstance(source, str | os.PathLike):
        try:
            path = Path(source).expanduser()
            check_size(path.stat().st_size)
            with path.open("rb") as file:
                source = file.read() if path.is_file() else file.read(MAX_BYTES + 1)
        except InputError:
            raise
        except (OSError, ValueError, RuntimeError) as error:
            reason = getattr(error, "strerror", None) or "not a path"
            raise InputError(
                f"Cannot open {quote(str(source), 200)}: {reason}. Check the path."
            ) from None
    elif hasattr(source, "read"):
        if hasattr(source, "seek") and getattr(source, "seekable", bool)():
            source.seek(0)  # an upload is read again whenever an option changes
        source = source.read(MAX_BYTES + 1)
        source = source.encode(errors="replace") if isinstance(source, str) else source
    if not isinstance(source, bytes | bytearray | memoryview):
        raise InputError(f"Give a path, bytes or an open file, not {type(source).__name__}.")
    check_size(len(source))
    return bytes(source)


def _from_text(text: str, name: str, reading: Reading) -> Table:
    text = text.removeprefix("\ufeff")
    refuse_other_formats(text)
    if is_arff(text):
        given, cells, rules, notes = read_arff(text)
        names, renamed = unique_names(given)
        return _typed(name, Body(names, cells, rules, notes + renamed), reading)
    raw, separator, notes = split_text(text, reading.separator)
    return _from_raw(raw, name, changed(reading, separator=separator), notes)


def _from_workbook(data: bytes, name: str, reading: Reading) -> Table:
    raw, sheet, sheets, notes = read_sheet(data, reading.sheet)
    if unsplit := split_column(raw, reading.separator, notes):
        raw, reading = unsplit[0], changed(reading, separator=unsplit[1])
    try:
        return replace(_from_raw(raw, name, changed(reading, sheet=sheet), notes), sheets=sheets)
    except InputError as error:
        raise SheetError(" ".join([str(error), *notes]), sheets) from None


def _from_parquet(data: bytes, name: str, reading: Reading) -> Table:
    table = read_parquet(data)
    _check_kinds(reading, list(table.columns))
    columns = dict(table.columns)
    for label, column in columns.items():
        if (rules := _overruled(column.rules, label, reading)) != column.rules:
            columns[label] = read_column(column.cells(), rules)
    return replace(table, name=name, columns=columns, reading=reading)


def _from_raw(raw: RawTable, name: str, reading: Reading, notes: list[str]) -> Table:
    body, header = find_body(raw, reading)
    return _typed(name, replace(body, notes=notes + body.notes), changed(reading, header=header))


def _typed(name: str, body: Body, reading: Reading) -> Table:
    rows = max(map(len, body.cells), default=0)
    check_shape(rows, len(body.names))
    _check_kinds(reading, body.names)
    usual = habits(body.cells, reading.separator)

    def read(index: int) -> Column:
        label = body.names[index]
        rules = _overruled(body.rules[index], label, reading)
        return read_named_column(label, body.cells[index], rules, usual)

    with ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
        # Arrow releases the GIL, but a short column takes less time than handing it over.
        indexes = range(len(body.names))
        typed = pool.map(read, indexes) if rows > LONG_COLUMN else map(read, indexes)
        columns = dict(zip(body.names, typed, strict=True))
    used = [column.rules for column in columns.values()]
    reading = changed(
        reading,
        decimal=reading.decimal or _agreed([each.decimal for each in used]),
        day_first=_first(reading.day_first, _agreed([each.day_first for each in used])),
    )
    return Table(name, columns, tuple(body.notes), reading)


def _check_kinds(reading: Reading, names: list[str]) -> None:
    if unknown := [name for name in reading.kinds or {} if name not in names]:
        raise InputError(
            f"There is no column {quoted(unknown)} to set the kind of. "
            f"The columns are {quoted(names, 20)}."
        )


def _overruled(rules: Rules, name: str, reading: Reading) -> Rules:
    """A column's rules, with what the user asked for. Stored numbers keep their decimal mark."""
    return changed(
        rules,
        kind=(reading.kinds or {}).get(name, rules.kind),
        decimal=rules.decimal or reading.decimal,
        day_first=_first(reading.day_first, rules.day_first),
        missing=_first(reading.missing, rules.missing),
        merge_case=_first(reading.merge_case, rules.merge_case),
    )


def _first(preferred: T | None, other: T | None) -> T | None:
    return other if preferred is None else preferred


def _agreed(choices: list[T | None]) -> T | None:
    made = set(choices) - {None}
    return made.pop() if len(made) == 1 else None
