"""How mixed a group of rows is: 0 if they all agree. Try `entropy(Counts([9, 5]))`."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from dtviz.learn.arrays import TINY, Floats
from dtviz.learn.groups import Counts, Sums

Impurity = Callable[[Any], Floats]  # of `Counts`, or in regression of `Sums`


def entropy(counts: Counts, base: float = 2) -> Floats:
    """−Σ p log p. With p = count / n, that is (n log n − Σ count log count) / n."""
    return (x_log_x(counts.n) - counts.sum(x_log_x)) / (counts.n * math.log(base))


def gini(counts: Counts) -> Floats:
    """1 − Σ p²: the chance that two rows drawn at random differ in class."""
    return 1 - counts.sum(np.square) / counts.n**2


def error(counts: Counts) -> Floats:
    """1 − max p: the share of the rows outside the largest class."""
    return 1 - counts.max() / counts.n


def variance(sums: Sums) -> Floats:
    """The mean of the squares, less the square of the mean."""
    return (sums.y2 - sums.y**2 / sums.n) / sums.n


def standard_deviation(sums: Sums) -> Floats:
    """A square root would blow rounding noise up into a false difference, so that counts as 0."""
    squared = variance(sums)
    return np.sqrt(np.where(squared * sums.n > 1e-9, squared, 0))


def x_log_x(x: Floats) -> Floats:
    """With 0 log 0 = 0."""
    product: Floats = np.log(x + TINY)
    product *= x
    return product


@dataclass(frozen=True)
class Criterion:
    title: str
    impurity: Impurity
    regression: bool = False


# The values of the `criterion` setting. Their wording on screen is in `explain/criteria.py`.
CRITERIA = {
    "entropy": Criterion("Entropy", entropy),
    "gini": Criterion("Gini", gini),
    "error": Criterion("Misclassification error", error),
    "variance": Criterion("Variance", variance, regression=True),
    "std": Criterion("Standard deviation", standard_deviation, regression=True),
}
