"""A tree's error on the rows that grew it, pruned it, or were kept from it."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from dtviz.learn.arrays import Floats, Ints
from dtviz.learn.tree import leading
from dtviz.lesson import Model
from dtviz.lesson.holdout import RowSet

Part = Literal["test", "validation", "training"]


def losses(predicted: NDArray[Any], actual: NDArray[Any], regression: bool) -> Floats:
    """Each row's squared error, or 1 if its class is wrong."""
    return np.asarray((predicted - actual) ** 2 if regression else predicted != actual, float)


def as_error(mean_loss: Floats, regression: bool) -> Floats:
    """The root mean squared error, or the share of rows that are wrong."""
    return np.sqrt(mean_loss) if regression else mean_loss


@dataclass(frozen=True)
class Score:
    """The predictions for some rows, as class codes or numbers. Each counts by its sample weight.

    Class weights shape the tree, and have no part in its score.
    """

    scored: RowSet
    actual: NDArray[Any]
    answers: Floats  # [row, class] probabilities; for regression one column
    predicted: NDArray[Any]
    guess: float  # the training rows' commonest class or mean: the answer without a tree
    classes: tuple[str, ...]  # the tree's, then any that only these rows have

    @staticmethod
    def of(
        model: Model, rows: RowSet, x: Floats, actual: NDArray[Any], new: tuple[str, ...] = ()
    ) -> "Score":
        tree, root = model.tree, model.tree.summary.value[0]
        guess = root[0] if tree.regression else leading(root / root.sum()).argmax()
        answers, classes = tree.predict(x), model.encoded.classes + new
        return Score(rows, actual, answers, tree.decide(answers), float(guess), classes)

    @property
    def regression(self) -> bool:
        return not self.classes

    @property
    def rows(self) -> Ints:
        return self.scored.numbers

    @property
    def weights(self) -> Floats:
        return self.scored.weights

    @property
    def count(self) -> int:
        """How many rows these stand for."""
        return round(self.scored.count)

    @property
    def total(self) -> float:
        return float(self.weights.sum())

    def _mean(self, values: NDArray[Any]) -> Floats:
        return np.asarray(np.average(values, weights=self.weights))

    def _error_of(self, predicted: NDArray[Any]) -> float:
        loss = losses(predicted, self.actual, self.regression)
        return float(as_error(self._mean(loss), self.regression))

    @property
    def error(self) -> float:
        return self._error_of(self.predicted)

    @property
    def baseline_error(self) -> float:
        return self._error_of(np.array(self.guess))

    @property
    def headline(self) -> float:
        """The accuracy, or the RMSE."""
        return self.error if self.regression else 1 - self.error

    @property
    def baseline(self) -> float:
        """The same figure for always answering `guess`."""
        return self.baseline_error if self.regression else 1 - self.baseline_error

    @property
    def right(self) -> float:
        """The weight of the rows whose class is right; a whole number for whole rows."""
        right = float(self.weights[self.predicted == self.actual].sum())
        return round(right) if self.scored.counted else right

    @property
    def absolute_error(self) -> float:
        return float(self._mean(np.abs(self.predicted - self.actual)))

    @property
    def r_squared(self) -> float | None:
        """None if the rows all have one value, so that there is nothing to explain."""
        if not np.ptp(self.actual):
            return None
        return 1 - (self.error / self._error_of(self._mean(self.actual))) ** 2


def scores(model: Model) -> dict[Part, Score]:
    """A score for each part of the table that has rows, the most trustworthy first."""
    rows = model.rows
    parts: dict[Part, RowSet] = {
        "test": rows.test,
        "validation": rows.validation,
        "training": rows.train,
    }

    def score(own: RowSet) -> Score:
        x = model.data.x if own is rows.train else model.encoded.x(own.numbers)
        return Score.of(model, own, x, model.encoded.y[own.numbers])

    return {part: score(own) for part, own in parts.items() if own.count}
