"""Line up the rows of many nodes by the values of many columns, in one sort.

A *segment* is one column at one node. A *run* is the rows of a segment that share a value; the
blanks, if any, are its last run. Every split that a column offers is a grouping of its runs.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtviz.learn.data import BLANK, RANK_BITS, Bools, Data, Entries, Floats, Ints


@dataclass(frozen=True)
class Runs:
    sizes: Ints  # runs in each segment: the first column's nodes, then the next column's
    rank: Ints  # each run's value
    below: Floats  # [statistic, run] of the segment, up to and including the run

    @cached_property
    def ends(self) -> Ints:
        return np.cumsum(self.sizes) - 1

    @cached_property
    def starts(self) -> Ints:
        return self.ends - self.sizes + 1

    @cached_property
    def has_blank(self) -> Bools:
        found: Bools = self.rank[self.ends] == BLANK
        return found

    @cached_property
    def distinct(self) -> Ints:
        """How many values each segment has, blanks aside."""
        return self.sizes - self.has_blank

    @cached_property
    def known(self) -> Floats:
        """The statistics of each segment's rows that are not blank."""
        return self.below[:, self.starts + self.distinct - 1] * (self.distinct > 0)

    @cached_property
    def blank(self) -> Floats:
        return self.below[:, self.ends] - self.known

    @cached_property
    def own(self) -> Floats:
        """The statistics of each run alone."""
        own = np.diff(self.below, prepend=0)
        own[:, self.starts] = self.below[:, self.starts]
        return own

    def sorted_by(self, key: Floats) -> "Runs":
        """The same runs in another order within each segment, blanks still last."""
        segment = np.repeat(np.arange(len(self.sizes)), self.sizes)
        order = np.lexsort((np.where(self.rank == BLANK, np.inf, key), segment))
        return Runs(self.sizes, self.rank[order], running_sum(self.own[:, order], self.sizes))


def running_sum(stats: Floats, sizes: Ints) -> Floats:
    """Sums along the last axis that start again with each group. Overwrites `stats`."""
    np.cumsum(stats, axis=-1, out=stats)
    if len(sizes) > 1:
        stats[..., sizes[0] :] -= np.repeat(stats[..., np.cumsum(sizes[:-1]) - 1], sizes[1:], -1)
    return stats


class Sorter:
    """Makes the runs of any columns over one frontier."""

    def __init__(self, data: Data, frontier: Entries, stats: Floats):
        self.data, self.rows, self.stats = data, frontier.rows, stats
        self.sizes = np.bincount(frontier.nodes)
        # Node, rank and position share one integer: a plain sort is far quicker than an argsort.
        self.bits = len(frontier).bit_length()
        self.keys = frontier.nodes << (RANK_BITS + self.bits) | np.arange(len(frontier))

    def runs(self, columns: Ints) -> Runs:
        keys = np.empty((len(columns), len(self.rows)), np.int64)
        for key, column in zip(keys, columns, strict=True):
            key[:] = self.data.ranks[column].take(self.rows)
        keys <<= self.bits
        keys |= self.keys
        keys.sort()
        in_order = self.stats.take(keys & ((1 << self.bits) - 1), axis=1)
        below = running_sum(in_order, self.sizes).reshape(len(self.stats), -1)

        keys >>= self.bits
        ends_run = np.ones(keys.shape, bool)
        np.not_equal(keys[:, 1:], keys[:, :-1], out=ends_run[:, :-1])
        rank, sizes = keys.ravel(), np.tile(self.sizes, len(columns))
        if not ends_run.all():
            ends = np.flatnonzero(ends_run)
            rank, below = rank[ends], below.take(ends, axis=1)
            sizes = np.diff(np.searchsorted(ends, np.cumsum(sizes)), prepend=0)
        return Runs(sizes, rank & BLANK, below)
