"""Manual choices in the user's terms (names and labels), to and from the algorithm's (codes)."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

import msgspec
import numpy as np
import pandas as pd

from dtviz.errors import InputError
from dtviz.learn import manual
from dtviz.learn.data import Ints
from dtviz.learn.settings import Settings
from dtviz.learn.split import SHARED, Kind, Path, Test, reaching
from dtviz.lesson.features import Feature

# The threshold of a split that only parts blanks from values. JSON has no infinity.
BLANKS_ONLY = sys.float_info.max
SIDES = ("<=", ">")


class Turn(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One branch on the way to a node, named as in `to_dict`."""

    column: str
    branch: str | tuple[str, ...]
    threshold: float | str | None = None  # None matches any; text for a date


class Choice(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What the user decided for the node that `at` leads to. With no column, it is a leaf."""

    at: tuple[Turn, ...] = ()
    column: str | None = None
    threshold: float | str | None = None  # by default, the column's best split
    categories: tuple[str, ...] | None = None  # these against the rest
    blanks: Literal["left", "right"] | None = None  # by default, as the settings say
    others: tuple[str, ...] | None = None  # the rest; by default, those that the node's rows have


def as_choices(given: Iterable[Choice | Mapping[str, Any]]) -> tuple[Choice, ...]:
    try:
        plain = msgspec.to_builtins(list(given), enc_hook=lambda number: number.item())
        return msgspec.convert(plain, tuple[Choice, ...])
    except (msgspec.ValidationError, TypeError, AttributeError) as error:
        raise InputError(
            f"A manual choice is wrong: {error}. One looks like "
            '{"at": [{"column": "Outlook", "branch": "Sunny"}], "column": "Wind"}.'
        ) from None


def threshold_of(feature: Feature, test: Test) -> float | str:
    if test.parts_blanks:
        return BLANKS_ONLY
    return feature.text(test.threshold) if feature.kind == "date" else test.threshold


def turn_of(features: Sequence[Feature], categories: Ints, path: Path) -> Turn:
    """The last branch of a path."""
    test, branch = path[-1]
    feature = features[test.column]
    if test.kind == Kind.CUT:
        return Turn(feature.name, SIDES[branch], threshold_of(feature, test))
    if test.kind == Kind.EACH:
        return Turn(feature.name, feature.labels[branch])
    codes = reaching(path, test.column, categories)
    return Turn(feature.name, tuple(feature.labels[code] for code in codes))


def choice_of(features: Sequence[Feature], at: tuple[Turn, ...], test: Test) -> Choice:
    """The choice that asks for exactly this test."""
    feature = features[test.column]
    if test.kind == Kind.CUT or test.parts_blanks:
        return Choice(at, feature.name, threshold_of(feature, test))
    if test.kind == Kind.EACH:
        return Choice(at, feature.name)
    left = np.flatnonzero(test.branches(np.arange(len(feature.labels), dtype=float)) == 0)
    return Choice(at, feature.name, categories=tuple(feature.labels[code] for code in left))


class Translator:
    """Turns choices into the algorithm's decisions."""

    def __init__(self, features: Sequence[Feature], settings: Settings):
        self.features, self.settings = features, settings
        self.columns = {feature.name: i for i, feature in enumerate(features)}

    def decision(self, choice: Choice) -> manual.Decision | None:
        """None if it names a column or category that the tree does not have."""
        try:
            turns = tuple(map(self._turn, choice.at))
            if choice.column is None:
                return manual.Decision(turns)
            test = self._test(choice, self.columns[choice.column])
            return manual.Decision(turns, self.columns[choice.column], test)
        except (KeyError, ValueError):
            return None

    def _turn(self, turn: Turn) -> manual.Turn:
        column = self.columns[turn.column]
        if self.features[column].kind == "category":
            labels = [turn.branch] if isinstance(turn.branch, str) else turn.branch
            return manual.Turn(column, codes=frozenset(self._codes(column, labels)))
        threshold = None if turn.threshold is None else self._number(column, turn.threshold)
        return manual.Turn(column, SIDES.index(turn.branch), threshold)

    def _test(self, choice: Choice, column: int) -> Test | None:
        blank = {None: SHARED, "left": 0, "right": 1}[choice.blanks]
        is_category = self.features[column].kind == "category"
        if choice.threshold is not None:
            threshold = self._number(column, choice.threshold)
            if is_category and threshold != np.inf:
                raise ValueError
            return Test(column, Kind.ORDERED if is_category else Kind.CUT, threshold, (), blank)
        if choice.categories is None:
            return None
        codes = self._codes(column, choice.categories)
        if not codes:
            raise ValueError
        if choice.others is not None:
            others = self._codes(column, set(choice.others) - set(choice.categories))
            return Test(column, Kind.SUBSET, 0, (tuple(codes), tuple(others)), blank)
        if self.settings.categories == "one_vs_rest" and len(codes) == 1:
            return Test(column, Kind.ONE, codes[0], (), blank)
        if self.settings.categories == "ordered" and codes[-1] == len(codes) - 1:
            return Test(column, Kind.ORDERED, codes[-1], (), blank)
        return Test(column, Kind.SUBSET, 0, (tuple(codes),), blank)

    def _codes(self, column: int, labels: Iterable[str]) -> list[int]:
        return sorted({self.features[column].labels.index(label) for label in labels})

    def _number(self, column: int, threshold: float | str) -> float:
        if isinstance(threshold, str) and self.features[column].kind == "date":
            moment = pd.Series(np.array([threshold], "datetime64[us]"))
            return float(self.features[column].encode(moment)[0])
        return np.inf if float(threshold) >= BLANKS_ONLY else float(threshold)
