"""Rows that are not data: units, the header again, totals and notes.

When in doubt a row is data. One that fits its columns must prove itself a total by its sums.
"""

import re
from itertools import takewhile

import numpy as np
import pyarrow.compute as pc

from dtviz.tables.layout.row_facts import DASHES, EDGE, RowFacts, has_text
from dtviz.tables.values import numbers
from dtviz.tables.values.cells import SPACES, Array, Cells, cells_of, matches

_SYMBOL = (
    r"(?:[kcmµμnMGhd]?(?:[mglLsVAWNJK]|Pa|Hz|Wh|Nm|mol|bar|cal|Ω|B)|° ?[CFK]?|[℃℉%$€£¥‰]"
    r"|(?i:years?|yrs?|months?|weeks?|days?|hours?|hrs?|h|min|sec|lbs?|oz|ft|in|mi|mph|rpm|psi|hp"
    r"|ppm|ppb|mmhg|bpm|ha|usd|eur|gbp|chf|units?|count|pcs|percent|deg ?[cf]?))\^?[²³23]?"
)
_UNIT = re.compile(rf"[(\[].*[)\]]|(?i:yyyy.mm.dd)|(?:{_SYMBOL}|1(?=/))(?:[/·*]{_SYMBOL})*")
_TOTAL = (
    r"(?i)\b(?:sub[- ]?)?total[est]?\b|summe|ergebnis|[小合总][计計]|汇总"
    r"|^(?:totaux|totaal|suma?|somme|(?:ins)?gesamt|razem|average|mean|avg|итого)[ :]*$"
)
_STATISTIC = r"(?i)^(?:count|median|min(?:imum)?|max(?:imum)?|sd|std ?dev)[ :]*$"
_NOTE = re.compile(r"(?i)(?:sources?|notes?|quelle|来源|注)\s*[:：]|[*#†] ?\w+ |©|\(?\d+ rows?\b")
_CHANGE = "Turn on “Keep every row” to keep such rows."


def data_rows(facts: RowFacts, rows: Array, header: int | None, notes: list[str]) -> Array:
    def leave_out(where: Array | slice, what: str) -> Array:
        if len(gone := rows[where]):
            notes.append(f"Left out {facts.show(gone)}, taken for {what}. {_CHANGE}")
        return np.delete(rows, where)

    if header is not None and len(rows) > 1 and is_units(facts, rows[0]):
        rows = leave_out(slice(1), "units")
    if header is not None and facts.words(header):
        rows = leave_out(facts.copies(header)[rows], "the header again")
    rows = leave_out(slice(len(rows) - _notes_below(facts, rows), None), "notes")
    rows = leave_out(_totals(facts, rows), "totals")
    named = len(rows) > 2 and _summary_column(facts, rows[-1]) is not None
    if named and set(facts.recurs(rows[-1])) != {True}:
        notes.append(f"Kept {facts.show(rows[-1:])} as data. If it sums up the others, delete it.")
    return rows


def is_units(facts: RowFacts, row: int) -> bool:
    cells = [text for text in facts[row] if text]
    if all(re.fullmatch(r"[-=]{3,}", text) for text in cells):
        return True
    if facts.value_columns and not facts.labels(row) and all(map(DASHES.fullmatch, cells)):
        return True  # "no unit", under each column of numbers
    words = facts.words(row)
    if not words or facts.values(row) or any(facts.recurs(row)):
        return False
    if all(_UNIT.fullmatch(text) or DASHES.fullmatch(text) for text in cells):
        return True
    return len(words) >= max(2, len(facts.value_columns)) and (
        sum(bool(_UNIT.fullmatch(word)) for word in words) > len(words) / 2
    )


