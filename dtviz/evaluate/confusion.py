"""Which classes are taken for which."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dtviz.evaluate.scores import Score
from dtviz.learn.arrays import Ints

FEW_CLASSES, MOST_CLASSES = 8, 40


@dataclass(frozen=True)
class Confusion:
    """`counts[actual, predicted]`. If there are `others`, they share the last row and column."""

    classes: list[int]
    others: int
    counts: Ints
    right: Ints  # for each row of counts: one of the others taken for another is still wrong

    @property
    def recalls(self) -> list[float | None]:
        """Each actual class's share of right answers; None for one that is only predicted."""
        pairs = zip(self.right.tolist(), self.counts.sum(axis=1).tolist(), strict=True)
        return [right / total if total else None for right, total in pairs]


def confusion(score: Score, labels: Sequence[str], most: int = MOST_CLASSES) -> Confusion:
    """Over the classes that occur or are predicted; past `most`, the rarest are pooled."""
    mentions = np.bincount(np.concatenate([score.actual, score.predicted]))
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
    counts = np.bincount(actual * size + predicted, minlength=size * size).reshape(size, size)
    right = np.bincount(actual[score.actual == score.predicted], minlength=size)
    return Confusion(named.tolist(), len(present) - len(named), counts, right)


def _sort_key(label: str) -> str:
    """Alphabetical, but with 9 before 10."""
    return re.sub(r"(?<![.\d])\d+", lambda digits: digits[0].zfill(20), label.casefold())


def mistakes(score: Score, most: int) -> list[tuple[int, int, int]]:
    """The commonest wrong answers: the actual class, the predicted one, and how many rows."""
    wrong = score.actual != score.predicted
    shape = (int(max(score.actual.max(), score.predicted.max())) + 1,) * 2
    packed = np.ravel_multi_index((score.actual[wrong], score.predicted[wrong]), shape)
    pairs, counts = np.unique(packed, return_counts=True)
    top = np.argsort(-counts, kind="stable")[:most]
    return [(*divmod(int(pairs[i]), shape[0]), int(counts[i])) for i in top]
