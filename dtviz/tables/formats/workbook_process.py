"""Print one sheet of the workbook on standard input as JSON.

This runs as a process of its own, with little memory: calamine lays a sheet out as a full
rectangle, and when it cannot have the memory it ends the process, which no `except` can catch.
It imports nothing of dtviz, so that it starts at once.
"""

import io
import json
import re
import sys
from contextlib import suppress
from itertools import islice
from typing import Any

import python_calamine as calamine

_MEMORY = 3 * 2**29
_LAST_RESORTS = ("cover", "headings", "empty")  # for a workbook with no table, best first
_COVER_ROWS = 50
_COVER_NAME = re.compile(
    r"(?i)(?:cover|title)(?: ?page| ?sheet)?|about|read ?me|contents|instructions|metadata"
)
_COVER_LABEL = re.compile(
    r"(?i).*[:：]|title|author|date|version|source|contact|owner|project|description|licen[cs]e"
    r"|(?:prepared|created|exported|updated)(?: \w+)?"
)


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


def _contents(name: str, rows: list[list[Any]]) -> str:
    """Whether a sheet holds a "table", only "headings", a "cover", or is "empty"."""
    filled = (cells for row in rows if (cells := [cell for cell in row if cell != ""]))
    lines = list(islice(filled, _COVER_ROWS + 1))
    if not lines or len(lines) > _COVER_ROWS:
        return "table" if lines else "empty"
    wide = [line for line in lines if len(line) > 1]
    if len(lines) == 1 or wide == lines[-1:]:
        return "headings"
    if _COVER_NAME.fullmatch(name):
        return "cover"
    if not wide:  # one column is data if its values are numbers, or repeat
        return (
            "cover"
            if len({c for (c,) in lines if isinstance(c, str)}) > 0.7 * len(lines)
            else "table"
        )
    labelled = sum(len(line) == 2 and bool(_COVER_LABEL.fullmatch(str(line[0]))) for line in wide)
    return "cover" if labelled > len(wide) / 2 else "table"


def _sheet(book: calamine.CalamineWorkbook, name: str, cells: int, size: int) -> dict[str, Any]:
    """One sheet, if it has at most so many cells and so much text."""
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        merges = sheet.merged_cell_ranges
    except calamine.MergedCellsNotSupported:  # in ODS
        sheet, merges = book.get_sheet_by_name(name, load_merged_cells=False), []
    height, width = (last + 1 for last in sheet.end or (-1, -1))
    if height * width > cells:
        return {"holds": "wide"}
    for row in sheet.iter_rows() if height else ():
        if (size := size - sum(len(cell) for cell in row if isinstance(cell, str))) < 0:
            return {"holds": "long"}
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    holds, merged = _contents(name, rows), False
    for (top, left), (bottom, right) in merges:
        if left == right and top < height and left < width:
            for row in rows[top + 1 : bottom + 1]:
                row[left], merged = rows[top][left], True
            if (size := size - len(str(rows[top][left])) * (min(bottom, height) - top)) < 0:
                return {"holds": "long"}
    return {
        "holds": holds,
        "merged": merged,
        "columns": list(map(_column, zip(*rows, strict=True))),
    }


def _read(data: bytes, wanted: str | None, *limits: int) -> dict[str, Any]:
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
            for index, name in enumerate(names, 1)
            if wanted.lower() in (name.lower(), str(index))
        ]
    seen: list[dict[str, Any]] = []
    for name in choices:
        before = [(each["sheet"], each["holds"]) for each in seen]
        seen.append(
            {"sheets": names, "sheet": name, "before": before} | _sheet(book, name, *limits)
        )
        if seen[-1]["holds"] not in _LAST_RESORTS:
            return seen[-1]
    return min(seen, key=lambda each: _LAST_RESORTS.index(each["holds"]), default={"sheets": names})


if __name__ == "__main__":
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS does not allow it
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    sys.stdout.write(json.dumps(_read(sys.stdin.buffer.read(), *json.loads(sys.argv[1]))))