def _notes_below(facts: RowFacts, rows: Array) -> int:
    """How many of the last rows are remarks."""

    def sparse(row: int) -> bool:
        apart = facts.filled[row] < facts.width or facts.after_gap(row)
        few = 2 * facts.filled[row] <= max(facts.width, 2) or (apart and _NOTE.match(facts[row][0]))
        return bool(few) and not facts.values(row) and not any(facts.recurs(row))

    last = list(takewhile(sparse, rows[1:][:-EDGE:-1].tolist()))[::-1]
    for index, row in enumerate(last):
        text = facts[row][0]
        wordy = facts.width > 2 or (facts.width == 2 and " " in text) or _NOTE.match(text)
        if facts.after_gap(row) and wordy:
            return len(last) - index
    if facts.width > 2 and len(rows) - len(last) >= 5 and any(map(facts.words, last)):
        return len(last)
    marked = (index for index, row in enumerate(last) if _NOTE.match(" ".join(facts[row]).strip()))
    return len(last) - next(marked, len(last)) if facts.width > 1 else 0


def _summary_column(facts: RowFacts, row: int) -> int | None:
    """The column in which a row of numbers is called Total or the like."""
    cells = facts[row]
    named = np.flatnonzero(matches(cells_of(cells), f"{_TOTAL}|{_STATISTIC}"))
    return int(named[0]) if len(named) and facts.values(row) else None


def _totals(facts: RowFacts, rows: Array) -> Array:
    """Where the totals and subtotals are: rows so named that add up.

    Anything can happen once, so a full row must be the exact sum of three rows or more in every
    column of numbers, and be the only one with its name.
    """
    if len(rows) < 3:
        return rows[:0]
    if (column := _summary_column(facts, rows[-1])) is None:
        return np.array([len(rows) - 1]) if _ends_in_bare_sums(facts, rows) else rows[:0]
    labels = facts.raw.columns[column].take(rows)
    statistics = matches(labels, _STATISTIC)
    named = matches(labels, _TOTAL) | statistics
    columns = [_numbers(facts.raw.columns[index].take(rows)) for index in facts.value_columns]
    if column not in facts.value_columns:
        if named[-1] and named.sum() == 1 and len(rows) > 3 and all(map(_ends_in_sum, columns)):
            return np.flatnonzero(named)
        filled = sum(has_text(cells.take(rows[named])) for cells in facts.raw.columns)
        named[named] = filled < facts.width
    totals = np.flatnonzero(named & ~statistics)
    add_up = any(_add_up(values, named, totals) for values in columns)
    return np.flatnonzero(named) if add_up else rows[:0]


def _ends_in_bare_sums(facts: RowFacts, rows: Array) -> bool:
    """Whether the last row has nothing but sums, as a spreadsheet's AutoSum leaves."""
    last = rows[-1]
    if len(rows) < 4 or not 0 < len(facts.values(last)) == facts.filled[last] < facts.width:
        return False
    columns = (facts.raw.columns[index] for index in facts.value_columns if facts[last][index])
    return all(_ends_in_sum(_numbers(each.take(rows))) for each in columns)


def _ends_in_sum(values: Array) -> bool:
    """Whether the last value is the sum of the others, of which several are not 0."""
    others = values[:-1][np.isfinite(values[:-1])]
    with np.errstate(all="ignore"):
        return bool(np.count_nonzero(others) > 2 and np.isclose(others.sum(), values[-1], 1e-3, 0))


def _add_up(values: Array, named: Array, totals: Array) -> bool:
    """Whether each total is the sum of its group, or the sum or mean of all the data above.

    Rounded figures add up only roughly.
    """
    data = ~named & np.isfinite(values)
    with np.errstate(all="ignore"):
        sums = np.cumsum(np.where(data, values, 0))[totals]
        wanted = [np.diff(sums, prepend=0), sums, sums / np.cumsum(data)[totals]]
        return bool(sums.any() and np.isclose(wanted, values[totals], 0.02, 0).any(axis=0).all())


def _numbers(cells: Cells) -> Array:
    bare = numbers.bare(pc.utf8_trim(cells, SPACES))
    return numbers.parse_numbers(bare, numbers.evident_decimal(bare) or ".")
