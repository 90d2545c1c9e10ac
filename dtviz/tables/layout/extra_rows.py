"""Rows that are not data: units, the header again, totals and notes."""

import re
from itertools import takewhile

import numpy as np
import pyarrow.compute as pc

from dtviz.tables.layout.page import DASHES, EDGE, Page
from dtviz.tables.values import numbers
from dtviz.tables.values.cells import SPACES, Array, Cells, matches

_UNIT = re.compile(
    r"[(\[].*[)\]]|[%$€£¥°‰]|° ?[CFK]|[℃℉]|[kcmµμn]?[mglLsVAW][²³23]?(?:/\w{1,3})?"
    r"|[kM]?(?:Pa|Hz|Wh)"
    r"|(?i:years?|yrs?|months?|days?|hours?|hrs?|h|min|sec|lbs?|oz|ft|in|mph|ppm|mmhg|bpm|kcal"
    r"|usd|eur|gbp|units?|count|pcs|percent|deg ?[cf]?|yyyy.mm.dd)"
)
_TOTAL = re.compile(
    r"(?i)(?:grand |sub)?(?:totals?|total g[ée]n[ée]ral|totaux|totale|totaal|totalt|suma?|somme"
    r"|summe|gesamt(?:summe|ergebnis)?|insgesamt|razem|average|mean|合计|总计|合計|итого)\W*"
)
_STATISTIC = re.compile(r"(?i)(?:count|median|min(?:imum)?|max(?:imum)?|avg|sd|std ?dev)\W*")
_SUBTOTAL = r"(?i)\b(?:sub[- ]?)?totals?\b|zwischensumme|ergebnis|小计|小計|汇总"
_NOTE = re.compile(r"(?i)(?:sources?|notes?|quelle|来源|注)\s*[:：]|[*#†] ?\w+ |©|\(?\d+ rows?\b")
_CHANGE = "Turn on “Keep every row” (keep_rows) to keep such rows."


def data_rows(page: Page, rows: Array, header: int | None, notes: list[str]) -> Array:
    def leave_out(where: Array | slice, what: str) -> Array:
        if len(gone := rows[where]):
            notes.append(f"Left out {page.show(gone)}, taken for {what}. {_CHANGE}")
        return np.delete(rows, where)

    if header is not None and len(rows) > 1 and is_units(page, rows[0], sure=len(rows) < 5):
        rows = leave_out(slice(1), "units")
    if header is not None and page.words(header):
        rows = leave_out(page.copies(header)[rows], "the header again")
    rows = leave_out(slice(len(rows) - _notes_below(page, rows), None), "notes")
    rows = leave_out(slice(len(rows) - _totals_below(page, rows), None), "totals")
    return leave_out(_subtotals(page, rows), "subtotals")


def is_units(page: Page, row: int, sure: bool) -> bool:
    cells = [text for text in page[row] if text]
    if all(re.fullmatch(r"[-=]{3,}", text) for text in cells):
        return True
    if page.typed and not page.labels(row) and all(map(DASHES.fullmatch, cells)):
        return True  # "no unit", under each column of numbers
    words = page.words(row)
    if not words or page.values(row) or any(page.recurs(row)):
        return False
    if all(_UNIT.fullmatch(text) or DASHES.fullmatch(text) for text in cells):
        return True
    if len(words) < max(2, len(page.typed)):
        return False
    return all(map(_UNIT.fullmatch, words)) or (not sure and len(set(words)) > 1)


def _notes_below(page: Page, rows: Array) -> int:
    """How many of the last rows are remarks."""

    def sparse(row: int) -> bool:
        few = 2 * page.filled[row] <= max(page.width, 2) or _NOTE.match(page[row][0])
        return bool(few) and not page.values(row) and not any(page.recurs(row))

    last = list(takewhile(sparse, rows[1:][:-EDGE:-1].tolist()))[::-1]
    for place, row in enumerate(last):
        text = page[row][0]
        wordy = page.width > 2 or (page.width == 2 and " " in text) or _NOTE.match(text)
        if page.after_gap(row) and wordy:
            return len(last) - place
    if page.width > 2 and len(rows) - len(last) >= 5 and any(map(page.words, last)):
        return len(last)
    marked = (place for place, row in enumerate(last) if _NOTE.match(" ".join(page[row]).strip()))
    return len(last) - next(marked, len(last)) if page.width > 1 else 0


def _totals_below(page: Page, rows: Array) -> int:
    """How many of the last rows sum up the others. A total may be followed by an average."""
    found = 0
    for count in range(1, min(7, len(rows) - 1)):
        row = rows[-count]
        if _is_total(page, rows[: len(rows) - count + 1]):
            found = count
        elif not any(
            _TOTAL.fullmatch(t) or _STATISTIC.fullmatch(t) for t in page.labels(row).values()
        ):
            break
    return found


def _subtotals(page: Page, rows: Array) -> Array:
    """The places of rows such as "North Total", if each sums up the rows since the last."""
    labels = page.labels(rows[-1]) if len(rows) else {}
    if len(labels) != 1:
        return rows[:0]
    ((place, text),), columns = labels.items(), page.grid.columns
    if not re.search(_SUBTOTAL, text):
        return rows[:0]
    ends = np.flatnonzero(matches(columns[place].take(rows), _SUBTOTAL))
    typed = (_numbers(columns[each].take(rows)) for each in page.typed)
    return ends if len(ends) > 1 and any(_groups_add_up(v, ends) for v in typed) else rows[:0]


def _groups_add_up(values: Array, ends: Array) -> bool:
    """Whether the value at each end is the sum of those since the end before it."""
    values = np.nan_to_num(values)
    with np.errstate(all="ignore"):
        groups = np.add.reduceat(values, np.append(0, ends[:-1] + 1)) - values[ends]
        return bool(groups.any() and np.allclose(groups, values[ends], 1e-4, 0))


def _is_total(page: Page, rows: Array) -> bool:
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
    columns = [page.grid.columns[place].take(rows) for place in page.typed if page[row][place]]
    sums = [_sums_up(_numbers(cells), labelled=bool(said)) for cells in columns]
    return any(sums) if said else all(sums)


def _numbers(cells: Cells) -> Array:
    bare = numbers.bare(pc.utf8_trim(cells, SPACES))
    return numbers.parse_numbers(bare, numbers.evident_decimal(bare) or ".")


def _sums_up(values: Array, labelled: bool) -> bool:
    """Whether the last is the others' sum. With a label, also their mean, or half their sum, as
    it is when subtotals are among them."""
    with np.errstate(all="ignore"):
        divisors = [1, 2, len(values) - 1] if labelled else [1]
        wanted = np.nansum(values[:-1]) / np.array(divisors)
        return bool(values[-1] and np.isclose(wanted, values[-1], 1e-4, 0).any())
