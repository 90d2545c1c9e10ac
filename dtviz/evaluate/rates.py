"""Precision, recall and the other figures that a rare class calls for."""

from dataclasses import dataclass

import numpy as np

from dtviz.evaluate.cutoffs import Sweep
from dtviz.evaluate.scores import Score
from dtviz.learn.arrays import Floats


def _ratio(part: Floats, whole: Floats) -> Floats:
    """0 out of 0 is 0, as in scikit-learn."""
    return part / np.where(whole > 0, whole, 1)


@dataclass(frozen=True)
class Rates:
    """For each class, the weight that is rightly called so, that is called so, and that is so.

    A figure is the positive class's, or else the mean over the classes that occur or are predicted.
    """

    right: Floats
    called: Floats
    actual: Floats
    positive: int | None

    @staticmethod
    def of(score: Score, positive: int | None) -> "Rates":
        weights, size = score.weights, len(score.classes)
        right, called, actual = (
            np.bincount(codes, counted, size).astype(float)
            for codes, counted in (
                (score.actual, weights * (score.actual == score.predicted)),
                (score.predicted, weights),
                (score.actual, weights),
            )
        )
        return Rates(right, called, actual, positive)

    @staticmethod
    def of_matrix(counts: Floats, positive: int) -> "Rates":
        return Rates(counts.diagonal(), counts.sum(axis=0), counts.sum(axis=1), positive)

    @property
    def precisions(self) -> Floats:
        return _ratio(self.right, self.called)

    @property
    def recalls(self) -> Floats:
        return _ratio(self.right, self.actual)

    @property
    def f1s(self) -> Floats:
        return _ratio(2 * self.right, self.called + self.actual)

    @property
    def mentioned(self) -> list[int]:
        return [int(code) for code in np.flatnonzero(self.called + self.actual)]

    def overall(self, by_class: Floats) -> float:
        return float(by_class[self.mentioned if self.positive is None else self.positive].mean())

    @property
    def balanced_accuracy(self) -> float:
        return float(self.recalls[self.actual > 0].mean())


def figures(score: Score, positive: int | None) -> dict[str, float]:
    """Every figure by name. One that these rows leave undefined is NaN."""
    if score.regression:
        fit = np.nan if score.r_squared is None else score.r_squared
        return {
            "rows": score.count,
            "rmse": score.error,
            "mae": score.absolute_error,
            "r2": fit,
            "baseline_rmse": score.baseline,
        }
    rates = Rates.of(score, positive)
    found = {
        "rows": score.count,
        "accuracy": score.headline,
        "baseline_accuracy": score.baseline,
        "balanced_accuracy": rates.balanced_accuracy,
        "precision": rates.overall(rates.precisions),
        "recall": rates.overall(rates.recalls),
        "f1": rates.overall(rates.f1s),
    }
    if positive is not None:
        sweep = Sweep.of(score, positive)
        found["roc_auc"] = sweep.roc_area if sweep.has_curves else np.nan
        found["average_precision"] = sweep.average_precision if sweep.has_curves else np.nan
    return found
