"""From samples to histograms: count a column of few values, and sort any other."""

from functools import cached_property

import numpy as np

from dtviz.learn.arrays import Bools, Floats, Ints, count_in
from dtviz.learn.data import Samples
from dtviz.learn.search.histogram import Histogram
from dtviz.learn.search.ranks import BLANK, Ranks
from dtviz.learn.search.statistics import ClassTerms, ClassWeights, Statistics


class Tally:
    """Makes the histogram of any columns over some samples, which come node by node."""

    def __init__(self, ranks: Ranks, samples: Samples, statistics: Statistics):
        self.ranks, self.samples, self.statistics = ranks, samples, statistics
        self.sizes = np.bincount(samples.nodes)
        self.starts = self.sizes.cumsum() - self.sizes
        self.values = ranks.counts + ranks.has_blanks  # each column's, with blank as one more

    @cached_property
    def countable(self) -> Bools:
        """The columns whose every value can have a cell at every node, for less than a sort."""
        return self.values * len(self.sizes) <= len(self.samples)

    def counted(self, columns: Ints) -> Histogram:
        values, nodes = int(self.values[columns].max()), len(self.sizes)
        cells = self._ranks(columns, values - 1) + self.samples.nodes * values
        cells += np.arange(len(columns))[:, None] * (nodes * values)
        size = len(columns) * nodes * values
        own = self.statistics.tally(cells, size)
        # A weight too small for one tick must still make a bin.
        whole = isinstance(self.statistics, ClassWeights) and self.statistics.unweighted
        filled = own.any(axis=0) if whole else np.bincount(cells.ravel() % size, None, size) > 0
        bins = np.flatnonzero(filled)
        segments = bins // values
        sizes = np.bincount(segments)
        ticks = own.take(bins, axis=1)
        below = self._running_sums(ticks, sizes.cumsum() - sizes)
        rank = self._with_blanks(bins - segments * values, columns, sizes, values - 1)
        return Histogram(self.statistics, sizes, rank, self._in_units(below, self.statistics))

    def sorted(self, columns: Ints, terms: ClassTerms | None = None) -> Histogram:
        """Node, rank and label share one integer: a plain sort is far quicker than an argsort."""
        statistics = terms or self.statistics
        rank_bits = int(self.values[columns].max() - 1).bit_length()
        label_bits = (statistics.table.shape[1] - 1).bit_length()
        ranks = self._ranks(columns, (1 << rank_bits) - 1)
        if terms:
            assert isinstance(self.statistics, ClassWeights)
            by_class = self.samples.nodes * self.statistics.classes + self.statistics.y
            ranks = _sorted_keys(ranks, by_class << rank_bits, 0) & ((1 << rank_bits) - 1)
        others = self.samples.nodes << (rank_bits + label_bits) | statistics.labels
        keys = _sorted_keys(ranks, others, label_bits)

        labels = np.bitwise_and(keys, (1 << label_bits) - 1, dtype=np.intp).ravel()
        starts = (np.arange(0, len(labels), len(self.samples))[:, None] + self.starts).ravel()
        ticks = statistics.ticks.take(labels, axis=1, mode="wrap")  # the mode skips a check
        below = self._running_sums(ticks, starts)

        keys >>= label_bits
        ends_bin = np.ones(keys.shape, bool)
        np.not_equal(keys[:, 1:], keys[:, :-1], out=ends_bin[:, :-1])
        rank, sizes = keys.ravel(), np.tile(self.sizes, len(columns))
        if not ends_bin.all():
            ends = np.flatnonzero(ends_bin)
            rank, below = rank.take(ends), below.take(ends, axis=1)
            sizes = count_in(ends_bin.ravel(), starts)
        rank &= (1 << rank_bits) - 1
        rank = self._with_blanks(rank, columns, sizes, (1 << rank_bits) - 1)
        return Histogram(statistics, sizes, rank, self._in_units(below, statistics))

    def _ranks(self, columns: Ints, blank: int) -> Ints:
        """[column, sample], with a smaller number in place of BLANK."""
        of, rows = self.ranks.of, self.samples.rows
        ranks = np.empty((len(columns), len(rows)), of.dtype)
        for row, column in zip(ranks, columns.tolist(), strict=True):
            of[column].take(rows, out=row, mode="wrap")
        return np.minimum(ranks, blank) if self.ranks.has_blanks[columns].any() else ranks

    def _with_blanks(self, rank: Ints, columns: Ints, sizes: Ints, blank: int) -> Ints:
        if (has_blanks := self.ranks.has_blanks[columns]).any():
            last = (sizes.cumsum() - 1)[has_blanks.repeat(len(self.sizes))]
            rank[last[rank[last] == blank]] = BLANK
        return rank

    def _running_sums(self, ticks: Ints, starts: Ints) -> Ints:
        """Of each statistic. Each segment starts afresh.

        They are summed as one flat array, the only way in which NumPy lets other threads run.
        """
        flat = ticks.ravel()
        starts = (np.arange(0, len(flat), ticks.shape[1])[:, None] + starts).ravel()
        flat[starts[1:]] -= np.add.reduceat(flat, starts, dtype=flat.dtype)[:-1]
        return flat.cumsum(dtype=flat.dtype).reshape(ticks.shape)

    def _in_units(self, ticks: Ints, statistics: Statistics) -> Floats:
        sums = ticks.astype(float)
        if statistics.tick != 1:
            sums *= statistics.tick
        return sums


def _sorted_keys(ranks: Ints, others: Ints, shift: int) -> Ints:
    """Each row of `ranks << shift | others`, sorted. Keys of 32 bits sort twice as fast."""
    bits = max(int(others.max()).bit_length(), int(ranks.max()).bit_length() + shift)
    kind = np.int32 if bits < 32 else np.int64
    keys: Ints = np.left_shift(ranks, shift, dtype=kind)
    keys |= others.astype(kind, copy=False)
    keys.sort()
    return keys
