"""How a numeric target is spread over a node's rows."""

import numpy as np

from dtviz.learn.arrays import Floats
from dtviz.lesson import Model


def histogram(
    model: Model, node: int, span: tuple[float, float], bins: int
) -> tuple[Floats, Floats]:
    """The middle of each bin, and the weight of the rows in it."""
    samples, edges = model.samples(node), np.linspace(*span, bins + 1)
    which = np.searchsorted(edges[1:-1], model.data.y[samples.rows], "right")
    weights = np.asarray(np.bincount(which, samples.weights, bins), float)
    return edges[:-1] / 2 + edges[1:] / 2, weights
