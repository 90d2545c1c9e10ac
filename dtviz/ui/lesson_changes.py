"""Keep a lesson's settings sensible when its table, target, task or method changes."""

from collections.abc import Mapping
from dataclasses import replace

from msgspec.structs import replace as changed

from dtviz.errors import InputError
from dtviz.lesson import Choice, Lesson
from dtviz.tables import Table, guess_target

BIG_TABLE, OPENING_DEPTH = 200, 4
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


def opening_lesson(table: Table) -> Lesson:
    limit = {"max_depth": OPENING_DEPTH} if table.n_rows > BIG_TABLE else {}
    return Lesson(table, guess_target(table), overrides=limit)


def with_preset(lesson: Lesson, preset: str) -> Lesson:
    kept = {name: value for name, value in lesson.overrides.items() if name in LIMITS}
    return replace(lesson, preset=preset, overrides=kept)


def with_target(lesson: Lesson, target: str, task: str | None = None) -> Lesson:
    """Settings of the other task give way, and so do choices made for another target."""
    ignore = tuple(name for name in lesson.ignore if name != target)
    lesson = replace(lesson, target=target, task=task, ignore=ignore, choices=())
    plain = replace(lesson, overrides={})  # or a criterion would decide the task
    return _workable(
        replace(lesson, task="regression" if plain.regression else "classification"), plain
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


def follow_table(lesson: Lesson, table: Table, renamed: Mapping[str, str]) -> Lesson:
    """The same lesson on an edited table."""

    def name(old: str) -> str:
        return renamed.get(old, old)

    def names(olds: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name(old) for old in olds if name(old) in table.kinds)

    def choice(old: Choice) -> Choice:
        at = tuple(changed(turn, column=name(turn.column)) for turn in old.at)
        return changed(old, at=at, column=old.column and name(old.column))

    lost = name(lesson.target) not in table.kinds
    lesson = replace(
        lesson,
        table=table,
        target=name(lesson.target),
        ignore=names(lesson.ignore),
        keep=lesson.keep if isinstance(lesson.keep, str) else names(lesson.keep),
        categorical=names(lesson.categorical),
        choices=tuple(map(choice, lesson.choices)),
    )
    return with_target(lesson, guess_target(table)) if lost else _workable(lesson, lesson)
