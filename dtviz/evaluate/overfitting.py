"""Training and test error at each depth limit, and how they change with the sample.

A depth limit changes no split above it, so every tree is read off the one that has no limit.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from dtviz.evaluate.curves import LIFTED, Point, judged, part_of, spaced, with_settings
from dtviz.evaluate.scores import Part, as_error, losses
from dtviz.evaluate.subtrees import Subtrees, leaf_count, levels, splitting_only
from dtviz.learn.arrays import Ints
from dtviz.learn.progress import Progress, quiet
from dtviz.learn.prune import prune
from dtviz.learn.tree import DecisionTree
from dtviz.lesson import Model, fit
from dtviz.lesson.holdout import RowSet

MOST_DRAWS = 10**15  # the random generator counts in 64 bits
MOST_COMPARED = 2000  # rows on which two trees' answers are compared


@dataclass(frozen=True, kw_only=True)
class Cutback(Point):
    """A point of the curve, with its tree."""

    depth: int
    tree: DecisionTree = field(compare=False)


def size_curve(full: Model, progress: Progress = quiet) -> list[Cutback]:
    """From the smallest tree to the largest. `full` is from `curves.full_model`."""
    limits = spaced(np.arange(_depths(full).max() + 1) + 1).tolist()
    points: dict[int, Cutback] = {}  # limits that give the same tree share a point
    for point in _at_depths(full, limits, progress):
        points.setdefault(point.leaves, point)
    return list(points.values())


def unseen_rows(full: Model) -> tuple[Part, RowSet]:
    """The rows of the second curve: the test rows, or else any given validation rows."""
    rows = full.rows
    if rows.validation.count and not rows.test.count:
        return "validation", rows.validation
    return "test", rows.test


def resampled(full: Model, number: int, progress: Progress = quiet) -> Model:
    """Grown on a bootstrap sample: as many training rows again, drawn with replacement."""
    rows, random = full.rows.train, np.random.default_rng([full.settings.seed, number])
    copies = rows.weights if rows.counted else np.ones(len(rows.numbers))
    draws = random.multinomial(int(min(rows.count, MOST_DRAWS)), copies / copies.sum())
    drawn = RowSet(rows.numbers, draws * (rows.weights / copies), rows.counted)[draws > 0]
    model = fit(with_settings(full.lesson, test_share=0.0), progress, only=drawn)
    return replace(model, rows=replace(full.rows, train=drawn))


def curve_like(
    points: Sequence[Cutback], other: Model, progress: Progress = quiet
) -> list[Cutback]:
    """Another tree at these points' depths. As they do, it ends with the whole tree."""
    limits = [point.depth for point in points[:-1]]
    return _at_depths(other, [*limits, max(points[-1].depth, _depths(other).max())], progress)


def disagreements(
    full: Model, points: Sequence[Cutback], others: Sequence[Cutback], rows: RowSet
) -> list[float]:
    """At each point, the error of one tree's answers if the other's are taken for the truth."""
    rows = rows[np.sort(np.random.default_rng(0).permutation(len(rows.numbers))[:MOST_COMPARED])]
    x, regression = full.encoded.x(rows.numbers), full.grown.regression

    def apart(*pair: Cutback) -> float:
        one, other = (point.tree.decide(point.tree.predict(x)) for point in pair)
        loss = np.average(losses(one, other, regression), weights=rows.weights)
        return float(as_error(np.asarray(loss), regression))

    return [apart(*pair) for pair in zip(points, others, strict=True)]


def _depths(full: Model) -> Ints:
    depths = np.zeros(len(full.grown), np.intp)
    for depth, nodes in enumerate(levels(full.grown)):
        depths[nodes] = depth
    return depths


def _at_depths(full: Model, limits: list[int], progress: Progress) -> list[Cutback]:
    grown, depths = full.grown, _depths(full)
    opens, sizes = np.full(len(grown), len(limits)), []
    for number, limit in enumerate(limits):
        progress(number / len(limits) / 3, "Cutting the tree at each depth")
        tree = _limited(full, depths, limit)
        opens[(tree.splits.child_count > 0) & (opens > number) & _reachable(tree)] = number
        sizes.append(leaf_count(tree))

    subtrees = Subtrees(grown, opens, len(limits))
    loss = subtrees.mean_losses(
        full.encoded, judged(full, full.rows.train), part_of(progress, 1, 3)
    )
    training, held_out = as_error(loss, grown.regression).tolist(), [None] * len(limits)
    if (rows := unseen_rows(full)[1]).count:
        loss = subtrees.mean_losses(full.encoded, judged(full, rows), part_of(progress, 2, 3))
        held_out = as_error(loss, grown.regression).tolist()

    return [
        Cutback(
            LIFTED | {"max_depth": full.settings.max_depth if size == sizes[-1] else limit},
            size,
            seen,
            unseen,
            0.0 if unseen is None else _standard_error(full, unseen),
            depth=limit,
            tree=tree,
        )
        for limit, size, seen, unseen, tree in zip(
            limits, sizes, training, held_out, subtrees.trees(), strict=True
        )
    ]


def _standard_error(full: Model, error: float) -> float:
    """Of a test error: a share's, or an RMSE's if the residuals are normal."""
    _, rows = unseen_rows(full)
    weights = judged(full, rows).weights
    copies = rows.weights if rows.counted else 1
    size = weights.sum() ** 2 / (weights**2 / copies).sum()  # Kish's effective sample size
    return float(
        np.sqrt((error**2 / 2 if full.grown.regression else max(error * (1 - error), 0)) / size)
    )


def _reachable(tree: DecisionTree) -> np.ndarray:
    reachable = np.zeros(len(tree), bool)
    reachable[np.concatenate(list(levels(tree)))] = True
    return reachable


def _limited(full: Model, depths: Ints, limit: int) -> DecisionTree:
    """What that depth limit would give. Manual splits ignore it, and collapse comes after it."""
    tree = splitting_only(full.grown, (depths < limit) | full.grown.manual)
    tree = replace(tree, manual=tree.manual & _reachable(tree))
    return prune(full.data, full.settings, tree)[0]
