"""A tree's error on the rows that grew it, pruned it, or were kept from it."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from dtviz.learn.arrays import Floats, Ints
from dtviz.lesson import Model

Part = Literal["test", "pruning", "training"]


def losses(predicted: NDArray[Any], actual: NDArray[Any], regression: bool) -> Floats:
    """Each row's squared error, or 1 if its class is wrong."""
    return np.asarray((predicted - actual) ** 2 if regression else predicted != actual, float)


def as_error(mean_loss: Floats, regression: bool) -> Floats:
    """The root mean squared error, or the share of rows that are wrong."""
    return np.sqrt(mean_loss) if regression else mean_loss


@dataclass(frozen=True)
class Score:
    """The predictions for some of the table's rows, as class codes or numbers."""

    rows: Ints
    actual: NDArray[Any]
    predicted: NDArray[Any]
    guess: float  # the training rows' commonest class or mean: the answer without a tree
    regression: bool

    def _error_of(self, predicted: NDArray[Any]) -> float:
        loss = losses(predicted, self.actual, self.regression)
        return float(as_error(loss.mean(), self.regression))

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
    def right(self) -> int:
        return int(np.count_nonzero(self.predicted == self.actual))

    @property
    def absolute_error(self) -> float:
        return float(np.abs(self.predicted - self.actual).mean())

    @property
    def r_squared(self) -> float | None:
        """None if the rows all have one value, so that there is nothing to explain."""
        if not np.ptp(self.actual):
            return None
        return 1 - (self.error / self._error_of(self.actual.mean())) ** 2


def scores(model: Model) -> dict[Part, Score]:
    """A score for each part of the table that has rows, the most trustworthy first."""
    tree, rows = model.tree, model.rows
    parts: dict[Part, Ints] = {
        "test": rows.test.numbers,
        "pruning": rows.validation.numbers,
        "training": rows.train.numbers,
    }

    def score(own: Ints) -> Score:
        x = model.data.x if own is rows.train.numbers else model.encoded.x(own)
        predicted = tree.decide(tree.predict(x))
        return Score(own, model.encoded.y[own], predicted, tree.predictions[0], tree.regression)

    return {part: score(own) for part, own in parts.items() if len(own)}
