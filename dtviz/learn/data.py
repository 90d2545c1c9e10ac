"""The training set as arrays, and the samples that sit at each node."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dtviz.learn.arrays import Bools, Floats, Ints
from dtviz.learn.search.ranks import Ranks

UNSEEN = -1  # the code of a category that the table did not have


@dataclass(eq=False)
class TrainingSet:
    x: Floats  # [column, row]: a number, a category's code, or NaN for a blank
    y: NDArray[Any]  # class codes, or numbers
    weights: Floats  # each row's sample weight, above 0
    categories: Ints  # how many each column has; 0 for numbers
    classes: int  # 0 in regression
    grain: Floats  # a column's thresholds are multiples of this, so that days are not split at noon
    class_weights: Floats | None = None

    def __post_init__(self) -> None:
        self.ranks = Ranks(self.x, self.categories)
        # Whole weights are counts of rows. Others have no scale, so limits count average rows.
        counts = np.array_equal(self.weights, np.rint(self.weights))
        self.row_weight = 1.0 if counts else float(self.weights.mean())
        self.least_weight = 1.0 if counts else float(self.weights.min())
        self.total_weight = self.weighted_total = float(self.weights.sum())
        if self.class_weights is not None:
            self.weighted_total = float(self.weights @ self.class_weights[self.y])

    def at_root(self) -> "Samples":
        """Every row, at node 0."""
        return Samples.at_root(np.arange(len(self.y)), self.weights)


@dataclass(frozen=True)
class Samples:
    """Which row is at which node, with what weight. A row with a blank can be at several nodes."""

    rows: Ints
    nodes: Ints
    weights: Floats

    @staticmethod
    def at_root(rows: Ints, weights: Floats | None = None) -> "Samples":
        weights = np.ones(len(rows)) if weights is None else weights
        return Samples(rows, np.zeros(len(rows), np.intp), weights)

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
