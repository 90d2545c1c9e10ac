"""Judge splits on validation rows, which did not grow the tree."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dtviz.learn.arrays import Floats
from dtviz.learn.data import Samples
from dtviz.learn.prune.cuts import Cut, Pruner, bottom_up, spared
from dtviz.learn.tree import DecisionTree, Stop

ROUNDING = 1 + 1e-9


@dataclass(frozen=True)
class ValidationSet:
    x: Floats
    y: NDArray[Any]
    weights: Floats


def reduced_error(pruner: Pruner, rows: ValidationSet) -> None:
    """Bottom up, a subtree becomes a leaf unless it makes less error (Quinlan, 1987)."""
    tree = pruner.tree
    reaching, as_leaf, cost = _errors(tree, rows)
    for node in bottom_up(tree):
        if children := tree.children(node):
            leaf, subtree = float(as_leaf[node]), float(cost[node] + cost[children].sum())
            cut = leaf <= subtree * ROUNDING and node not in pruner.spared
            cost[node] = leaf if cut else subtree
            if node not in pruner.spared:
                kept = Cut(node, "reduced_error", "keep", leaf, subtree, rows=float(reaching[node]))
                pruner.decide(replace(kept, action="leaf") if cut else kept)


def pre_prune(tree: DecisionTree, rows: ValidationSet) -> dict[int, Cut]:
    """Top down, a node splits only if its children, as leaves, make less error (Zhou, 2016).

    The tree is left as if it had stopped there. Gives each node's comparison, except where
    a manual split overrules it.
    """
    reaching, as_leaf, staying = _errors(tree, rows)
    checks, manual = {}, spared(tree)
    for node, _ in tree.walk():
        if children := tree.children(node):
            leaf, split = float(as_leaf[node]), float(staying[node] + as_leaf[children].sum())
            kept = Cut(node, "pre_pruning", "keep", leaf, split, rows=float(reaching[node]))
            if leaf > split * ROUNDING:
                checks[node] = kept
            elif node not in manual:
                checks[node] = replace(kept, action="leaf")
                tree.make_leaf(node, Stop.VALIDATION)
    return checks


def _errors(tree: DecisionTree, rows: ValidationSet) -> Floats:
    """Each node's weight, its error as a leaf, and its error on the rows that end there."""
    predictions = replace(tree).predictions  # on a copy, so that the tree caches nothing yet
    class_weights = tree.summary.class_weights

    def errors(samples: Samples) -> Floats:
        actual = rows.y[samples.rows]
        miss = predictions[samples.nodes] - actual
        weights = samples.weights * (1 if class_weights is None else class_weights[actual])
        return np.asarray(weights * (miss**2 if tree.regression else miss != 0))

    totals = np.zeros((3, len(tree)))
    for reached, ended in tree.descend(
        rows.x, Samples.at_root(np.arange(len(rows.y)), rows.weights)
    ):
        np.add.at(totals[0], reached.nodes, reached.weights)
        np.add.at(totals[1], reached.nodes, errors(reached))
        np.add.at(totals[2], ended.nodes, errors(ended))
    return totals
