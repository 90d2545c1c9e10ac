"""One typed column, with the text that it came from."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, TypeAlias

import msgspec
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dtviz.tables.options import Decimal, Kind
from dtviz.tables.values.cells import Array, Cells
from dtviz.tables.values.dates import date_cells
from dtviz.tables.values.durations import duration_cells
from dtviz.tables.values.labels import categorical, labels_of
from dtviz.tables.values.numbers import number_cells

Values: TypeAlias = "Array | pd.Categorical[Any]"
Role: TypeAlias = Literal["target", "weight", "ignore"]


class Rules(msgspec.Struct, frozen=True):
    """What is settled about reading a column's text, by the user, the file or an earlier guess.

    None means still open. Keeping a guess stops an edit from changing what other cells mean.
    """

    kind: Kind | None = None
    order: tuple[str, ...] = ()
    decimal: Decimal | None = None
    day_first: bool | None = None
    missing: tuple[str, ...] | None = None
    merge_case: bool | None = None
    first_year: int | None = None  # two-digit years count from here
    suffixes: bool | None = None  # whether 125K is a number
    duration: bool = False  # the numbers are seconds
    role: Role | None = None  # as the file declares it


@dataclass(frozen=True, eq=False)
class Column:
    values: Values
    # The text of numbers and dates, stray words included. None if the values say it all.
    text: Cells | None = None
    rules: Rules = field(default_factory=Rules)
    notes: tuple[str, ...] = ()
    # The Series whose memory `values` shares. While it lives, pandas copies before it writes.
    owner: object = None
    # Whether the decimal mark or the order of day and month is a guess that the text leaves open.
    unsure: bool = False
    units: tuple[str, ...] = ()  # the currencies, percent signs or units that the numbers had

    @property
    def kind(self) -> Kind:
        if isinstance(self.values, pd.Categorical):
            return "category"
        return "date" if self.values.dtype.kind == "M" else "number"

    def cells(self, rows: Array | None = None) -> Cells:
        """The text of these rows, or of all."""
        if self.text is not None:
            return self.text if rows is None else self.text.take(rows)
        values = self.values if rows is None else self.values[rows]
        if isinstance(values, pd.Categorical):
            return labels_of(values).take(pa.array(values.codes, mask=values.codes < 0))
        if self.kind == "date":
            return date_cells(values)
        if self.rules.duration:
            return duration_cells(values)
        cells = number_cells(values)
        return pc.replace_substring_regex(cells, r"^(-?\d+)$", r"\1.0") if self._whole else cells

    @cached_property
    def _whole(self) -> bool:
        """Whether these are floats that would read back as integers, if written without '.0'."""
        values = np.asarray(self.values)
        return values.dtype.kind == "f" and all(
            (part == np.floor(part)).all() for part in (values[:100], values)
        )

    @cached_property
    def categories(self) -> "pd.Categorical[Any]":
        """One category for each value, labelled by the text of its first cell."""
        if isinstance(self.values, pd.Categorical):
            return self.values
        codes, _ = pd.factorize(self.values)
        # Codes count up as values appear, so a value is new where their running maximum rises.
        first = np.flatnonzero(np.diff(np.maximum.accumulate(codes), prepend=-1))
        return categorical(codes, self.cells(first))
