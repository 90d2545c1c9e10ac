"""Bytes to a table. The content decides the format, never the file's name."""

import codecs
import os
import re
from dataclasses import replace
from pathlib import Path
from typing import IO, Any, TypeVar

from msgspec.structs import replace as changed

from dtviz.errors import InputError
from dtviz.tables.column import Column, Rules
from dtviz.tables.formats.cell_grid import Grid
from dtviz.tables.formats.declared import arff_columns, is_arff, parquet_table
from dtviz.tables.formats.delimited import split_text
from dtviz.tables.formats.packed import unpack
from dtviz.tables.formats.workbook import read_sheet
from dtviz.tables.layout.find import find_body
from dtviz.tables.layout.names import unique_names
from dtviz.tables.limits import MAX_BYTES, check_shape, check_size
from dtviz.tables.options import Reading, reading_from
from dtviz.tables.table import Table
from dtviz.tables.values.cells import Cells, in_parallel
from dtviz.tables.values.kinds import habits, read_column, read_named_column
from dtviz.tables.wording import quote, quoted

T = TypeVar("T")

_FORMATS = "Save the table as CSV, Excel, ODS, ARFF or Parquet."
_ODDS: dict[str | None, float] = {"Windows-1252": 1.5}
_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NOT_TABLES = {
    "a PDF": r"%PDF-",
    "a web page or XML": r"(?i)\s*<(?:!doctype|html|\?xml|table)\b",
    "JSON": r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:',
}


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
    text, encoding = _decode(data, reading.encoding)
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


def _telling(data: bytes) -> bytes:
    """The lines that show the encoding, which rows of plain digits would drown out."""
    if data.isascii():
        return data[:10_000]
    if b"\0" in data:  # UTF-16 and binary files cannot be cut at a line feed
        return data
    return b"\n".join(dict.fromkeys(line for line in data.split(b"\n") if not line.isascii()))


def _likeliest(data: bytes) -> str | None:
    """A lone £ or ° scores alike in several encodings; then the commonest, cp1252, wins."""
    import chardet

    told, era = _telling(data), chardet.EncodingEra.MODERN_WEB
    found = chardet.detect_all(
        told, ignore_threshold=True, max_bytes=len(told) + 1, encoding_era=era
    )
    best = max(found, key=lambda one: one["confidence"] * _ODDS.get(one["encoding"], 1))
    return best["encoding"]


def _decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    guess = encoding or _likeliest(data)
    try:
        used = codecs.lookup(guess or "utf-8").name
        text = data.decode(used)
    except UnicodeError as error:
        if guess is None:
            raise InputError(
                f"The file is not text, nor a table in a known format. {_FORMATS}"
            ) from None
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(f"Line {line:,} is not {guess} text. Set another encoding.") from None
    except (LookupError, ValueError):
        raise InputError(
            f"There is no encoding {quote(str(guess))}. Try utf-8 or cp1252."
        ) from None
    return text, "utf-8" if encoding is None and used == "ascii" else used


def _from_text(text: str, name: str, reading: Reading) -> Table:
    text = text.removeprefix("\ufeff")
    for what, start in _NOT_TABLES.items():
        if re.match(start, text[:1000]):
            raise InputError(f"This is {what}, which dtviz does not read. {_FORMATS}")
    if is_arff(text):
        given, cells, rules = zip(*arff_columns(text), strict=True)
        names, notes = unique_names(given)
        return _typed(
            name,
            dict(zip(names, cells, strict=True)),
            dict(zip(names, rules, strict=True)),
            reading,
            notes,
        )
    grid, separator, notes = split_text(text, reading.separator)
    return _from_grid(grid, name, changed(reading, separator=separator), notes)


def _from_workbook(data: bytes, name: str, reading: Reading) -> Table:
    grid, sheet, sheets, notes = read_sheet(data, reading.sheet)
    others = quoted([other for other in sheets if other != sheet])
    note = f"Read the sheet {quote(sheet)}. The workbook also has {others}."
    notes += [note] if others and reading.sheet is None else []
    try:
        return replace(_from_grid(grid, name, changed(reading, sheet=sheet), notes), sheets=sheets)
    except InputError as error:
        raise InputError(" ".join([str(error), *notes])) from None


def _from_parquet(data: bytes, name: str, reading: Reading) -> Table:
    table = parquet_table(data)
    _check_kinds(reading, list(table.columns))
    columns = dict(table.columns)
    for label, column in columns.items():
        if (rules := _overruled(column.rules, label, reading)) != column.rules:
            columns[label] = read_column(column.cells(), rules)
    return replace(table, name=name, columns=columns, reading=reading)


def _from_grid(grid: Grid, name: str, reading: Reading, notes: list[str]) -> Table:
    body = find_body(grid, reading)
    rules = {label: Rules(decimal="." if label in body.pointed else None) for label in body.columns}
    return _typed(
        name, body.columns, rules, changed(reading, header=body.header), notes + body.notes
    )


def _typed(
    name: str, cells: dict[str, Cells], rules: dict[str, Rules], reading: Reading, notes: list[str]
) -> Table:
    check_shape(max(map(len, cells.values()), default=0), len(cells))
    _check_kinds(reading, list(cells))
    usual = habits(list(cells.values()), reading.separator)

    def read(label: str) -> Column:
        return read_named_column(
            label, cells[label], _overruled(rules[label], label, reading), usual
        )

    columns = dict(zip(cells, in_parallel(read, cells), strict=True))
    used = [column.rules for column in columns.values()]
    reading = changed(
        reading,
        decimal=reading.decimal or _agreed([each.decimal for each in used]),
        day_first=_first(reading.day_first, _agreed([each.day_first for each in used])),
    )
    return Table(name, columns, tuple(notes), reading)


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
