"""The figures that the search adds up, as `stats[statistic, group]`: see `Counts` and `Sums`."""

from collections.abc import Sequence

import numpy as np

from dtviz.learn.arrays import TINY, Floats, Ints
from dtviz.learn.data import Samples, TrainingSet
from dtviz.learn.gain import remainder
from dtviz.learn.groups import Counts, Group, Sums, Term
from dtviz.learn.settings import Settings
from dtviz.learn.summary import Summary


class UnevenCounts(Counts):
    """Groups with different numbers of counts, which lie one group after another."""

    def __init__(self, counts: Floats, starts: Ints):
        self.counts, self.starts = counts, starts
        self.n = np.add.reduceat(counts, starts) + TINY

    def sum(self, term: Term) -> Floats:
        return np.add.reduceat(term(self.counts), self.starts)


def statistics(
    data: TrainingSet, settings: Settings, samples: Samples, summary: Summary
) -> tuple[Floats, Floats]:
    """Each sample's statistics, and each node's factor from their impurity to the real one.

    A numeric target is centred and scaled node by node; large values would cancel to nothing.
    """
    y, weights = data.y[samples.rows], samples.weights
    if not settings.regression:
        return (y == np.arange(data.classes)[:, None]) * weights, np.ones(len(summary.weight))
    varies = summary.impurity > 0
    spread = np.where(varies, summary.spread(settings), 1)
    z = (y - summary.value[:, 0][samples.nodes]) / spread[samples.nodes]
    squares = [weights * z * z] if settings.criterion == "std" else []
    return np.stack([weights, weights * z, *squares]), np.where(varies, summary.impurity, 1)


def as_group(stats: Floats, settings: Settings) -> Group:
    return Sums(stats) if settings.regression else Counts(stats)


def weight_of(stats: Floats, settings: Settings) -> Floats:
    return np.asarray(stats[0] if settings.regression else stats.sum(axis=0))


def remainder_of(branches: Sequence[Floats], settings: Settings) -> Floats:
    return remainder([as_group(stats, settings) for stats in branches], settings.impurity)
