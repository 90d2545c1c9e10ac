"""A tree fitted to a lesson, and what a view may ask about any of its nodes."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from dtviz.errors import InputError
from dtviz.learn.arrays import Floats
from dtviz.learn.candidates import Candidates, ColumnSplits, candidates_at
from dtviz.learn.data import Samples, TrainingSet
from dtviz.learn.grow import grow
from dtviz.learn.partition import Partition, partition_by
from dtviz.learn.progress import Progress, quiet
from dtviz.learn.prune import prune
from dtviz.learn.prune.cuts import Cut
from dtviz.learn.prune.validation import pre_prune
from dtviz.learn.route import route
from dtviz.learn.settings import Settings
from dtviz.learn.split import Split
from dtviz.learn.tree import DecisionTree
from dtviz.lesson.choices import Choice, Turn, turn_of
from dtviz.lesson.classes import class_names, positive_class
from dtviz.lesson.encoded import EncodedTable, NewRows
from dtviz.lesson.given_rows import given_rows, rows_text
from dtviz.lesson.holdout import Rows, RowSet, hold_out
from dtviz.lesson.overrule import Overrule
from dtviz.lesson.value import Lesson
from dtviz.lesson.weights import sample_weights
from dtviz.wording import clip, count

Cached = TypeVar("Cached")


def fit(lesson: Lesson, progress: Progress = quiet, only: RowSet | None = None) -> "Model":
    """Grow and prune. `only` restricts it to some of the table's rows."""
    settings, encoded = lesson.settings, EncodedTable.of(lesson)
    given = given_rows(lesson.table, lesson.validation_rows, lesson.test_rows, lesson.set_column)
    rows = hold_out(only or encoded.usable, encoded.y, settings, *given)
    cutoff = _cutoff(lesson, encoded)
    names = class_names(lesson.class_names, encoded.classes)
    progress(0, "Sorting the columns")
    data = encoded.training_set(rows.train, lesson.class_weights)
    overrule = Overrule(encoded.features, lesson.choices)
    grown = grow(data, settings, overrule, progress)
    validation = encoded.validation_set(rows.validation)
    checks = pre_prune(grown, validation) if settings.prune == "pre_pruning" else {}
    tree, cuts = prune(data, settings, grown, progress, validation)
    grown.cutoff = tree.cutoff = cutoff  # last, so that moving it changes no split
    applied = {choice: node for choice, node in overrule.applied.items() if grown.reaches(node)}
    return Model(lesson, encoded, rows, data, grown, cuts, tree, applied, checks, names)


def _cutoff(lesson: Lesson, encoded: EncodedTable) -> tuple[int, float] | None:
    if lesson.cutoff is None and lesson.positive is None:
        return None
    if len(encoded.classes) != 2:
        raise InputError(
            f"A positive class and a cut-off need two classes, and “{lesson.target}” has "
            f"{len(encoded.classes) or 'numbers'}. Take them away, or choose another target."
        )
    positive = _positive(lesson, encoded)
    return None if lesson.cutoff is None else (positive, lesson.cutoff)


def _positive(lesson: Lesson, encoded: EncodedTable) -> int:
    return positive_class(lesson.positive, encoded.classes, encoded.totals(encoded.usable))


