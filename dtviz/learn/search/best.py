"""Find each column's best split at every node of a frontier."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtviz.learn.arrays import Floats, Ints, count_in
from dtviz.learn.data import Samples, TrainingSet
from dtviz.learn.groups import Term
from dtviz.learn.search.figures import Picked, SplitFigures
from dtviz.learn.search.possible import PossibleSplits, kinds_of
from dtviz.learn.search.statistics import (
    ClassTerms,
    ClassWeights,
    Statistics,
    TargetSums,
    only_term,
)
from dtviz.learn.search.subsets import MAX_EXHAUSTIVE, prefix_is_best, sides
from dtviz.learn.search.tally import Tally
from dtviz.learn.search.threads import LEAST_JOB, THREADS, in_parallel
from dtviz.learn.settings import Settings
from dtviz.learn.split import SplitKind
from dtviz.learn.summary import Summary

BLOCK = 1 << 19  # statistics handled at once: enough to repay a NumPy call, few enough for a cache
FEW_CLASSES = 4


@dataclass(frozen=True)
class BestSplits(SplitFigures):
    """Each column's best split at each node, as [column, node] arrays."""

    distinct: Ints  # values at the node
    tried: Ints  # splits that the rules allowed
    tied: Ints  # splits as good as the best, itself included
    members: Ints  # rows of (column, node, category, side) for the subsets


