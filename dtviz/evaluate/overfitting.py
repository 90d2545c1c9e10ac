"""Training and test error at each depth limit.

A depth limit changes no split above it, so every tree is read off the one that has no limit.
"""

from dataclasses import replace

import numpy as np

from dtviz.evaluate.curves import LIFTED, Point, part_of, spaced
from dtviz.evaluate.scores import as_error
from dtviz.evaluate.subtrees import Subtrees, leaf_count, levels, splitting_only
from dtviz.learn.arrays import Ints
from dtviz.learn.progress import Progress, quiet
from dtviz.learn.prune import prune
from dtviz.learn.tree import DecisionTree
from dtviz.lesson import Model


def size_curve(full: Model, progress: Progress = quiet) -> list[Point]:
    """From the smallest tree to the largest. `full` is from `curves.full_model`."""
    grown = full.grown
    depths = np.zeros(len(grown), np.intp)
    for depth, nodes in enumerate(levels(grown)):
        depths[nodes] = depth
    limits = spaced(np.arange(depths.max() + 1) + 1).tolist()

    opens, sizes = np.full(len(grown), len(limits)), []
    for number, limit in enumerate(limits):
        progress(number / len(limits) / 3, "Cutting the tree at each depth")
        tree = _limited(full, depths, limit)
        opens[(tree.splits.child_count > 0) & (opens > number) & _reachable(tree)] = number
        sizes.append(leaf_count(tree))

    subtrees = Subtrees(grown, opens, len(limits))
    loss = subtrees.mean_losses(full.encoded, full.rows.train, part_of(progress, 1, 3))
    training, held_out = as_error(loss, grown.regression).tolist(), [None] * len(limits)
    if full.rows.test.count:
        loss = subtrees.mean_losses(full.encoded, full.rows.test, part_of(progress, 2, 3))
        held_out = as_error(loss, grown.regression).tolist()

    points: dict[int, Point] = {}  # limits that give the same tree share a point
    for limit, size, seen, unseen in zip(limits, sizes, training, held_out, strict=True):
        whole = size == sizes[-1]
        settings = LIFTED | {"max_depth": full.settings.max_depth if whole else limit}
        points.setdefault(size, Point(settings, size, seen, unseen))
    return list(points.values())


def _reachable(tree: DecisionTree) -> np.ndarray:
    reachable = np.zeros(len(tree), bool)
    reachable[np.concatenate(list(levels(tree)))] = True
    return reachable


def _limited(full: Model, depths: Ints, limit: int) -> DecisionTree:
    """What that depth limit would give. Manual splits ignore it, and collapse comes after it."""
    tree = splitting_only(full.grown, (depths < limit) | full.grown.manual)
    tree = replace(tree, manual=tree.manual & _reachable(tree))
    return prune(full.data, full.settings, tree)[0]
