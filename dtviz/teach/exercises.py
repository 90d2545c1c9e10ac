"""Small tables made from a seed, whose tree has a chosen depth.

A hidden weighted vote of the columns labels the rows, so the table makes sense and never
contradicts itself. Rows are then redrawn, one at a time, until the tree is as asked.
"""

import json
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from importlib.resources import files
from random import Random
from typing import Any, TypeVar
from urllib.parse import urlencode

import msgspec

from dtviz.errors import InputError
from dtviz.learn.candidates import all_candidates
from dtviz.learn.choose import RuledOut
from dtviz.learn.settings import OPTIONS as SETTINGS
from dtviz.learn.settings import PRESET, Option, checked
from dtviz.learn.tree import leading
from dtviz.lesson import Lesson, Model, fit
from dtviz.tables import read_text

Item = TypeVar("Item")
MOST_TRIES = 250  # a count and not a time, so that every machine gives the same answer
PATIENCE = 15  # tries without progress before a fresh start
MARGIN = 0.005  # closer scores are a tie to someone who works to three decimals


@dataclass(frozen=True)
class Outcome:
    story: str
    target: str
    values: list[str] | None = None  # the classes, from worst to best
    bounds: tuple[int, int] = (0, 0)  # or the least and the most of a number


@dataclass(frozen=True)
class Theme:
    title: str
    story: str
    target: str
    three_classes: Outcome
    number: Outcome
    categories: dict[str, list[str]]
    numbers: dict[str, tuple[int, int, int]]

    def outcome(self, key: str) -> Outcome:
        others = {"three_classes": self.three_classes, "number": self.number}
        return others.get(key, Outcome(self.story, self.target, ["No", "Yes"]))


THEMES = msgspec.convert(
    tomllib.loads((files(__package__) / "themes.toml").read_text(encoding="utf-8")),
    dict[str, Theme],
)
OPTIONS = {
    "seed": Option("Seed", "The same seed always gives the same exercise.", kind=int, high=1e9),
    "theme": Option(
        "Theme",
        "What the table is about. By default the seed decides.",
        {key: theme.title for key, theme in THEMES.items()},
        optional=True,
    ),
    "rows": Option("Rows", "The size of the table.", kind=int, low=4, high=40),
    "category_columns": Option("Category columns", "How many hold words.", kind=int, high=5),
    "number_columns": Option("Number columns", "How many hold numbers.", kind=int, high=3),
    "depth": Option("Tree depth", "The tests on the longest path.", kind=int, low=1, high=4),
    "no_ties": Option("No ties", "Every choice has one clear winner.", kind=bool),
    "outcome": Option(
        "Target",
        "What the tree predicts.",
        {"two_classes": "Yes or No", "three_classes": "Three classes", "number": "A number"},
    ),
}


@dataclass(frozen=True)
class Recipe:
    seed: int = 1
    theme: str | None = None
    rows: int = 10
    category_columns: int = 3
    number_columns: int = 0
    depth: int = 2
    no_ties: bool = False
    method: Mapping[str, Any] = field(default_factory=dict)  # a preset, and any other settings
    outcome: str = "two_classes"


@dataclass(frozen=True)
class Exercise:
    model: Model
    story: str = ""
    recipe: Recipe | None = None  # none on a user's own table

    def authored(self, **given: Any) -> "Exercise":
        """With a title or a notation."""
        return replace(self, model=self.model.authored(**given))


class BadSeed(InputError):
    """Another seed may do better."""


class Dice:
    """Built on `Random.random` alone: Python promises that its sequence will never change."""

    def __init__(self, seed: int):
        self._random = Random(seed).random

    def below(self, count: int) -> int:
        return int(self._random() * count)

    def some(self, items: Sequence[Item], count: int) -> list[Item]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in range(count)]


