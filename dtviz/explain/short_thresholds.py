"""Thresholds with the fewest digits that part a node's rows in the same way."""

import math
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

import numpy as np

from dtviz.learn.arrays import Floats
from dtviz.learn.split import Path
from dtviz.lesson import Model

BOOK_ROWS = 200  # a table this small may be in a book, which prints 2.45 and 77.5 as they are
BOOK_DIGITS = 3


@dataclass
class _Known:
    whole: dict[int, bool] = field(default_factory=dict)
    short: dict[tuple[int | None, int, float], float] = field(default_factory=dict)


_known: WeakKeyDictionary[Model, _Known] = WeakKeyDictionary()


def is_whole(model: Model, column: int) -> bool:
    """Whether a column holds only whole numbers, small enough to count by ones."""
    known = _known.setdefault(model, _Known()).whole
    if column not in known:
        values = model.data.ranks.distinct(column)
        known[column] = bool(((values == np.rint(values)) & (np.abs(values) < 1e15)).all())
    return known[column]


def as_in_a_book(model: Model, threshold: float) -> bool:
    return len(model.encoded.y) <= BOOK_ROWS and float(f"{threshold:.{BOOK_DIGITS}g}") == threshold


def short_threshold(model: Model, path: Path) -> float:
    """That of the last split of a path. The split may be a candidate that was not taken."""
    split, known = path[-1][0], _known.setdefault(model, _Known()).short
    if as_in_a_book(model, split.threshold) or split.threshold % 1 == 0:
        return split.threshold
    node = _node_at(model, path[:-1])
    key = node, split.column, split.threshold
    if key not in known:
        # Where pruning has raised a subtree, what parts all the rows alike parts its rows alike.
        rows = slice(None) if node is None else model.samples(node).rows
        known[key] = _shortest(split.threshold, model.data.x[split.column, rows])
    return known[key]


def _node_at(model: Model, path: Path) -> int | None:
    """The end of a path in the grown tree, if it has such a path."""
    node, splits = 0, model.grown.splits
    for split, branch in path:
        if not splits.child_count[node] or splits.at(node) != split:
            return None
        node = int(splits.first_child[node]) + branch
    return node


def _shortest(threshold: float, values: Floats) -> float:
    below = values[values <= threshold].max(initial=-math.inf)
    above = values[values > threshold].min(initial=math.inf)
    if math.isinf(below) or math.isinf(above):
        return threshold
    for decimals in range(16):
        nearest = round(threshold, decimals)
        other = round(nearest + math.copysign(10**-decimals, threshold - nearest), decimals)
        for short in (nearest, other):
            if below <= short < above:
                return short + 0.0
    return threshold
