"""The training table as arrays, and the rows that sit at each node."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.signedinteger[Any]]
Bools = NDArray[np.bool_]
Job = TypeVar("Job")
Result = TypeVar("Result")

RANK_BITS = 22
BLANK = (1 << RANK_BITS) - 1  # the rank of a blank: after every value
UNSEEN = -1  # the code of a category that the table did not have
THREADS = min(os.cpu_count() or 1, 8)
LEAST_JOB = 1 << 16

# glibc hands freed blocks back to the system until it has seen a larger one freed (mallopt(3)).
# Each of the search's arrays would then be paged in afresh, which doubles a small table's time.
np.empty(31 << 20, np.uint8)


@cache
def _threads(process: int) -> ThreadPoolExecutor:
    """One pool for each process: a forked child has none of its parent's threads."""
    return ThreadPoolExecutor(THREADS, "dtviz")


def in_parallel(work: Callable[[Job], Result], jobs: Sequence[Job], size: int) -> list[Result]:
    """NumPy releases the GIL, so threads are enough. `size` counts the numbers in one job.

    Small jobs do not repay the handing over, and huge ones side by side would fill the memory.
    """
    threaded = len(jobs) > 1 and LEAST_JOB <= size <= 1 << 23
    return list(_threads(os.getpid()).map(work, jobs) if threaded else map(work, jobs))


class Data:
    """`x[column, row]` is a number, a category's code, or NaN for a blank.

    `categories[column]` counts a column's categories, and is 0 for numbers. `y` holds class codes,
    or numbers when `classes` is 0. A threshold is a multiple of its column's `grain`, if it has
    one, so that a column of days is not cut at noon.
    """

    def __init__(self, x: Floats, y: NDArray[Any], categories: Ints, classes: int, grain: Floats):
        self.x, self.y, self.categories, self.classes, self.grain = x, y, categories, classes, grain
        self.ranks = np.empty(x.shape, np.int32)
        levels = in_parallel(self._rank, range(len(x)), len(y))
        self._first_level = np.cumsum([0, *map(len, levels)])
        self._levels: Floats = np.concatenate([*levels, [np.nan]])

    def _rank(self, column: int) -> Floats:
        """Sort a column once. From here on the search handles only each value's rank."""
        values = self.x[column]
        if self.categories[column]:
            self.ranks[column] = np.nan_to_num(values, nan=BLANK)
            return np.arange(self.categories[column], dtype=float)
        levels, self.ranks[column] = np.unique(values, return_inverse=True)
        self.ranks[column][np.isnan(values)] = BLANK
        known: Floats = levels[~np.isnan(levels)]
        return known

    def at_root(self) -> "Entries":
        """Every row, at node 0."""
        return Entries.at_root(np.arange(len(self.y)))

    def levels(self, column: int) -> Floats:
        """A column's distinct values, in order."""
        return self._levels[self._first_level[column] : self._first_level[column + 1]]

    def value(self, columns: Ints, ranks: Ints) -> Floats:
        """The value behind each rank; NaN for a blank."""
        return self._levels[np.where(ranks == BLANK, -1, self._first_level[columns] + ranks)]


@dataclass(frozen=True)
class Entries:
    """Which row is at which node, with what weight. A row with a blank can be at several nodes."""

    rows: Ints
    nodes: Ints
    weights: Floats

    @staticmethod
    def at_root(rows: Ints) -> "Entries":
        return Entries(rows, np.zeros(len(rows), np.intp), np.ones(len(rows)))

    @staticmethod
    def join(parts: Sequence["Entries"]) -> "Entries":
        return Entries(
            np.concatenate([part.rows for part in parts]),
            np.concatenate([part.nodes for part in parts]),
            np.concatenate([part.weights for part in parts]),
        )

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, which: Ints | Bools | slice) -> "Entries":
        if not isinstance(which, slice) and which.dtype == bool:
            which = which.nonzero()[0]  # once, and not for each of three arrays
        return Entries(self.rows[which], self.nodes[which], self.weights[which])

    def moved(self, nodes: Ints | int) -> "Entries":
        """The same rows at other nodes."""
        return Entries(self.rows, np.zeros(len(self), np.intp) + nodes, self.weights)

    def frontier(self, wanted: Bools) -> "Entries":
        """The entries of the wanted nodes, node by node, with the nodes numbered from 0."""
        kept = wanted.take(self.nodes).nonzero()[0]
        keys = (wanted.cumsum() - 1).take(self.nodes.take(kept)) << 32 | kept
        keys.sort()
        order = keys & 0xFFFFFFFF
        return Entries(self.rows.take(order), keys >> 32, self.weights.take(order))


def count_up(sizes: Ints) -> Ints:
    """0, 1, ... within each group: sizes 2 and 3 give 0, 1, 0, 1, 2."""
    return np.arange(sizes.sum()) - np.repeat(np.cumsum(sizes) - sizes, sizes)


def count_in(flags: Bools, starts: Ints) -> Ints:
    """How many are true in each group. Cast beforehand, since `reduceat` would hold the GIL."""
    return np.add.reduceat(flags.astype(np.int32), starts, dtype=np.int32).astype(np.intp)
