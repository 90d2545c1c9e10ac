"""Find each column's best split at every node of a frontier."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from dtviz.learn.data import (
    BLANK,
    LEAST_JOB,
    THREADS,
    Data,
    Entries,
    Floats,
    Ints,
    count_in,
    count_up,
    in_parallel,
)
from dtviz.learn.impurity import Summary, mass, statistics, weight_of, x_log_x
from dtviz.learn.offers import Offers, kinds_of, offers
from dtviz.learn.runs import Sorter
from dtviz.learn.settings import Settings
from dtviz.learn.split import SHARED, Kind

BLOCK = 1 << 18  # statistics handled at once: enough to repay a NumPy call, few enough for a cache


@dataclass(frozen=True)
class Picks:
    """Some of the offers, in figures."""

    gain: Floats  # −inf where the rules allow no split
    split_info: Floats
    low: Ints  # the rank of the last value on the left
    high: Ints  # the rank of the first on the right; BLANK for "known against blank"
    blank: Ints  # the branch that blanks take


@dataclass(frozen=True)
class Candidates(Picks):
    """Each column's best split at each node, as [column, node] arrays."""

    distinct: Ints  # values at the node
    tried: Ints  # offers that the rules allowed
    tied: Ints  # offers as good as the best, itself included
    members: Ints  # rows of (column, node, category, side) for the subsets


class Search:
    """A search over one frontier, small enough to handle at once.

    Without `ratios`, nobody will ask for the split information, and it is left at 0.
    """

    def __init__(
        self, data: Data, settings: Settings, frontier: Entries, summary: Summary, ratios: bool
    ):
        self.data, self.settings, self.summary, self.ratios = data, settings, summary, ratios
        stats, self.unit = statistics(data, settings, frontier, summary)
        self.sorter = Sorter(data, frontier, stats, largest_sum=summary.weight.max())
        # Two masses this close differ only by rounding, so they tie.
        relative = 1e-11 * summary.impurity / self.unit + settings.tolerance
        self.noise: Floats = relative * summary.weight + 1e-9
        self.kinds = kinds_of(data, settings)

    @property
    def gain_noise(self) -> Floats:
        return self.noise * self.unit / self.summary.weight

    def best(self) -> Candidates:
        size = self.sorter.ticks.size
        groups = [np.flatnonzero(self.kinds == kind) for kind in set(self.kinds.tolist())]
        blocks = [block for group in groups for block in _blocks(group, size)]
        found = in_parallel(self._best_of, blocks, size * max(map(len, blocks)))
        order = np.concatenate(blocks).argsort()
        joined = {name: np.concatenate([vars(f)[name] for f in found]) for name in vars(found[0])}
        for name in joined.keys() - {"members"}:
            joined[name] = joined[name].reshape(len(order), -1).take(order, axis=0)
        return Candidates(**joined)

    def offers(self, columns: Ints) -> Offers:
        noise = np.tile(self.noise, len(columns))
        return offers(self.data, self.settings, columns, self.sorter.runs(columns), noise)

    def _best_of(self, columns: Ints) -> Candidates:
        offered = self.offers(columns)
        starts, after = offered.starts, offered.after
        good_enough = np.minimum.reduceat(after, starts).reshape(len(columns), -1) + self.noise
        good = (after <= good_enough.repeat(offered.sizes)).nonzero()[0]
        first = good.searchsorted(starts)  # a tie goes to the lowest threshold
        segments, best = np.arange(len(starts)), good[first]
        members = np.zeros((0, 4), np.intp)
        if offered.kind == Kind.SUBSET:
            segment, code, side = members_of(offered, segments, best)
            column, node = np.divmod(segment, len(self.noise))
            members = np.stack([columns[column], node, code, side], axis=1)
        return Candidates(
            **vars(self.picks(offered, segments, best)),
            distinct=offered.runs.distinct,
            tried=count_in(after < np.inf, starts),
            tied=np.concatenate([first[1:], [len(good)]]) - first,
            members=members,
        )

    def picks(self, offered: Offers, segments: Ints, picked: Ints) -> Picks:
        """The figures of the picked offers, which lie in the given segments."""
        settings, runs, nodes = self.settings, offered.runs, segments % len(self.noise)
        shared, weight = settings.missing == "fractional", self.summary.weight[nodes]
        before = mass(runs.known if shared else runs.known + runs.blank, settings)[segments]
        gained = before - offered.after[picked]
        gain = np.where(np.abs(gained) > self.noise[nodes], gained, 0) / weight * self.unit[nodes]
        low, high = _neighbours(offered, segments, picked)
        blank, split_info = np.full(len(picked), SHARED), np.zeros(len(picked))
        if not shared:
            blank = _blank_branch(settings, offered, segments, picked)
        if self.ratios:
            split_info = _split_info(settings, offered, segments, picked, blank)
        return Picks(gain, split_info, low, high, blank)


