"""Columns that describe the rows and are not features: counts, and the set that a row is in."""

from dataclasses import replace

from dtviz.lesson import Lesson
from dtviz.lesson.given_rows import set_of
from dtviz.lesson.value import FEW_VALUES
from dtviz.lesson.weights import count_column
from dtviz.tables import Table, guess_target
from dtviz.tables.column import Column
from dtviz.tables.roles import declared_target


def row_columns(table: Table, target: str) -> dict[str, str]:
    """The columns that look made for a lesson's `weights` and `set_column`, by keyword."""
    sets = (name for name, each in table.columns.items() if name != target and _names_sets(each))
    found = {"weights": count_column(table, target), "set_column": next(sets, None)}
    return {keyword: name for keyword, name in found.items() if name}


def unused(lesson: Lesson) -> dict[str, str]:
    """Those of them that the tree may split on, though the user has not asked for that."""
    found = row_columns(lesson.table, lesson.target)
    if not lesson.unused_counts:
        found.pop("weights", None)
    if lesson.set_column or lesson.keep == "all" or found.get("set_column") in lesson.keep:
        found.pop("set_column", None)
    return {keyword: name for keyword, name in found.items() if name in lesson.columns}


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


def _names_sets(column: Column) -> bool:
    if column.kind != "category" or len(labels := column.categories.categories) > FEW_VALUES:
        return False
    sets = set(map(set_of, labels))
    return None not in sets and 0 in sets and len(sets) > 1
