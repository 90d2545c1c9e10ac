"""Every possible split of a column at a node, and the impurity that each would leave."""

from dataclasses import dataclass

import numpy as np

from dtviz.learn.arrays import Bools, Floats, Ints, count_up
from dtviz.learn.data import TrainingSet
from dtviz.learn.search.histogram import Histogram
from dtviz.learn.search.ranks import BLANK
from dtviz.learn.search.statistics import remainder_of, weight_of
from dtviz.learn.settings import Settings
from dtviz.learn.split import SplitKind

MAX_EXHAUSTIVE = 12  # with more categories than this, subsets are tried along one ordering


@dataclass(frozen=True)
class PossibleSplits:
    """The splits of each segment of a histogram."""

    kind: SplitKind
    bins: Histogram
    sizes: Ints  # splits in each segment
    remainder: Floats  # infinite where the rules forbid the split
    left: Floats  # the statistics of the first branch, blanks aside
    exhaustive: Bools  # segments whose splits are all their subsets
    blanks_left: Bools | None = None  # None: no blank had a side to choose

    @property
    def starts(self) -> Ints:
        return np.cumsum(self.sizes) - self.sizes


def kinds_of(data: TrainingSet, settings: Settings) -> Ints:
    """The kind of split that each column gets."""
    kinds = {
        "ordered": SplitKind.ORDERED,
        "one_vs_rest": SplitKind.ONE_VS_REST,
        "subset": SplitKind.SUBSET,
    }
    return np.where(
        data.categories > 0, kinds.get(settings.categories, SplitKind.MULTIWAY), SplitKind.THRESHOLD
    )


