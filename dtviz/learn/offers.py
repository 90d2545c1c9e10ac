"""Every split that a column offers at a node, and the impurity that each would leave."""

from dataclasses import dataclass

import numpy as np

from dtviz.learn.data import BLANK, Bools, Data, Floats, Ints, count_up
from dtviz.learn.impurity import TINY, mass, weight_of
from dtviz.learn.runs import Runs
from dtviz.learn.settings import Settings
from dtviz.learn.split import Kind

MAX_EXHAUSTIVE = 12  # with more categories than this, subsets are tried along one ordering


@dataclass(frozen=True)
class Offers:
    """The splits on offer in each segment of some runs."""

    runs: Runs
    sizes: Ints  # offers in each segment
    after: Floats  # weight × impurity left in the branches; infinite where the rules forbid it
    left: Floats  # the statistics of the first branch, blanks aside
    blanks_left: Bools | None = None  # None: no blank had a side to choose
    exhaustive: Bools | None = None  # segments whose offers are all their subsets

    @property
    def starts(self) -> Ints:
        return np.cumsum(self.sizes) - self.sizes


def kind_of(data: Data, settings: Settings, column: int) -> Kind:
    if not data.categories[column]:
        return Kind.CUT
    kinds = {"ordered": Kind.ORDERED, "one_vs_rest": Kind.ONE, "subset": Kind.SUBSET}
    return kinds.get(settings.categories, Kind.EACH)


def offers(data: Data, settings: Settings, columns: Ints, runs: Runs, noise: Floats) -> Offers:
    """The columns are all of one kind. `noise` is each segment's rounding error in `after`."""
    kind = kind_of(data, settings, columns[0])
    if kind == Kind.EACH:
        return _each(settings, runs)

    sizes, left, exhaustive = runs.sizes, runs.below, None
    if kind == Kind.ONE:
        left = runs.own
    elif kind == Kind.SUBSET:
        runs, sizes, left, exhaustive = _subsets(settings, runs)
    ends = np.cumsum(sizes) - 1

    # Offer i puts runs 0 to i on the left. With every value there, only blanks are on the right.
    allowed = np.ones(left.shape[1], bool)
    blank_offer = runs.has_blank if exhaustive is None else runs.has_blank & ~exhaustive
    allowed[ends[blank_offer]] = False
    all_known = (ends - blank_offer)[runs.distinct > 0]
    if kind != Kind.ONE:
        allowed[all_known] = False
    else:
        # With two values, "the second against the rest" repeats the first offer. The blanks' own
        # run stands for "known against blank".
        allowed[(ends - blank_offer)[(runs.distinct > 0) & (runs.distinct <= 2)]] = False
        left = left.copy()
        left[:, ends[blank_offer]] = runs.known[:, blank_offer]
        all_known = ends[runs.distinct > 0]
    if kind == Kind.CUT and settings.min_gap:
        values = data.value(
            np.repeat(np.repeat(columns, len(sizes) // len(columns)), sizes), runs.rank
        )
        allowed[:-1] &= values[:-1] + settings.min_gap < values[1:]
    if settings.missing == "best_side":
        allowed[all_known[runs.has_blank[runs.distinct > 0]]] = True

    right = np.repeat(runs.known, sizes, axis=1)
    right -= left
    if settings.min_rows_branch:
        needed = np.repeat(branch_minimum(data, settings, kind, runs), sizes) - settings.slack
        allowed &= np.minimum(weight_of(left, settings), weight_of(right, settings)) >= needed

    def remaining(left: Floats, right: Floats) -> Floats:
        after = mass(left, settings)
        after += mass(right, settings)
        if settings.min_rows_leaf:
            smaller = np.minimum(weight_of(left, settings), weight_of(right, settings))
            after[smaller < np.repeat(_leaf_minimum(settings, runs), sizes)] = np.inf
        return after

    blanks_left = None
    if settings.missing == "best_side" and runs.has_blank.any():
        blank = np.repeat(runs.blank, sizes, axis=1)
        after, on_left = remaining(left, right + blank), remaining(left + blank, right)
        on_left[all_known] = np.inf
        blanks_left = on_left < after - np.repeat(noise, sizes)
        after = np.where(blanks_left, on_left, after)
    else:
        after = remaining(left, right)
    after[~allowed] = np.inf
    return Offers(runs, sizes, after, left, blanks_left, exhaustive)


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

    own = runs.own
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
    return Offers(runs, runs.sizes, np.where(allowed, after, np.inf), own)


def _subsets(settings: Settings, runs: Runs) -> tuple[Runs, Ints, Floats, Bools]:
    """Groupings of the categories into two sides: the runs, and the offers' sizes and left sides.

    Sorted by one class's share, or by the mean, the best subset is a prefix (Breiman et al., 1984).
    That holds for two classes and for variance, while no size limit may forbid the prefix.
    """
    many_classes = not settings.regression and len(runs.below) > 2
    unproven = settings.criterion == "std" or settings.min_rows_leaf or settings.min_rows_branch
    exhaustive = (runs.distinct > 1) & (runs.distinct <= MAX_EXHAUSTIVE)
    exhaustive &= bool(many_classes or unproven)

    guide = (
        np.repeat(runs.known.argmax(axis=0), runs.sizes)
        if many_classes
        else settings.regression * 1
    )
    share = runs.own[guide, np.arange(len(runs.rank))]
    share = share / np.maximum(weight_of(runs.own, settings), TINY)
    runs = runs.sorted_by(np.where(np.repeat(exhaustive, runs.sizes), 0, share.round(12)))
    if not exhaustive.any():
        return runs, runs.sizes, runs.below, exhaustive

    # Exhaustive offer i holds the first category, and category b + 1 if bit b of i is set.
    sizes = np.where(exhaustive, 1 << np.clip(runs.distinct - 1, 0, MAX_EXHAUSTIVE), runs.sizes)
    number, first = count_up(sizes), np.repeat(runs.starts, sizes)
    bits = np.where(np.repeat(exhaustive, sizes), number, 0)
    left = runs.below[:, first + number - bits]
    for bit in range(int(bits.max()).bit_length()):
        at = np.flatnonzero(bits >> bit & 1)
        left[:, at] += runs.own[:, first[at] + bit + 1]
    return runs, sizes, left, exhaustive
