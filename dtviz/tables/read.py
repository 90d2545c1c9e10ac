"""Bytes to a table."""

import csv
import io
from pathlib import Path
from typing import Any

from dtviz.tables.cells import cells_of
from dtviz.tables.column import Rules
from dtviz.tables.kinds import read_column
from dtviz.tables.table import Table


def read_table(source: Any, *, name: str | None = None, **options: Any) -> Table:
    if isinstance(source, str | Path):
        name, source = name or Path(source).name, Path(source).read_bytes()
    data = source if isinstance(source, bytes) else source.read()
    return read_text(data.decode("utf-8-sig"), name=name or "Table", **options)


def read_text(text: str, name: str = "Pasted table", **options: Any) -> Table:
    columns = zip(*filter(None, csv.reader(io.StringIO(text))), strict=True)
    return Table(name, {cells[0]: read_column(cells_of(cells[1:]), Rules()) for cells in columns})
