"""Turn the offers that a search picked into tests on the columns' own values."""

import numpy as np

from dtviz.learn.data import BLANK, Floats, Ints
from dtviz.learn.search import Candidates, Picks, Search
from dtviz.learn.split import Kind, Splits


def place_candidates(
    search: Search, found: Candidates, columns: Ints, nodes: Ints, splits: Splits, at: Ints
) -> None:
    """Write the candidates of the given columns and nodes into `splits`."""
    i = columns, nodes
    picks = Picks(found.gain[i], found.split_info[i], found.low[i], found.high[i], found.blank[i])
    pick = np.full(found.gain.shape, -1)
    pick[i] = np.arange(len(nodes))
    members = found.members[:, 1:].copy()
    members[:, 0] = pick[found.members[:, 0], found.members[:, 1]]
    place(search, splits, at, columns, picks, members[members[:, 0] >= 0])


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
    tidy, grain = _tidy(middle, np.maximum(np.abs(low), np.abs(high))), data.grain[columns]
    tidy[grain > 0] -= tidy[grain > 0] % grain[grain > 0]
    return np.where((low <= tidy) & (tidy < high), tidy, middle) + 0.0


def _tidy(values: Floats, scale: Floats) -> Floats:
    """To 15 digits: between 0.1 and 0.7 people expect 0.4, not 0.39999999999999997."""
    digits = 14 - np.floor(np.log10(scale)).astype(int)
    exact = (digits >= 0) & (digits <= 22)  # the powers of ten that a float can hold
    power = 10.0 ** np.where(exact, digits, 0)
    tidy: Floats = np.rint(values * power) / power
    for i in np.flatnonzero(~exact & (scale < 1e308)):
        tidy[i] = round(float(values[i]), int(digits[i]))
    return np.where(scale < 1e308, tidy, values)
