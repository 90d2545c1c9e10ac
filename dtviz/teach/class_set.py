"""A different exercise for each student: made from a recipe, or drawn from a table's rows."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from dtviz.errors import InputError
from dtviz.learn.progress import Progress, quiet
from dtviz.learn.settings import Option
from dtviz.lesson import Lesson, fit
from dtviz.tables.edit import replace_cells
from dtviz.teach.exercises import OPTIONS, BadSeed, Dice, Exercise, Recipe, make_exercise

MOST_SHEETS = 1000
DRAWN_ROWS = 14
# A set is given up after so many seeds in a row have made nothing new: at its start, and later.
BARREN_START, BARREN_RUN = 8, 60


class ClassSet:
    """From a seed and those after it. One that fails, or repeats a table, is passed over."""

    def __init__(self, make: Callable[[int], Exercise], seed: int):
        self._make, self._seed = make, OPTIONS["seed"].check("Seed", seed)
        self._made: dict[tuple[tuple[str, ...], ...], Exercise] = {}  # by their sorted rows
        self._barren, self._problem = 0, ""

    @staticmethod
    def of_recipe(recipe: Recipe) -> "ClassSet":
        return ClassSet(lambda seed: make_exercise(replace(recipe, seed=seed)), recipe.seed)

    @staticmethod
    def of_table(lesson: Lesson, seed: int, rows: int | None = None) -> "ClassSet":
        """Each has `rows` of the table's rows."""
        if lesson.validation_rows or lesson.test_rows or lesson.set_column:
            raise InputError(
                "Rows cannot be drawn from a table whose validation or test rows are given. "
                "Clear those, or make one variant of the whole table."
            )
        total = lesson.table.n_rows
        if rows is None:
            rows = min(DRAWN_ROWS, max(total * 3 // 4, 1))
        elif OPTIONS["rows"].check("Rows", rows) > total:
            raise InputError(f"The table has only {total} rows. Ask for no more than that.")
        return ClassSet(partial(_drawn, lesson, rows), seed)

    def take(self, count: int, progress: Progress = quiet) -> list[Exercise]:
        """What was made is kept, so a call that is interrupted loses nothing."""
        Option("", "", kind=int, low=1, high=MOST_SHEETS).check("The number of exercises", count)
        while (made := len(self._made)) < count:
            if self._barren >= (BARREN_RUN if made else BARREN_START):
                found = f"Only {made} of the {count} could be made. " if made else ""
                raise InputError(found + self._problem)
            progress(made / count, "Making exercises")
            self._problem = self._try(self._seed)
            self._barren = self._barren + 1 if self._problem else 0
            self._seed = (self._seed + 1) % (int(OPTIONS["seed"].high) + 1)
        return list(self._made.values())[:count]

    def _try(self, seed: int) -> str:
        """Gives the reason, if nothing came of it."""
        try:
            exercise = self._make(seed)
        except BadSeed as error:
            return str(error)
        table = exercise.model.lesson.table
        rows = tuple(sorted(map(tuple, table.cell_rows(np.arange(table.n_rows)))))
        if rows in self._made:
            return "There are too few different tables. Change the number of rows or columns."
        self._made[rows] = exercise
        return ""


def class_set(recipe: Recipe, count: int) -> list[Exercise]:
    """A single exercise is that of the very seed asked for."""
    return [make_exercise(recipe)] if count == 1 else ClassSet.of_recipe(recipe).take(count)


def _drawn(lesson: Lesson, rows: int, seed: int) -> Exercise:
    """Its columns and its task are those of the whole table, whatever these rows would suggest."""
    used = {*lesson.columns, lesson.target, lesson.weight_column}
    columns = {name: column for name, column in lesson.table.columns.items() if name in used}
    table = replace(lesson.table, name=f"{lesson.table.name} (seed {seed})", columns=columns)
    dice, numbers = Dice(seed), set[int]()
    while len(numbers) < rows:
        numbers.add(dice.below(table.n_rows))
    drawn = replace(
        lesson,
        table=replace_cells(table, table.cell_rows(np.array(sorted(numbers)))),
        task="regression" if lesson.regression else "classification",
        ignore=(),
        keep="all",
        categorical=tuple(name for name in lesson.categorical if name in used),
        choices=(),
        step_notes=(),
    )
    try:
        model = fit(drawn)
    except InputError as error:  # a class that the settings name may not have been drawn
        raise BadSeed(str(error)) from None
    if model.grown.is_leaf(0):
        raise BadSeed(f"No {rows} rows were found whose tree has a split. Draw more rows.")
    return Exercise(model)
