"""Columns that describe the rows and are not features: counts, and the set that a row is in."""

from dataclasses import replace

from dtviz.lesson import Lesson
from dtviz.lesson.given_rows import column_of_sets
from dtviz.lesson.weights import count_column
from dtviz.tables import Table, guess_target
from dtviz.tables.roles import declared_target


def row_columns(table: Table, target: str) -> dict[str, str]:
    """The columns that look made for a lesson's `weights` and `set_column`, by keyword."""
    found = {"weights": count_column(table, target), "set_column": column_of_sets(table, target)}
    return {keyword: name for keyword, name in found.items() if name}


def unused(lesson: Lesson) -> dict[str, str]:
    """Those of them that the tree may split on, though the user has not asked for that."""
    found = {"weights": lesson.unused_counts, "set_column": lesson.unused_sets}
    return {keyword: name for keyword, name in found.items() if name}


def declined(lesson: Lesson, keyword: str) -> Lesson:
    """The lesson without its `weights` or `set_column`, and marked as wanting none."""
    if keyword == "weights":
        return replace(lesson, weights="")
    if lesson.keep == "all" or not lesson.set_column:
        return replace(lesson, set_column=None)
    return replace(lesson, set_column=None, keep=tuple(sorted({*lesson.keep, lesson.set_column})))


def possible_targets(table: Table) -> list[str]:
    """The columns, less any of counts or sets."""
    names = list(table.columns)
    spoken_for = {name for end in (0, -1) for name in row_columns(table, names[end]).values()}
    return [name for name in names if name not in spoken_for] or names


def likely_target(table: Table) -> str:
    names = possible_targets(table)
    if len(names) < len(table.columns) and not declared_target(table):
        table = replace(table, columns={name: table.columns[name] for name in names})
    return guess_target(table)
