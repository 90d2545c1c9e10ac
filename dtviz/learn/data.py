"""The training set as arrays, and the samples that sit at each node."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dtviz.learn.arrays import Bools, Floats, Ints
from dtviz.learn.search.ranks import Ranks

UNSEEN = -1  # the code of a category that the table did not have


class TrainingSet:
    """`x[column, row]` is a number, a category's code, or NaN for a blank.

    `categories[column]` counts a column's categories, and is 0 for numbers. `y` holds class codes,
    or numbers when `classes` is 0. A threshold is a multiple of its column's `grain`, if it has
    one, so that a column of days is not split at noon.
    """

    def __init__(self, x: Floats, y: NDArray[Any], categories: Ints, classes: int, grain: Floats):
        self.x, self.y, self.categories, self.classes, self.grain = x, y, categories, classes, grain
        self.ranks = Ranks(x, categories)

    def at_root(self) -> "Samples":
        """Every row, at node 0."""
        return Samples.at_root(np.arange(len(self.y)))


@dataclass(frozen=True)
class Samples:
    """Which row is at which node, with what weight. A row with a blank can be at several nodes."""

    rows: Ints
    nodes: Ints
    weights: Floats

    @staticmethod
    def at_root(rows: Ints) -> "Samples":
        return Samples(rows, np.zeros(len(rows), np.intp), np.ones(len(rows)))

    @staticmethod
    def join(parts: Sequence["Samples"]) -> "Samples":
        return Samples(
            np.concatenate([part.rows for part in parts]),
            np.concatenate([part.nodes for part in parts]),
            np.concatenate([part.weights for part in parts]),
        )

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, which: Ints | Bools | slice) -> "Samples":
        if not isinstance(which, slice) and which.dtype == bool:
            which = which.nonzero()[0]  # once, and not for each of three arrays
        return Samples(self.rows[which], self.nodes[which], self.weights[which])

    def moved(self, nodes: Ints | int) -> "Samples":
        """The same rows at other nodes."""
        return Samples(self.rows, np.zeros(len(self), np.intp) + nodes, self.weights)

    def grouped(self, wanted: Bools) -> "Samples":
        """The samples of the wanted nodes, node by node, with those nodes numbered from 0."""
        kept = wanted.take(self.nodes).nonzero()[0]
        keys = (wanted.cumsum() - 1).take(self.nodes.take(kept)) << 32 | kept
        keys.sort()
        order = keys & 0xFFFFFFFF
        return Samples(self.rows.take(order), keys >> 32, self.weights.take(order))
