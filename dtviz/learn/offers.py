"""Every split that a column offers at a node, and the impurity that each would leave."""

from dataclasses import dataclass

import numpy as np

from dtviz.learn.data import BLANK, Bools, Data, Floats, Ints, count_up
from dtviz.learn.impurity import mass, weight_of
from dtviz.learn.runs import Runs
from dtviz.learn.settings import Settings
from dtviz.learn.split import Kind

MAX_EXHAUSTIVE = 12  # with more categories than this, subsets are tried along one ordering


@dataclass(frozen=True)
class Offers:
    """The splits on offer in each segment of some runs."""

    kind: Kind
    runs: Runs
    sizes: Ints  # offers in each segment
    after: Floats  # weight × impurity left in the branches; infinite where the rules forbid it
    left: Floats  # the statistics of the first branch, blanks aside
    exhaustive: Bools  # segments whose offers are all their subsets
    blanks_left: Bools | None = None  # None: no blank had a side to choose

    @property
    def starts(self) -> Ints:
        return np.cumsum(self.sizes) - self.sizes


def kinds_of(data: Data, settings: Settings) -> Ints:
    """The kind of test that each column offers."""
    kinds = {"ordered": Kind.ORDERED, "one_vs_rest": Kind.ONE, "subset": Kind.SUBSET}
    return np.where(data.categories > 0, kinds.get(settings.categories, Kind.EACH), Kind.CUT)


