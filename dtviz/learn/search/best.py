"""Find each column's best split at every node of a frontier."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from dtviz.learn.arrays import Floats, Ints, count_in, count_up
from dtviz.learn.data import Samples, TrainingSet
from dtviz.learn.gain import information_gain
from dtviz.learn.groups import Counts
from dtviz.learn.search.histogram import Tally
from dtviz.learn.search.possible import PossibleSplits, kinds_of, possible_splits
from dtviz.learn.search.ranks import BLANK
from dtviz.learn.search.statistics import UnevenCounts, as_group, statistics, weight_of
from dtviz.learn.search.threads import LEAST_JOB, THREADS, in_parallel
from dtviz.learn.settings import Settings
from dtviz.learn.split import SHARED, SplitKind
from dtviz.learn.summary import Summary

BLOCK = 1 << 18  # statistics handled at once: enough to repay a NumPy call, few enough for a cache


@dataclass(frozen=True)
class ScoredSplits:
    """Some of the possible splits, in figures."""

    gain: Floats  # −inf where the rules allow no split
    split_info: Floats
    low: Ints  # the rank of the last value on the left
    high: Ints  # the rank of the first on the right; BLANK for "known against blank"
    blank: Ints  # the branch that blanks take


@dataclass(frozen=True)
class BestSplits(ScoredSplits):
    """Each column's best split at each node, as [column, node] arrays."""

    distinct: Ints  # values at the node
    tried: Ints  # splits that the rules allowed
    tied: Ints  # splits as good as the best, itself included
    members: Ints  # rows of (column, node, category, side) for the subsets


class Search:
    """A search over one frontier, small enough to handle at once.

    Without `ratios`, nobody will ask for the split information, and it is left at 0.
    """

    def __init__(
        self,
        data: TrainingSet,
        settings: Settings,
        samples: Samples,
        summary: Summary,
        ratios: bool,
    ):
        self.data, self.settings, self.summary, self.ratios = data, settings, summary, ratios
        stats, self.unit = statistics(data, settings, samples, summary)
        self.tally = Tally(data.ranks, samples, stats, largest_sum=summary.weight.max())
        # Two remainders this close differ only by rounding, so they tie.
        relative = 1e-11 * summary.impurity / self.unit + settings.tolerance
        self.noise: Floats = relative * summary.weight + 1e-9
        self.kinds = kinds_of(data, settings)

    @property
    def gain_noise(self) -> Floats:
        return self.noise * self.unit / self.summary.weight

    def best(self) -> BestSplits:
        size = self.tally.ticks.size
        groups = [np.flatnonzero(self.kinds == kind) for kind in set(self.kinds.tolist())]
        blocks = [block for group in groups for block in _blocks(group, size)]
        found = in_parallel(self._best_of, blocks, size * max(map(len, blocks)))
        order = np.concatenate(blocks).argsort()
        joined = {name: np.concatenate([vars(f)[name] for f in found]) for name in vars(found[0])}
        for name in joined.keys() - {"members"}:
            joined[name] = joined[name].reshape(len(order), -1).take(order, axis=0)
        return BestSplits(**joined)

    def possible(self, columns: Ints) -> PossibleSplits:
        noise = np.tile(self.noise, len(columns))
        return possible_splits(
            self.data, self.settings, columns, self.tally.histogram(columns), noise
        )

    def _best_of(self, columns: Ints) -> BestSplits:
        possible = self.possible(columns)
        starts, after = possible.starts, possible.remainder
        good_enough = np.minimum.reduceat(after, starts).reshape(len(columns), -1) + self.noise
        good = (after <= good_enough.repeat(possible.sizes)).nonzero()[0]
        first = good.searchsorted(starts)  # a tie goes to the lowest threshold
        segments, best = np.arange(len(starts)), good[first]
        members = np.zeros((0, 4), np.intp)
        if possible.kind == SplitKind.SUBSET:
            segment, code, side = members_of(possible, segments, best)
            column, node = np.divmod(segment, len(self.noise))
            members = np.stack([columns[column], node, code, side], axis=1)
        return BestSplits(
            **vars(self.scored(possible, segments, best)),
            distinct=possible.bins.distinct,
            tried=count_in(after < np.inf, starts),
            tied=np.concatenate([first[1:], [len(good)]]) - first,
            members=members,
        )

    def scored(self, possible: PossibleSplits, segments: Ints, picked: Ints) -> ScoredSplits:
        """The figures of the picked splits, which lie in the given segments."""
        settings, bins, nodes = self.settings, possible.bins, segments % len(self.noise)
        shared, weight = settings.missing == "fractional", self.summary.weight[nodes]
        # Shared blanks are left out of the gain, which then counts only for the others' share.
        stats = bins.known if shared else bins.known + bins.blank
        node = as_group(stats.take(segments, axis=1), settings)
        gain = information_gain(node, possible.remainder[picked], settings.impurity) * node.n
        gain = np.where(np.abs(gain) > self.noise[nodes], gain, 0) / weight * self.unit[nodes]
        low, high = _neighbours(possible, segments, picked)
        blank, split_info = np.full(len(picked), SHARED), np.zeros(len(picked))
        if not shared:
            blank = _blank_branch(settings, possible, segments, picked)
        if self.ratios:
            split_info = _split_info(settings, possible, segments, picked, blank)
        return ScoredSplits(gain, split_info, low, high, blank)


