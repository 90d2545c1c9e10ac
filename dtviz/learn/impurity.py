"""How mixed a group of rows is.

Every criterion scores statistics that add up, so that a running sum gives every cut's score: the
weight of each class or, for regression, the weight, the sum and perhaps the sum of squares.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from dtviz.learn.data import Bools, Data, Entries, Floats, Ints
from dtviz.learn.settings import Settings

TINY = 1e-300  # stands in for 0 in a logarithm or a divisor


def x_log_x(x: Floats) -> Floats:
    product: Floats = x + TINY
    np.log(product, out=product)
    product *= x
    return product


def weight_of(stats: Floats, settings: Settings) -> Floats:
    return stats[0] if settings.regression else _total(stats)


def _total(stats: Floats) -> Floats:
    total: Floats = stats[0] + stats[1] if len(stats) == 2 else stats.sum(axis=0)  # twice as quick
    return total


def mass(stats: Floats, settings: Settings) -> Floats:
    """Weight × impurity of each column of statistics. In this form, branches simply add up."""
    weight = weight_of(stats, settings)
    result: Floats
    if settings.criterion == "entropy":  # −Σ p log p
        result = (x_log_x(weight) - _total(x_log_x(stats))) * settings.nat
    elif settings.criterion == "gini":  # 1 − Σ p²
        result = weight - np.einsum("ij,ij->j", stats, stats) / (weight + TINY)
    elif settings.criterion == "error":  # 1 − max p
        result = weight - stats.max(axis=0)
    else:
        # The squared deviations are Σ y² − (Σ y)² / n. No split changes Σ y², so it drops out of
        # every gain in variance, and only the standard deviation needs it.
        result = stats[1] ** 2 / (-1e-15 - weight)
        if settings.criterion == "std":
            result += stats[2]
            # A square root would blow rounding noise up into a false difference.
            result = np.sqrt(np.where(result > 1e-9, result, 0) * weight)
    return result


@dataclass(frozen=True)
class Summary:
    """What the rows at each node add up to."""

    weight: Floats
    value: Floats  # [node, class] weights; for regression one column, the mean
    impurity: Floats

    def __getitem__(self, nodes: Any) -> "Summary":
        return Summary(self.weight[nodes], self.value[nodes], self.impurity[nodes])

    def errors(self) -> Floats:
        """The weight that each node would get wrong as a leaf."""
        wrong: Floats = self.weight - self.value.max(axis=1)
        return wrong

    def pure(self, settings: Settings) -> Bools:
        if settings.regression:
            return np.asarray(self.impurity == 0)
        alone = np.count_nonzero(self.value, axis=1) <= 1
        return np.asarray(alone | (self.errors() < settings.tolerance))

    def spread(self, settings: Settings) -> Floats:
        """Each node's standard deviation, in regression."""
        return self.impurity if settings.criterion == "std" else np.sqrt(self.impurity)


def summarise(data: Data, settings: Settings, entries: Entries, count: int) -> Summary:
    """The summary of nodes 0 to count − 1."""
    y, nodes = data.y[entries.rows], entries.nodes

    def total(at: Ints, weights: Floats, size: int) -> Floats:
        return np.bincount(at, weights, size).astype(float, copy=False)

    if not settings.regression:
        cells = total(nodes * data.classes + y, entries.weights, count * data.classes)
        value = cells.reshape(count, data.classes)
        weight = value.sum(axis=1)
        shares = value.T / np.maximum(weight, TINY)
        return Summary(weight, value, np.maximum(mass(shares, settings), 0) + 0.0)

    # Measured from one of the node's own values, equal values have exactly no variance.
    weight = total(nodes, entries.weights, count)
    divisor = np.maximum(weight, TINY)
    anchor = np.zeros(count)
    anchor[nodes] = y
    offsets = y - anchor[nodes]
    shift = total(nodes, entries.weights * offsets, count) / divisor
    variance = total(nodes, entries.weights * (offsets - shift[nodes]) ** 2, count) / divisor
    impurity = np.sqrt(variance) if settings.criterion == "std" else variance
    return Summary(weight, (anchor + shift)[:, None], impurity)


def statistics(
    data: Data, settings: Settings, entries: Entries, summary: Summary
) -> tuple[Floats, Floats]:
    """Each entry's statistics, and each node's factor from their impurity to the real one.

    A numeric target is centred and scaled node by node; large values would cancel to nothing.
    """
    y, weights = data.y[entries.rows], entries.weights
    if not settings.regression:
        return (y == np.arange(data.classes)[:, None]) * weights, np.ones(len(summary.weight))
    varies = summary.impurity > 0
    spread = np.where(varies, summary.spread(settings), 1)
    z = (y - summary.value[:, 0][entries.nodes]) / spread[entries.nodes]
    squares = [weights * z * z] if settings.criterion == "std" else []
    return np.stack([weights, weights * z, *squares]), np.where(varies, summary.impurity, 1)
