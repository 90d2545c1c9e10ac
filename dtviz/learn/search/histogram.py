"""The statistics of each value of a column at a node.

A *bin* is the samples of a segment that share a value; the blanks, if any, are its last bin.
Every split of a column is a way to group its bins.
"""

from functools import cached_property

import numpy as np

from dtviz.learn.arrays import Bools, Floats, Ints
from dtviz.learn.search.ranks import BLANK
from dtviz.learn.search.statistics import Statistics


class Histogram:
    """The bins of some segments: the first column's nodes, then the next column's."""

    def __init__(
        self,
        statistics: Statistics,
        sizes: Ints,
        rank: Ints,
        below: Floats,
        following: Ints | None = None,
    ):
        self.statistics = statistics
        self.sizes = sizes  # bins in each segment
        self.rank = rank  # each bin's last value
        self.following = following  # the value after that, if it is not just the next bin's
        self.below = below  # [statistic, bin] of the segment, up to and including the bin
        self.ends: Ints = sizes.cumsum() - 1
        self.starts: Ints = self.ends - (sizes - 1)
        self.has_blank: Bools = rank.take(self.ends) == BLANK
        self.any_blank = bool(self.has_blank.any())
        # Each segment's statistics: of all its samples, and of those with a value.
        self.whole: Floats = below.take(self.ends, axis=1)
        self.known, self.distinct = self.whole, sizes
        if self.any_blank:
            self.distinct = sizes - self.has_blank
            self.known = below.take(self.ends - self.has_blank, axis=1) * (self.distinct > 0)

    @cached_property
    def blank(self) -> Floats:
        blank: Floats = self.whole - self.known
        return blank

    def own(self) -> Floats:
        """The statistics of each bin alone."""
        own = self.below.copy()
        own[:, 1:] -= self.below[:, :-1]
        own[:, self.starts] = self.below.take(self.starts, axis=1)
        return own

    def sorted_by(self, key: Floats) -> "Histogram":
        """The same bins in another order within each segment, blanks still last."""
        key = np.where(self.rank == BLANK, np.inf, key)
        order = np.lexsort((key, self.starts.repeat(self.sizes)))
        own = self.own().take(order, axis=1)
        own[:, self.starts[1:]] -= self.whole[:, :-1]  # each segment starts afresh
        return Histogram(self.statistics, self.sizes, self.rank.take(order), own.cumsum(axis=1))
