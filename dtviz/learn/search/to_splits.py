"""Turn the ranks that a search picked into splits on the columns' own values."""

import numpy as np

from dtviz.learn.arrays import Floats, Ints
from dtviz.learn.search.best import BestSplits, Search
from dtviz.learn.search.figures import SplitFigures
from dtviz.learn.search.ranks import BLANK
from dtviz.learn.split import SplitKind, Splits


def write_candidates(
    search: Search, found: BestSplits, which: tuple[Ints, Ints], splits: Splits, at: Ints
) -> None:
    """Write the candidates of the given columns and nodes into `splits`."""
    columns, nodes = i = which
    figures = SplitFigures(
        found.gain[i], found.split_info[i], found.low[i], found.high[i], found.blank[i]
    )
    pick = np.full(found.gain.shape, -1)
    pick[i] = np.arange(len(nodes))
    members = found.members[:, 1:].copy()
    members[:, 0] = pick[found.members[:, 0], found.members[:, 1]]
    write_splits(search, splits, at, columns, figures, members[members[:, 0] >= 0])


def write_splits(
    search: Search, splits: Splits, at: Ints, columns: Ints, figures: SplitFigures, members: Ints
) -> None:
    """Write into `splits`. `members` has rows of (pick, category, side)."""
    kinds = search.kinds[columns]
    threshold = np.where(kinds == SplitKind.MULTIWAY, 0.0, figures.low)
    parts_blanks = (figures.high == BLANK) & (kinds != SplitKind.MULTIWAY)
    numeric = (kinds == SplitKind.THRESHOLD) & ~parts_blanks
    threshold[numeric] = _thresholds(
        search, columns[numeric], figures.low[numeric], figures.high[numeric]
    )
    splits.column[at], splits.blank[at] = columns, figures.blank
    splits.kind[at] = np.where(
        parts_blanks & (kinds != SplitKind.THRESHOLD), SplitKind.ORDERED, kinds
    )
    splits.threshold[at] = np.where(parts_blanks, np.inf, threshold)
    pick, code, side = members[~parts_blanks[members[:, 0]]].T
    if len(pick):
        splits.add_members(at[pick], code, side)


def _thresholds(search: Search, columns: Ints, low_rank: Ints, high_rank: Ints) -> Floats:
    data = search.data
    low, high = data.ranks.value(columns, low_rank), data.ranks.value(columns, high_rank)
    if search.settings.threshold == "observed":
        return low
    middle = low / 2 + high / 2
    middle = np.where(middle < high, middle, low)  # neighbouring floats have no midpoint
    if search.settings.threshold == "below_midpoint":
        for column in np.unique(columns):
            levels, at = data.ranks.distinct(column), columns == column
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
