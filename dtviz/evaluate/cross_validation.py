"""Cross-validated error against alpha (Breiman, Friedman, Olshen and Stone, 1984).

Each fold grows one tree. Its weakest links, taken in order, give its tree for every alpha.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from dtviz.evaluate.curves import LIFTED, Point, judged, part_of, spaced, with_settings
from dtviz.evaluate.scores import as_error
from dtviz.evaluate.subtrees import Subtrees, leaf_count
from dtviz.learn.arrays import Floats, Ints
from dtviz.learn.progress import Progress, quiet
from dtviz.learn.prune import prune
from dtviz.lesson import Model, fit
from dtviz.lesson.holdout import folds

FOLDS = 5
ROUNDING = 1e-10  # of the root's impurity: prices closer than this are one price


@dataclass(frozen=True)
class Links:
    """A grown tree's cuts, in order, each with the least alpha that makes it."""

    model: Model
    nodes: Ints
    prices: Floats
    removed: Ints  # how many leaves fewer each cut leaves

    @staticmethod
    def of(model: Model, progress: Progress) -> "Links":
        settings = replace(model.settings, prune="cost_complexity", alpha=math.inf)
        _, cuts = prune(model.data, settings, model.grown, progress)
        return Links(
            model,
            np.array([cut.node for cut in cuts], np.intp),
            np.maximum.accumulate([cut.alpha for cut in cuts]),  # a collapse is free
            np.array([max(cut.leaves - 1, 0) for cut in cuts], np.intp),
        )

    def alphas(self) -> Floats:
        """One from the middle of each span that gives a tree of its own, largest first."""
        noise = ROUNDING * self.model.grown.summary.impurity[0]
        last = np.flatnonzero(np.diff(self.prices, prepend=0) > noise)[::-1]
        if not len(last):
            return np.zeros(1)
        starts = self.prices[last]  # each is the top of the span below it
        lows = np.append(starts, starts[-1] / 4)
        highs = np.append(starts[0] * 4, starts)
        sizes = 1 + np.append(0, np.cumsum(self.removed[::-1])[::-1][last])
        return np.array([_round_between(lows[i], highs[i]) for i in spaced(sizes)])

    def subtrees(self, alphas: Floats) -> Subtrees:
        opens = np.zeros(len(self.model.grown), np.intp)
        opens[self.nodes] = np.searchsorted(-alphas, -self.prices, side="right")
        return Subtrees(self.model.grown, opens, len(alphas))


def _round_between(low: float, high: float) -> float:
    """Their geometric mean, with no more digits than keep it well between them."""
    middle = math.sqrt(low) * math.sqrt(high)
    short = (float(f"{middle:.{digits}g}") for digits in range(3, 18))
    return next(value for value in short if abs(value - middle) <= (middle - low) / 2)


def alpha_curve(full: Model, count: int = FOLDS, progress: Progress = quiet) -> list[Point]:
    """From the smallest tree to the largest. `full` is from `curves.full_model`."""
    rows = full.rows.train
    parts = [
        (rest, judged(full, fold, rows))
        for rest, fold in folds(rows, full.encoded.y, count, full.settings.seed)
    ]
    jobs, regression = 2 * len(parts) + 1, full.grown.regression
    links = Links.of(full, part_of(progress, 0, jobs))
    alphas = links.alphas()
    subtrees = links.subtrees(alphas)
    training = subtrees.mean_losses(full.encoded, judged(full, rows), part_of(progress, 0, jobs))

    lesson, losses = with_settings(full.lesson, test_share=0.0), []
    for index, (rest, fold) in enumerate(parts):
        name = f"Fold {index + 1} of {len(parts)}"
        growing, scoring = (part_of(progress, 2 * index + job, jobs, name) for job in (1, 2))
        trees = Links.of(fit(lesson, growing, only=rest), scoring).subtrees(alphas)
        losses.append(trees.mean_losses(full.encoded, fold, scoring))

    pooled = np.average(losses, axis=0, weights=[fold.weights.sum() for _, fold in parts])
    margins = as_error(np.array(losses), regression).std(axis=0, ddof=1) / math.sqrt(len(parts))
    errors = np.array([as_error(training, regression), as_error(pooled, regression), margins])
    settings = LIFTED | {"max_depth": full.settings.max_depth, "prune": "cost_complexity"}
    return [
        Point(settings | {"alpha": alpha}, leaf_count(tree), *own)
        for alpha, tree, own in zip(
            alphas.tolist(), subtrees.trees(), errors.T.tolist(), strict=True
        )
    ]
