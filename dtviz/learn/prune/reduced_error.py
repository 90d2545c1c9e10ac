"""Reduced-error pruning (Quinlan, 1987): judge each subtree on rows that did not grow it."""

from dataclasses import replace

import numpy as np

from dtviz.learn.arrays import Floats
from dtviz.learn.data import Samples
from dtviz.learn.prune.cuts import Cut, Pruner, bottom_up


def prune_on_held_out(pruner: Pruner, x: Floats, y: Floats) -> None:
    """Bottom up, a subtree becomes a leaf unless it makes less error on the held-out rows."""
    tree = pruner.tree
    predictions = replace(tree).predictions  # on a copy, so that the tree caches nothing yet

    def add_errors(totals: Floats, samples: Samples) -> None:
        miss = predictions[samples.nodes] - y[samples.rows]
        np.add.at(
            totals, samples.nodes, samples.weights * (miss**2 if tree.regression else miss != 0)
        )

    rows, as_leaf, cost = np.zeros((3, len(tree)))
    for reached, ended in tree.descend(x, Samples.at_root(np.arange(len(y)))):
        np.add.at(rows, reached.nodes, reached.weights)
        add_errors(as_leaf, reached)
        add_errors(cost, ended)

    for node in bottom_up(tree):
        if children := tree.children(node):
            leaf, subtree = float(as_leaf[node]), float(cost[node] + cost[children].sum())
            cut = leaf <= subtree * (1 + 1e-9) and node not in pruner.spared
            cost[node] = leaf if cut else subtree
            if node not in pruner.spared:
                kept = Cut(node, "reduced_error", "keep", leaf, subtree, rows=float(rows[node]))
                pruner.decide(replace(kept, action="leaf") if cut else kept)
