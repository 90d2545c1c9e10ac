"""Some of the possible splits in figures: their gain, their threshold's ranks, their blanks."""

from dataclasses import dataclass

import numpy as np

from dtviz.learn.arrays import Floats, Ints, count_up
from dtviz.learn.gain import information_gain
from dtviz.learn.groups import Counts
from dtviz.learn.search.possible import PossibleSplits
from dtviz.learn.search.ranks import BLANK
from dtviz.learn.search.statistics import UnevenCounts
from dtviz.learn.split import SHARED, SplitKind


@dataclass(frozen=True)
class SplitFigures:
    gain: Floats  # −inf where the rules allow no split
    split_info: Floats
    low: Ints  # the rank of the last value on the left
    high: Ints  # the rank of the first on the right; BLANK for "known against blank"
    blank: Ints  # the branch that blanks take


class Picked:
    """One split in each segment; or, given `segments`, any splits and the segment of each."""

    def __init__(self, possible: PossibleSplits, picked: Ints, segments: Ints | None = None):
        self.possible, self.bins, self.settings = possible, possible.bins, possible.settings
        self.picked, self.segments = picked, slice(None) if segments is None else segments
        self.numbers = picked - possible.starts[self.segments]  # within their segments

    def gained(self) -> Floats:
        """The gain times the weight that is scored, which leaves out any shared blanks."""
        stats = self.bins.known if self.settings.missing == "fractional" else self.bins.whole
        node = self.possible.statistics.group(stats[:, self.segments])
        left_over = self.possible.remainder.take(self.picked)
        return information_gain(node, left_over, self.settings.impurity) * node.n

    def neighbours(self) -> tuple[Ints, Ints]:
        """The ranks on either side of each split."""
        possible, bins, segments = self.possible, self.bins, self.segments
        at = bins.starts[segments] + self.numbers
        low = bins.rank.take(at, mode="clip")
        if possible.kind == SplitKind.ONE_VS_REST:
            return low, low
        if bins.following is not None:
            return low, bins.following.take(at)
        high = bins.rank.take(at + 1, mode="clip")
        if possible.exhaustive is not None:  # there, only the last has every value on its left
            whole = np.where(self.picked == possible.ends[segments], BLANK, 0)
            high = np.where(possible.exhaustive[segments], whole, high)
        return low, high

    def blank_branch(self) -> Ints:
        """Where the blanks scored best. If there were none, later ones follow the largest child."""
        possible, bins = self.possible, self.bins
        if self.settings.missing == "fractional":
            return np.full(len(self.picked), SHARED)
        seen = bins.has_blank[self.segments]
        if possible.kind == SplitKind.MULTIWAY:
            by_size = np.lexsort((-possible.weight(possible.left), bins.starts.repeat(bins.sizes)))
            return bins.rank[np.where(seen, self.picked, by_size[bins.starts[self.segments]])]
        left, right = map(possible.weight, self._sides())
        goes_left = left > right + self.settings.slack
        if possible.blanks_left is not None:
            goes_left = np.where(seen, possible.blanks_left[self.picked], goes_left)
        return (~goes_left).view(np.int8)

    def split_info(self, blank: Ints) -> Floats:
        """The entropy of the branch sizes. Shared blanks are one more branch."""
        bins, group = self.bins, self.possible.statistics.group
        blanks = group(bins.blank[:, self.segments]).n
        joining = blanks if self.settings.missing == "best_side" else 0
        if self.possible.kind != SplitKind.MULTIWAY:
            left, right = (np.maximum(group(stats).n, 0) for stats in self._sides())
            left, right = left + joining * (blank == 0), right + joining * (blank == 1)
            return self.settings.entropy(Counts([left, right, blanks - joining]))
        counts = bins.sizes[self.segments]
        first = counts.cumsum() - counts
        at = bins.starts[self.segments].repeat(counts) + count_up(counts)
        sizes = group(self.possible.left.take(at, axis=1)).n
        sizes[first + counts - 1] -= joining
        sizes[first + self.numbers] += joining
        return self.settings.entropy(UnevenCounts(np.maximum(sizes, 0), first))

    def _sides(self) -> tuple[Floats, Floats]:
        """The statistics of the known values in the first branch, and in the second."""
        left = self.possible.left.take(self.picked, axis=1)
        return left, self.bins.known[:, self.segments] - left
