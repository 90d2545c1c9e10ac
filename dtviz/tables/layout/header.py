"""Where a table starts, below any titles, and whether its first row names the columns."""

import re
from dataclasses import dataclass
from itertools import pairwise, takewhile

import numpy as np

from dtviz.errors import InputError
from dtviz.tables.layout.extra_rows import is_units
from dtviz.tables.layout.names import clean_name
from dtviz.tables.layout.page import EDGE, Page, has_text
from dtviz.tables.values.cells import Array
from dtviz.tables.wording import count


@dataclass(frozen=True)
class Top:
    row: int  # the table's first row
    named: bool  # whether that row is a header


def find_header(page: Page, chosen: int | None, notes: list[str]) -> Top:
    if chosen == 0:
        return Top(int(page.rows[0]), False)
    if chosen is None:
        row = _first_row(page)
        top = Top(row, _is_header(page, row))
    elif chosen - 1 in page.rows:
        top = Top(chosen - 1, True)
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


def _first_row(page: Page) -> int:
    """The row where the table starts, below any titles."""
    rows = page.rows[:EDGE].tolist()[: len(page.rows) - 1]
    for place, row in enumerate(rows[1:], start=1):
        above = rows[:place]
        fuller = page.filled[row] > page.filled[above].max()
        apart = page.after_gap(row) and not any(map(page.values, above))
        names = page.typed and len(page.words(row)) == len(page.typed)
        over_data = names and page.values(page.rows[place + 1])
        if (fuller or apart) and over_data and not is_units(page, row, sure=True):
            return int(row)
    titles = len(list(takewhile(lambda row: _is_title(page, row), rows)))
    below = page.filled[page.rows[titles : titles + EDGE]]
    return int(page.rows[titles if len(below) > 1 and (below > 1).mean() > 0.5 else 0])


def _is_title(page: Page, row: int) -> bool:
    cells, filled, widths = page[row], page.filled[row], page.grid.widths
    if cells[0].startswith("# ") and filled != page.width:
        return True
    if page.values(row) or 2 * filled > page.width:
        return False
    # In a table of two columns, a header with one name left empty looks much like a title.
    short = widths is not None and widths[row] == 1
    return bool(page.width > 2 or short or page.filled[row + 1] == 0 or " " in cells[0])


def _is_header(page: Page, row: int) -> bool:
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
    below = [page[each] for each in page.rows[page.rows > row][:EDGE]]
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


def header_names(
    page: Page, top: Top, rows: Array, separator: str | None, notes: list[str]
) -> list[str]:
    """The header's cells, checked against the lengths of the rows."""
    names = [clean_name(text) if top.named else "" for text in page[top.row]]
    if (widths := page.grid.widths) is None:
        return names
    width = int(widths[top.row] if top.named else np.bincount(widths[rows]).argmax())
    beyond = np.zeros(len(widths), dtype=bool)
    for cells in page.grid.columns[width:]:
        beyond |= has_text(cells)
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
            f"There are more than {count(width, 'cell')} in {page.show(long, ' | ')}. Put "
            "quotes round any value that holds the separator, or set the separator or header row."
        )
    while width > 1 and not has_text(page.grid.columns[width - 1].take(rows)).any():
        width -= 1  # nothing is amiss if rows leave out a column that is empty anyway
    if len(short := rows[widths[rows] < width]):
        notes.append(f"Too few cells in {page.show(short)}: the last columns were read as missing.")
    return names
