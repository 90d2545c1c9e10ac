"""A short description of one column."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from dtviz.tables.column import Column
from dtviz.tables.options import Kind
from dtviz.tables.table import Table
from dtviz.tables.values.cells import Array, texts_of

BARS = 12


@dataclass(frozen=True)
class Profile:
    kind: Kind
    distinct: int
    blanks: int
    # The histogram: at most BARS bars, whose counts add up to the filled cells.
    labels: list[str]
    counts: list[int]


_known: WeakKeyDictionary[Column, Profile] = WeakKeyDictionary()


def profile(table: Table, column: str) -> Profile:
    """Worked out once for each column, which an edit of another column leaves as it is."""
    if (found := table.column(column)) not in _known:
        _known[found] = _profile(found)
    return _known[found]


def _profile(found: Column) -> Profile:
    missing = np.asarray(pd.isna(found.values))
    if isinstance(found.values, pd.Categorical):
        uses = np.bincount(found.values.codes[~missing], minlength=len(found.values.categories))
        distinct = int(np.count_nonzero(uses))
        labels, counts = _commonest(found.values.categories, uses)
    else:
        rows = np.flatnonzero(~missing)
        values, uses = np.unique(found.values[rows], return_counts=True)
        distinct = len(values)
        starts = _bins(values)
        ends = np.append(starts[1:], distinct)[: len(starts)] - 1

        def texts(positions: Array) -> list[str]:
            cells = [np.argmax(found.values == value) for value in values[positions]]
            return texts_of(found.cells(np.array(cells, dtype=np.intp)))

        labels = [
            "" if end < start else low if end == start else f"{low} to {high}"
            for start, end, low, high in zip(starts, ends, texts(starts), texts(ends), strict=True)
        ]
        counts = [int(uses[start : end + 1].sum()) for start, end in zip(starts, ends, strict=True)]
    return Profile(found.kind, distinct, int(missing.sum()), labels, counts)


def _commonest(labels: "pd.Index[str]", uses: Array) -> tuple[list[str], list[int]]:
    if len(labels) <= BARS:
        return labels.tolist(), uses.tolist()
    top = np.argsort(-uses, kind="stable")[: BARS - 1]
    others = f"{len(labels) - len(top):,} others"
    return [*labels[top], others], [*uses[top].tolist(), int(uses.sum() - uses[top].sum())]


def _bins(values: Array) -> Array:
    """Where each bar starts among the sorted values: one bar each, or bars of equal width."""
    if len(values) <= BARS:
        return np.arange(len(values))
    line = values.astype(np.float64)
    share = np.arange(BARS) / BARS
    edges = np.maximum.accumulate(line[0] * (1 - share) + line[-1] * share)
    return np.minimum(np.searchsorted(line, edges), len(values) - 1)