def offers(data: Data, settings: Settings, columns: Ints, runs: Runs, noise: Floats) -> Offers:
    """The columns are all of one kind. `noise` is each segment's rounding error in `after`."""
    kind = Kind(kinds_of(data, settings)[columns[0]])
    if kind == Kind.EACH:
        return _each(settings, runs)

    # Offer i has runs 0 to i on its left or, one against the rest, run i alone.
    sizes, left, exhaustive = runs.sizes, runs.below, np.zeros(len(runs.sizes), bool)
    if kind == Kind.SUBSET:
        runs, sizes, left, exhaustive = _subsets(data, settings, runs)
    elif kind == Kind.ONE:
        left = runs.own()
        left[:, runs.ends[runs.has_blank]] = runs.known[:, runs.has_blank]
    right = runs.known.repeat(sizes, axis=1)
    right -= left
    right[:, (sizes.cumsum() - 1)[runs.has_blank]] = 0  # past the last value there is nothing

    allowed, all_known = _real_splits(settings, kind, runs, sizes, exhaustive)
    if kind == Kind.CUT and settings.min_gap:
        values = data.value(columns.repeat(len(sizes) // len(columns)).repeat(sizes), runs.rank)
        allowed[:-1] &= ~(values[:-1] + settings.min_gap >= values[1:])  # NaN is far from all
    if settings.min_rows_branch:
        needed = branch_minimum(data, settings, kind, runs).repeat(sizes) - settings.slack
        allowed &= _smaller(settings, left, right) >= needed

    blanks_left = None
    if settings.missing == "best_side" and runs.has_blank.any():
        blank = runs.blank.repeat(sizes, axis=1)
        after = _remaining(settings, runs, sizes, left, right + blank)
        on_left = _remaining(settings, runs, sizes, left + blank, right)
        on_left[all_known] = np.inf
        blanks_left = on_left < after - noise.repeat(sizes)
        after = np.where(blanks_left, on_left, after)
    else:
        after = _remaining(settings, runs, sizes, left, right)
    after[~allowed] = np.inf
    return Offers(kind, runs, sizes, after, left, exhaustive, blanks_left)


def _real_splits(
    settings: Settings, kind: Kind, runs: Runs, sizes: Ints, exhaustive: Bools
) -> tuple[Bools, Ints]:
    """Which offers divide the rows in a new way, and the offers of "known against blank"."""
    ends = sizes.cumsum() - 1
    last_value = ends - (runs.has_blank & ~exhaustive)
    allowed = np.ones(ends[-1] + 1, bool)
    allowed[ends[runs.has_blank]] = False
    if kind == Kind.ONE:  # of two values, "the second against the rest" repeats the first offer
        allowed[last_value[runs.distinct <= 2]] = False
    else:
        allowed[last_value] = False
    all_known = (ends if kind == Kind.ONE else last_value)[runs.has_blank & (runs.distinct > 0)]
    allowed[all_known] = settings.missing == "best_side"
    return allowed, all_known


def _remaining(settings: Settings, runs: Runs, sizes: Ints, left: Floats, right: Floats) -> Floats:
    after = mass(left, settings)
    after += mass(right, settings)
    if settings.min_rows_leaf:
        needed = _leaf_minimum(settings, runs).repeat(sizes)
        after[_smaller(settings, left, right) < needed] = np.inf
    return after


def _smaller(settings: Settings, left: Floats, right: Floats) -> Floats:
    return np.minimum(weight_of(left, settings), weight_of(right, settings))


def branch_minimum(data: Data, settings: Settings, kind: Kind, runs: Runs) -> Floats:
    """J48 asks more of a numeric cut in a large node: a tenth of a class's fair share, up to 25."""
    known, least = weight_of(runs.known, settings), settings.min_rows_branch or 0
    tenth = 0.1 * known / max(data.classes, 1) if kind == Kind.CUT else np.zeros_like(known)
    return np.where(tenth <= least, least, np.minimum(tenth, max(least, 25)))


def _leaf_minimum(settings: Settings, runs: Runs) -> Floats:
    """The weight that a branch needs before it gets its part of any shared blanks."""
    needed = np.full(len(runs.sizes), (settings.min_rows_leaf or 0) - settings.slack)
    if settings.missing == "fractional":
        known = weight_of(runs.known, settings)
        needed *= known / (known + weight_of(runs.blank, settings))
    return needed


def _each(settings: Settings, runs: Runs) -> Offers:
    """A branch for each category. Offer i is that split, with any blanks joining run i."""
    is_value = runs.rank != BLANK

    def total(of: Floats | Bools) -> Floats:
        return np.repeat(np.add.reduceat(np.where(is_value, of, 0.0), runs.starts), runs.sizes)

    own = runs.own()
    joined = own + np.repeat(runs.blank, runs.sizes, 1) if settings.missing == "best_side" else own
    own_mass, weight = mass(own, settings), weight_of(own, settings)
    after = total(own_mass) - own_mass + mass(joined, settings)
    allowed = is_value & np.repeat(runs.distinct > 1, runs.sizes)
    if settings.min_rows_branch:
        allowed &= total(weight >= settings.min_rows_branch - settings.slack) >= 2
    if settings.min_rows_leaf:
        needed = np.repeat(_leaf_minimum(settings, runs), runs.sizes)
        small = weight < needed
        allowed &= (total(small) == small) & (weight_of(joined, settings) >= needed)
    after[~allowed] = np.inf
    return Offers(Kind.EACH, runs, runs.sizes, after, own, np.zeros(len(runs.sizes), bool))


def prefix_is_best(data: Data, settings: Settings) -> bool:
    """Sorted by one class's share, or by the mean, the best subset is a prefix (Breiman, 1984).

    That holds for two classes and for variance, while no size limit may forbid the prefix.
    """
    limited = settings.min_rows_leaf or settings.min_rows_branch
    return data.classes <= 2 and settings.criterion != "std" and not limited


def _subsets(data: Data, settings: Settings, runs: Runs) -> tuple[Runs, Ints, Floats, Bools]:
    """Two groups of categories: the sorted runs, and `sizes`, `left` and `exhaustive`."""
    exhaustive = (runs.distinct > 1) & (runs.distinct <= MAX_EXHAUSTIVE)
    exhaustive &= not prefix_is_best(data, settings)

    own = runs.own()
    guide = own[int(settings.regression)]  # the first class's weight, or the sum
    if data.classes > 2:  # the weight of the segment's largest class
        guide = own[runs.known.argmax(axis=0).repeat(runs.sizes), np.arange(len(runs.rank))]
    share = guide / np.maximum(weight_of(own, settings), 1e-15)
    runs = runs.sorted_by(np.where(exhaustive.repeat(runs.sizes), 0, share.round(9)))
    if not exhaustive.any():
        return runs, runs.sizes, runs.below, exhaustive

    # Exhaustive offer i holds the first category, and category b + 1 if bit b of i is set.
    sizes = np.where(exhaustive, 1 << np.clip(runs.distinct - 1, 0, MAX_EXHAUSTIVE), runs.sizes)
    number, first = count_up(sizes), np.repeat(runs.starts, sizes)
    bits = np.where(np.repeat(exhaustive, sizes), number, 0)
    left, own = runs.below.take(first + number - bits, axis=1), runs.own()
    for bit in range(int(bits.max()).bit_length()):
        at = np.flatnonzero(bits >> bit & 1)
        left[:, at] += own[:, first[at] + bit + 1]
    return runs, sizes, left, exhaustive