def _blocks(columns: Ints, size: int) -> list[Ints]:
    """Columns of so many statistics each, in equal blocks: the same number for every thread."""
    threads = min(THREADS, max(size * len(columns) // LEAST_JOB, 1))
    count = min(math.ceil(size * len(columns) / (BLOCK * threads)) * threads, len(columns))
    return [columns[first::count] for first in range(count)]


def _neighbours(offered: Offers, segments: Ints, picked: Ints) -> tuple[Ints, Ints]:
    """The ranks on either side of each picked offer."""
    runs = offered.runs
    number, end = picked - offered.starts[segments], runs.ends[segments]
    run = runs.starts[segments] + number
    low = runs.rank[np.minimum(run, end)]
    if offered.kind == Kind.ONE:
        return low, low
    high = runs.rank[np.minimum(run + 1, end)]
    if offered.exhaustive.any():  # there, only the last offer has every value on its left
        whole = np.where(number == offered.sizes[segments] - 1, BLANK, 0)
        high = np.where(offered.exhaustive[segments], whole, high)
    return low, high


def _sides(settings: Settings, offered: Offers, segments: Ints, picked: Ints) -> list[Floats]:
    """The known weight in each pick's first branch, and in the rest."""
    left = weight_of(offered.left.take(picked, axis=1), settings)
    return [left, weight_of(offered.runs.known, settings)[segments] - left]


def _blank_branch(settings: Settings, offered: Offers, segments: Ints, picked: Ints) -> Ints:
    """Where the blanks scored best. If there were none, later ones follow the largest child."""
    runs, seen = offered.runs, offered.runs.has_blank[segments]
    if offered.kind == Kind.EACH:
        by_size = np.lexsort((-weight_of(offered.left, settings), runs.starts.repeat(runs.sizes)))
        return runs.rank[np.where(seen, picked, by_size[runs.starts[segments]])]
    left, right = _sides(settings, offered, segments, picked)
    goes_left = left > right + settings.slack
    if offered.blanks_left is not None:
        goes_left = np.where(seen, offered.blanks_left[picked], goes_left)
    return np.asarray(1 - goes_left)


def _split_info(
    settings: Settings, offered: Offers, segments: Ints, picked: Ints, blank: Ints
) -> Floats:
    """The entropy of the branch sizes. Shared blanks are one more branch."""
    left, right = _sides(settings, offered, segments, picked)
    blanks = weight_of(offered.runs.blank, settings)[segments]
    if offered.kind == Kind.EACH:
        terms = x_log_x(weight_of(offered.left, settings))
        spread, joined = np.add.reduceat(terms, offered.starts)[segments], left
    else:
        right = np.maximum(right, 0)  # an offer that is not allowed may be nonsense
        spread = x_log_x(left) + x_log_x(right) + x_log_x(blanks)
        joined = np.where(blank == 0, left, right)
    if settings.missing == "best_side":
        spread += x_log_x(joined + blanks) - x_log_x(joined) - x_log_x(blanks)
    weight = left + right + blanks
    return np.asarray((x_log_x(weight) - spread) / weight * settings.nat)


def members_of(offered: Offers, segments: Ints, picked: Ints) -> tuple[Ints, Ints, Ints]:
    """For each category in each picked subset split: which pick, its code, and its side."""
    runs = offered.runs
    counts = runs.distinct[segments]
    pick, place = np.repeat(np.arange(len(picked)), counts), count_up(counts)
    number = (picked - offered.starts[segments])[pick]
    in_mask = (2 * number + 1) >> np.minimum(place, 62) & 1
    side = np.where(offered.exhaustive[segments][pick], 1 - in_mask, place > number)
    return pick, runs.rank[runs.starts[segments][pick] + place], side


def searches(
    data: Data, settings: Settings, frontier: Entries, summary: Summary, ratios: bool = True
) -> Iterator[tuple[slice, Search]]:
    """The frontier in batches of whole nodes, so that memory stays bounded."""
    bounds = np.searchsorted(frontier.nodes, np.arange(len(summary.weight) + 1))
    size = BLOCK // max(data.classes, 4, len(data.x) // 25)
    start = 0
    while start < len(summary.weight):
        stop = max(start + 1, int(np.searchsorted(bounds, bounds[start] + size, "right")) - 1)
        batch, nodes = frontier[bounds[start] : bounds[stop]], slice(start, stop)
        batch = batch.moved(batch.nodes - start)
        yield nodes, Search(data, settings, batch, summary[nodes], ratios)
        start = stop
