"""Two classes at every cut-off: the ROC curve, the precision-recall curve, and their areas."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from dtviz.evaluate.scores import Score
from dtviz.learn.arrays import Floats, Ints
from dtviz.learn.tree import DecisionTree
from dtviz.lesson import Model

DIGITS = 12  # probabilities that differ only by rounding are one probability
SLACK = 1e-9  # as in `DecisionTree.decide`
MOST_BOUNDARIES = 100


@dataclass(frozen=True)
class Sweep:
    """Point 0 calls no row positive. Each next point adds the rows of the next probability down."""

    probabilities: Floats  # falling; one fewer than the points
    true_positives: Floats
    false_positives: Floats

    @staticmethod
    def of(score: Score, positive: int) -> "Sweep":
        falling, which = np.unique(-score.answers[:, positive].round(DIGITS), return_inverse=True)
        weights, is_positive = score.weights, score.actual == positive
        hits, alarms = (
            np.append(0.0, np.bincount(which, weights * side).cumsum())
            for side in (is_positive, ~is_positive)
        )
        return Sweep(-falling, hits, alarms)

    @property
    def positives(self) -> float:
        return float(self.true_positives[-1])

    @property
    def negatives(self) -> float:
        return float(self.false_positives[-1])

    @property
    def has_curves(self) -> bool:
        """Both classes must be among the rows."""
        return bool(self.positives and self.negatives)

    @property
    def recalls(self) -> Floats:
        return self.true_positives / self.positives

    @property
    def false_positive_rates(self) -> Floats:
        return self.false_positives / self.negatives

    @property
    def precisions(self) -> Floats:
        """Point 0 has none of its own, and continues point 1's."""
        found = self.true_positives[1:] / (self.true_positives + self.false_positives)[1:]
        return np.append(found[0], found)

    @property
    def roc_strips(self) -> tuple[Floats, Floats]:
        """The width and the mean height of the trapezium under each stretch of the curve."""
        return np.diff(self.false_positive_rates), (self.recalls[1:] + self.recalls[:-1]) / 2

    @property
    def precision_strips(self) -> tuple[Floats, Floats]:
        """Each gain in recall, and the precision that it is made at."""
        return np.diff(self.recalls), self.precisions[1:]

    @property
    def roc_area(self) -> float:
        return float(np.dot(*self.roc_strips))

    @property
    def average_precision(self) -> float:
        return float(np.dot(*self.precision_strips))

    def points(self, cutoffs: Floats) -> Ints:
        return reached(self.probabilities, cutoffs)

    def matrix(self, point: int) -> Floats:
        """`[actual, predicted]`, with the positive class first."""
        hits, alarms = self.true_positives[point], self.false_positives[point]
        return np.array([[hits, self.positives - hits], [alarms, self.negatives - alarms]])


def reached(falling: Floats, cutoffs: Floats) -> Ints:
    """How many of these probabilities reach each cut-off."""
    return np.searchsorted(-falling, SLACK - cutoffs, side="right")


def ranked_leaves(tree: DecisionTree, positive: int) -> tuple[Ints, Floats]:
    """The leaves that have rows, likeliest first, and their probabilities."""
    leaves = np.array(tree.leaves())
    leaves = leaves[tree.summary.weight[leaves] > 0]
    probabilities = tree.answers[leaves, positive].round(DIGITS)
    order = np.lexsort((-tree.summary.weight[leaves], -probabilities))
    return leaves[order], probabilities[order]


def even_cutoff(tree: DecisionTree, positive: int, sweep: Sweep) -> float:
    """The cut-off that answers as having none does, where a tie goes to the first class."""
    known = np.concatenate([tree.answers[:, positive], sweep.probabilities])
    if positive == 0 or not (np.abs(known - 0.5) <= SLACK).any():
        return 0.5
    return _shortest_in(0.5, min(known[known > 0.5 + SLACK].min(initial=1), 0.51))


def worth_offering(probabilities: Floats) -> Floats:
    """Every hundredth, and a cut-off between any two probabilities that these would not part."""
    distinct = np.unique(probabilities)
    gaps = [(a, b) for a, b in pairwise(distinct) if b - a > 4 * SLACK]
    between = [_shortest_in(*gap) for gap in gaps[:: 1 + len(gaps) // MOST_BOUNDARIES]]
    return np.union1d(np.arange(101) / 100, between)


def _shortest_in(low: float, high: float) -> float:
    """A number above `low` and up to `high`, with few decimals."""
    rounded = (float(np.floor((high + SLACK / 2) * 10**n) / 10**n) for n in range(2, DIGITS))
    return next((value for value in rounded if value > low + 2 * SLACK), float(high))


def only_answer(model: Model) -> int | None:
    """The class that every leaf answers, if they agree although the training rows do not."""
    tree = model.tree
    if tree.regression or np.count_nonzero(tree.summary.value[0]) < 2:
        return None
    answers = np.unique(tree.predictions[tree.leaves()])
    return int(answers[0]) if len(answers) == 1 else None


def parting_cutoff(model: Model, training: Score) -> float | None:
    """The cut-off of best balanced accuracy on the training rows; None if the leaves are alike."""
    if model.positive is None:
        return None
    sweep = Sweep.of(training, model.positive)
    if not sweep.has_curves or len(sweep.probabilities) < 2:
        return None
    point = 1 + int(np.argmax((sweep.recalls - sweep.false_positive_rates)[1:-1]))
    return _shortest_in(sweep.probabilities[point], sweep.probabilities[point - 1])
