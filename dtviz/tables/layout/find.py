"""Find the table in a file: its header and its rows, without titles, units, totals and notes."""

from dataclasses import dataclass

from msgspec.structs import replace

from dtviz.errors import InputError
from dtviz.tables.column import Rules
from dtviz.tables.formats.raw import RawTable
from dtviz.tables.layout.extra_rows import data_rows
from dtviz.tables.layout.header import find_header, header_names
from dtviz.tables.layout.names import unique_names
from dtviz.tables.layout.orange import orange_rules
from dtviz.tables.layout.row_facts import RowFacts, has_text
from dtviz.tables.options import Reading
from dtviz.tables.values.cells import Cells
from dtviz.wording import count


@dataclass(frozen=True)
class Body:
    """The table proper: each column's name, text and the rules that the file declares."""

    names: list[str]
    cells: list[Cells]
    rules: list[Rules]
    notes: list[str]


def find_body(raw: RawTable, reading: Reading) -> tuple[Body, int]:
    """The table, and its header's row: from 1, or 0 for none."""
    facts = RowFacts(raw)
    notes: list[str] = []
    guessing = reading.header in (None, 1) and not reading.keep_rows
    declared = orange_rules(facts, reading.separator == "tab") if guessing else None
    start = find_header(facts, 1 if declared else reading.header, notes)
    first = 3 if declared else start.row + int(start.named)
    rows = facts.rows[facts.rows >= first]
    if declared:
        notes.append("Rows 2 and 3 were read as Orange's column types and flags.")
    elif not reading.keep_rows:
        rows = data_rows(facts, rows, start.row if start.named else None, notes)
    if len(rows) == 0:
        raise InputError(
            "The table has a header but no rows. Add some rows, or set the header row to 0 "
            "if that line is data."
        )
    if blank := int((facts.filled[rows[0] - int(rows[0] > first) : rows[-1]] == 0).sum()):
        notes.append(f"Left out {count(blank, 'blank row')}.")
    given, row_names = header_names(facts, start, rows, notes)
    whole = rows[-1] - rows[0] + 1 == len(rows)
    cells = [each[rows[0] : rows[-1] + 1] if whole else each.take(rows) for each in raw.columns]
    kept = [index for index, name in enumerate(given) if name or has_text(cells[index]).any()]
    if len(kept) < len(given):
        notes.append(f"Left out {count(len(given) - len(kept), 'blank column')}.")
    names, renamed = unique_names([given[index] for index in kept])
    rules = declared or [Rules() for _ in given]
    for index in raw.stored_numbers:
        rules[index] = replace(rules[index], decimal=".")
    if row_names:
        rules[0] = Rules(role="ignore")
    notes += renamed if start.named else []
    body = Body(names, [cells[index] for index in kept], [rules[index] for index in kept], notes)
    return body, start.row + 1 if start.named else 0
