"""Where a table starts, below any titles, and whether its first row names the columns."""

import re
from dataclasses import dataclass
from itertools import pairwise, takewhile

import numpy as np

from dtviz.errors import InputError
from dtviz.tables.layout.extra_rows import is_units
from dtviz.tables.layout.names import clean_name
from dtviz.tables.layout.row_facts import EDGE, RowFacts, has_text
from dtviz.tables.values.cells import Array
from dtviz.wording import count


@dataclass(frozen=True)
class Start:
    row: int  # the table's first row
    named: bool  # whether that row is a header


def find_header(facts: RowFacts, chosen: int | None, notes: list[str]) -> Start:
    if chosen == 0:
        return Start(int(facts.rows[0]), False)
    if chosen is None:
        row = _first_row(facts)
        start = Start(row, _is_header(facts, row))
    elif chosen - 1 in facts.rows:
        start = Start(chosen - 1, True)
    else:
        raise InputError(
            f"Row {chosen} cannot be the header: it is blank or not there. "
            f"Give a row from {facts.rows[0] + 1} to {facts.rows[-1] + 1:,}, or 0 for no header."
        )
    if len(above := facts.rows[facts.rows < start.row]):
        notes.append(
            f"The table starts in row {start.row + 1}. Left out {facts.show(above)} above it."
        )
    if not start.named:
        notes.append(
            f"Row {start.row + 1} looks like data, so the columns were named Column 1, Column 2 "
            "and so on. If it holds their names, set the header row."
        )
    return start


def _first_row(facts: RowFacts) -> int:
    """The row where the table starts, below any titles."""
    rows = facts.rows[:EDGE].tolist()[: len(facts.rows) - 1]
    for index, row in enumerate(rows[1:], start=1):
        above = rows[:index]
        fuller = facts.filled[row] > facts.filled[above].max()
        apart = facts.after_gap(row) and not any(map(facts.values, above))
        if not (fuller or apart) or len(facts.words(row)) != len(facts.value_columns):
            continue
        if facts.values(facts.rows[index + 1]) and not is_units(facts, row):
            return int(row)
    titles = len(list(takewhile(lambda row: _is_title(facts, row), rows)))
    below = facts.filled[facts.rows[titles : titles + EDGE]]
    return int(facts.rows[titles if len(below) > 1 and (below > 1).mean() > 0.5 else 0])


def _is_title(facts: RowFacts, row: int) -> bool:
    cells, filled, widths = facts[row], facts.filled[row], facts.raw.widths
    if cells[0].startswith("# ") and filled != facts.width:
        return True
    if facts.width == filled == 2 and " " in cells[0] and _spaced(facts, row):
        # A title's own comma has a space after it, and the names below do not recur as values.
        return not (_spaced(facts, row + 1) or facts.values(row + 1) or any(facts.recurs(row + 1)))
    if 2 * filled > facts.width or facts.values(row):
        return False
    # In a table of two columns, a header with one name left empty looks much like a title.
    short = widths is not None and widths[row] == 1
    return bool(facts.width > 2 or short or facts.filled[row + 1] == 0 or " " in cells[0])


def _spaced(facts: RowFacts, row: int) -> bool:
    return str(facts.raw.columns[1][row]).startswith(" ")


def _is_header(facts: RowFacts, row: int) -> bool:
    if facts.words(row) or row == facts.rows[-1]:
        return True
    labels, recurs = facts.labels(row), facts.recurs(row)
    if not (values := facts.values(row)):
        # All text: it is data only if its cells are values that the columns go on to have.
        if any(len(text) > 1 for text in labels.values()):
            return sum(recurs) <= len(recurs) / 2
        # Single letters serve as both names and values, so a match says less.
        return len(recurs) < 2 or sum(recurs) < 0.8 * len(recurs)
    if any(recurs):
        return False
    below = [facts[each] for each in facts.rows[facts.rows > row][:EDGE]]
    if labels and len(below) >= 10:
        repeating = (len({cells[index] for cells in below}) <= len(below) / 4 for index in labels)
        if all(repeating):
            return True
    return _are_headings(values, bool(labels), [cells[facts.value_columns[0]] for cells in below])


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
    facts: RowFacts, start: Start, rows: Array, notes: list[str]
) -> tuple[list[str], bool]:
    """The header's cells, checked against the rows' lengths, and whether rows have names."""
    names = [clean_name(text) if start.named else "" for text in facts[start.row]]
    if (widths := facts.raw.widths) is None:
        return names, False
    width = int(widths[start.row] if start.named else np.bincount(widths[rows]).argmax())
    beyond = np.zeros(len(widths), dtype=bool)
    for cells in facts.raw.columns[width:]:
        beyond |= has_text(cells)
    # With bare commas, one cell too many in each row is more likely a number such as 1,5.
    if not facts.raw.bare_commas and beyond[rows].all() and (widths[rows] == width + 1).all():
        first = facts.raw.columns[0].take(rows)
        if len(first.unique()) == len(rows):  # row names, as R writes them
            notes.append(
                "The header is one name short, so the first column was taken for row names."
            )
            return ["Row", *names[:-1]], True
    if len(long := rows[beyond[rows]]):
        raise InputError(
            f"There are more than {count(width, 'cell')} in {facts.show(long, ' | ')}. Put "
            "quotes round any value that holds the separator, or set the separator or header row."
        )
    while width > 1 and not has_text(facts.raw.columns[width - 1].take(rows)).any():
        width -= 1  # nothing is amiss if rows leave out a column that is empty anyway
    if len(short := rows[widths[rows] < width]):
        notes.append(
            f"Too few cells in {facts.show(short)}: the last columns were read as missing."
        )
    return names, False
