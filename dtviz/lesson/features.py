"""Between a table's columns and the numbers that the algorithm works on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from dtviz.learn.arrays import Bools, Floats, Ints
from dtviz.learn.data import UNSEEN
from dtviz.learn.search.threads import in_parallel
from dtviz.tables import Kind, Table
from dtviz.tables.values.durations import duration_text

DAY = 86_400


@dataclass(frozen=True)
class Feature:
    """A column as the tree sees it. A date is its seconds since 1970; a category, its code."""

    name: str
    kind: Kind
    labels: tuple[str, ...] = ()
    codes: tuple[int, ...] = ()  # each label's code in the table, which may have more categories
    duration: bool = False  # the numbers are seconds
    shown: Mapping[float, float] = field(default_factory=dict, compare=False)  # see `Choice.shown`

    @staticmethod
    def of(table: Table, name: str, as_categories: bool, rows: Ints, counted: Bools) -> "Feature":
        """It has only the categories that are in these rows, so that the others get no branch.

        Rows that are not `counted` have no say in the categories' order of first appearance.
        """
        if not as_categories and table.kinds[name] != "category":
            return Feature(name, table.kinds[name], duration=table.column(name).rules.duration)
        column = table.categories(name)
        used = np.zeros(len(column.categories) + 1, bool)  # the last is for blanks
        used[column.codes[rows]] = True
        codes = np.flatnonzero(used[:-1] | (table.edition == 1))
        if not counted.all():
            codes = _reordered(codes, column.codes, counted)
        labels = column.categories[codes].tolist()
        return Feature(name, "category", tuple(labels), tuple(codes.tolist()))

    def encode(self, column: "pd.Series[Any] | pd.Categorical[Any]") -> Floats:
        """A column with the table's kind and codes; any other categories are unseen."""
        if self.kind == "category":
            found = pd.Categorical(column)
            numbers: Floats = np.full(len(found.categories) + 1, float(UNSEEN))
            numbers[list(self.codes)] = np.arange(len(self.codes))
            numbers[-1] = np.nan  # a blank's code is -1
            return numbers.take(found.codes)
        values = np.asarray(column)
        if self.kind == "date":
            return np.asarray((values - np.datetime64(0, "s")) / np.timedelta64(1, "s"))
        return values.astype(float, copy=False)

    def grain(self, values: Floats) -> float:
        """Dates are cut at a whole day or second, if that is all they have."""
        if self.kind != "date":
            return 0
        return next((unit for unit in (DAY, 1) if not np.nansum(values % unit)), 0)

    def text(self, value: float) -> str:
        """A value or threshold, with every digit that matters."""
        if self.kind == "category":
            return self.labels[int(value)]
        if self.kind == "date":
            return short_moment(str(np.datetime64(round(value * 1e6), "us")).replace("T", " "))
        if self.duration:
            return duration_text(float(value))
        return repr(float(self.shown.get(value, value)) + 0.0).removesuffix(".0")  # never -0


def _reordered(codes: Ints, cells: Ints, counted: Bools) -> Ints:
    """By first appearance among the counted rows, unless their order was a declared one."""
    if (np.diff(pd.unique(cells[cells >= 0])) < 0).any():
        return codes
    order = pd.unique(np.concatenate([cells[counted], codes]))
    return order[np.isin(order, codes)]


def short_moment(text: str) -> str:
    """A full moment without the zeros that say nothing. Such texts still sort as time does."""
    return text.rstrip("0").removesuffix(".").removesuffix(" 00:00:00")


def encode(features: Sequence[Feature], columns: Mapping[int, Any], x: Floats) -> Floats:
    """Fill `x[feature, row]` with numbers from the typed columns."""

    def fill(i: int) -> None:
        x[i] = features[i].encode(columns[i])

    in_parallel(fill, list(columns), x.shape[1])
    return x