def possible_splits(
    data: TrainingSet, settings: Settings, columns: Ints, bins: Histogram, noise: Floats
) -> PossibleSplits:
    """The columns are all of one kind. `noise` is each segment's rounding error in a remainder."""
    kind = SplitKind(kinds_of(data, settings)[columns[0]])
    if kind == SplitKind.MULTIWAY:
        return _multiway(settings, bins)

    # Split i has bins 0 to i on its left or, one against the rest, bin i alone.
    sizes, left, exhaustive = bins.sizes, bins.below, np.zeros(len(bins.sizes), bool)
    if kind == SplitKind.SUBSET:
        bins, sizes, left, exhaustive = _subsets(data, settings, bins)
    elif kind == SplitKind.ONE_VS_REST:
        left = bins.own()
        left[:, bins.ends[bins.has_blank]] = bins.known[:, bins.has_blank]
    right = bins.known.repeat(sizes, axis=1)
    right -= left
    right[:, (sizes.cumsum() - 1)[bins.has_blank]] = 0  # past the last value there is nothing

    allowed, all_known = _real_splits(settings, kind, bins, sizes, exhaustive)
    if kind == SplitKind.THRESHOLD and settings.min_gap:
        values = data.ranks.value(
            columns.repeat(len(sizes) // len(columns)).repeat(sizes), bins.rank
        )
        allowed[:-1] &= ~(values[:-1] + settings.min_gap >= values[1:])  # NaN is far from all
    if settings.min_rows_branch:
        needed = branch_minimum(data, settings, kind, bins).repeat(sizes) - settings.slack
        allowed &= _smaller(settings, left, right) >= needed

    blanks_left = None
    if settings.missing == "best_side" and bins.has_blank.any():
        blank = bins.blank.repeat(sizes, axis=1)
        after = _remaining(settings, bins, sizes, left, right + blank)
        on_left = _remaining(settings, bins, sizes, left + blank, right)
        on_left[all_known] = np.inf
        blanks_left = on_left < after - noise.repeat(sizes)
        after = np.where(blanks_left, on_left, after)
    else:
        after = _remaining(settings, bins, sizes, left, right)
    after[~allowed] = np.inf
    return PossibleSplits(kind, bins, sizes, after, left, exhaustive, blanks_left)


def _real_splits(
    settings: Settings, kind: SplitKind, bins: Histogram, sizes: Ints, exhaustive: Bools
) -> tuple[Bools, Ints]:
    """Which splits divide the rows in a new way, and those of "known against blank"."""
    ends = sizes.cumsum() - 1
    last_value = ends - (bins.has_blank & ~exhaustive)
    allowed = np.ones(ends[-1] + 1, bool)
    allowed[ends[bins.has_blank]] = False
    if (
        kind == SplitKind.ONE_VS_REST
    ):  # of two values, "the second against the rest" repeats the first split
        allowed[last_value[bins.distinct <= 2]] = False
    else:
        allowed[last_value] = False
    all_known = (ends if kind == SplitKind.ONE_VS_REST else last_value)[
        bins.has_blank & (bins.distinct > 0)
    ]
    allowed[all_known] = settings.missing == "best_side"
    return allowed, all_known


def _remaining(
    settings: Settings, bins: Histogram, sizes: Ints, left: Floats, right: Floats
) -> Floats:
    after = remainder_of([left, right], settings)
    if settings.min_rows_leaf:
        needed = _leaf_minimum(settings, bins).repeat(sizes)
        after[_smaller(settings, left, right) < needed] = np.inf
    return after


def _smaller(settings: Settings, left: Floats, right: Floats) -> Floats:
    return np.minimum(weight_of(left, settings), weight_of(right, settings))


def branch_minimum(
    data: TrainingSet, settings: Settings, kind: SplitKind, bins: Histogram
) -> Floats:
    """J48 asks more of a threshold in a large node: a tenth of a class's fair share, up to 25."""
    known, least = weight_of(bins.known, settings), settings.min_rows_branch or 0
    tenth = (
        0.1 * known / max(data.classes, 1) if kind == SplitKind.THRESHOLD else np.zeros_like(known)
    )
    return np.where(tenth <= least, least, np.minimum(tenth, max(least, 25)))


def _leaf_minimum(settings: Settings, bins: Histogram) -> Floats:
    """The weight that a branch needs before it gets its part of any shared blanks."""
    needed = np.full(len(bins.sizes), (settings.min_rows_leaf or 0) - settings.slack)
    if settings.missing == "fractional":
        known = weight_of(bins.known, settings)
        needed *= known / (known + weight_of(bins.blank, settings))
    return needed


def _multiway(settings: Settings, bins: Histogram) -> PossibleSplits:
    """A branch for each category. Split i is that one, with any blanks joining bin i."""
    is_value = bins.rank != BLANK

    def total(of: Floats | Bools) -> Floats:
        return np.repeat(np.add.reduceat(np.where(is_value, of, 0.0), bins.starts), bins.sizes)

    own = bins.own()
    joined = own + np.repeat(bins.blank, bins.sizes, 1) if settings.missing == "best_side" else own
    alone, weight = remainder_of([own], settings), weight_of(own, settings)
    after = total(alone) - alone + remainder_of([joined], settings)
    allowed = is_value & np.repeat(bins.distinct > 1, bins.sizes)
    if settings.min_rows_branch:
        allowed &= total(weight >= settings.min_rows_branch - settings.slack) >= 2
    if settings.min_rows_leaf:
        needed = np.repeat(_leaf_minimum(settings, bins), bins.sizes)
        small = weight < needed
        allowed &= (total(small) == small) & (weight_of(joined, settings) >= needed)
    after[~allowed] = np.inf
    return PossibleSplits(
        SplitKind.MULTIWAY, bins, bins.sizes, after, own, np.zeros(len(bins.sizes), bool)
    )


def prefix_is_best(data: TrainingSet, settings: Settings) -> bool:
    """Sorted by one class's share, or by the mean, the best subset is a prefix (Breiman, 1984).

    That holds for two classes and for variance, while no size limit may forbid the prefix.
    """
    limited = settings.min_rows_leaf or settings.min_rows_branch
    return data.classes <= 2 and settings.criterion != "std" and not limited


def _subsets(
    data: TrainingSet, settings: Settings, bins: Histogram
) -> tuple[Histogram, Ints, Floats, Bools]:
    """Two groups of categories: the sorted bins, `sizes`, `left` and `exhaustive`."""
    exhaustive = (bins.distinct > 1) & (bins.distinct <= MAX_EXHAUSTIVE)
    exhaustive &= not prefix_is_best(data, settings)

    own = bins.own()
    guide = own[int(settings.regression)]  # the first class's weight, or the sum
    if data.classes > 2:  # the weight of the segment's largest class
        guide = own[bins.known.argmax(axis=0).repeat(bins.sizes), np.arange(len(bins.rank))]
    share = guide / np.maximum(weight_of(own, settings), 1e-15)
    bins = bins.sorted_by(np.where(exhaustive.repeat(bins.sizes), 0, share.round(9)))
    if not exhaustive.any():
        return bins, bins.sizes, bins.below, exhaustive

    # Exhaustive split i holds the first category, and category b + 1 if bit b of i is set.
    sizes = np.where(exhaustive, 1 << np.clip(bins.distinct - 1, 0, MAX_EXHAUSTIVE), bins.sizes)
    number, first = count_up(sizes), np.repeat(bins.starts, sizes)
    bits = np.where(np.repeat(exhaustive, sizes), number, 0)
    left, own = bins.below.take(first + number - bits, axis=1), bins.own()
    for bit in range(int(bits.max()).bit_length()):
        at = np.flatnonzero(bits >> bit & 1)
        left[:, at] += own[:, first[at] + bit + 1]
    return bins, sizes, left, exhaustive
