"""Every possible split of a column at a node, and the remainder that each would leave."""

import numpy as np

from dtviz.learn.arrays import Bools, Floats, Ints
from dtviz.learn.data import TrainingSet
from dtviz.learn.gain import remainder
from dtviz.learn.search.histogram import Histogram
from dtviz.learn.search.ranks import BLANK
from dtviz.learn.search.subsets import subsets
from dtviz.learn.settings import Settings
from dtviz.learn.split import SplitKind

KINDS = {
    "multiway": SplitKind.MULTIWAY,
    "ordered": SplitKind.ORDERED,
    "one_vs_rest": SplitKind.ONE_VS_REST,
    "subset": SplitKind.SUBSET,
}


def kinds_of(data: TrainingSet, settings: Settings) -> Ints:
    """The kind of split that each column gets."""
    return np.where(data.categories > 0, int(KINDS[settings.categories]), int(SplitKind.THRESHOLD))


class PossibleSplits:
    """The splits of some columns of one kind, segment by segment.

    Split i has bins 0 to i on its left or, one against the rest, bin i alone. There is only one
    multiway split, but its blanks may join any bin i. `noise` is each node's rounding error.
    """

    def __init__(
        self, data: TrainingSet, settings: Settings, columns: Ints, bins: Histogram, noise: Floats
    ):
        self.data, self.settings, self.columns, self.noise = data, settings, columns, noise
        self.kind = (
            KINDS[settings.categories] if data.categories[columns[0]] else SplitKind.THRESHOLD
        )
        self.statistics, self.weight = bins.statistics, bins.statistics.weight
        self.left = bins.below  # the statistics of the first branch, blanks aside
        self.sizes, self.starts, self.ends = bins.sizes, bins.starts, bins.ends
        self.exhaustive: Bools | None = None  # the segments whose splits are all their subsets
        self.blanks_left: Bools | None = None  # None: no blank had a side to choose
        if self.kind == SplitKind.SUBSET:
            bins, self.sizes, self.left, self.exhaustive = subsets(data, settings, bins)
            self.ends = self.sizes.cumsum() - 1
            self.starts = self.ends - (self.sizes - 1)
        elif self.kind in (SplitKind.ONE_VS_REST, SplitKind.MULTIWAY):
            self.left = bins.own()
        self.bins = bins
        # Infinite where the rules forbid the split.
        self.remainder = self._multiway() if self.kind == SplitKind.MULTIWAY else self._two_way()

    def _two_way(self) -> Floats:
        bins, sizes, left, settings = self.bins, self.sizes, self.left, self.settings
        if self.kind == SplitKind.ONE_VS_REST:
            left[:, bins.ends[bins.has_blank]] = bins.known[:, bins.has_blank]
        right = bins.known.repeat(sizes, axis=1)
        right -= left
        if bins.any_blank:
            right[:, self.ends[bins.has_blank]] = 0  # past the last value there is nothing

        forbidden, all_known = self._not_splits()
        if settings.missing == "best_side" and bins.any_blank:
            blank = bins.blank.repeat(sizes, axis=1)
            after = self._remainder(left, right + blank)
            on_left = self._remainder(left + blank, right)
            on_left[all_known] = np.inf
            noise = np.tile(self.noise, len(self.columns)).repeat(sizes)
            self.blanks_left = on_left < after - noise
            after = np.where(self.blanks_left, on_left, after)
            against_blanks = after[all_known]
            after[forbidden], after[all_known] = np.inf, against_blanks
        else:
            after = self._remainder(left, right)
            after[forbidden] = np.inf

        if self.kind == SplitKind.THRESHOLD and settings.min_gap:
            columns = self.columns.repeat(len(self.noise)).repeat(sizes)
            values = self.data.ranks.value(columns, bins.rank)
            after[:-1][values[:-1] + settings.min_gap >= values[1:]] = np.inf  # NaN is far from all
        if settings.min_rows_branch:
            after[self._smaller(left, right) < self._branch_minimum().repeat(sizes)] = np.inf
        return after

    def _not_splits(self) -> tuple[Ints, Ints]:
        """Those that do not divide the known values in a new way, and "known against blank"."""
        bins, ends = self.bins, self.ends
        if not bins.any_blank and self.kind != SplitKind.ONE_VS_REST:
            return ends, ends[:0]
        blank_bin = bins.has_blank if self.exhaustive is None else bins.has_blank & ~self.exhaustive
        last_value, mixed = ends - blank_bin, bins.has_blank & (bins.distinct > 0)
        if self.kind == SplitKind.ONE_VS_REST:  # of two values, the second repeats the first split
            repeats = last_value[(bins.distinct > 0) & (bins.distinct <= 2)]
            return np.concatenate([ends[bins.has_blank], repeats]), ends[mixed]
        last_values = last_value[bins.distinct > 0]
        return np.concatenate([ends[bins.has_blank], last_values]), last_value[mixed]

    def _remainder(self, left: Floats, right: Floats) -> Floats:
        branches = self.statistics.group(left), self.statistics.rest(right)
        after = remainder(branches, self.settings.impurity)
        if self.settings.min_rows_leaf:
            after[self._smaller(left, right) < self._leaf_minimum().repeat(self.sizes)] = np.inf
        return after

    def _smaller(self, left: Floats, right: Floats) -> Floats:
        return np.minimum(self.weight(left), self.weight(right))

    def _branch_minimum(self) -> Floats:
        """J48 asks more of a threshold in a large node: a tenth of a class's share, up to 25."""
        least = self.settings.min_rows_branch or 0
        tenth = 0.1 * self.weight(self.bins.known) / max(self.data.classes, 1)
        most = max(least, 25) if self.kind == SplitKind.THRESHOLD else least
        return np.clip(tenth, least, most) - self.settings.slack

    def _leaf_minimum(self) -> Floats:
        """The weight that a branch needs before it gets its part of any shared blanks."""
        needed = np.full(len(self.sizes), (self.settings.min_rows_leaf or 0) - self.settings.slack)
        if self.settings.missing == "fractional":
            needed *= self.weight(self.bins.known) / self.weight(self.bins.whole)
        return needed

    def _multiway(self) -> Floats:
        bins, own, settings = self.bins, self.left, self.settings
        is_value = bins.rank != BLANK

        def total(of: Floats | Bools) -> Floats:
            return np.add.reduceat(np.where(is_value, of, 0.0), bins.starts).repeat(bins.sizes)

        alone, joined = remainder([self.statistics.group(own)], settings.impurity), own
        after = total(alone)
        if settings.missing == "best_side" and bins.any_blank:
            joined = own + bins.blank.repeat(bins.sizes, axis=1)
            after += remainder([self.statistics.group(joined)], settings.impurity) - alone
        allowed = is_value & (bins.distinct > 1).repeat(bins.sizes)
        if settings.min_rows_branch:
            allowed &= total(self.weight(own) >= settings.min_rows_branch - settings.slack) >= 2
        if settings.min_rows_leaf:
            needed = self._leaf_minimum().repeat(bins.sizes)
            small = self.weight(own) < needed
            allowed &= (total(small) == small) & (self.weight(joined) >= needed)
        after[~allowed] = np.inf
        return after
