"""How large a table may be."""

from dtviz.errors import InputError

MAX_MEGABYTES = 200
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_ROWS = 2_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 50_000_000  # of a file; a DataFrame is in memory already
MAX_CLASSES = 100
MAX_EDITABLE_ROWS = 2_000
# A workbook is opened as a full rectangle, however few of its cells are filled.
MAX_SHEET_CELLS = 20_000_000
UNPACKED = "Once unpacked, the file"


def check_size(size: int, what: str = "The file") -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"{what} is larger than the limit of {MAX_MEGABYTES} MB. "
            "Keep a sample of the rows, or fewer columns."
        )


def check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise InputError(
            f"The table has {cells:,} cells (rows × columns), and the limit is {MAX_CELLS:,}. "
            "Keep a sample of the rows, or fewer columns."
        )


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise InputError(
            f"The table has more rows than the limit of {MAX_ROWS:,}. Keep a sample of the rows."
        )
    if columns > MAX_COLUMNS:
        raise InputError(
            f"The table has {columns:,} columns, and the limit is {MAX_COLUMNS:,}. "
            "Keep only the columns that you need."
        )
