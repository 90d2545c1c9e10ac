"""Excel and OpenDocument workbooks."""

import json
import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from dtviz.errors import InputError
from dtviz.tables.formats.raw import RawTable, check_raw_shape
from dtviz.tables.limits import MAX_BYTES, MAX_MEGABYTES, MAX_SHEET_CELLS
from dtviz.tables.values.cells import cells_of
from dtviz.wording import quote, quoted

_SECONDS = 120
_TOO_WIDE = (
    f"The sheet spreads over more than the limit of {MAX_SHEET_CELLS:,} cells. "
    "Delete any stray cells far from the table, or save it as CSV."
)
_TOO_LONG = (
    f"Once unpacked, the sheet's text is larger than the limit of {MAX_MEGABYTES} MB. "
    "Keep a sample of the rows, or shorten the longest cells."
)
_PASSED_OVER = {"cover": "only a few lines of notes", "headings": "only headings"}


class SheetError(InputError):
    """A refused sheet, with the names of all that the workbook has."""

    def __init__(self, message: str, sheets: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.sheets = tuple(sheets)


def read_sheet(data: bytes, wanted: str | None) -> tuple[RawTable, str, tuple[str, ...], list[str]]:
    """The cells of a sheet (by default the first with a table), its name, all names, and notes."""
    script = Path(__file__).with_name("workbook_process.py")
    command = [sys.executable, "-P", str(script), json.dumps([wanted, MAX_SHEET_CELLS, MAX_BYTES])]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=_SECONDS)
    except subprocess.TimeoutExpired:
        raise InputError("The workbook takes too long to open. Save the sheet as CSV.") from None
    if done.returncode != 0:
        raise InputError(_failure(done.stderr.decode(errors="replace")))
    found = json.loads(done.stdout)
    sheets, sheet = tuple(found["sheets"]), found.get("sheet")
    if sheet is None:
        which = "visible sheet" if wanted is None else f"sheet {quote(wanted)}"
        raise SheetError(f"There is no {which}. Choose from {quoted(sheets, 20)}.", sheets)
    empty = f"The sheet {quote(sheet)} is empty. Choose one that holds a table."
    if refusal := {"empty": empty, "wide": _TOO_WIDE, "long": _TOO_LONG}.get(found["holds"]):
        raise SheetError(refusal, sheets)
    columns = [cells_of(texts) for texts, _ in found["columns"]]
    check_raw_shape(len(columns[0]), len(columns))
    numbers = {index for index, (_, fractions) in enumerate(found["columns"]) if fractions}
    notes = [
        f"The sheet {quote(name)} holds {_PASSED_OVER[holds]} and no table."
        for name, holds in found["before"]
        if holds in _PASSED_OVER
    ]
    if wanted is None and (others := quoted([other for other in sheets if other != sheet])):
        notes.append(f"Read the sheet {quote(sheet)}. The workbook also has {others}.")
    if found["merged"]:
        notes.append("A cell that is merged downwards was repeated in each of its rows.")
    return RawTable(columns, None, numbers), sheet, sheets, notes


def _failure(complaint: str) -> str:
    if "PasswordError" in complaint:
        return "The workbook has a password. Save a copy without one."
    # The sheet's rectangle is asked for in one piece, and its text a cell at a time.
    asked = re.search(r"memory allocation of (\d+)", complaint)
    if (asked and int(asked[1]) > MAX_BYTES) or "exceed" in complaint:
        return _TOO_WIDE
    if asked or "MemoryError" in complaint:
        return _TOO_LONG
    return "The file is damaged, or is not a workbook. Save it again as .xlsx or CSV."
