"""Excel and OpenDocument workbooks."""

import json
import subprocess
import sys
from pathlib import Path

from dtviz.errors import InputError
from dtviz.tables.formats.cell_grid import Grid, check_grid
from dtviz.tables.limits import MAX_SHEET_CELLS
from dtviz.tables.values.cells import cells_of
from dtviz.tables.wording import quote, quoted

_SECONDS = 120
_TOO_WIDE = (
    f"The sheet spreads over more than the limit of {MAX_SHEET_CELLS:,} cells. "
    "Delete any stray cells far from the table, or save it as CSV."
)


def read_sheet(data: bytes, wanted: str | None) -> tuple[Grid, str, tuple[str, ...], list[str]]:
    """The cells of a sheet (by default the first with a table), its name, all names, and notes."""
    script = Path(__file__).with_name("workbook_process.py")
    command = [sys.executable, "-P", str(script), json.dumps([wanted, MAX_SHEET_CELLS])]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=_SECONDS)
    except subprocess.TimeoutExpired:
        raise InputError("The workbook takes too long to open. Save the sheet as CSV.") from None
    if done.returncode != 0:
        raise InputError(_failure(done.stderr.decode(errors="replace")))
    found = json.loads(done.stdout)
    if "sheet" not in found:
        which = "visible sheet" if wanted is None else f"sheet {quote(wanted)}"
        raise InputError(f"There is no {which}. Choose from {quoted(found['sheets'], 20)}.")
    check_grid(*found["shape"])
    if "columns" not in found:
        empty = f"The sheet {quote(found['sheet'])} is empty. Choose one that holds a table."
        raise InputError(_TOO_WIDE if any(found["shape"]) else empty)
    columns = [cells_of(texts) for texts, _ in found["columns"]]
    pointed = {place for place, (_, fractions) in enumerate(found["columns"]) if fractions}
    notes = [
        f"The sheet {quote(name)} holds only a few lines of notes and no table."
        for name in found.get("passed", ())
    ]
    return Grid(columns, None, pointed), found["sheet"], tuple(found["sheets"]), notes


def _failure(complaint: str) -> str:
    if "PasswordError" in complaint:
        return "The workbook has a password. Save a copy without one."
    if any(sign in complaint for sign in ("memory allocation", "MemoryError", "exceed")):
        return _TOO_WIDE
    return "The file is damaged, or is not a workbook. Save it again as .xlsx or CSV."
