"""A lesson's table as the numbers that the algorithm works on."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from dtviz.errors import InputError
from dtviz.learn.arrays import Bools, Floats, Ints
from dtviz.learn.data import TrainingSet
from dtviz.learn.prune.validation import ValidationSet
from dtviz.learn.search.threads import in_parallel
from dtviz.lesson.classes import ClassWeights, class_weights
from dtviz.lesson.features import Feature, encode
from dtviz.lesson.holdout import RowSet
from dtviz.lesson.value import Lesson
from dtviz.lesson.weights import sample_weights
from dtviz.tables import Table, conform
from dtviz.tables.conform import stored_numbers
from dtviz.tables.limits import MAX_CLASSES

WIDEST, NARROWEST = 1e150, 1e-150  # a numeric target's square must fit in a float
BLOCK = 1 << 16  # cells that are transposed together, few enough to stay in the cache

NewRows = Table | pd.DataFrame | np.ndarray


@dataclass(frozen=True, eq=False)
class EncodedTable:
    table: Table
    features: list[Feature]  # the columns that a tree may split on
    classes: tuple[str, ...]  # none in regression
    y: Any  # each row's class code or number
    usable: RowSet  # the rows that have a target and some weight
    in_array: dict[str, int]  # the columns that an array of new rows has, with their positions

    @staticmethod
    def of(lesson: Lesson) -> "EncodedTable":
        table = lesson.table
        if lesson.target in (lesson.weight_column, lesson.set_column):
            raise InputError(
                f"“{lesson.target}” is the target, so it cannot also weigh the rows or hold them "
                "out. Choose another column."
            )
        weights = sample_weights(table, lesson.weight_column)
        classes, y, usable = _target(lesson, weights > 0)
        features = [
            Feature.of(table, name, name in lesson.categorical, usable, weights > 0)
            for name in lesson.columns
        ]
        shown: dict[str | None, dict[Any, float]] = defaultdict(dict)
        for choice in lesson.choices:
            if choice.shown is not None:
                shown[choice.column][choice.threshold] = choice.shown
        features = [replace(feature, shown=shown[feature.name]) for feature in features]
        weights = weights[usable]
        rows = RowSet(usable, weights, np.array_equal(weights, np.rint(weights)))
        unasked = (lesson.target, lesson.weight_column, lesson.set_column)
        asked = (name for name in table.kinds if name not in unasked)
        return EncodedTable(table, features, classes, y, rows, {n: i for i, n in enumerate(asked)})

    def totals(self, rows: RowSet) -> Floats:
        """The weight of each class in these rows."""
        if not self.classes:
            return np.zeros(0)
        return np.bincount(self.y[rows.numbers], rows.weights, len(self.classes)).astype(float)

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

    def new_x(self, rows: NewRows, columns: Sequence[int]) -> Floats:
        """New rows. Only the given features are needed, and only they are filled in."""
        wanted = {self.features[column].name: column for column in columns}
        numbers = [name for name, i in wanted.items() if self.features[i].kind == "number"]
        length = rows.n_rows if isinstance(rows, Table) else len(rows)
        x = np.empty((len(self.features), length))  # untouched memory costs nothing
        if isinstance(rows, np.ndarray):
            plain = type(rows) is np.ndarray and rows.dtype.kind in "iuf"  # and so not masked
            if plain and len(numbers) == len(wanted):
                return _transposed(rows, [self.in_array[name] for name in wanted], columns, x)
            rows = pd.DataFrame(rows, columns=list(self.in_array))
        elif len(numbers) == len(wanted) and (own := self._own_memory(rows, columns)) is not None:
            return own
        stored, values = stored_numbers(rows, numbers)
        if stored:
            x[[wanted.pop(name) for name in stored]] = values
        if not wanted:
            return x
        categories = [name for name, i in wanted.items() if self.features[i].kind == "category"]
        frame = conform(rows, self.table, wanted, categories)
        return encode(self.features, {i: frame[name] for name, i in wanted.items()}, x)

    def _own_memory(self, rows: Table | pd.DataFrame, columns: Sequence[int]) -> Floats | None:
        """A long DataFrame of just the features, as floats, already is `x` and need not be copied.

        If its columns lie apart, pandas joins them all, which pays only if most are needed.
        """
        if isinstance(rows, Table) or len(rows) < BLOCK or 2 * len(columns) < len(self.features):
            return None
        if list(rows.dtypes.items()) != [(each.name, np.dtype(float)) for each in self.features]:
            return None
        x = np.ascontiguousarray(rows.to_numpy().T)
        return None if np.isinf(x).any() else x

    def training_set(self, rows: RowSet, given: ClassWeights = None) -> TrainingSet:
        x, features = self.x(rows.numbers), self.features
        return TrainingSet(
            x,
            self.y[rows.numbers],
            rows.weights,
            np.array([len(feature.labels) for feature in features], np.intp),
            len(self.classes),
            np.array([f.grain(values) for f, values in zip(features, x, strict=True)]),
            class_weights(given, self.classes, self.totals(rows)),
        )

    def validation_set(self, rows: RowSet) -> ValidationSet:
        return ValidationSet(self.x(rows.numbers), self.y[rows.numbers], rows.weights)


def _transposed(rows: np.ndarray, positions: list[int], to: Sequence[int], x: Floats) -> Floats:
    """Fill these features of `x` from an array's columns. An infinite number is a blank."""
    source, features = np.array(positions, np.intp), np.array(to, np.intp)
    step = BLOCK // (rows.shape[1] or 1) + 1

    def fill(start: int) -> None:
        block = rows[start : start + step].T[source]
        infinite = np.isinf(block)
        x[features, start : start + step] = (
            np.where(infinite, np.nan, block) if infinite.any() else block
        )

    in_parallel(fill, range(0, len(rows), step), BLOCK)
    return x


def _target(lesson: Lesson, counted: Bools) -> tuple[tuple[str, ...], Any, Ints]:
    """The classes, each row's target, and those of the counted rows that have one."""
    table, target = lesson.table, lesson.target
    classes: tuple[str, ...]
    if lesson.regression:
        classes, y = (), table.frame[target].to_numpy(float)
        usable = np.flatnonzero(~np.isnan(y) & counted)
    else:
        column = table.categories(target)
        usable = np.flatnonzero((column.codes >= 0) & counted)
        feature = Feature.of(table, target, True, usable, counted)
        classes, y = feature.labels, np.nan_to_num(feature.encode(column), nan=-1).astype(np.intp)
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
