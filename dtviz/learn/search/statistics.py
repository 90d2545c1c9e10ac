"""What the search adds up for each sample, and how it reads those sums as groups of rows."""

import math
from functools import cached_property

import numpy as np

from dtviz.learn.arrays import TINY, Bools, Floats, Ints, count_up
from dtviz.learn.data import Samples, TrainingSet
from dtviz.learn.groups import Counts, Group, Sums, Term
from dtviz.learn.impurity import Impurity
from dtviz.learn.settings import Settings
from dtviz.learn.summary import Summary


class Statistics:
    """Sample i adds column `labels[i]` of `table[statistic, label]` to its group's `stats`.

    `largest` bounds any node's sums.
    """

    _totals: Ints | None = None

    def __init__(self, table: Floats, labels: Ints, largest: float):
        self.table, self.labels = table, labels
        # Counted in whole ticks, sums are exact in any order, and NumPy adds them far faster.
        self.tick = 2.0 ** (math.frexp(largest)[1] - 52)

    @cached_property
    def ticks(self) -> Ints:
        return self.in_ticks(self.table)

    def in_ticks(self, stats: Floats) -> Ints:
        return np.rint(stats / self.tick).astype(np.int64)

    def in_units(self, ticks: Ints) -> Floats:
        stats = ticks.astype(float)
        if self.tick != 1:
            stats *= self.tick
        return stats

    def ticks_of(self, labels: Ints) -> Ints:
        return self.ticks.take(labels, axis=1, mode="wrap")  # the mode only skips a check

    def totals(self, starts: Ints) -> Ints:
        """Each node's ticks, given where its samples start."""
        if self._totals is None:
            self._totals = np.add.reduceat(self.ticks_of(self.labels), starts, axis=1)
        return self._totals

    def tally(self, cells: Ints, size: int) -> Ints:
        """The ticks in each cell, where `cells[column, sample]` says which a sample falls in."""
        weights = (np.tile(row, len(cells)) for row in self.table)
        return self.in_ticks(np.array([np.bincount(cells.ravel(), w, size) for w in weights]))

    def weight(self, stats: Floats) -> Floats:
        return np.asarray(stats[0])

    def group(self, stats: Floats) -> Group:
        raise NotImplementedError

    def rest(self, stats: Floats) -> Group:
        """The group of the samples after a threshold."""
        return self.group(stats)


class ClassWeights(Statistics):
    """A sample adds its weight to its class."""

    def __init__(self, data: TrainingSet, samples: Samples, summary: Summary):
        self.y, self.classes, self.weights = (
            data.y.take(samples.rows),
            data.classes,
            samples.weights,
        )
        self.class_weights = data.class_weights
        self.unweighted = bool((samples.weights == 1).all())
        if self.unweighted:  # the samples of a class are all alike
            self.table, self.labels, self.tick = np.eye(data.classes), self.y, 1.0
        else:
            table = (self.y == np.arange(data.classes)[:, None]) * samples.weights
            super().__init__(table, np.arange(len(samples)), summary.weight.max())

    def ticks_of(self, labels: Ints) -> Ints:
        if not self.unweighted:
            return super().ticks_of(labels)
        is_class: Bools = labels == np.arange(self.classes, dtype=labels.dtype)[:, None]
        return is_class.astype(np.int32)

    def tally(self, cells: Ints, size: int) -> Ints:
        cells += self.y * size
        weights = None if self.unweighted else np.tile(self.weights, len(cells))
        counts = np.bincount(cells.ravel(), weights, self.classes * size).reshape(-1, size)
        return counts if self.unweighted else self.in_ticks(counts)  # type: ignore[arg-type]

    def weight(self, stats: Floats) -> Floats:
        return np.asarray(stats.sum(axis=0))

    def group(self, stats: Floats) -> Group:
        return Counts(stats if self.class_weights is None else stats * self.class_weights[:, None])


class TargetSums(Statistics):
    """A sample adds its weight and its target, which is centred and scaled node by node.

    Large values would otherwise cancel to nothing.
    """

    def __init__(self, data: TrainingSet, settings: Settings, samples: Samples, summary: Summary):
        spread = np.where(summary.impurity > 0, summary.spread(settings), 1)
        z = data.y.take(samples.rows) - summary.value[:, 0].take(samples.nodes)
        z /= spread.take(samples.nodes)
        weights = samples.weights
        squares = [weights * z * z] if settings.criterion == "std" else []
        table = np.stack([weights, weights * z, *squares])
        super().__init__(table, np.arange(len(samples)), summary.weight.max())

    def group(self, stats: Floats) -> Group:
        return Sums(stats)


class ClassTerms(Statistics):
    """For many classes. A sample changes only its own class's term of Σ term(count).

    So the sums of those changes, on the left and on the right, cost the same for any number of
    classes. A change depends only on how many of its class come before the sample. So the labels
    are a node's first, second, third... sample of each class, in whichever column's order.
    """

    def __init__(self, summary: Summary, term: Term):
        counts = summary.value[summary.value > 0].astype(np.intp)  # by node, then by class
        before = count_up(counts)
        after = counts.repeat(counts) - before - 1
        terms = term(np.arange(summary.weight.max() + 1))
        super().__init__(terms, np.arange(len(before)), max(np.abs(terms).max(), len(terms)))
        change = np.diff(self.in_ticks(terms)) * self.tick
        self.table = np.stack([np.ones(len(before)), change.take(before), change.take(after)])

    def group(self, stats: Floats) -> Group:
        return SummedCounts(stats[0], stats[1])

    def rest(self, stats: Floats) -> Group:
        return SummedCounts(stats[0], stats[2])


def only_term(impurity: Impurity) -> Term | None:
    """The term that an impurity sums over the classes, if that and the total are all it needs."""
    asked: list[Term | None] = []

    class Spy(Counts):
        def sum(self, term: Term) -> Floats:
            asked.append(term)
            return super().sum(term)

        def max(self) -> Floats:
            asked.append(None)
            return super().max()

    impurity(Spy([1, 1]))
    return asked[0] if len(asked) == 1 else None


class SummedCounts(Counts):
    """Counts of which only the total and the sum of the `only_term` are known."""

    def __init__(self, n: Floats, summed: Floats):
        self.n, self.summed = n + TINY, summed

    def sum(self, term: Term) -> Floats:
        return self.summed


class UnevenCounts(Counts):
    """Groups with different numbers of counts, which lie one group after another."""

    def __init__(self, counts: Floats, starts: Ints):
        self.counts, self.starts = counts, starts
        self.n = np.add.reduceat(counts, starts) + TINY

    def sum(self, term: Term) -> Floats:
        return np.add.reduceat(term(self.counts), self.starts)
