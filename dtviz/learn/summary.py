"""What the samples at each node add up to."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from dtviz.learn.arrays import TINY, Bools, Floats, Ints
from dtviz.learn.data import Samples, TrainingSet
from dtviz.learn.groups import Counts
from dtviz.learn.settings import Settings


@dataclass(frozen=True)
class Summary:
    """Only the impurity has the class weights in it; the rest counts real rows."""

    weight: Floats
    value: Floats  # [node, class] weights; for regression one column, the mean
    impurity: Floats
    class_weights: Floats | None = None

    def __getitem__(self, nodes: Any) -> "Summary":
        parts = self.weight[nodes], self.value[nodes], self.impurity[nodes]
        return Summary(*parts, self.class_weights)

    def __len__(self) -> int:
        return len(self.weight)

    def weighted(self) -> "Summary":
        """With each class's rows times its class weight."""
        if self.class_weights is None:
            return self
        value = self.value * self.class_weights
        return Summary(value.sum(axis=-1), value, self.impurity)

    def in_rows(self, data: TrainingSet) -> "Summary":
        """As the limits count: with fractional sample weights, in average rows."""
        if data.row_weight == 1:
            return self
        value = self.value / data.row_weight if data.classes else self.value
        return replace(self, weight=self.weight / data.row_weight, value=value)

    def errors(self) -> Floats:
        """The weight that each node would get wrong as a leaf."""
        weighted = self.weighted()
        wrong: Floats = weighted.weight - weighted.value.max(axis=1)
        return wrong

    def pure(self, settings: Settings) -> Bools:
        if settings.regression:
            return np.asarray(self.impurity == 0)
        alone = np.count_nonzero(self.value, axis=1) <= 1
        return np.asarray(alone | (self.errors() < settings.tolerance))

    def squared_deviations(self, settings: Settings) -> float:
        """Σ (y − mean)² of one node."""
        return float(self.spread(settings) ** 2 * self.weight)

    def spread(self, settings: Settings) -> Floats:
        """Each node's standard deviation, in regression."""
        return self.impurity if settings.criterion == "std" else np.sqrt(self.impurity)


def summarise(data: TrainingSet, settings: Settings, samples: Samples, count: int) -> Summary:
    """The summary of nodes 0 to count − 1."""
    y, nodes = data.y[samples.rows], samples.nodes

    def total(at: Ints, weights: Floats, size: int) -> Floats:
        return np.bincount(at, weights, size).astype(float, copy=False)

    if not settings.regression:
        cells = total(nodes * data.classes + y, samples.weights, count * data.classes)
        value = cells.reshape(count, data.classes)
        weight = value.sum(axis=1)
        weighted = Summary(weight, value, weight, data.class_weights).weighted()
        impurity = settings.impurity(Counts(weighted.value.T / np.maximum(weighted.weight, TINY)))
        impurity = np.where((weight > 0) & (impurity > 0), impurity, 0.0)
        return Summary(weight, value, impurity, data.class_weights)

    # Σ y² − (Σ y)² / n would lose the digits of a large target. Measured from one of the node's
    # own values, none are lost, and equal values have exactly no variance.
    weight = total(nodes, samples.weights, count)
    divisor = np.maximum(weight, TINY)
    anchor = np.zeros(count)
    anchor[nodes] = y
    offsets = y - anchor[nodes]
    shift = total(nodes, samples.weights * offsets, count) / divisor
    variance = total(nodes, samples.weights * (offsets - shift[nodes]) ** 2, count) / divisor
    impurity = np.sqrt(variance) if settings.criterion == "std" else variance
    return Summary(weight, (anchor + shift)[:, None], impurity)
