"""Which classes are taken for which."""

import re
from dataclasses import dataclass

import numpy as np

from dtviz.evaluate.scores import Score
from dtviz.learn.arrays import Floats

FEW_CLASSES, MOST_CLASSES = 8, 40


@dataclass(frozen=True)
class Confusion:
    """`counts[actual, predicted]`. If there are `others`, they share the last row and column."""

    classes: list[int]
    others: int
    counts: Floats
    right: Floats  # for each row of counts: one of the others taken for another is still wrong

    @property
    def recalls(self) -> list[float | None]:
        """Each actual class's share of right answers; None for one that is only predicted."""
        pairs = zip(self.right.tolist(), self.counts.sum(axis=1).tolist(), strict=True)
        return [right / total if total else None for right, total in pairs]


def confusion(score: Score, most: int = MOST_CLASSES) -> Confusion:
    """Over the classes that occur or are predicted; past `most`, the rarest are pooled."""
    labels, weights = score.classes, score.weights
    mentions = np.bincount(np.concatenate([score.actual, score.predicted]), np.tile(weights, 2))
    present = np.flatnonzero(mentions)
    commonest = np.argsort(-mentions, kind="stable")[: most - 1]
    named = present if len(present) <= most else np.sort(commonest)
    # A few words keep the table's order, which may mean something: low, medium, high.
    if len(named) > FEW_CLASSES or all(labels[code].isdigit() for code in named):
        named = np.array(sorted(named, key=lambda code: _sort_key(labels[code])))
    size = min(len(present), most)
    index = np.full(len(mentions), size - 1)
    index[named] = np.arange(len(named))
    actual, predicted = index[score.actual], index[score.predicted]
    counts = np.bincount(actual * size + predicted, weights, size * size).astype(float)
    right = np.bincount(actual, weights * (score.actual == score.predicted), size).astype(float)
    return Confusion(named.tolist(), len(present) - len(named), counts.reshape(size, size), right)


def _sort_key(label: str) -> str:
    """Alphabetical, but with 9 before 10."""
    return re.sub(r"(?<![.\d])\d+", lambda digits: digits[0].zfill(20), label.casefold())


def mistakes(score: Score, most: int) -> list[tuple[int, int, float]]:
    """The commonest wrong answers: the actual class, the predicted one, and how many rows."""
    wrong = score.actual != score.predicted
    shape = (int(max(score.actual.max(), score.predicted.max())) + 1,) * 2
    packed = np.ravel_multi_index((score.actual[wrong], score.predicted[wrong]), shape)
    pairs, which = np.unique(packed, return_inverse=True)
    counts = np.bincount(which, score.weights[wrong])
    top = np.argsort(-counts, kind="stable")[:most]
    return [(*divmod(int(pairs[i]), shape[0]), float(counts[i])) for i in top]
