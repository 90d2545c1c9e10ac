"""How the numbers of a column are spread over a node's rows."""

import numpy as np

from dtviz.learn.arrays import Bools, Floats, Ints

FEWEST_IN_BIN = 5  # where rows are private, a bin of fewer would point at single rows


def usual_span(values: Floats, least_skipped: int = 0) -> tuple[float, float]:
    """Where nearly all of some values lie. A few far ones would squeeze the rest into one bin."""
    if skipped := max(len(values) // 100 if len(values) > 200 else 0, least_skipped):
        low, high = np.partition(values, [skipped, -skipped - 1])[[skipped, -skipped - 1]]
        if low < high:
            return float(low), float(high)
    return float(values.min()), float(values.max())


def spacing(values: Floats) -> float:
    """The least gap between different values, judged from the first few thousand."""
    gaps = np.diff(np.unique(values[:4000]) / 2)
    return 2 * float(gaps.min()) if len(gaps) else 0.0


def edges_around(cut: float, span: tuple[float, float], bins: int, gap: float) -> Floats:
    """About so many even bins over a span, with an edge at the cut, so that no bin straddles it.

    Each is a whole number of `gap`s wide, or whole numbers would fill some bins twice over.
    """
    low, high = min(span[0], cut) / 2, max(span[1], cut) / 2  # halves cannot overflow
    width = (high - low) / bins or abs(cut) / bins or 1.0
    if gap / 2 > width / 100:
        width = gap / 2 * np.ceil(width / (gap / 2) - 1e-9)
    below, above = int((cut / 2 - low) / width) + 1, max(int(np.ceil((high - cut / 2) / width)), 1)
    halves = np.clip(cut / 2 + width * np.arange(-below, above + 1), -8e307, 8e307)
    return np.asarray(2 * halves)


def bin_of(values: Floats, edges: Floats) -> Ints:
    """A value on an edge is in the lower bin, as with ≤. The end bins take all that lie beyond."""
    return np.searchsorted(edges[1:-1], values, "left")


def private_bins(rows: int, most: int) -> int:
    """So few bins that most of them hold enough rows to be drawn."""
    return min(rows // (3 * FEWEST_IN_BIN), most)


def in_full_bins(which: Ints) -> Bools:
    """Which rows have enough others in their bin to hide among."""
    return np.asarray(np.bincount(which)[which] >= FEWEST_IN_BIN)


def place(values: Floats, span: tuple[float, float]) -> Floats:
    """How far along a span each value is, from 0 to 1."""
    low, high = span[0] / 2, span[1] / 2
    if high <= low:
        return np.full(len(values), 0.5)
    return (np.clip(values / 2, low, high) - low) / (high - low)
