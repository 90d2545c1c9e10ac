"""Each split of a scikit-learn tree, in the words of the table's own columns."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import ROUND_FLOOR, Context
from typing import Any

import numpy as np
import pandas as pd

from dtviz.errors import InputError
from dtviz.learn.arrays import Bools, Floats, Ints
from dtviz.lesson import BLANKS_ONLY
from dtviz.lesson.scikit.encoding import Encoding
from dtviz.tables import Table

MOST_PROBES = 2_000_000  # cells in one call of the model; see `_category_sides`
OTHER_ROWS = (
    "These rows do not give the model's own counts. Pass the X, y and any sample_weight that it "
    "was fitted on, with no class or category that reads as a blank (NA) or as another's spelling."
)


@dataclass(frozen=True)
class NodeSplit:
    column: str
    blanks_left: bool
    threshold: float = BLANKS_ONLY
    reversed: bool = False  # the values up to the threshold go to scikit-learn's right
    sides: "Sides | None" = None  # for categories


def plain_splits(estimator: Any, x: pd.DataFrame, table: Table) -> dict[int, NodeSplit]:
    """Of a tree that saw the table's columns as they are."""
    tree, names, splits = estimator.tree_, list(table.kinds), {}
    sides = _category_sides(estimator, x, table)
    for column in np.unique(tree.feature[tree.feature >= 0]):
        name = names[column]
        whole = table.kinds[name] == "number" and _whole(table.frame[name].to_numpy(float))
        for node in np.flatnonzero(tree.feature == column).tolist():
            blanks_left = bool(tree.missing_go_to_left[node])
            if node in sides:
                splits[node] = NodeSplit(name, blanks_left, sides=sides[node])
            else:
                threshold = _threshold(float(tree.threshold[node]), whole)
                splits[node] = NodeSplit(name, blanks_left, threshold)
    return splits


def encoded_splits(tree: Any, encoding: Encoding, table: Table) -> dict[int, NodeSplit]:
    """Of a tree that saw an encoding of them."""
    sources = np.array([encoding.source.get(feature, -1) for feature in tree.feature])
    splits = dict[int, NodeSplit]()
    for column in np.unique(sources[sources >= 0]).tolist():
        splits.update(
            _Column(tree, encoding, column, np.flatnonzero(sources == column)).splits(table)
        )
    return splits


