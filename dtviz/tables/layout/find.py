"""Find the table in a grid: its header and its rows, without titles, units, totals and notes."""

from dataclasses import dataclass

from dtviz.errors import InputError
from dtviz.tables.formats.cell_grid import Grid
from dtviz.tables.layout.extra_rows import data_rows
from dtviz.tables.layout.header import find_header, header_names
from dtviz.tables.layout.names import unique_names
from dtviz.tables.layout.page import Page, has_text
from dtviz.tables.options import Reading
from dtviz.tables.values.cells import Cells
from dtviz.tables.wording import count


@dataclass(frozen=True)
class Body:
    """The table proper. `header` counts from 1, and is 0 for none."""

    columns: dict[str, Cells]
    pointed: set[str]
    header: int
    notes: list[str]


def find_body(grid: Grid, reading: Reading) -> Body:
    page = Page(grid)
    notes: list[str] = []
    header = find_header(page, reading.header, notes)
    rows = page.rows[page.rows > (header.row if header.named else header.row - 1)]
    if not reading.keep_rows:
        rows = data_rows(page, rows, header.row if header.named else None, notes)
    if len(rows) == 0:
        raise InputError(
            "The table has a header but no rows. Add some rows, or set the header row to 0 "
            "if that line is data."
        )
    if blank := int((page.filled[rows[0] - (rows[0] > header.row + 1) : rows[-1]] == 0).sum()):
        notes.append(f"Left out {count(blank, 'blank row')}.")
    given = header_names(page, header, rows, reading.separator, notes)
    whole = rows[-1] - rows[0] + 1 == len(rows)
    cells = [each[rows[0] : rows[-1] + 1] if whole else each.take(rows) for each in grid.columns]
    kept = [place for place, name in enumerate(given) if name or has_text(cells[place]).any()]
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