def _blocks(columns: Ints, size: int) -> list[Ints]:
    """Columns of so many statistics each, in equal blocks: the same number for every thread."""
    threads = min(THREADS, max(size * len(columns) // LEAST_JOB, 1))
    count = min(math.ceil(size * len(columns) / (BLOCK * threads)) * threads, len(columns))
    return [columns[first::count] for first in range(count)]


def _neighbours(possible: PossibleSplits, segments: Ints, picked: Ints) -> tuple[Ints, Ints]:
    """The ranks on either side of each picked split."""
    bins = possible.bins
    number, end = picked - possible.starts[segments], bins.ends[segments]
    bin = bins.starts[segments] + number
    low = bins.rank[np.minimum(bin, end)]
    if possible.kind == SplitKind.ONE_VS_REST:
        return low, low
    high = bins.rank[np.minimum(bin + 1, end)]
    if possible.exhaustive.any():  # there, only the last split has every value on its left
        whole = np.where(number == possible.sizes[segments] - 1, BLANK, 0)
        high = np.where(possible.exhaustive[segments], whole, high)
    return low, high


def _sides(
    settings: Settings, possible: PossibleSplits, segments: Ints, picked: Ints
) -> list[Floats]:
    """The known weight in each pick's first branch, and in the rest."""
    left = weight_of(possible.left.take(picked, axis=1), settings)
    return [left, weight_of(possible.bins.known, settings)[segments] - left]


def _blank_branch(
    settings: Settings, possible: PossibleSplits, segments: Ints, picked: Ints
) -> Ints:
    """Where the blanks scored best. If there were none, later ones follow the largest child."""
    bins, seen = possible.bins, possible.bins.has_blank[segments]
    if possible.kind == SplitKind.MULTIWAY:
        by_size = np.lexsort((-weight_of(possible.left, settings), bins.starts.repeat(bins.sizes)))
        return bins.rank[np.where(seen, picked, by_size[bins.starts[segments]])]
    left, right = _sides(settings, possible, segments, picked)
    goes_left = left > right + settings.slack
    if possible.blanks_left is not None:
        goes_left = np.where(seen, possible.blanks_left[picked], goes_left)
    return np.asarray(1 - goes_left)


def _split_info(
    settings: Settings, possible: PossibleSplits, segments: Ints, picked: Ints, blank: Ints
) -> Floats:
    """The entropy of the branch sizes. Shared blanks are one more branch."""
    bins = possible.bins
    blanks = weight_of(bins.blank, settings)[segments]
    joining = blanks if settings.missing == "best_side" else 0
    if possible.kind != SplitKind.MULTIWAY:
        left, right = np.maximum(_sides(settings, possible, segments, picked), 0)
        sizes = [left + joining * (blank == 0), right + joining * (blank == 1), blanks - joining]
        return settings.entropy(Counts(sizes))
    counts = bins.sizes[segments]
    first, at = counts.cumsum() - counts, bins.starts[segments].repeat(counts) + count_up(counts)
    branches = weight_of(possible.left, settings)[at]
    branches[first + counts - 1] -= joining
    branches[first + picked - bins.starts[segments]] += joining
    return settings.entropy(UnevenCounts(np.maximum(branches, 0), first))


def members_of(possible: PossibleSplits, segments: Ints, picked: Ints) -> tuple[Ints, Ints, Ints]:
    """For each category in each picked subset split: which pick, its code, and its side."""
    bins = possible.bins
    counts = bins.distinct[segments]
    pick, position = np.repeat(np.arange(len(picked)), counts), count_up(counts)
    number = (picked - possible.starts[segments])[pick]
    in_mask = (2 * number + 1) >> np.minimum(position, 62) & 1
    side = np.where(possible.exhaustive[segments][pick], 1 - in_mask, position > number)
    return pick, bins.rank[bins.starts[segments][pick] + position], side


def batches(
    data: TrainingSet, settings: Settings, samples: Samples, summary: Summary, ratios: bool = True
) -> Iterator[tuple[slice, Search]]:
    """The frontier in batches of whole nodes, so that memory stays bounded."""
    bounds = np.searchsorted(samples.nodes, np.arange(len(summary.weight) + 1))
    size = BLOCK // max(data.classes, 4, len(data.x) // 25)
    start = 0
    while start < len(summary.weight):
        stop = max(start + 1, int(np.searchsorted(bounds, bounds[start] + size, "right")) - 1)
        batch, nodes = samples[bounds[start] : bounds[stop]], slice(start, stop)
        batch = batch.moved(batch.nodes - start)
        yield nodes, Search(data, settings, batch, summary[nodes], ratios)
        start = stop
