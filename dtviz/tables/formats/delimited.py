"""Split text into cells: CSV and its relatives, Markdown tables and space-aligned columns."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from dtviz.errors import InputError
from dtviz.tables.formats.aligned import aligned_rows, is_aligned, markdown_rows
from dtviz.tables.formats.documents import refuse_prose_and_code
from dtviz.tables.formats.raw import MAX_RAW_ROWS, RawTable, check_raw_shape, raw_table, stacked
from dtviz.tables.values.cells import texts_of
from dtviz.wording import listed, quote

_NAMED = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}
_NAMES = {"\t": "tab", " ": "space"}
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\r?$', re.IGNORECASE | re.MULTILINE)
_FENCED = re.compile(r"(\s*)```[^\n`]*(\n.*?)```", re.DOTALL)
# A quote mark that keeps a spreadsheet from running a cell as a formula; to_csv adds it.
_GUARD = r"^'('*[-=+@])"
_FRAME = 4000  # characters at each end of a file in which titles and notes may stand


@dataclass(frozen=True)
class Dialect:
    delimiter: str
    quotechar: str = '"'
    escapechar: str | None = None
    skipinitialspace: bool = False


def split_text(text: str, separator: str | None) -> tuple[RawTable, str, list[str]]:
    """The cells, the separator that was used, and notes."""
    text = _unwrapped(text)
    separator = _checked(separator)
    if line := _SEPARATOR_LINE.match(text):
        text, separator = text[line.end() :], separator or line[1]
    data = text.encode(errors="replace")
    lines = int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))
    check_raw_shape(lines // 4 if '"' in text else lines, 0)  # a quoted cell can hold line ends
    head = _head(text)
    drawn = markdown_rows(head, text) if separator in (None, "|") else []
    dialect = Dialect("|") if drawn else _guess(head, separator)
    if separator is None:
        refuse_prose_and_code(text, dialect.delimiter)
    if drawn:
        return raw_table(drawn), "|", []
    notes: list[str] = []
    if dialect.delimiter == " ":
        raw = raw_table(aligned_rows(head, text))
    else:
        mark = dialect.quotechar
        spaced = mark in text and f"{dialect.delimiter} {mark}" in text
        dialect = replace(dialect, skipinitialspace=spaced)
        quick = _regular(text, data, lines, dialect) or _framed(text, dialect)
        raw = quick or raw_table(_records(text, dialect, notes))
    used = _NAMES.get(dialect.delimiter, dialect.delimiter)
    if separator is None and used not in (",", "tab") and len(raw.columns) > 1:
        notes.append(
            f"Cells were split at each {'run of spaces' if used == 'space' else quote(used)}."
        )
    raw = replace(raw, bare_commas=used == "," and not all(line[0] == '"' for line in head[1:]))
    raw, used = split_column(raw, separator, notes) or (raw, used)
    if "'" in text:
        raw = replace(raw, columns=[_unguarded(cells) for cells in raw.columns])
    return raw, used, notes


def split_column(
    raw: RawTable, separator: str | None, notes: list[str]
) -> tuple[RawTable, str] | None:
    """The cells and separator of a CSV file that a spreadsheet left in a single column."""
    if len(raw.columns) != 1:
        return None
    head = texts_of(raw.columns[0].drop_null()[:60])
    dialect = _guess(head, _checked(separator)) if len(head) > 1 else Dialect(" ")
    share, _ = _score(head, dialect)
    # "Surname, name" and "1,5" are single values.
    if dialect.delimiter == " " or share < 1 or re.fullmatch(r"[^,]*,(?: [^,]*|\d+)", head[0]):
        return None
    used = _NAMES.get(dialect.delimiter, dialect.delimiter)
    notes.append(f"Each row was a single cell, which was split at each {quote(used)}.")
    return raw_table(_records("\n".join(texts_of(raw.columns[0])), dialect, notes)), used


def _unguarded(cells: pa.Array) -> pa.Array:
    guarded = pc.any(pc.starts_with(cells, "'")).as_py()
    return pc.replace_substring_regex(cells, _GUARD, r"\1") if guarded else cells


def _unwrapped(text: str) -> str:
    """Every line ending in \\n, and no code fence. Lines keep their numbers."""
    if "\r" in text and re.search(r"\r(?!\n)", text):
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not re.search(r"[^\r\n\x1a\0]\r?\n\Z", text[-3:]):
        text = text.rstrip("\r\n\x1a\0") + "\n"
    fenced = _FENCED.match(text)
    return fenced[1] + fenced[2].rstrip("\r\n") + "\n" if fenced else text


def _checked(separator: str | None) -> str | None:
    separator = separator and _NAMED.get(separator.lower(), separator)
    if separator is not None and (len(separator) != 1 or separator in '"\r\n\0'):
        raise InputError("The separator must be one character such as , or ;, or tab, or space.")
    return separator


def _head(text: str) -> list[str]:
    """The first lines that have text: enough to show the file's habits."""
    lines = text[:200_000].split("\n", 200)
    whole = lines[:-1] if len(lines) > 200 or (len(text) > 200_000 and len(lines) > 1) else lines
    return [line.rstrip("\r") for line in whole if line.strip()][:60]


