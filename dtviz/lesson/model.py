"""A lesson, grown: the arrays, the trees, and what a view may ask about any node."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from dtviz.errors import InputError
from dtviz.learn.data import Data, Entries, Floats, Ints
from dtviz.learn.grow import Progress, grow, quiet
from dtviz.learn.prune import prune
from dtviz.learn.prune.cuts import Cut
from dtviz.learn.settings import Settings
from dtviz.learn.split import Test, route
from dtviz.learn.survey import Curve, Survey, survey
from dtviz.learn.tree import Tree
from dtviz.learn.working import Working, work_out
from dtviz.lesson.choices import Choice, Translator, Turn, turn_of
from dtviz.lesson.features import Feature, encode
from dtviz.lesson.holdout import Rows, hold_out
from dtviz.lesson.value import Lesson
from dtviz.tables import Table, conform
from dtviz.tables.limits import MAX_CLASSES

Kept = TypeVar("Kept")
WIDEST, NARROWEST = 1e150, 1e-150  # a numeric target's square must fit in a float


@dataclass(frozen=True, eq=False)
class Model:
    """Node numbers below are those of `grown`; `tree` shares them."""

    lesson: Lesson
    features: list[Feature]
    classes: tuple[str, ...]  # none in regression
    y: Any  # each table row's class code or number
    rows: Rows
    data: Data  # the training rows
    grown: Tree
    cuts: list[Cut]
    tree: Tree  # after pruning
    placed: dict[Choice, int]  # the manual choices that found their node
    _recent: dict[str, dict[Any, Any]] = field(default_factory=dict, repr=False)

    @property
    def settings(self) -> Settings:
        return self.lesson.settings

    @cached_property
    def dropped(self) -> list[Choice]:
        """Manual choices that this table and these settings leave no place for."""
        decided = {choice.at for choice in self.placed}
        return [choice for choice in self.lesson.choices if choice.at not in decided]

    @cached_property
    def notes(self) -> list[str]:
        """What was left out on the way from the table to the tree."""
        notes = list(self.lesson.notes)
        used = len(self.rows.train) + len(self.rows.prune) + len(self.rows.test)
        if lost := len(self.y) - used:
            rows = "1 row has" if lost == 1 else f"{lost:,} rows have"
            notes.append(
                f"{rows} no “{self.lesson.target}” and {'is' if lost == 1 else 'are'} left out."
            )
        return notes + [dropped_note(choice) for choice in self.dropped]

    def x(self, rows: Table | pd.DataFrame) -> Floats:
        """New rows as numbers. They need only the columns that the tree tests."""
        used = self.used_columns
        names = [self.features[column].name for column in used]
        frame = conform(rows, self.lesson.table, names, self.lesson.categorical)
        x = np.empty((len(self.features), len(frame)))  # untouched memory costs nothing
        columns = {column: frame[name] for column, name in zip(used, names, strict=True)}
        encode(self.features, columns, x)
        return x

    @cached_property
    def used_columns(self) -> list[int]:
        splits = self.tree.splits
        inner = splits.child_count > 0
        if self.cuts or self.settings.max_leaves:  # some nodes are unreachable
            inner &= np.isin(np.arange(len(inner)), [node for node, _ in self.tree.walk()])
        return list(map(int, np.unique(splits.column[inner])))

    @cached_property
    def has_blanks(self) -> list[bool]:
        """For each feature, whether a training row lacks it."""
        return [bool(np.isnan(values).any()) for values in self.data.x]

    def table_x(self, rows: Ints) -> Floats:
        """Some of the table's own rows as numbers."""
        return _table_x(self.lesson, self.features, rows)

    def entries(self, node: int) -> Entries:
        """The training rows at a node. `rows.train[entries.rows]` are their rows in the table."""
        recent, lineage = self._recent.get("entries", {}), self.grown.lineage(node)
        start = max((i for i, n in enumerate(lineage) if n in recent), default=0)
        entries: Entries = recent[lineage[start]] if start else self.data.at_root()
        for child in lineage[start + 1 :]:
            moved, _ = route(self.grown.splits, self.data.x, entries)
            entries = moved[moved.nodes == child]
            self._put("entries", child, 48, entries)
        return entries

    def survey(self, node: int) -> Survey:
        """Every column's best split at a node, whether or not the grower looked."""
        data, settings = self.data, self.settings
        return self._keep("survey", node, 64, lambda: survey(data, settings, self.entries(node)))

    def curve(self, node: int, column: int) -> Curve:
        """Every split of one column at a node."""
        data, settings, key = self.data, self.settings, (node, column)
        return self._keep(
            "curve", key, 4, lambda: Curve(data, settings, self.entries(node), column)
        )

    def working(self, node: int, test: Test) -> Working:
        return work_out(self.data, self.settings, self.entries(node), test)

    def turns(self, node: int) -> tuple[Turn, ...]:
        """The way to a node, as a manual choice names it."""
        path = self.grown.path(node)
        ends = range(1, len(path) + 1)
        return tuple(turn_of(self.features, self.data.categories, path[:end]) for end in ends)

    def _keep(self, shelf: str, key: Any, room: int, make: Callable[[], Kept]) -> Kept:
        """A small cache that dies with the model, which `lru_cache` on a method would not."""
        value: Kept | None = self._recent.get(shelf, {}).get(key)
        return self._put(shelf, key, room, make() if value is None else value)

    def _put(self, shelf: str, key: Any, room: int, value: Kept) -> Kept:
        """A shelf is replaced, never changed, so that threads can share a model."""
        others = [item for item in self._recent.get(shelf, {}).items() if item[0] != key]
        self._recent[shelf] = dict([*others, (key, value)][-room:])
        return value


def dropped_note(choice: Choice) -> str:
    what = f"split on “{choice.column}”" if choice.column else "leaf"
    where = f"under “{choice.at[-1].column}”" if choice.at else "at the root"
    return f"Your {what} {where} is not possible in this tree, so it is dropped."


def fit(lesson: Lesson, progress: Progress = quiet, only: Ints | None = None) -> Model:
    """Grow and prune. `only` restricts it to some of the table's rows."""
    settings, table = lesson.settings, lesson.table
    classes, y, usable = _target(lesson)
    rows = hold_out(usable if only is None else only, y, settings)
    features = [
        Feature.of(table, name, name in lesson.categorical, usable) for name in lesson.columns
    ]

    progress(0, "Sorting the columns")
    x = _table_x(lesson, features, rows.train)
    categories = np.array([len(feature.labels) for feature in features], np.intp)
    grain = np.array([feature.grain(values) for feature, values in zip(features, x, strict=True)])
    data = Data(x, y[rows.train], categories, len(classes), grain)

    translator = Translator(features, settings)
    asked = [(c, decision) for c in lesson.choices if (decision := translator.decision(c))]
    grown, applied = grow(data, settings, [decision for _, decision in asked], progress)
    held_out = _table_x(lesson, features, rows.prune), y[rows.prune]
    tree, cuts = prune(data, settings, grown, held_out, progress)
    placed = {asked[index][0]: node for index, node in applied.items()}
    return Model(lesson, features, classes, y, rows, data, grown, cuts, tree, placed)


def _table_x(lesson: Lesson, features: list[Feature], rows: Ints) -> Floats:
    table = lesson.table
    which = slice(None) if len(rows) == table.n_rows and (np.diff(rows) == 1).all() else rows
    columns = {
        i: (table.categories(f.name) if f.kind == "category" else table.frame[f.name].array)[which]
        for i, f in enumerate(features)
    }
    return encode(features, columns, np.empty((len(features), len(rows))))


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