class Draft:
    """A table in the making. A row holds each column's index among its values."""

    def __init__(self, recipe: Recipe, theme: Theme, dice: Dice):
        self.recipe, self.theme, self.dice = recipe, theme, dice
        self.outcome = theme.outcome(recipe.outcome)
        named = dice.some(list(theme.categories), recipe.category_columns)
        self.columns = {name: theme.categories[name] for name in named}
        for name in dice.some(list(theme.numbers), recipe.number_columns):
            first, last, step = theme.numbers[name]
            self.columns[name] = [str(value) for value in range(first, last + step, step)]
        self.sizes = [len(values) for values in self.columns.values()]
        columns = range(len(self.sizes))
        if recipe.depth > 2:
            self.votes = {column: 2 + dice.below(3) for column in columns}
        else:  # equal votes, or one column would decide alone
            self.votes = dict.fromkeys(dice.some(columns, min(recipe.depth, len(columns))), 1)
        self.pass_mark = sum(self.votes.values()) * (40 + dice.below(21))
        self.rows: list[list[int]] = []
        for _ in range(recipe.rows):
            self.rows.append(self._row())

    def _row(self) -> list[int]:
        """Unlike the others, if a few throws can manage it."""
        throws = ([self.dice.below(size) for size in self.sizes] for _ in range(8))
        return next((row for row in throws if row not in self.rows), None) or [
            self.dice.below(size) for size in self.sizes
        ]

    def redrawn(self) -> list[list[int]]:
        rows = list(self.rows)
        rows[self.dice.below(len(rows))] = self._row()
        return rows

    def _target(self, row: list[int]) -> str:
        vote = sum(100 * n * row[c] // (self.sizes[c] - 1) for c, n in self.votes.items())
        votes, classes = sum(self.votes.values()), self.outcome.values
        if classes is None:
            low, high = self.outcome.bounds
            scatter = sum(place * value for place, value in enumerate(row, 1)) % 4
            return str(low + (high - low) * vote // (100 * votes) + scatter)
        marks = [0] if len(classes) == 2 else [-15 * votes, 15 * votes]
        return classes[sum(vote > self.pass_mark + mark for mark in marks)]

    def lesson(self, rows: list[list[int]]) -> Lesson:
        lines = [[*self.columns, self.outcome.target]]
        for row in rows:
            cells = [values[i] for values, i in zip(self.columns.values(), row, strict=True)]
            lines.append([*cells, self._target(row)])
        text = "\n".join(map(",".join, lines))
        name = f"{self.theme.title} (seed {self.recipe.seed})"
        table = read_text(text, name, header=1, separator=",", keep_rows=True)
        method = dict(self.recipe.method)
        if self.outcome.values is None:  # or the tree would go on until each row had a leaf
            method = {"task": "regression", "max_depth": self.recipe.depth} | method
        return Lesson.of(table, self.outcome.target, keep="all", **method)


def make_exercise(recipe: Recipe) -> Exercise:
    recipe = _checked(recipe)
    dice = Dice(recipe.seed)
    drawn = dice.some(list(THEMES), 1)[0]
    theme = THEMES[key := recipe.theme or drawn]
    draft = Draft(recipe, theme, dice)
    _refuse_impossible(recipe, draft.lesson(draft.rows))
    least, stale = float("inf"), 0
    for _ in range(MOST_TRIES):
        if stale >= PATIENCE:
            draft, least = Draft(recipe, theme, dice), float("inf")
        rows = draft.redrawn()
        model = fit(draft.lesson(rows))
        faults = _faults(recipe, model, least)
        if not faults:
            return Exercise(model, draft.outcome.story, replace(recipe, theme=key))
        stale = 0 if faults < least else stale + 1
        if faults <= least:
            draft.rows, least = rows, faults
    wanted, looser = (" and no ties", ", allowing ties") if recipe.no_ties else ("", "")
    raise BadSeed(
        f"No table of {recipe.rows} rows was found whose tree has depth {recipe.depth}{wanted}. "
        f"Try more rows or columns, less depth{looser}, or another seed."
    )


def query_of(recipe: Recipe) -> str:
    """The parameters of a link that opens the exercise. Options at their default are left out."""
    plain = Recipe(recipe.seed)
    changed = {n: getattr(recipe, n) for n in OPTIONS if getattr(recipe, n) != getattr(plain, n)}
    values = {"exercise": recipe.seed, **changed, **recipe.method}
    return urlencode({k: v if isinstance(v, str) else json.dumps(v) for k, v in values.items()})


def recipe_of(query: Mapping[str, str]) -> Recipe:
    """The reverse of `query_of`. Parameters that are not an exercise's are passed over."""

    def given(names: Iterable[str]) -> dict[str, Any]:
        return {name: _parsed(query[name]) for name in names if name in query and name != "seed"}

    method = {"preset": PRESET.check("preset", query.get("preset", "id3"))}
    method |= checked(given(SETTINGS))
    return _checked(Recipe(_parsed(query["exercise"]), method=method, **given(OPTIONS)))


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def _checked(recipe: Recipe) -> Recipe:
    names = [each.name for each in fields(recipe) if each.name in OPTIONS]
    values = {n: OPTIONS[n].check(OPTIONS[n].label, getattr(recipe, n)) for n in names}
    recipe = replace(recipe, **values)
    if not recipe.category_columns + recipe.number_columns:
        raise InputError("An exercise needs at least one column, of categories or of numbers.")
    return recipe


def _refuse_impossible(recipe: Recipe, lesson: Lesson) -> None:
    settings, depth = lesson.settings, recipe.depth
    columns = recipe.category_columns + recipe.number_columns
    least_rows = (depth + 1) * max(settings.min_rows_leaf or 1, settings.min_rows_branch or 1)
    once = settings.categories == "multiway" and not recipe.number_columns
    if columns == 1 and depth > 1:
        problem = "needs at least two columns. Add a column"
    elif once and depth > columns:
        problem = f"needs {depth} columns, as a multiway split uses one up. Add a column"
    elif recipe.rows < least_rows:
        problem = f"needs at least {least_rows} rows. Add rows"
    elif settings.max_depth is not None and depth > settings.max_depth:
        problem = f"is past this method's depth limit of {settings.max_depth}. Lift the limit"
    elif settings.max_leaves and depth >= settings.max_leaves:
        problem = f"has more leaves than the limit of {settings.max_leaves}. Lift the limit"
    else:
        return
    raise InputError(f"A tree of depth {depth} {problem}, or ask for less depth.")


def _faults(recipe: Recipe, model: Model, enough: float) -> int:
    """How far a table is from what was asked. Counting may stop once it is past `enough`."""
    depths = [max(depth for _, depth in tree.walk()) for tree in (model.grown, model.tree)]
    faults = 2 * sum(abs(depth - recipe.depth) for depth in depths)
    if not model.settings.regression:
        classes = 3 if recipe.outcome == "three_classes" else 2
        rarest = min(model.grown.summary.value[0]) if len(model.encoded.classes) == classes else 0
        faults += max(max(recipe.rows // (2 * classes), 1) - int(rarest), 0)
    faults += sum(len(set(values.tolist())) < 2 for values in model.data.x)
    return faults + (_ties(model) if recipe.no_ties and faults <= enough else 0)


def _ties(model: Model) -> int:
    """Between columns, between the winner's own splits, and between a leaf's classes."""
    tree = model.grown
    ties = sum(int(leading(tree.answers[leaf]).sum() > 1) for leaf in tree.leaves())
    for node, candidates in all_candidates(model.data, model.settings, tree):
        if not tree.is_leaf(node):
            winner = candidates.best[0]
            scores = [c.score for c in candidates.by_column if c.ruled_out == RuledOut.NO]
            ties += sum(score > winner.score - MARGIN for score in scores) - 1 + (winner.tied > 1)
    return ties
