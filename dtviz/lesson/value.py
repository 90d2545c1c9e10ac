"""A table, a target, the settings, the user's manual choices, and what a lecturer wrote."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np

from dtviz.errors import InputError
from dtviz.learn.settings import (
    PRESET,
    REGRESSION_CRITERIA,
    TASK,
    Settings,
    checked,
    resolve,
)
from dtviz.lesson.authored import StepNote, as_step_notes
from dtviz.lesson.choices import Choice, as_choices
from dtviz.lesson.classes import ClassWeights
from dtviz.lesson.given_rows import column_of_sets
from dtviz.lesson.keywords import AUTHOR_OPTIONS, LESSON_OPTIONS
from dtviz.lesson.weights import as_counted, count_column, declared_weights
from dtviz.tables import EXAMPLES, Table, guess_target, set_aside
from dtviz.tables.roles import declared_target

FEW_VALUES = 10  # a target of this few whole numbers is classes by default


@dataclass(frozen=True)
class Lesson:
    table: Table
    target: str
    preset: str = "id3"
    task: str | None = None
    ignore: tuple[str, ...] = ()
    keep: tuple[str, ...] | Literal["all"] = ()
    categorical: tuple[str, ...] = ()
    overrides: Mapping[str, Any] = field(default_factory=dict)  # of the preset's settings
    choices: tuple[Choice, ...] = ()
    weights: str | None = None  # a column; by default any that the file declares, and "" for none
    class_weights: ClassWeights = None
    positive: str | None = None
    cutoff: float | None = None  # the positive class is predicted from this probability up
    validation_rows: tuple[int, ...] = ()  # numbered from 1
    test_rows: tuple[int, ...] = ()
    set_column: str | None = None  # its cells say train, validation or test
    class_names: Mapping[str, str] = field(default_factory=dict)  # for display, by class
    title: str = ""
    notation: str = ""  # such as "H, IG"
    step_notes: tuple[StepNote, ...] = ()
    guessed_target: str | None = field(default=None, compare=False)

    @staticmethod
    def of(
        table: Table,
        target: str | None = None,
        *,
        preset: str = "id3",
        task: str | None = None,
        ignore: Iterable[str] | str | None = (),
        keep: Iterable[str] | str | None = (),
        categorical: Iterable[str] | str | None = (),
        choices: Iterable[Choice | Mapping[str, Any]] | None = (),
        **keywords: Any,
    ) -> "Lesson":
        """A lesson from the keywords of `dtviz.grow`, each checked."""

        def columns(given: Any) -> tuple[str, ...]:
            many = isinstance(given, Iterable) and not isinstance(given, str)
            names = given if many else [] if given is None else [given]
            return tuple(_column(table, str(name)) for name in names)

        own = {name: each.check(keywords.pop(name, None)) for name, each in LESSON_OPTIONS.items()}
        for key, each in LESSON_OPTIONS.items():
            if each.kind == "column" and own[key]:
                own[key] = _column(table, own[key])
        written = {name: keywords.pop(name) for name in AUTHORED if name in keywords}
        if target is None:
            sets = own["set_column"] or column_of_sets(table, declared_target(table))
            name = guess_target(as_counted(table, Lesson(table, "", **own).weight_column, sets))
        else:
            name = _column(table, str(target))
        return Lesson(
            table,
            name,
            PRESET.check("preset", preset),
            TASK.check("task", task),
            columns(ignore),
            "all" if isinstance(keep, str) and keep == "all" else columns(keep),
            columns(categorical),
            checked(keywords, KEYWORDS),
            as_choices(choices or ()),
            **own,
            guessed_target=name if target is None and not declared_target(table) else None,
        ).authored(**written)

    def authored(self, **given: Any) -> "Lesson":
        """With any of `AUTHORED`, each checked. The tree stays the same."""
        own = {
            name: each.check(given[name]) for name, each in AUTHOR_OPTIONS.items() if name in given
        }
        if "step_notes" in given:
            own["step_notes"] = as_step_notes(given["step_notes"] or (), self.target)
        return replace(self, **own) if own else self

    @property
    def bare(self) -> "Lesson":
        """Only what the tree depends on."""
        return self.authored(**dict.fromkeys(AUTHORED))

    @staticmethod
    def example(key: str) -> "Lesson":
        example = EXAMPLES[key]
        return Lesson.of(example.table, example.target, **example.settings)

    def keywords(self) -> dict[str, Any]:
        """What `Lesson.of` needs besides the table, without the defaults."""
        plain = Lesson(self.table, "")
        given = {name: getattr(self, name) for name in KEYWORDS}
        return {k: v for k, v in given.items() if v != getattr(plain, k)} | dict(self.overrides)

    @cached_property
    def regression(self) -> bool:
        kind = "category" if self.target in self.categorical else self.table.kinds[self.target]
        criterion = self.overrides.get("criterion")
        if self.task == "regression" and kind != "number":
            raise InputError(
                f"Regression needs a target of numbers, and “{self.target}” is not one. "
                "Choose another target, or set the task to classification."
            )
        if self.task or kind != "number":
            return self.task == "regression"
        if criterion:
            return criterion in REGRESSION_CRITERIA
        table = self.counted_table if self.target in self.counted_table.kinds else self.table
        values = np.unique(table.frame[self.target].dropna().to_numpy())
        return len(values) > FEW_VALUES or bool(np.any(values % 1))

    @cached_property
    def settings(self) -> Settings:
        return resolve(self.preset, self.regression, self.overrides)

    @cached_property
    def weight_column(self) -> str | None:
        return declared_weights(self.table) if self.weights is None else self.weights or None

    @cached_property
    def counted_table(self) -> Table:
        """Guesses are made on this, so that counts give what the repeated rows would."""
        return as_counted(self.table, self.weight_column, self.set_column)

    @property
    def _spoken_for(self) -> set[str | None]:
        return {self.target, self.weight_column, self.set_column, *self.ignore}

    @cached_property
    def set_aside(self) -> dict[str, str]:
        """Columns that look like IDs or free text and were not brought back, with the reasons."""
        if self.keep == "all":
            return {}
        found = set_aside(self.counted_table, self.target)
        aside = {k: why for k, why in found.items() if k not in (*self.keep, *self._spoken_for)}
        if aside and not set(self.table.kinds) - {*self._spoken_for, *aside}:
            aside.popitem()  # never the last usable column
        return aside

    @cached_property
    def notes(self) -> list[str]:
        """What was decided about the columns for the user."""
        notes = [f"“{name}” {why}, so it is set aside." for name, why in self.set_aside.items()]
        if self.guessed_target == self.target:
            notes.insert(0, f"The target was guessed to be “{self.target}”. If not, name another.")
        if self.weights is None and self.weight_column:
            notes.append(f"Each row counts as its weight in the file, “{self.weight_column}”.")
        if counts := self.unused_counts:
            notes.append(
                f"“{counts}” looks like counts of rows, yet the tree may split on it. "
                "To count each row that often, name it as the weights."
            )
        if sets := self.unused_sets:
            notes.append(
                f"“{sets}” looks like the set that each row is in, yet the tree may split on it. "
                "To hold those rows out, name it as the column of sets."
            )
        return notes

    @cached_property
    def unused_counts(self) -> str | None:
        """A column that looks like counts, while nothing has been said about weights."""
        if self.weights is not None or self.weight_column:
            return None
        found = count_column(self.table, self.target)
        return found if found in self.columns else None

    @cached_property
    def unused_sets(self) -> str | None:
        """A column that looks like a `set_column`, unless the user has asked to keep it."""
        if self.set_column or self.keep == "all":
            return None
        found = column_of_sets(self.table, self.target)
        return found if found in self.columns and found not in self.keep else None

    @cached_property
    def columns(self) -> list[str]:
        """The columns that the tree may split on."""
        unused = {*self._spoken_for, *self.set_aside}
        return [name for name in self.table.kinds if name not in unused]


# What `Lesson.of` takes besides the table and the algorithm's settings.
KEYWORDS = [
    f.name for f in fields(Lesson) if f.name not in ("table", "overrides", "guessed_target")
]
AUTHORED = (*AUTHOR_OPTIONS, "step_notes")
# Those that mean nothing once the target is another column.
OF_THE_TARGET = (
    "task",
    "criterion",
    "choices",
    "class_weights",
    "positive",
    "cutoff",
    "class_names",
)


def _column(table: Table, name: str) -> str:
    """A column's own name, though it was typed in another letter case."""
    alike = [own for own in table.kinds if own.casefold() == name.strip().casefold()]
    name = alike[0] if len(alike) == 1 else name
    table.column(name)  # refuses an unknown name, listing the known ones
    return name
