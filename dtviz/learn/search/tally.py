"""From samples to histograms: count a column of few values, and sort any other."""

from functools import cached_property

import numpy as np

from dtviz.learn.arrays import Bools, Ints, count_in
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
        starts = sizes.cumsum() - sizes
        below = _running_sums(ticks, starts, np.add.reduceat(ticks, starts, axis=1))
        rank = self._with_blanks(bins - segments * values, columns, sizes, values - 1)
        return Histogram(self.statistics, sizes, rank, self.statistics.in_units(below))

    def sorted(self, columns: Ints, terms: ClassTerms | None, boundaries: bool) -> Histogram:
        """Node, rank and label share one integer: a plain sort is far quicker than an argsort.

        With `boundaries`, neighbouring samples of one class share a bin.
        """
        statistics = terms or self.statistics
        rank_bits = int(self.values[columns].max() - 1).bit_length()
        label_bits = (statistics.table.shape[1] - 1).bit_length()
        blank = (1 << rank_bits) - 1
        ranks = self._ranks(columns, blank)
        if terms:
            assert isinstance(self.statistics, ClassWeights)
            by_class = self.samples.nodes * self.statistics.classes + self.statistics.y
            ranks = _sorted_keys(ranks, rank_bits, by_class << rank_bits, 0) & blank
        others = self.samples.nodes << (rank_bits + label_bits) | statistics.labels
        keys = _sorted_keys(ranks, rank_bits, others, label_bits).ravel()
        labels = keys & ((1 << label_bits) - 1)
        starts = (np.arange(0, len(keys), len(self.samples))[:, None] + self.starts).ravel()
        totals = np.tile(statistics.totals(self.starts), len(columns))
        below = _running_sums(statistics.ticks_of(labels), starts, totals)

        keys >>= label_bits
        ends_bin = np.empty(len(keys), bool)
        np.not_equal(keys[1:], keys[:-1], out=ends_bin[:-1])
        ends_bin[starts - 1] = True
        if boundaries:
            alone = ends_bin[:-2] & ends_bin[2:]  # neither sample shares its value with another
            ends_bin[1:-1] &= ~alone | (labels[1:-1] != labels[2:])
            ends_bin[starts - 1] = True
        rank, sizes, following = keys, np.tile(self.sizes, len(columns)), None
        if not ends_bin.all():
            ends = np.flatnonzero(ends_bin)
            rank, below = keys.take(ends), below.take(ends, axis=1)
            sizes = count_in(ends_bin, starts)
            following = keys.take(ends + 1, mode="clip") & blank if boundaries else None
        rank &= blank
        rank = self._with_blanks(rank, columns, sizes, blank)
        return Histogram(statistics, sizes, rank, statistics.in_units(below), following)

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


def _running_sums(ticks: Ints, starts: Ints, totals: Ints) -> Ints:
    """Of each statistic. Each segment starts afresh, by taking away the total of the one before.

    They are summed as one flat array, the only way in which NumPy lets other threads run.
    """
    flat = ticks.ravel()
    starts = (np.arange(0, len(flat), ticks.shape[1])[:, None] + starts).ravel()
    flat[starts[1:]] -= totals.ravel()[:-1]
    return flat.cumsum(dtype=flat.dtype).reshape(ticks.shape)


def _sorted_keys(ranks: Ints, rank_bits: int, others: Ints, shift: int) -> Ints:
    """Each row of `ranks << shift | others`, sorted. Keys of 32 bits sort twice as fast."""
    kind = np.int32 if max(int(others.max()).bit_length(), rank_bits + shift) < 32 else np.int64
    keys: Ints = np.left_shift(ranks, shift, dtype=kind)
    keys |= others.astype(kind, copy=False)
    keys.sort()
    return keys
