"""A file's rows, with the facts that guessing its header and its extra rows rests on."""

import re
from collections import Counter
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dtviz.errors import InputError
from dtviz.tables.formats.raw import RawTable
from dtviz.tables.values.cells import MISSING, SPACES, Array, Cells, Mask, mask
from dtviz.tables.values.dates import parse_date
from dtviz.wording import listed, quote

EDGE = 40  # how many rows at the top and the bottom are looked at closely
_SEARCHED = 5000  # how many rows are searched for another use of a label
_NUMBER = re.compile(r"[-+−(]?[$€£¥]? ?[-−]?[.,]?\d[\d.,'\s]*(?:[eE][-+]?\d+)?\s?[-)%$€£¥]?")
_DATE_LIKE = re.compile(r"\d/?\d")
DASHES = re.compile(r"[-–—=_]+")


def has_text(cells: Cells) -> Mask:
    return mask(pc.not_equal(pc.utf8_trim(cells, SPACES), ""))


def _is_value(text: str) -> bool:
    """Whether a cell is a number or a date."""
    return len(text) < 50 and bool(
        _NUMBER.fullmatch(text)
        or (_DATE_LIKE.search(text) and (parse_date(text, True) or parse_date(text, False)))
    )


def _is_word(text: str) -> bool:
    return bool(text) and text not in MISSING and not DASHES.fullmatch(text) and not _is_value(text)


class RowFacts:
    """`facts[row]` is a row's trimmed cells, and `filled` counts those that have text."""

    def __init__(self, raw: RawTable) -> None:
        self.raw = raw
        self.filled = np.zeros(len(raw.columns[0]) if raw.columns else 0, dtype=np.int32)
        for cells in raw.columns:
            # Two cells with text settle that a row is not blank; only the edges need a full count.
            if len(unsure := np.flatnonzero(self.filled < 2)) == len(cells):
                self.filled += has_text(cells)
            elif len(unsure):
                self.filled[unsure] += has_text(cells.take(unsure))
        self.rows = np.flatnonzero(self.filled)
        if len(self.rows) == 0:
            raise InputError("The file is empty. A table needs a header and at least one row.")
        edges = np.union1d(self.rows[: 2 * EDGE], self.rows[-EDGE:])
        self._known = dict(zip(edges.tolist(), self._fetch(edges), strict=True))
        self.filled[edges] = [sum(map(bool, row)) for row in self._known.values()]
        counts = Counter(cells for cells in self.filled[edges].tolist() if cells > 1)
        self.width = max(counts, key=lambda cells: (counts[cells], cells), default=1)

    def _fetch(self, rows: Array) -> list[list[str]]:
        cells = pa.concat_arrays([cells.take(rows) for cells in self.raw.columns])
        texts = pc.utf8_trim(cells, SPACES).fill_null("").to_numpy(zero_copy_only=False)
        by_row: list[list[str]] = texts.reshape(-1, len(rows)).T.tolist()
        return by_row

    def __getitem__(self, row: int) -> list[str]:
        return self._known.get(row) or self._fetch(np.array([row]))[0]

    @cached_property
    def value_columns(self) -> list[int]:
        """The columns that mostly hold numbers or dates."""
        full = [row for index, row in self._known.items() if 2 * self.filled[index] > self.width]
        found = []
        for index, texts in enumerate(zip(*full[1:][:: 1 + len(full) // 25], strict=True)):
            others = [text for text in texts if not _is_value(text)]
            if len(others) < len(texts) and len(texts) - len(others) >= sum(map(_is_word, others)):
                found.append(index)
        return found

    def values(self, row: int) -> list[str]:
        """The row's numbers and dates, in the columns that hold such."""
        cells = self[row]
        return [cells[index] for index in self.value_columns if _is_value(cells[index])]

    def words(self, row: int) -> list[str]:
        """The row's words in the columns that hold numbers or dates."""
        cells = self[row]
        return [cells[index] for index in self.value_columns if _is_word(cells[index])]

    def labels(self, row: int) -> dict[int, str]:
        """The row's filled cells in the other columns."""
        skipped = set(self.value_columns)
        return {
            index: text for index, text in enumerate(self[row]) if text and index not in skipped
        }

    def copies(self, row: int) -> Mask:
        """The rows that are the same as this one, itself included."""
        same = np.ones(len(self.filled), dtype=bool)
        for cells in self.raw.columns:
            if cells[row].is_valid and same.sum() > 1:
                same &= mask(pc.equal(cells, cells[row]))
        return same

    def recurs(self, row: int) -> list[bool]:
        """For each of the row's labels, whether it is found in another, different row."""
        others = ~self.copies(row)[:_SEARCHED]
        return [
            bool((mask(pc.equal(pc.utf8_trim(cells[:_SEARCHED], SPACES), text)) & others).any())
            for index, text in self.labels(row).items()
            for cells in [self.raw.columns[index]]
        ]

    def after_gap(self, row: int) -> bool:
        return row > 0 and self.filled[row - 1] == 0

    def show(self, rows: Array, between: str = " ") -> str:
        text = quote(between.join(self[rows[0]]), 50)
        noun = "rows" if len(rows) > 1 else "row"
        return f"{noun} {listed([f'{row + 1:,}' for row in rows[:5]], total=len(rows))} ({text})"
