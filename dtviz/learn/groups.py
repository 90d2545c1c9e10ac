"""All that an impurity needs to know about a group of rows.

These statistics add up, so a running sum gives them for every threshold at once. Each class holds
one group, as in `Counts([9, 5])`, or an array of groups.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from dtviz.learn.arrays import TINY, Floats

Term = Callable[[Floats], Floats]


class Counts:
    """The weight of each class, as `by_class[class, group]`, and their total `n`."""

    def __init__(self, by_class: ArrayLike):
        self.by_class = np.asarray(by_class, float)
        self.n: Floats = _add_classes(self.by_class) + TINY

    def sum(self, term: Term) -> Floats:
        """Σ term(count), over the classes."""
        return _add_classes(term(self.by_class))

    def max(self) -> Floats:
        return np.asarray(self.by_class.max(axis=0))


class Sums:
    """Of a numeric target y: the weight `n`, Σ y and Σ y²."""

    def __init__(self, sums: ArrayLike):
        weight, y, *squares = np.asarray(sums, float)
        self.y: Floats = y
        self.n: Floats = weight + 1e-15
        # No split changes Σ y², so it drops out of a gain in variance and may be left out.
        self.y2: Floats | float = squares[0] if squares else 0.0


Group = Counts | Sums


def _add_classes(values: Floats) -> Floats:
    total: Floats = values[0] + values[1] if len(values) == 2 else values.sum(axis=0)  # quicker
    return total
