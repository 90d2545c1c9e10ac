"""Tally the samples of many nodes by the values of many columns.

A *bin* is the samples of a segment that share a value; the blanks, if any, are its last bin.
Every split of a column is a way to group its bins.
"""

import math

import numpy as np

from dtviz.learn.arrays import Bools, Floats, Ints, count_in
from dtviz.learn.data import Samples
from dtviz.learn.search.ranks import BLANK, RANK_BITS, Ranks


class Histogram:
    """The bins of some segments: the first column's nodes, then the next column's."""

    def __init__(self, sizes: Ints, rank: Ints, below: Floats):
        self.sizes = sizes  # bins in each segment
        self.rank = rank  # each bin's value
        self.below = below  # [statistic, bin] of the segment, up to and including the bin
        self.ends: Ints = sizes.cumsum() - 1
        self.starts: Ints = self.ends - sizes + 1
        self.has_blank: Bools = rank.take(self.ends) == BLANK
        self.distinct: Ints = sizes - self.has_blank  # values in each segment, blanks aside
        # Each segment's statistics: of the rows with a value, and of those without.
        self.known: Floats = below.take(self.ends - self.has_blank, axis=1) * (self.distinct > 0)
        self.blank: Floats = below.take(self.ends, axis=1) - self.known

    def own(self) -> Floats:
        """The statistics of each bin alone."""
        own = self.below.copy()
        own[:, 1:] -= self.below[:, :-1]
        own[:, self.starts] = self.below[:, self.starts]
        return own

    def sorted_by(self, key: Floats) -> "Histogram":
        """The same bins in another order within each segment, blanks still last."""
        order = np.lexsort(
            (np.where(self.rank == BLANK, np.inf, key), self.starts.repeat(self.sizes))
        )
        own = self.own().take(order, axis=1)
        own[:, self.starts[1:]] -= (self.known + self.blank)[:, :-1]  # each segment starts afresh
        return Histogram(self.sizes, self.rank[order], own.cumsum(axis=1))


class Tally:
    """Makes the histogram of any columns over some samples, which come node by node."""

    def __init__(self, ranks: Ranks, samples: Samples, stats: Floats, largest_sum: float):
        self.ranks, self.rows = ranks, samples.rows
        self.sizes = np.bincount(samples.nodes)
        self.starts = self.sizes.cumsum() - self.sizes
        # Counted in whole ticks, sums are exact in any order, and NumPy adds them far faster.
        self.tick = 2.0 ** (math.frexp(largest_sum)[1] - 52)
        self.ticks = np.rint(stats / self.tick).astype(np.int64)
        self.totals = np.add.reduceat(self.ticks, self.starts, axis=1)
        # Node, rank and position share one integer: a plain sort is far quicker than an argsort.
        self.bits = len(samples).bit_length()
        self.keys = samples.nodes << (RANK_BITS + self.bits) | np.arange(len(samples))

    def histogram(self, columns: Ints) -> Histogram:
        keys = np.empty((len(columns), len(self.rows)), np.int64)
        for key, column in zip(keys, columns.tolist(), strict=True):
            key[:] = self.ranks.of[column].take(self.rows)
        keys <<= self.bits
        keys |= self.keys
        keys.sort()
        below = self._running_sums(keys & ((1 << self.bits) - 1))

        keys >>= self.bits
        ends_bin = np.ones(keys.shape, bool)
        np.not_equal(keys[:, 1:], keys[:, :-1], out=ends_bin[:, :-1])
        rank, sizes = keys.ravel(), np.tile(self.sizes, len(columns))
        if not ends_bin.all():
            ends = np.flatnonzero(ends_bin)
            rank, below = rank.take(ends), below.take(ends, axis=1)
            sizes = count_in(ends_bin.ravel(), sizes.cumsum() - sizes)
        rank &= BLANK
        return Histogram(sizes, rank, np.multiply(below, self.tick, dtype=np.float64))

    def _running_sums(self, order: Ints) -> Ints:
        """Of each statistic, with the samples in each column's order. Each segment starts afresh.

        They are summed as one flat array, the only way in which NumPy lets other threads run.
        """
        ticks = self.ticks.take(order, axis=1).ravel()
        starts = np.arange(0, len(ticks), len(self.rows))[:, None] + self.starts
        totals = self.totals.repeat(len(order), axis=0)
        np.subtract.at(ticks, starts.ravel()[1:], totals.ravel()[:-1])
        return ticks.cumsum().reshape(len(self.ticks), -1)