@dataclass(frozen=True, eq=False)
class Model:
    """Node numbers are those of `grown`; `tree` shares them."""

    lesson: Lesson
    encoded: EncodedTable
    rows: Rows
    data: TrainingSet
    grown: DecisionTree
    cuts: list[Cut]
    tree: DecisionTree  # after pruning
    applied: dict[Choice, int]  # the manual choices that found their node
    checks: dict[int, Cut]  # pre-pruning: how each node's split did on the validation rows
    class_names: tuple[str, ...]  # what each class is called on screen
    _recent: dict[str, dict[Any, Any]] = field(default_factory=dict, repr=False)

    @property
    def settings(self) -> Settings:
        return self.lesson.settings

    def authored(self, **given: Any) -> "Model":
        """The same tree with another title, notation or notes: see `Lesson.authored`."""
        return replace(self, lesson=self.lesson.authored(**given))

    @cached_property
    def positive(self) -> int | None:
        """Of two classes, the code of the one whose rate is given and that a cut-off is for."""
        return _positive(self.lesson, self.encoded) if len(self.encoded.classes) == 2 else None

    @cached_property
    def imported(self) -> dict[int, str]:
        """The nodes that another program decided, each with that program's name."""
        return {node: choice.by for choice, node in self.applied.items() if choice.by}

    def by_hand(self, node: int) -> bool:
        return bool(self.grown.manual[node]) and node not in self.imported

    @cached_property
    def dropped(self) -> list[Choice]:
        """Manual choices that this table and these settings do not allow."""
        decided = {choice.at for choice in self.applied}
        return [choice for choice in self.lesson.choices if choice.at not in decided]

    @cached_property
    def notes(self) -> list[str]:
        """What was left out on the way from the table to the tree."""
        notes = list(self.lesson.notes)
        weights = sample_weights(self.lesson.table, self.lesson.weight_column)
        weights = np.delete(weights, self.encoded.usable.numbers)
        if lost := weights.sum() if self.encoded.usable.counted else np.count_nonzero(weights):
            rows = "1 row has" if lost == 1 else f"{count(float(lost))} have"
            notes.append(
                f"{rows} no “{self.lesson.target}” and {'is' if lost == 1 else 'are'} left out."
            )
        given = np.array(sorted(self.lesson.validation_rows + self.lesson.test_rows), int)
        if idle := given[~np.isin(given - 1, self.encoded.usable.numbers)].tolist():
            numbers = clip(rows_text(tuple(idle)), 60)
            notes.append(f"Given rows with no target or no weight judge nothing: {numbers}.")
        return notes + [dropped_note(choice) for choice in self.dropped]

    def encode(self, rows: NewRows) -> Floats:
        """New rows as numbers. They need only the columns that the tree splits on."""
        return self.encoded.new_x(rows, self.used_columns)

    @cached_property
    def used_columns(self) -> list[int]:
        splits = self.tree.splits
        inner = splits.child_count > 0
        if self.cuts or self.checks or self.settings.max_leaves:  # some nodes are unreachable
            inner &= np.isin(np.arange(len(inner)), [node for node, _ in self.tree.walk()])
        return list(map(int, np.unique(splits.column[inner])))

    @cached_property
    def has_blanks(self) -> list[bool]:
        """For each feature, whether a training row lacks it."""
        return [bool(np.isnan(values).any()) for values in self.data.x]

    def samples(self, node: int) -> Samples:
        """The samples at a node. `rows.train.numbers[samples.rows]` are their rows in the table."""
        recent, lineage = self._recent.get("samples", {}), self.grown.lineage(node)
        start = max((i for i, n in enumerate(lineage) if n in recent), default=0)
        samples: Samples = recent[lineage[start]] if start else self.data.at_root()
        for child in lineage[start + 1 :]:
            moved, _ = route(self.grown.splits, self.data.x, samples)
            samples = self._store("samples", child, 48, moved[moved.nodes == child])
        return samples

    def candidates(self, node: int) -> Candidates:
        """Every column's best split at a node, whether or not the grower looked."""
        return self._cached(candidates_at, 64, node)

    def column_splits(self, node: int, column: int) -> ColumnSplits:
        return self._cached(ColumnSplits, 4, node, column)

    def partition(self, node: int, split: Split) -> Partition:
        return self._cached(partition_by, 64, node, split)

    def turns(self, node: int) -> tuple[Turn, ...]:
        """The way to a node, as a manual choice names it."""
        path, features = self.grown.path(node), self.encoded.features
        ends = range(1, len(path) + 1)
        return tuple(turn_of(features, self.data.categories, path[:end]) for end in ends)

    def _cached(self, make: Callable[..., Cached], most: int, node: int, *more: Hashable) -> Cached:
        """A small cache that dies with the model, which `lru_cache` on a method would not."""
        value: Cached | None = self._recent.get(make.__name__, {}).get((node, *more))
        if value is None:
            value = make(self.data, self.settings, self.samples(node), *more)
            self._store(make.__name__, (node, *more), most, value)
        return value

    def _store(self, cache: str, key: Hashable, most: int, value: Cached) -> Cached:
        """A cache is replaced, never changed, so that threads can share a model."""
        others = [item for item in self._recent.get(cache, {}).items() if item[0] != key]
        self._recent[cache] = dict([*others, (key, value)][-most:])
        return value


def dropped_note(choice: Choice) -> str:
    what = f"split on “{choice.column}”" if choice.column else "leaf"
    where = f"under “{choice.at[-1].column}”" if choice.at else "at the root"
    whose = f"{choice.by}'s" if choice.by else "Your"
    return f"{whose} {what} {where} is not possible in this tree, so it is dropped."
