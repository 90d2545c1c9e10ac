"""Find each column's best split at every node of a frontier."""

from collections.abc import Iterator
from dataclasses import dataclass, fields

import numpy as np

from dtviz.learn.data import BLANK, Data, Entries, Floats, Ints, count_up, in_parallel
from dtviz.learn.impurity import Summary, mass, statistics, weight_of, x_log_x
from dtviz.learn.offers import Offers, kind_of, offers
from dtviz.learn.runs import Sorter
from dtviz.learn.settings import Settings
from dtviz.learn.split import SHARED, Kind, Splits

BLOCK = 1 << 17  # statistics handled at once: enough to repay a NumPy call, few enough for a cache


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
    """A search over one frontier, small enough to handle at once."""

    def __init__(self, data: Data, settings: Settings, frontier: Entries, summary: Summary):
        self.data, self.settings, self.summary = data, settings, summary
        stats, self.unit = statistics(data, settings, frontier, summary)
        self.sorter = Sorter(data, frontier, stats)
        # Two masses this close differ only by rounding, so they tie.
        relative = 1e-11 * summary.impurity / self.unit + settings.tolerance
        self.noise = relative * summary.weight + 1e-9
        self.kinds = np.array([kind_of(data, settings, c) for c in range(len(data.x))], np.int8)

    @property
    def gain_noise(self) -> Floats:
        return self.noise * self.unit / self.summary.weight

    def best(self) -> Candidates:
        width = max(1, BLOCK // self.sorter.stats.size)
        blocks = [
            columns[start : start + width]
            for columns in (np.flatnonzero(self.kinds == kind) for kind in np.unique(self.kinds))
            for start in range(0, len(columns), width)
        ]
        found = in_parallel(self._best_of, blocks)
        order = np.argsort(np.concatenate(blocks))
        joined = [np.concatenate([getattr(f, x.name) for f in found]) for x in fields(Candidates)]
        arrays = [array.reshape(len(order), -1)[order] for array in joined[:-1]]
        return Candidates(*arrays, members=joined[-1])  # type: ignore[misc]

    def offers(self, columns: Ints) -> Offers:
        noise = np.tile(self.noise, len(columns))
        return offers(self.data, self.settings, columns, self.sorter.runs(columns), noise)

    def _best_of(self, columns: Ints) -> Candidates:
        offered = self.offers(columns)
        starts, after = offered.starts, offered.after
        good_enough = np.minimum.reduceat(after, starts) + np.tile(self.noise, len(columns))
        good = np.flatnonzero(after <= np.repeat(good_enough, offered.sizes))
        first = np.searchsorted(good, starts)  # a tie goes to the lowest threshold
        segments, best = np.arange(len(starts)), good[first]
        members = np.zeros((0, 4), np.intp)
        if self.kinds[columns[0]] == Kind.SUBSET:
            segment, code, side = members_of(offered, segments, best)
            column, node = np.divmod(segment, len(self.noise))
            members = np.stack([columns[column], node, code, side], axis=1)
        return Candidates(
            **vars(self.picks(offered, Kind(self.kinds[columns[0]]), segments, best)),
            distinct=offered.runs.distinct,
            tried=np.add.reduceat(after < np.inf, starts, dtype=np.intp),
            tied=np.diff(first, append=len(good)),
            members=members,
        )

    def picks(self, offered: Offers, kind: Kind, segments: Ints, picked: Ints) -> Picks:
        settings, runs, nodes = self.settings, offered.runs, segments % len(self.noise)
        shared, weight = settings.missing == "fractional", self.summary.weight[nodes]
        before = mass(runs.known if shared else runs.known + runs.blank, settings)[segments]
        gained = before - offered.after[picked]
        gained[np.abs(gained) <= self.noise[nodes]] = 0

        number = picked - offered.starts[segments]
        last = runs.sizes[segments] - 1
        low = runs.rank[runs.starts[segments] + np.minimum(number, last)]
        high = runs.rank[runs.starts[segments] + np.minimum(number + 1, last)]
        if kind == Kind.ONE:
            high = low
        elif offered.exhaustive is not None:
            whole = np.where(number == offered.sizes[segments] - 1, BLANK, 0)
            high = np.where(offered.exhaustive[segments], whole, high)

        # Split information is the entropy of the branch sizes. Shared blanks are one more branch.
        left = weight_of(offered.left[:, picked], settings)
        blanks = weight_of(runs.blank, settings)[segments]
        if kind == Kind.EACH:
            sizes = weight_of(runs.own, settings)
            spread = np.add.reduceat(x_log_x(sizes), runs.starts)[segments]
            largest = runs.rank[np.lexsort((-sizes, np.repeat(runs.starts, runs.sizes)))]
            blank = np.where(runs.has_blank[segments], low, largest[runs.starts[segments]])
            joined = left
        else:
            right = weight - blanks - left
            spread = x_log_x(left) + x_log_x(right) + x_log_x(blanks)
            goes_left = left > right + settings.slack  # later blanks follow the larger child
            if offered.blanks_left is not None:
                goes_left = np.where(
                    runs.has_blank[segments], offered.blanks_left[picked], goes_left
                )
            blank, joined = 1 - goes_left, np.where(goes_left, left, right)
        if shared:
            blank = np.full(len(picked), SHARED)
        else:
            spread += x_log_x(joined + blanks) - x_log_x(joined) - x_log_x(blanks)
        split_info = (x_log_x(weight) - spread) / weight * settings.nat
        return Picks(gained / weight * self.unit[nodes], split_info, low, high, blank)


def members_of(offered: Offers, segments: Ints, picked: Ints) -> tuple[Ints, Ints, Ints]:
    """For each category in each picked subset split: which pick, its code, and its side."""
    assert offered.exhaustive is not None
    runs = offered.runs
    counts = runs.distinct[segments]
    pick, place = np.repeat(np.arange(len(picked)), counts), count_up(counts)
    number = (picked - offered.starts[segments])[pick]
    in_mask = (2 * number + 1) >> np.minimum(place, 62) & 1
    side = np.where(offered.exhaustive[segments][pick], 1 - in_mask, place > number)
    return pick, runs.rank[runs.starts[segments][pick] + place], side


def searches(
    data: Data, settings: Settings, frontier: Entries, summary: Summary
) -> Iterator[tuple[slice, Search]]:
    """The frontier in batches of whole nodes, so that memory stays bounded."""
    bounds = np.searchsorted(frontier.nodes, np.arange(len(summary.weight) + 1))
    size = BLOCK // max(data.classes, 4, len(data.x) // 25)
    start = 0
    while start < len(summary.weight):
        stop = max(start + 1, int(np.searchsorted(bounds, bounds[start] + size, "right")) - 1)
        batch, nodes = frontier[bounds[start] : bounds[stop]], slice(start, stop)
        yield nodes, Search(data, settings, batch.moved(batch.nodes - start), summary[nodes])
        start = stop


def place(
    search: Search, splits: Splits, at: Ints, columns: Ints, picks: Picks, members: Ints
) -> None:
    """Write picks into `splits` as tests. `members` has rows of (pick, category, side)."""
    kinds = search.kinds[columns]
    threshold = np.where(kinds == Kind.EACH, 0.0, picks.low)
    parts_blanks = (picks.high == BLANK) & (kinds != Kind.EACH)
    cuts = (kinds == Kind.CUT) & ~parts_blanks
    threshold[cuts] = _thresholds(search, columns[cuts], picks.low[cuts], picks.high[cuts])
    splits.column[at], splits.blank[at] = columns, picks.blank
    splits.kind[at] = np.where(parts_blanks & (kinds != Kind.CUT), Kind.ORDERED, kinds)
    splits.threshold[at] = np.where(parts_blanks, np.inf, threshold)
    pick, code, side = members[~parts_blanks[members[:, 0]]].T
    if len(pick):
        splits.add_members(at[pick], code, side)


def _thresholds(search: Search, columns: Ints, low_rank: Ints, high_rank: Ints) -> Floats:
    data = search.data
    low, high = data.value(columns, low_rank), data.value(columns, high_rank)
    if search.settings.threshold == "observed":
        return low
    middle = low / 2 + high / 2
    middle = np.where(middle < high, middle, low)  # neighbouring floats have no midpoint
    if search.settings.threshold == "below_midpoint":
        for column in np.unique(columns):
            levels, at = data.levels(column), columns == column
            middle[at] = levels[np.searchsorted(levels, middle[at], "right") - 1]
        return middle
    # Between 0.1 and 0.7 people expect 0.4, not 0.39999999999999997.
    digits = 14 - np.floor(np.log10(np.maximum(np.abs(low), np.abs(high)))).astype(int)
    tidy = np.array(list(map(round, middle.tolist(), np.maximum(digits, -300).tolist())), float)
    grain = data.grain[columns]
    tidy[grain > 0] -= tidy[grain > 0] % grain[grain > 0]
    return np.where((low <= tidy) & (tidy < high), tidy, middle) + 0.0
