"""A file's cells as text, before anything is known about which rows are data."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from itertools import islice, zip_longest

import numpy as np
import pyarrow as pa

from dtviz.errors import InputError
from dtviz.tables.limits import (
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_SHEET_CELLS,
    check_cells,
    check_shape,
)
from dtviz.tables.values.cells import Array, Cells, cells_of

# Room for a header, titles and notes around a table that is itself within the limits.
MAX_RAW_ROWS = MAX_ROWS + 100
MAX_RAW_COLUMNS = MAX_COLUMNS + 10


@dataclass(frozen=True)
class RawTable:
    columns: list[Cells]
    # How many cells each row was written with, where rows can differ.
    widths: Array | None = None
    # The columns known to have decimal points, because the file stored them as numbers.
    stored_numbers: Set[int] = frozenset()
    # Whether the first cell is unquoted and ends at a comma, so that 1,5 would be two cells.
    bare_commas: bool = False


def check_raw_shape(rows: int, columns: int) -> None:
    if rows > MAX_RAW_ROWS or columns > MAX_RAW_COLUMNS:
        check_shape(rows, columns)
    if (rows - 1) * columns > MAX_CELLS:  # one row may be the header
        check_cells(rows * columns)


def raw_table(rows: Iterable[Sequence[str | None]]) -> RawTable:
    """Turn rows of any lengths into columns, a batch at a time to keep few strings alive."""
    rows = iter(rows)
    chunks: list[list[Cells]] = []
    widths: list[int] = []
    written = 0
    while batch := list(islice(rows, 2000)):
        done = len(widths)
        widths += map(len, batch)
        written += sum(widths[done:])
        width = max(len(chunks), *widths[done:])
        if len(widths) * width > MAX_SHEET_CELLS + 2 * written:
            raise InputError("A few rows are far longer than all the others. Remove them.")
        check_raw_shape(len(widths), width)
        chunks += ([pa.nulls(done, pa.string())] for _ in range(width - len(chunks)))
        for parts, texts in zip_longest(chunks, zip_longest(*batch)):
            parts.append(cells_of(texts) if texts else pa.nulls(len(batch), pa.string()))
    return RawTable([pa.concat_arrays(parts) for parts in chunks], np.array(widths))


def stacked(parts: Sequence[RawTable]) -> RawTable:
    """One below another."""
    heights, width = [len(part.columns[0]) for part in parts], max(len(p.columns) for p in parts)
    check_raw_shape(sum(heights), width)
    columns, widths = [], []
    for part, height in zip(parts, heights, strict=True):
        missing = width - len(part.columns)
        columns.append([*part.columns, *(pa.nulls(height, pa.string()) for _ in range(missing))])
        widths.append(np.full(height, len(part.columns)) if part.widths is None else part.widths)
    return RawTable(list(map(pa.concat_arrays, zip(*columns, strict=True))), np.concatenate(widths))