class Search:
    """A search over some nodes, few enough to handle at once.

    Unless it is `detailed`, nobody will ask for the split information or for how many splits were
    tried or tied, and those are only 0 or 1.
    """

    def __init__(
        self,
        data: TrainingSet,
        settings: Settings,
        samples: Samples,
        summary: Summary,
        detailed: bool,
    ):
        if data.row_weight != 1:
            samples = Samples(samples.rows, samples.nodes, samples.weights / data.row_weight)
            summary = summary.in_rows(data)
        self.weight = summary.weighted().weight
        self.data, self.settings, self.summary, self.detailed = data, settings, summary, detailed
        self.kinds = kinds_of(data, settings)
        statistics: Statistics
        if settings.regression:
            statistics = TargetSums(data, settings, samples, summary)
            self.unit = np.where(summary.impurity > 0, summary.impurity, 1)  # undoes their scaling
        else:
            statistics, self.unit = ClassWeights(data, samples, summary), np.ones(len(summary))
        self.tally = Tally(data.ranks, samples, statistics)
        # Two remainders this close differ only by rounding, so they tie.
        relative = 1e-11 * summary.impurity / self.unit + settings.tolerance
        self.noise: Floats = relative * self.weight + 1e-9
        self.gain_noise: Floats = self.noise * self.unit / self.weight

    @cached_property
    def _term(self) -> Term | None:
        """What the criterion sums over the classes, if the samples of a class are all alike."""
        statistics = self.tally.statistics
        if isinstance(statistics, ClassWeights) and statistics.unweighted:
            return only_term(self.settings.impurity)
        return None

    @cached_property
    def _terms(self) -> ClassTerms | None:
        many = self.data.classes > FEW_CLASSES and self.data.class_weights is None
        return ClassTerms(self.summary, self._term) if many and self._term else None

    def _boundaries_suffice(self, columns: Ints) -> bool:
        """The best threshold never parts two neighbours of one class (Fayyad and Irani, 1992).

        That holds while no rule forbids a threshold, and nobody counts the thresholds tried.
        """
        rules = self.settings
        limits = rules.min_rows_leaf or rules.min_rows_branch or rules.min_gap or rules.tolerance
        plain = self._term and not (self.detailed or limits or self._terms)
        return bool(plain) and self._is_sweep(columns)

    def best(self) -> BestSplits:
        blocks, sizes = zip(*self._blocks(), strict=True)
        found = in_parallel(self._best_of, blocks, max(sizes))
        order = np.concatenate(blocks).argsort()
        joined = {name: np.concatenate([vars(f)[name] for f in found]) for name in vars(found[0])}
        for name in joined.keys() - {"members"}:
            joined[name] = joined[name].reshape(len(order), -1).take(order, axis=0)
        return BestSplits(**joined)

    def _blocks(self) -> Iterator[tuple[Ints, int]]:
        """Columns that are searched alike, in equal blocks for the threads, with their sizes."""
        tally, samples = self.tally, len(self.tally.samples)
        ways = self.kinds * 4 + tally.countable * 2
        if self._terms:
            ways += self.data.ranks.has_blanks
        if samples * len(ways) < LEAST_JOB:  # more blocks would cost more than they save
            ways = self.kinds
        for way in set(ways.tolist()):
            columns = np.flatnonzero(ways == way)
            size = len(columns) * self._size(columns)
            threads = min(THREADS, max(size // LEAST_JOB, 1))
            count = min(math.ceil(size / (BLOCK * threads)) * threads, len(columns))
            yield from ((columns[first::count], size // count) for first in range(count))

    def _size(self, columns: Ints) -> int:
        """About how many statistics each of these columns takes."""
        tally, statistics = self.tally, len(self.tally.statistics.table)
        samples, values = len(tally.samples), int(tally.values[columns].max())
        subsets = self.kinds[columns[0]] == SplitKind.SUBSET
        if subsets and not prefix_is_best(self.data, self.settings):
            counts = np.minimum(tally.sizes, min(values, MAX_EXHAUSTIVE))
            return samples + statistics * int((1 << counts - 1).sum())
        if tally.countable[columns].all():
            return samples + statistics * values * len(tally.sizes)
        return samples * (3 if self._terms and self._is_sweep(columns) else statistics)

    def _is_sweep(self, columns: Ints) -> bool:
        """Whether their splits are thresholds in order, with no blanks to try on either side."""
        ordered = self.kinds[columns[0]] in (SplitKind.THRESHOLD, SplitKind.ORDERED)
        return ordered and not self.data.ranks.has_blanks[columns].any()

    def possible(self, columns: Ints) -> PossibleSplits:
        if self.tally.countable[columns].all():
            bins = self.tally.counted(columns)
        else:
            terms = self._terms if self._is_sweep(columns) else None
            bins = self.tally.sorted(columns, terms, self._boundaries_suffice(columns))
        return PossibleSplits(self.data, self.settings, columns, bins, self.noise)

    def _best_of(self, columns: Ints) -> BestSplits:
        possible = self.possible(columns)
        starts, after = possible.starts, possible.remainder
        least = np.minimum.reduceat(after, starts)
        good_enough = least.reshape(len(columns), -1) + self.noise
        good = (after <= good_enough.repeat(possible.sizes)).nonzero()[0]
        first = good.searchsorted(starts)  # a tie goes to the lowest threshold
        best = Picked(possible, good.take(first))
        members = np.zeros((0, 4), np.intp)
        if possible.kind == SplitKind.SUBSET:
            segments = np.arange(len(starts))
            segment, code, side = sides(possible.bins, possible.exhaustive, segments, best.numbers)
            column, node = np.divmod(segment, len(self.noise))
            members = np.stack([columns[column], node, code, side], axis=1)
        tried: Ints = (least < np.inf).view(np.int8)
        tied = tried
        if self.detailed:
            tried, tied = count_in(after < np.inf, starts), np.diff(first, append=len(good))
        figures = vars(self.figures(best))
        return BestSplits(
            **figures, distinct=possible.bins.distinct, tried=tried, tied=tied, members=members
        )

    def figures(self, picked: Picked) -> SplitFigures:
        gained = picked.gained().reshape(-1, len(self.noise))
        gained[np.abs(gained) <= self.noise] = 0
        gain, blank = (gained / self.weight * self.unit).ravel(), picked.blank_branch()
        split_info = picked.split_info(blank) if self.detailed else np.zeros(len(gain))
        return SplitFigures(gain, split_info, *picked.neighbours(), blank)


def batches(
    data: TrainingSet, settings: Settings, samples: Samples, summary: Summary, detailed: bool = True
) -> Iterator[tuple[slice, Search]]:
    """The nodes in batches, so that memory stays bounded. The samples come node by node."""
    bounds = np.searchsorted(samples.nodes, np.arange(len(summary) + 1))
    size = BLOCK // max(min(data.classes, 16), 2, len(data.x) // 25)
    start = 0
    while start < len(summary):
        stop = max(start + 1, int(np.searchsorted(bounds, bounds[start] + size, "right")) - 1)
        batch, nodes = samples[bounds[start] : bounds[stop]], slice(start, stop)
        batch = Samples(batch.rows, batch.nodes - start, batch.weights)
        yield nodes, Search(data, settings, batch, summary[nodes], detailed)
        start = stop
