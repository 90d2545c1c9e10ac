"""What the two curves share: the fully grown tree that they cut back, and their points."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from dtviz.errors import InputError
from dtviz.evaluate.scores import Score
from dtviz.evaluate.subtrees import levels
from dtviz.learn.arrays import Ints
from dtviz.learn.progress import Progress, quiet
from dtviz.learn.settings import Settings
from dtviz.lesson import Lesson, Model, fit
from dtviz.lesson.holdout import RowSet

MOST_POINTS = 40
LIFTED = {"max_depth": None, "max_leaves": None, "prune": "none"}


@dataclass(frozen=True)
class Point:
    """One tree: the settings that give it, its size and its errors."""

    settings: Mapping[str, Any]
    leaves: int
    training: float
    held_out: float | None  # on the test rows, or cross-validated
    margin: float = 0.0  # the standard error of `held_out`

    def is_set(self, settings: Settings) -> bool:
        return all(getattr(settings, name) == value for name, value in self.settings.items())


def best(points: Sequence[Point], margins: float = 0) -> Point | None:
    """The smallest tree within so many standard errors of the lowest held-out error."""
    scored = [(point.held_out, point) for point in points if point.held_out is not None]
    if not scored:
        return None
    least, lowest = min(scored, key=lambda pair: pair[0])
    limit = least * (1 + 1e-12) + margins * lowest.margin
    return next(point for error, point in scored if error <= limit)


def is_balanced(model: Model) -> bool:
    """A cut-off or class weights trade accuracy for a rare class, so accuracy cannot judge them."""
    lesson = model.lesson
    return not model.grown.regression and (lesson.cutoff is not None or bool(lesson.class_weights))


def judged(model: Model, rows: RowSet, among: RowSet | None = None) -> RowSet:
    """The rows as the curves weigh them. For the balanced error, each class `among` weighs 1."""
    if not is_balanced(model):
        return rows
    y, among = model.encoded.y, among or rows
    totals = np.bincount(y[among.numbers], among.weights)
    return RowSet(rows.numbers, rows.weights / totals[y[rows.numbers]], False)


def curve_error(model: Model, score: Score) -> float:
    """A tree's error, as the curves measure it."""
    return replace(score, scored=judged(model, score.scored)).error


def with_settings(lesson: Lesson, **settings: Any) -> Lesson:
    return replace(lesson, overrides={**lesson.overrides, **settings})


def unrestrained(lesson: Lesson) -> Lesson:
    """Without all that a point sets, so it is the same lesson whichever point is picked."""
    return with_settings(lesson, **LIFTED, alpha=0.0)


def full_model(model: Model, progress: Progress = quiet) -> Model:
    """Grown without limit; if that is too much work, only as deep as the present tree."""
    lesson = unrestrained(model.lesson)
    settings = model.settings
    if not (settings.max_leaves or settings.validates) and settings.max_depth is None:
        return replace(model, lesson=lesson, tree=model.grown, cuts=[], _recent={})
    try:
        return fit(lesson, progress)
    except InputError:
        depth = sum(1 for _ in levels(model.grown)) - 1
        return fit(with_settings(lesson, max_depth=depth), progress)


def spaced(sizes: Ints) -> Ints:
    """The indices of at most MOST_POINTS of these rising sizes, evenly spaced on a log scale."""
    if len(sizes) <= MOST_POINTS:
        return np.arange(len(sizes))
    wanted = np.geomspace(sizes[0], sizes[-1], MOST_POINTS).round()
    return np.unique(np.searchsorted(sizes, wanted))


def part_of(progress: Progress, index: int, count: int, name: str = "") -> Progress:
    """The progress of one of several equal jobs, as a share of them all."""
    return lambda share, doing: progress((index + share) / count, name or doing)