def _guess(head: list[str], separator: str | None) -> Dialect:
    """The dialect that splits the most lines into the same number of cells."""
    text = "\n".join(head)
    best, dialect = (0.0, 0), Dialect(separator or ",")
    for delimiter in separator or "\t;,|，；":
        if delimiter in text:
            for candidate in _quotings(text, delimiter):
                if (score := _score(head, candidate)) > best:
                    best, dialect = score, candidate
    if separator is not None:
        return dialect
    if is_aligned(head, dialect.delimiter if best[0] >= 0.8 else None):
        return Dialect(" ")
    sentences = not re.search(r"[,;]\S|[\t|]", text) and all(
        line.rstrip().endswith((".", "!", "?")) for line in head[1:]
    )
    one_column = (best[0] < 0.4 or sentences) and dialect.delimiter not in head[0]
    decimal_commas = re.fullmatch(r"[^,\n]+(\n-?\d+(,\d+)?)+", text)
    return Dialect("\t") if one_column or decimal_commas else dialect


def _quotings(text: str, delimiter: str) -> Iterator[Dialect]:
    """The ways that this text might be quoted, likeliest first."""
    edge = re.escape(delimiter) + r"\n"
    opened = len(re.findall(rf"(?:^|[{edge}]) ?'", text))
    closed = len(re.findall(rf"(?:^|[{edge}]) ?'[^'\n]*(?:''[^'\n]*)*'(?=[{edge}]|$)", text))
    mark = "'" if closed > max(opened // 2, text.count('"')) and delimiter != "'" else '"'
    if re.search(rf"\\{mark}[^{edge}]", text) and delimiter != "\\":
        yield Dialect(delimiter, mark, "\\", True)
    yield Dialect(delimiter, mark, None, True)


def _score(head: list[str], dialect: Dialect) -> tuple[float, int]:
    rows = list(_records("\n".join(head), dialect, []))
    widths = [len(row) for row in rows]
    width = max((width for width in widths if width > 1), key=widths.count, default=0)
    if width == 0:
        return 0.0, 0
    # Titles above the table do not count much, nor do rows that lack their last cells.
    start = next(index for index, cells in enumerate(widths) if cells > 1)
    agree = sum(1 if cells == width else 0.5 * (1 < cells < width) for cells in widths)
    share = agree / (len(widths) - start / 2)
    # Decimal commas split evenly too, so any other separator is likelier, unless the commas
    # are plainly between words.
    wordy = dialect.delimiter != "," or any(re.search(r"\D,[^\d ]", line) for line in head[:1])
    return share, width if wordy else 1


def _regular(text: str, data: bytes, lines: int, dialect: Dialect) -> RawTable | None:
    """The quick way, for one record on each line and as many cells in each."""
    if dialect.skipinitialspace or not dialect.delimiter.isascii() or lines > MAX_RAW_ROWS:
        return None
    if text.count(dialect.quotechar, text.rfind("\n", 0, -1) + 1) % 2:
        return None  # Arrow would close the quote without a word
    width = len(next(_records(text[: text.index("\n") + 1], dialect, [])))
    check_raw_shape(0, width)
    if not 1 < lines <= len(data) // max(width, 1) or width == 0:
        return None
    if dialect.quotechar not in text:
        check_raw_shape(lines, width)
    names = [str(index) for index in range(width)]
    try:
        table = pyarrow.csv.read_csv(
            pa.py_buffer(data),
            # Small blocks stay in the cache; a wide table needs more for as many rows.
            pyarrow.csv.ReadOptions(column_names=names, block_size=(1 << 18) + (width << 12)),
            pyarrow.csv.ParseOptions(
                delimiter=dialect.delimiter,
                quote_char=dialect.quotechar,
                escape_char=dialect.escapechar or False,
                ignore_empty_lines=False,
            ),
            pyarrow.csv.ConvertOptions(
                check_utf8=False,
                column_types=dict.fromkeys(names, pa.string()),
                null_values=[""],
                strings_can_be_null=True,
            ),
        )
    except pa.ArrowInvalid:
        return None
    if table.num_rows != lines:
        return None
    check_raw_shape(lines, width)
    return RawTable([column.combine_chunks() for column in table.columns])


def _framed(text: str, dialect: Dialect) -> RawTable | None:
    """The quick way for a long table, with the careful way for its titles and notes."""
    start, end = text.find("\n", _FRAME) + 1, text.rfind("\n", 0, -_FRAME) + 1
    top, body, bottom = text[:start], text[start:end], text[end:]
    if not 0 < start < end or any(part.count(dialect.quotechar) % 2 for part in (top, bottom)):
        return None
    notes: list[str] = []
    ends = [raw_table(_records(part, dialect, notes)) for part in (top, bottom)]
    middle = _regular(body, body.encode(errors="replace"), body.count("\n"), dialect)
    return stacked([ends[0], middle, ends[1]]) if middle and not notes else None


def _records(text: str, dialect: Dialect, notes: list[str]) -> Iterator[list[str]]:
    """The careful way. A quote that is never closed must not swallow the rows after it."""
    options: dict[str, Any] = vars(dialect)
    stream = io.StringIO(text)
    start = row = 0
    broken = []
    while True:
        try:
            for record in csv.reader(iter(stream.readline, ""), strict=True, **options):
                start, row = stream.tell(), row + 1
                yield record
            break
        except csv.Error:
            stream.seek(start)
            line = stream.readline().rstrip("\r\n")
            start, row = stream.tell(), row + 1
        unclosed = line.count(dialect.quotechar) % 2 == 1
        if unclosed:
            broken.append(f"{row:,}")
        try:
            yield next(csv.reader([line], quoting=csv.QUOTE_NONE if unclosed else 0, **options))
        except csv.Error:
            raise InputError(
                f"Row {row:,} has a cell of over {csv.field_size_limit():,} characters. "
                "Check the separator, or shorten the cell."
            ) from None
    if broken:
        notes.append(
            f"A quote mark that is never closed was kept as text, in row {listed(broken, most=6)}."
        )
