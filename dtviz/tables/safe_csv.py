"""A table as CSV that is safe to open in a spreadsheet."""

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dtviz.tables.column import Column
from dtviz.tables.dataframe import frame_names, series_column
from dtviz.tables.table import Table
from dtviz.tables.values.cells import Cells, blank_where, cells_of, matches, texts_of
from dtviz.tables.values.kinds import strays

_FORMULA = r"^'*[-=+@]"
_SIGNED_NUMBER = r"^[-+]\p{Sc}?[\d.,]*\d[\d.,]*(?:[eE][-+]?\d+)?%?$"


def to_csv(frame: pd.DataFrame | Table) -> bytes:
    """UTF-8 with the mark that Excel needs. A cell that could run as a formula starts with '."""
    if isinstance(frame, Table):
        names, columns = list(frame.columns), list(frame.columns.values())
    else:
        names = frame_names(frame)[0]
        columns = [series_column(frame.iloc[:, i]) for i in range(len(names))]
    lines = [",".join(texts_of(_safe(cells_of(names))))]
    if columns:
        rows = pc.binary_join_element_wise(*map(_written, columns), ",", null_handling="replace")
        # A row of nothing but commas would be read back as no row at all.
        lines += pc.if_else(
            pc.equal(rows, "," * (len(names) - 1)), "NA" + "," * (len(names) - 1), rows
        ).to_pylist()
    return "\r\n".join([*lines, ""]).encode("utf-8-sig")


def _written(column: Column) -> Cells:
    if column.kind == "category" or column.rules.duration:
        return _safe(column.cells())
    plain = Column(column.values).cells()  # decimal points and ISO dates, whatever the file had
    unread = strays(column)
    return pc.if_else(unread, _safe(blank_where(column.cells(), ~unread)), plain)


def _safe(cells: Cells) -> Cells:
    risky = matches(cells, _FORMULA) & ~matches(cells, _SIGNED_NUMBER)
    cells = pc.if_else(pa.array(risky), pc.binary_join_element_wise("'", cells, ""), cells)
    quoted = pc.binary_join_element_wise('"', pc.replace_substring(cells, '"', '""'), '"', "")
    return pc.if_else(matches(cells, r"""[\s,;|"']"""), quoted, cells)
