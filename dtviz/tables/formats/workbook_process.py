"""Print one sheet of the workbook on standard input as JSON.

This runs as a process of its own, with little memory: calamine lays a sheet out as a full
rectangle, and when it cannot have the memory it ends the process, which no `except` can catch.
It imports nothing of dtviz, so that it starts at once.
"""

import io
import json
import sys
from contextlib import suppress
from typing import Any

import python_calamine as calamine

_MEMORY = 2 * 2**30
_NOTE_LINES = 50


def _text(cell: object) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, bool):
        return "TRUE" if cell else "FALSE"
    return cell.value if isinstance(cell, calamine.CellError) else str(cell)


def _column(cells: tuple[object, ...]) -> tuple[list[str], bool]:
    """The text, and whether stored fractions were written into it, with a decimal point."""
    fractions = any(isinstance(cell, float) and not cell.is_integer() for cell in cells)
    return list(map(_text, cells)), fractions


def _rows(sheet: calamine.CalamineSheet, merges: bool) -> list[list[Any]]:
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    # A cell that is merged downwards belongs to each of its rows.
    for (top, left), (bottom, right) in sheet.merged_cell_ranges if merges else ():
        if left == right and top < len(rows) and left < len(rows[top]):
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]
    return rows


def _only_lines(columns: list[tuple[list[str], bool]]) -> bool:
    """Whether no row has two cells, as on a sheet of notes."""
    rows = zip(*(texts for texts, _ in columns), strict=True)
    return all(sum(map(bool, row)) < 2 for row in rows)


def _read(data: bytes, wanted: str | None, most_cells: int) -> dict[str, Any]:
    book = calamine.load_workbook(io.BytesIO(data))
    sheets = [each for each in book.sheets_metadata if each.typ == calamine.SheetTypeEnum.WorkSheet]
    names = [each.name for each in sheets]
    if wanted is None:
        choices = [
            each.name for each in sheets if each.visible == calamine.SheetVisibleEnum.Visible
        ]
    else:
        choices = [name for name in names if name == wanted] or [
            name
            for place, name in enumerate(names, 1)
            if wanted.lower() in (name.lower(), str(place))
        ]
    found: dict[str, Any] = {"sheets": names}
    notes: list[dict[str, Any]] = []
    for name in choices:
        try:
            sheet, merges = book.get_sheet_by_name(name, load_merged_cells=True), True
        except calamine.MergedCellsNotSupported:  # in ODS
            sheet, merges = book.get_sheet_by_name(name, load_merged_cells=False), False
        height, width = (last + 1 for last in sheet.end or (-1, -1))
        found = {"sheets": names, "sheet": name, "shape": (height, width)}
        if 0 < height * width <= most_cells:
            found["columns"] = [_column(cells) for cells in zip(*_rows(sheet, merges), strict=True)]
        if "columns" in found and height <= _NOTE_LINES and _only_lines(found["columns"]):
            notes.append(found)
        elif height:
            return found | {"passed": [each["sheet"] for each in notes]}
    return notes[0] if notes else found


if __name__ == "__main__":
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS does not allow it
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    sys.stdout.write(json.dumps(_read(sys.stdin.buffer.read(), *json.loads(sys.argv[1]))))