class _Column:
    """The nodes that split on features made from one column."""

    def __init__(self, tree: Any, encoding: Encoding, column: int, nodes: Ints):
        self.tree, self.encoding, self.column, self.nodes = tree, encoding, column, nodes
        features, self.feature_of = np.unique(tree.feature[nodes], return_inverse=True)
        self.features = features.tolist()

    def splits(self, table: Table) -> Iterator[tuple[int, NodeSplit]]:
        name, nodes = list(table.kinds)[self.column], self.nodes.tolist()
        blank = self.encoding.of_blank(self.column, self.features)
        unknown = np.full(len(nodes), np.nan)
        blanks = self._left(
            self.nodes, unknown if blank is None else blank[self.feature_of]
        ).tolist()
        if table.kinds[name] != "category":
            edges, falls = self._edges(np.unique(table.frame[name].dropna().to_numpy(float)))
            for i, node in enumerate(nodes):
                yield node, NodeSplit(name, blanks[i], float(edges[i]), bool(falls[i]))
            return
        cells = pd.Series(table.categories(name)).dropna().drop_duplicates()
        made = self.encoding.encode(self.encoding.frame.iloc[cells.index], self.features)
        labels = cells.to_numpy()
        for i, node in enumerate(nodes):
            left = self._left(node, made[:, self.feature_of[i]])
            yield (
                node,
                NodeSplit(name, blanks[i], sides=(tuple(labels[left]), tuple(labels[~left]))),
            )

    def _left(self, nodes: Ints | int, made: Floats) -> Bools:
        below = made.astype(np.float32).astype(float) <= self.tree.threshold[nodes]
        return np.asarray(np.where(np.isnan(made), self.tree.missing_go_to_left[nodes] > 0, below))

    def _edges(self, values: Floats) -> tuple[Floats, Bools]:
        """For each node, the last number that goes where the lowest does, found by narrowing."""
        each = np.arange(len(self.nodes))

        def left(numbers: Floats) -> Bools:
            """Of `numbers[probe, node]`."""
            made = self.encoding.of(self.column, numbers.ravel(), self.features)
            return self._left(
                self.nodes, made.reshape(*numbers.shape, -1)[:, each, self.feature_of]
            )

        low, high = (np.full(len(each), end) for end in values[[0, -1]])
        first, last = left(np.array([low, high]))
        parts = first != last
        # A call costs far more than a row, so each tries many numbers between the bounds.
        pieces = max(2, min(256, 4096 // len(each)))
        for _ in range(200):
            if (np.nextafter(low, high) == high)[parts].all():
                break
            tried = np.linspace(low, high, pieces + 1)
            past = 1 + (left(tried[1:-1]) == first).sum(axis=0)
            low, high = tried[past - 1, each], tried[past, each]
        return np.where(parts, low, BLANKS_ONLY), ~first


def short(threshold: float, values: Floats) -> float:
    """A threshold without the digits that 32 bits added. It parts these sorted values alike."""
    above = int(np.searchsorted(values, threshold, "right"))
    if not 0 < above < len(values):
        return threshold
    low, high = values[above - 1], values[above]
    noise = min(2.4e-7 * np.abs(values[[0, -1]]).max(), (high - low) / 1000)
    for digits in range(1, 17):
        near = float(f"{threshold:.{digits}g}")
        if abs(near - threshold) <= noise and low <= near < high:
            return near
        # Where a value of the table is just past the threshold: 1.59 for 1.5999999.
        under = float(Context(digits, ROUND_FLOOR).create_decimal(threshold))
        if high - threshold <= noise and under > low:
            return under
    return threshold


Sides = tuple[tuple[str, ...], tuple[str, ...]]


def _category_sides(estimator: Any, x: pd.DataFrame, table: Table) -> dict[int, Sides]:
    """For each split on categories, those that go left and those that go right.

    scikit-learn keeps them private, so the model is asked: a row of the node is given each
    category in turn, and followed.
    """

    def paths(rows: pd.DataFrame) -> Any:
        named = hasattr(estimator, "feature_names_in_")
        return estimator.decision_path(rows if named else rows.to_numpy()).tocsc()

    def visitors(paths: Any, node: int) -> Ints:
        return np.asarray(paths.indices[paths.indptr[node] : paths.indptr[node + 1]])

    tree, names, sides = estimator.tree_, list(table.kinds), dict[int, Sides]()
    columns = [c for c in np.unique(tree.feature) if c >= 0 and table.kinds[names[c]] == "category"]
    trained = paths(x) if columns else None
    for column in columns:
        cells = pd.Series(table.categories(names[column])).dropna().drop_duplicates()
        labels, nodes = cells.to_numpy(), np.flatnonzero(tree.feature == column)
        size = max(1, MOST_PROBES // (len(labels) * x.shape[1] or 1))
        for batch in np.split(nodes, range(size, len(nodes), size)):
            if not all(len(visitors(trained, node)) for node in batch):
                raise InputError(OTHER_ROWS)
            probes = x.iloc[np.repeat([visitors(trained, n)[0] for n in batch], len(labels))]
            probes.isetitem(column, x.iloc[np.tile(cells.index, len(batch)), column].array)
            probed = paths(probes)
            for i, node in enumerate(batch):
                children = tree.children_left[node], tree.children_right[node]
                arrived = (visitors(probed, child) for child in children)
                left, right = (rows[rows // len(labels) == i] % len(labels) for rows in arrived)
                sides[node] = tuple(labels[left]), tuple(labels[right])
    return sides


def _whole(values: Floats) -> bool:
    """Whether 32 bits hold all of these as whole numbers."""
    return bool(np.all(np.isnan(values) | ((values % 1 == 0) & (np.abs(values) < 2**23))))


def _threshold(threshold: float, whole: bool) -> float:
    """scikit-learn rounds a value to 32 bits, then compares. This is the last that goes left."""
    if threshold == np.inf:
        return BLANKS_ONLY
    below = np.float32(threshold)
    if whole and float(below) == threshold:
        return threshold  # rounding changes no whole number, so 2.5 can stay 2.5
    if float(below) > threshold:
        below = np.nextafter(below, np.float32(-np.inf))
    edge = (float(below) + float(np.nextafter(below, np.float32(np.inf)))) / 2
    return edge if np.float32(edge) == below else float(np.nextafter(edge, -np.inf))
