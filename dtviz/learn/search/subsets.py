"""The ways to part a column's categories into two groups."""

from functools import cache

import numpy as np

from dtviz.learn.arrays import Bools, Floats, Ints, count_up
from dtviz.learn.data import TrainingSet
from dtviz.learn.search.histogram import Histogram
from dtviz.learn.settings import Settings

MAX_EXHAUSTIVE = 12  # with more categories than this, subsets are tried along one ordering


def prefix_is_best(data: TrainingSet, settings: Settings) -> bool:
    """Sorted by one class's share, or by the mean, the best subset is a prefix (Breiman, 1984).

    That holds for two classes and for variance, while no size limit may forbid the prefix.
    """
    limited = settings.min_rows_leaf or settings.min_rows_branch
    return data.classes <= 2 and settings.criterion != "std" and not limited


def subsets(
    data: TrainingSet, settings: Settings, bins: Histogram
) -> tuple[Histogram, Ints, Floats, Bools | None]:
    """The bins in their new order, each segment's number of subsets, and their statistics.

    The last result marks the segments where every subset is tried, and not only the prefixes.
    """
    exhaustive = (bins.distinct > 1) & (bins.distinct <= MAX_EXHAUSTIVE)
    exhaustive &= not prefix_is_best(data, settings)
    if (bins.distinct[~exhaustive] > 1).any():
        bins = bins.sorted_by(np.where(exhaustive.repeat(bins.sizes), 0, _share(data, bins)))
    if not exhaustive.any():
        return bins, bins.sizes, bins.below, None

    sizes = np.where(exhaustive, 1 << np.clip(bins.distinct - 1, 0, MAX_EXHAUSTIVE), bins.sizes)
    starts, own = sizes.cumsum() - sizes, bins.own()
    left = np.empty((len(own), sizes.sum()))
    prefixes = sizes[~exhaustive]
    at = starts[~exhaustive].repeat(prefixes) + count_up(prefixes)
    left[:, at] = bins.below[:, ~exhaustive.repeat(bins.sizes)]
    for count in np.unique(bins.distinct[exhaustive]).tolist():
        which = np.flatnonzero(exhaustive & (bins.distinct == count))
        categories = own.take(bins.starts[which, None] + np.arange(count), axis=1)
        # As windows, a segment's subsets are copied in one piece.
        windows = np.lib.stride_tricks.sliding_window_view(left, 1 << count - 1, 1, writeable=True)
        windows[:, starts[which]] = categories @ _masks(count)
    return bins, sizes, left, exhaustive


def _share(data: TrainingSet, bins: Histogram) -> Floats:
    """Each bin's mean, or its share of the first class; of many classes, the segment's largest."""
    own = bins.own()
    part = own[0] if data.classes else own[1]
    if data.classes > 2:
        part = own[bins.known.argmax(axis=0).repeat(bins.sizes), np.arange(len(bins.rank))]
    share: Floats = part / np.maximum(bins.statistics.weight(own), 1e-15)
    return share.round(9)


@cache
def _masks(count: int) -> Floats:
    """[category, subset]: 1 where the subset has the category."""
    return _holds(np.arange(1 << count - 1), np.arange(count)[:, None]).astype(float)


def _holds(subset: Ints, position: Ints) -> Ints:
    """Subset i holds the first category, and category b + 1 if bit b of i is set."""
    return (2 * subset + 1) >> np.minimum(position, 62) & 1


def sides(
    bins: Histogram, exhaustive: Bools | None, segments: Ints, numbers: Ints
) -> tuple[Ints, Ints, Ints]:
    """For each category in some segments' numbered subsets: which one, its code, and its side."""
    counts = bins.distinct[segments]
    which, position = np.arange(len(segments)).repeat(counts), count_up(counts)
    number = numbers.repeat(counts)
    side: Ints = (position > number).astype(np.intp)
    if exhaustive is not None:
        side = np.where(exhaustive[segments].repeat(counts), 1 - _holds(number, position), side)
    return which, bins.rank.take(bins.starts[segments].repeat(counts) + position), side
