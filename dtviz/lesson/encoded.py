"""A lesson's table as the numbers that the algorithm works on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from dtviz.errors import InputError
from dtviz.learn.arrays import Floats, Ints
from dtviz.learn.data import TrainingSet
from dtviz.lesson.features import Feature, encode
from dtviz.lesson.value import Lesson
from dtviz.tables import Table, conform
from dtviz.tables.limits import MAX_CLASSES

WIDEST, NARROWEST = 1e150, 1e-150  # a numeric target's square must fit in a float


@dataclass(frozen=True, eq=False)
class EncodedTable:
    table: Table
    features: list[Feature]  # the columns that a tree may split on
    classes: tuple[str, ...]  # none in regression
    y: Any  # each row's class code or number
    usable: Ints  # the rows that have a target

    @staticmethod
    def of(lesson: Lesson) -> "EncodedTable":
        table, (classes, y, usable) = lesson.table, _target(lesson)
        features = [
            Feature.of(table, name, name in lesson.categorical, usable) for name in lesson.columns
        ]
        return EncodedTable(table, features, classes, y, usable)

    def x(self, rows: Ints) -> Floats:
        """Some of the table's own rows, as `x[feature, row]`."""
        table = self.table
        which = slice(None) if len(rows) == table.n_rows and (np.diff(rows) == 1).all() else rows
        columns = (
            table.categories(f.name) if f.kind == "category" else table.frame[f.name].array
            for f in self.features
        )
        chosen = {i: column[which] for i, column in enumerate(columns)}
        return encode(self.features, chosen, np.empty((len(self.features), len(rows))))

    def new_x(self, rows: Table | pd.DataFrame, columns: Sequence[int]) -> Floats:
        """New rows. Only the given features are needed, and only they are filled in."""
        features = [self.features[column] for column in columns]
        names = [feature.name for feature in features]
        frame = conform(rows, self.table, names, [f.name for f in features if f.kind == "category"])
        x = np.empty((len(self.features), len(frame)))  # untouched memory costs nothing
        return encode(self.features, {i: frame[self.features[i].name] for i in columns}, x)

    def training_set(self, rows: Ints) -> TrainingSet:
        x, features = self.x(rows), self.features
        categories = np.array([len(feature.labels) for feature in features], np.intp)
        grain = np.array([f.grain(values) for f, values in zip(features, x, strict=True)])
        return TrainingSet(x, self.y[rows], categories, len(self.classes), grain)


def _target(lesson: Lesson) -> tuple[tuple[str, ...], Any, Ints]:
    """The classes, each row's target, and the rows that have one."""
    table, target = lesson.table, lesson.target
    if lesson.regression:
        classes, y = (), table.frame[target].to_numpy(float)
        usable = np.flatnonzero(~np.isnan(y))
    else:
        column = table.categories(target)
        if table.edition > 1:
            column = column.remove_unused_categories()
        classes, y = tuple(column.categories.tolist()), column.codes.astype(np.intp)
        usable = np.flatnonzero(y >= 0)
    if not len(usable):
        raise InputError(
            f"No row has a value for “{target}”. Fill it in, or choose another target."
        )
    if len(classes) > MAX_CLASSES:
        raise InputError(
            f"“{target}” has {len(classes):,} classes, and the limit is {MAX_CLASSES}. "
            "Choose another target or, if it holds numbers, use regression."
        )
    largest = np.abs(y[usable]).max()
    if largest > WIDEST or 0 < largest < NARROWEST:
        raise InputError(
            f"“{target}” holds numbers too {'large' if largest > 1 else 'small'} to square. "
            f"Rescale it to between {NARROWEST:g} and {WIDEST:g}."
        )
    return classes, y, usable
