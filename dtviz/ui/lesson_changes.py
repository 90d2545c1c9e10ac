"""Keep a lesson's settings sensible when its table, target, task or method changes."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace as changed

from dtviz.errors import InputError
from dtviz.lesson import Choice, Lesson
from dtviz.lesson.authored import StepNote
from dtviz.lesson.classes import class_code
from dtviz.tables import Table
from dtviz.tables.roles import declared_target
from dtviz.ui.guesses import likely_target, unused

Value = TypeVar("Value")
AtNode = TypeVar("AtNode", Choice, StepNote)
BIG_TABLE = 200
READABLE: dict[str, Any] = {"max_leaves": 8, "categories": "subset"}
# These say how much to grow and on which rows, not by whose rules, so a new method keeps them.
LIMITS = (
    "max_depth",
    "max_leaves",
    "min_rows_split",
    "min_rows_leaf",
    "order",
    "test_share",
    "seed",
)


class RowShift(NamedTuple):
    """A row was put in (1) or taken out (-1) at this position, which counts from 0."""

    at: int
    by: int

    def moved(self, row: int) -> int | None:
        if row < self.at:
            return row
        return None if row == self.at and self.by < 0 else row + self.by


def opening_lesson(table: Table, target: str | None = None) -> Lesson:
    """For a table that comes without settings. A large one starts as a tree that can be read."""
    overrides = READABLE if table.n_rows > BIG_TABLE else {}
    lesson = Lesson.of(table, likely_target(table) if target is None else target, **overrides)
    is_guess = target is None and not declared_target(table)
    return replace(_with_guesses(lesson, {}), guessed_target=lesson.target if is_guess else None)


def _with_guesses(lesson: Lesson, before: Mapping[str, str]) -> Lesson:
    """Takes up a column of counts or of sets, unless it was there `before`, as in an old save."""
    new: dict[str, Any] = {k: name for k, name in unused(lesson).items() if k not in before}
    return replace(lesson, **new) if new else lesson


def with_preset(lesson: Lesson, preset: str) -> Lesson:
    kept = {name: value for name, value in lesson.overrides.items() if name in LIMITS}
    return replace(lesson, preset=preset, overrides=kept)


def with_next_set(lesson: Lesson, number: int) -> Lesson:
    """A click on a row's number: it becomes a validation row, then a test row, then neither."""
    validation, test = set(lesson.validation_rows), set(lesson.test_rows)
    if number in validation | test:
        validation, test = validation - {number}, test ^ {number}
    elif 1 <= number <= lesson.table.n_rows:
        validation.add(number)
    return replace(lesson, validation_rows=tuple(sorted(validation)), test_rows=tuple(sorted(test)))


def with_target(lesson: Lesson, target: str, task: str | None = None) -> Lesson:
    """Settings of the other task give way, and so do choices made for another target."""
    before, same = unused(lesson), target == lesson.target
    lesson = replace(
        lesson,
        target=target,
        task=task,
        ignore=tuple(name for name in lesson.ignore if name != target),
        choices=(),
        weights=None if lesson.weights == target else lesson.weights,
        set_column=None if lesson.set_column == target else lesson.set_column,
    )
    if lesson.weight_column == target:  # the file's own weights
        lesson = replace(lesson, weights="")
    plain = replace(lesson, overrides={})  # or a criterion would decide the task
    if plain.regression or not same:
        lesson = _without_classes(lesson, plain.regression)
    lesson = replace(lesson, task="regression" if plain.regression else "classification")
    return _with_guesses(_workable(lesson, plain), before)


def _without_classes(lesson: Lesson, regression: bool) -> Lesson:
    """Nothing that names a class. Any classes can be balanced."""
    balanced = lesson.class_weights == "balanced" and not regression
    return replace(
        lesson,
        class_weights="balanced" if balanced else None,
        positive=None,
        cutoff=None,
        class_names={},
    )


def _workable(lesson: Lesson, plain: Lesson) -> Lesson:
    """The lesson if its settings can work; else its method without overrides; else CART."""
    for attempt in (lesson, with_preset(lesson, lesson.preset), with_preset(lesson, "cart")):
        try:
            attempt.settings  # noqa: B018
        except InputError:
            continue
        return replace(attempt, task=plain.task)
    return replace(with_preset(lesson, lesson.preset), task=None)  # the target is no longer numbers


def follow_table(
    lesson: Lesson, table: Table, renamed: Mapping[str, str], shift: RowShift | None = None
) -> Lesson:
    """The same lesson on an edited table."""

    def name(old: str) -> str:
        return renamed.get(old, old)

    def names(olds: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name(old) for old in olds if name(old) in table.kinds)

    def moved(old: AtNode) -> AtNode:
        at = tuple(changed(turn, column=name(turn.column)) for turn in old.at)
        return changed(old, at=at, column=old.column and name(old.column))

    def column(old: str | None) -> str | None:
        return old and next(iter(names((old,))), None)

    def rows(numbers: tuple[int, ...]) -> tuple[int, ...]:
        moved = (shift.moved(number - 1) if shift else number - 1 for number in numbers)
        return tuple(row + 1 for row in moved if row is not None and row < table.n_rows)

    before = unused(lesson)
    lost = name(lesson.target) not in table.kinds
    lesson = replace(
        lesson,
        table=table,
        target=name(lesson.target),
        ignore=names(lesson.ignore),
        keep=lesson.keep if isinstance(lesson.keep, str) else names(lesson.keep),
        categorical=names(lesson.categorical),
        choices=tuple(map(moved, lesson.choices)),
        step_notes=tuple(
            changed(moved(note), target=name(note.target or "")) for note in lesson.step_notes
        ),
        weights=column(lesson.weights),
        set_column=column(lesson.set_column),
        validation_rows=rows(lesson.validation_rows),
        test_rows=rows(lesson.test_rows),
    )
    if lost:
        return with_target(lesson, likely_target(table))
    return _with_guesses(_follow_classes(_workable(lesson, lesson)), before)


def _follow_classes(lesson: Lesson) -> Lesson:
    """A class that no row has any more takes its weight and its name with it."""
    if lesson.regression:
        return _without_classes(lesson, True)

    def present(by_class: Mapping[str, Value]) -> dict[str, Value]:
        classes, kept = list(lesson.table.categories(lesson.target).categories), {}
        for label, value in by_class.items():
            with suppress(InputError):
                kept[classes[class_code(label, classes)]] = value
        return kept

    if isinstance(lesson.class_weights, Mapping):
        lesson = replace(lesson, class_weights=present(lesson.class_weights) or None)
    return replace(lesson, class_names=lesson.class_names and present(lesson.class_names))
