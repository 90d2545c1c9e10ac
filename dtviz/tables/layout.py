"""Find the table in a grid: its header and its rows, without titles, units, totals and notes."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile

import numpy as np
import pyarrow.compute as pc

from dtviz.errors import InputError
from dtviz.tables import numbers
from dtviz.tables.cells import MISSING, SPACES, Array, Cells, Mask, mask, texts_of
from dtviz.tables.dates import parse_date
from dtviz.tables.grid import Grid
from dtviz.tables.names import clean_name, unique_names
from dtviz.tables.reading import Reading
from dtviz.tables.wording import count, listed, quote

_EDGE = 40  # how many rows at the top and the bottom are looked at closely
_SEARCHED = 5000  # how many rows are searched for another use of a label
_NUMBER = re.compile(r"[-+−(]?[$€£¥]? ?[-−]?[.,]?\d[\d.,'\s]*(?:[eE][-+]?\d+)?\s?[-)%$€£¥]?")
_DASHES = re.compile(r"[-–—=_]+")
_UNIT = re.compile(
    r"[(\[].*[)\]]|[%$€£¥°‰]|° ?[CFK]|[℃℉]|[kcmµμn]?[mglLsVAW][²³23]?(?:/\w{1,3})?"
    r"|[kM]?(?:Pa|Hz|Wh)"
    r"|(?i:years?|yrs?|months?|days?|hours?|hrs?|h|min|sec|lbs?|oz|ft|in|mph|ppm|mmhg|bpm|kcal"
    r"|usd|eur|gbp|units?|count|pcs|percent|deg ?[cf]?|yyyy.mm.dd)"
)
_TOTAL = re.compile(
    r"(?i)(?:grand |sub)?(?:totals?|totaux|totale|sum|summe|gesamt|average|mean"
    r"|合计|总计|合計|итого)\W*"
)
_NOTE = re.compile(r"(?i)(?:sources?|notes?|quelle|来源|注)\s*[:：]|[*#†] ?\w+ |©|\(?\d+ rows?\b")
_CHANGE = "Turn on “Keep every row” to keep such rows."


@dataclass(frozen=True)
class Body:
    """The table proper. `header` counts from 1, and is 0 for none."""

    columns: dict[str, Cells]
    pointed: set[str]
    header: int
    notes: list[str]


def find_body(grid: Grid, reading: Reading) -> Body:
    page = _Page(grid)
    notes: list[str] = []
    header = _header(page, reading.header, notes)
    rows = page.rows[page.rows > (header.row if header.named else header.row - 1)]
    if not reading.keep_rows:
        rows = _data_rows(page, rows, header, notes)
    if len(rows) == 0:
        raise InputError(
            "The table has a header but no rows. Add some rows, or set the header row to 0 "
            "if that line is data."
        )
    if blank := int((page.filled[rows[0] - (rows[0] > header.row + 1) : rows[-1]] == 0).sum()):
        notes.append(f"Left out {count(blank, 'blank row')}.")
    given = _names(page, header, rows, reading.separator, notes)
    whole = rows[-1] - rows[0] + 1 == len(rows)
    cells = [each[rows[0] : rows[-1] + 1] if whole else each.take(rows) for each in grid.columns]
    kept = [place for place, name in enumerate(given) if name or _has_text(cells[place]).any()]
    if len(kept) < len(given):
        notes.append(f"Left out {count(len(given) - len(kept), 'blank column')}.")
    names, renamed = unique_names([given[place] for place in kept])
    places = dict(zip(names, kept, strict=True))
    return Body(
        {name: cells[place] for name, place in places.items()},
        {name for name, place in places.items() if place in grid.pointed},
        header.row + 1 if header.named else 0,
        notes + (renamed if header.named else []),
    )


def _has_text(cells: Cells) -> Mask:
    return mask(pc.not_equal(pc.utf8_trim(cells, SPACES), ""))


def _is_value(text: str) -> bool:
    """Whether a cell is a number or a date."""
    return len(text) < 50 and bool(
        _NUMBER.fullmatch(text)
        or (re.search(r"\d\d", text) and parse_date(text, True))
        or (re.search(r"\d/\d", text) and parse_date(text, False))
    )


def _is_word(text: str) -> bool:
    return (
        bool(text) and text not in MISSING and not _DASHES.fullmatch(text) and not _is_value(text)
    )


class _Page:
    """A grid with the facts that the guesses below share."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.filled = np.zeros(len(grid.columns[0]) if grid.columns else 0, dtype=np.int32)
        for cells in grid.columns:
            # Two cells with text settle that a row is not blank; only the edges need a full count.
            if (self.filled < 2).any():
                self.filled += _has_text(cells)
        self.rows = np.flatnonzero(self.filled)
        if len(self.rows) == 0:
            raise InputError("The file is empty. A table needs a header and at least one row.")
        edges = np.union1d(self.rows[: 2 * _EDGE], self.rows[-_EDGE:])
        self._known = dict(zip(edges.tolist(), self._fetch(edges), strict=True))
        self.filled[edges] = [sum(map(bool, row)) for row in self._known.values()]
        counts = Counter(cells for cells in self.filled[edges].tolist() if cells > 1)
        self.width = max(counts, key=lambda cells: (counts[cells], cells), default=1)

    def _fetch(self, rows: Array) -> list[list[str]]:
        texts = (texts_of(pc.utf8_trim(cells.take(rows), SPACES)) for cells in self.grid.columns)
        return [list(row) for row in zip(*texts, strict=True)]

    def __getitem__(self, row: int) -> list[str]:
        return self._known.get(row) or self._fetch(np.array([row]))[0]

    @cached_property
    def typed(self) -> list[int]:
        """The columns that mostly hold numbers or dates."""
        full = [row for place, row in self._known.items() if 2 * self.filled[place] > self.width]
        found = []
        for place, texts in enumerate(zip(*full[1:][:: 1 + len(full) // 25], strict=True)):
            values = sum(map(_is_value, texts))
            if values and (values == len(texts) or values >= sum(map(_is_word, texts))):
                found.append(place)
        return found

    def values(self, row: int) -> list[str]:
        """The row's numbers and dates, in the columns that hold such."""
        cells = self[row]
        return [cells[place] for place in self.typed if _is_value(cells[place])]

    def words(self, row: int) -> list[str]:
        """The row's words in the columns that hold numbers or dates."""
        cells = self[row]
        return [cells[place] for place in self.typed if _is_word(cells[place])]

    def labels(self, row: int) -> dict[int, str]:
        """The row's filled cells in the other columns."""
        typed = set(self.typed)
        return {place: text for place, text in enumerate(self[row]) if text and place not in typed}

    def copies(self, row: int) -> Mask:
        """The rows that are the same as this one, itself included."""
        same = np.ones(len(self.filled), dtype=bool)
        for cells in self.grid.columns:
            if cells[row].is_valid and same.sum() > 1:
                same &= mask(pc.equal(cells, cells[row]))
        return same

    def recurs(self, row: int) -> list[bool]:
        """For each of the row's labels, whether it is found in another, different row."""
        others = ~self.copies(row)[:_SEARCHED]
        return [
            bool((mask(pc.equal(pc.utf8_trim(cells[:_SEARCHED], SPACES), text)) & others).any())
            for place, text in self.labels(row).items()
            for cells in [self.grid.columns[place]]
        ]

    def after_gap(self, row: int) -> bool:
        return row > 0 and self.filled[row - 1] == 0

    def show(self, rows: Array) -> str:
        text = quote(" ".join(self[rows[0]]), 50)
        return f"row{'s' * (len(rows) > 1)} {listed([f'{row + 1:,}' for row in rows])} ({text})"


@dataclass(frozen=True)
class _Top:
    row: int  # the table's first row
    named: bool  # whether that row is a header


def _header(page: _Page, chosen: int | None, notes: list[str]) -> _Top:
    if chosen == 0:
        return _Top(int(page.rows[0]), False)
    if chosen is None:
        row = _first_row(page)
        top = _Top(row, _is_header(page, row))
    elif chosen - 1 in page.rows:
        top = _Top(chosen - 1, True)
    else:
        raise InputError(
            f"Row {chosen} cannot be the header: it is blank or not there. "
            f"Give a row from {page.rows[0] + 1} to {page.rows[-1] + 1:,}, or 0 for no header."
        )
    if len(above := page.rows[page.rows < top.row]):
        notes.append(
            f"The table starts in row {top.row + 1}. Left out {page.show(above)} above it."
        )
    if not top.named:
        notes.append(
            f"Row {top.row + 1} looks like data, so the columns were named Column 1, Column 2 "
            "and so on. If it holds their names, set the header row."
        )
    return top


def _first_row(page: _Page) -> int:
    """The row where the table starts, below any titles."""
    rows = page.rows[:_EDGE].tolist()[: len(page.rows) - 1]
    for place, row in enumerate(rows[1:], start=1):
        above = rows[:place]
        fuller = page.filled[row] > page.filled[above].max()
        apart = page.after_gap(row) and not any(map(page.values, above))
        names = page.typed and len(page.words(row)) == len(page.typed)
        over_data = names and page.values(page.rows[place + 1])
        if (fuller or apart) and over_data and not _is_units(page, row, sure=True):
            return int(row)
    titles = len(list(takewhile(lambda row: _is_title(page, row), rows)))
    below = page.filled[page.rows[titles : titles + _EDGE]]
    return int(page.rows[titles if len(below) > 1 and (below > 1).mean() > 0.5 else 0])


def _is_title(page: _Page, row: int) -> bool:
    cells, filled, widths = page[row], page.filled[row], page.grid.widths
    if cells[0].startswith("# ") and filled != page.width:
        return True
    if page.values(row) or 2 * filled > page.width:
        return False
    # In a table of two columns, a header with one name left empty looks much like a title.
    short = widths is not None and widths[row] == 1
    return bool(page.width > 2 or short or page.filled[row + 1] == 0 or " " in cells[0])


def _is_header(page: _Page, row: int) -> bool:
    if page.words(row) or row == page.rows[-1]:
        return True
    labels, recurs = page.labels(row), page.recurs(row)
    if not (values := page.values(row)):
        # All text: it is data only if its cells are values that the columns go on to have.
        if any(len(text) > 1 for text in labels.values()):
            return sum(recurs) <= len(recurs) / 2
        # Single letters serve as both names and values, so a match says less.
        return len(recurs) < 2 or sum(recurs) < 0.8 * len(recurs)
    if any(recurs):
        return False
    below = [page[each] for each in page.rows[page.rows > row][:_EDGE]]
    if labels and len(below) >= 10:
        repeating = (len({cells[place] for cells in below}) <= len(below) / 4 for place in labels)
        if all(repeating):
            return True
    return _are_headings(values, bool(labels), [cells[page.typed[0]] for cells in below])


def _are_headings(values: list[str], labelled: bool, below: list[str]) -> bool:
    """Whether these numbers name columns: years, or 0, 1, 2."""
    if not all(re.fullmatch(r"[0-9]{1,4}", text) for text in values):
        return False
    steps = {int(b) - int(a) for a, b in pairwise(values)}
    year = re.compile(r"(?:19|20)\d\d").fullmatch
    if all(map(year, values)):
        return 0 not in steps and not any(map(year, below)) and (labelled or bool(steps))
    from_zero = values[0] == "0" and (len(values) > 2 or not all(map(str.isdigit, below)))
    return steps == {1} and (labelled or from_zero)


def _data_rows(page: _Page, rows: Array, top: _Top, notes: list[str]) -> Array:
    def leave_out(where: Array | slice, what: str) -> Array:
        if len(gone := rows[where]):
            notes.append(f"Left out {page.show(gone)}, taken for {what}. {_CHANGE}")
        return np.delete(rows, where)

    if top.named and len(rows) > 1 and _is_units(page, rows[0], sure=len(rows) < 5):
        rows = leave_out(slice(1), "units")
    if top.named and page.words(top.row):
        rows = leave_out(page.copies(top.row)[rows], "the header again")
    rows = leave_out(slice(len(rows) - _notes_below(page, rows), None), "notes")
    for _ in range(3):  # a total may be followed by an average
        if len(rows) > 2 and _is_total(page, rows):
            rows = leave_out(slice(-1, None), "totals")
    return rows


def _is_units(page: _Page, row: int, sure: bool) -> bool:
    cells = [text for text in page[row] if text]
    if all(re.fullmatch(r"[-=]{3,}", text) for text in cells):
        return True
    words = page.words(row)
    if not words or page.values(row) or any(page.recurs(row)):
        return False
    if all(_UNIT.fullmatch(text) or _DASHES.fullmatch(text) for text in cells):
        return True
    if len(words) < max(2, len(page.typed)):
        return False
    return all(map(_UNIT.fullmatch, words)) or (not sure and len(set(words)) > 1)


def _notes_below(page: _Page, rows: Array) -> int:
    """How many of the last rows are remarks."""

    def sparse(row: int) -> bool:
        few = 2 * page.filled[row] <= max(page.width, 2) or _NOTE.match(page[row][0])
        return bool(few) and not page.values(row) and not any(page.recurs(row))

    last = list(takewhile(sparse, rows[1:][:-_EDGE:-1].tolist()))[::-1]
    for place, row in enumerate(last):
        text = page[row][0]
        wordy = page.width > 2 or (page.width == 2 and " " in text) or _NOTE.match(text)
        if page.after_gap(row) and wordy:
            return len(last) - place
    if page.width > 2 and len(rows) - len(last) >= 5 and any(map(page.words, last)):
        return len(last)
    marked = (place for place, row in enumerate(last) if _NOTE.match(" ".join(page[row]).strip()))
    return len(last) - next(marked, len(last)) if page.width > 1 else 0


def _is_total(page: _Page, rows: Array) -> bool:
    row = rows[-1]
    said = [*page.labels(row).values(), *page.words(row)]
    if len(said) > 1 or not all(map(_TOTAL.fullmatch, said)):
        return False
    if not page.values(row) or (page.labels(row) and any(page.recurs(row))):
        return False
    gaps = page.filled[row] < page.width
    if said and (gaps or len(rows) > 7 or page.words(row)):
        return True
    if not said and not (gaps and len(rows) > 3 and len(page.values(row)) > 1):
        return False
    sums = [
        _adds_up(page.grid.columns[place].take(rows)) for place in page.typed if page[row][place]
    ]
    return any(sums) if said else all(sums)


def _adds_up(cells: Cells) -> bool:
    bare = numbers.bare(pc.utf8_trim(cells, SPACES))
    values = numbers.parse_numbers(bare, numbers.evident_decimal(bare) or ".")
    with np.errstate(all="ignore"):
        return bool(values[-1] and np.isclose(np.nansum(values[:-1]), values[-1], 1e-4, 0))


def _names(
    page: _Page, top: _Top, rows: Array, separator: str | None, notes: list[str]
) -> list[str]:
    """The header's cells, checked against the lengths of the rows."""
    names = [clean_name(text) if top.named else "" for text in page[top.row]]
    if (widths := page.grid.widths) is None:
        return names
    width = int(widths[top.row] if top.named else np.bincount(widths[rows]).argmax())
    beyond = np.zeros(len(widths), dtype=bool)
    for cells in page.grid.columns[width:]:
        beyond |= _has_text(cells)
    # With commas, one cell too many in each row is more likely a number such as 1,5.
    if separator != "," and beyond[rows].all() and (widths[rows] == width + 1).all():
        first = page.grid.columns[0].take(rows)
        if len(first.unique()) == len(rows):  # row names, as R writes them
            notes.append(
                "The header is one name short, so the first column was taken for row names."
            )
            return ["Row", *names[:-1]]
    if len(long := rows[beyond[rows]]):
        raise InputError(
            f"There are more than {count(width, 'cell')} in {page.show(long)}. Put quotes round "
            "any value that holds the separator, or set the separator or the header row."
        )
    while width > 1 and not _has_text(page.grid.columns[width - 1].take(rows)).any():
        width -= 1  # nothing is amiss if rows leave out a column that is empty anyway
    if len(short := rows[widths[rows] < width]):
        notes.append(f"Too few cells in {page.show(short)}: the last columns were read as missing.")
    return names
