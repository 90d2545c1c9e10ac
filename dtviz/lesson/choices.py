"""Manual choices in the user's terms (names and labels)."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

import msgspec
import numpy as np
import pandas as pd

from dtviz.errors import InputError
from dtviz.learn.arrays import Ints
from dtviz.learn.settings import Settings
from dtviz.learn.split import SHARED, Path, Split, SplitKind, reaching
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
    by: Literal["scikit-learn"] | None = None  # by default, the user
    shown: float | None = None  # the threshold in print, where it has rounding digits


def as_choices(given: Iterable[Choice | Mapping[str, Any]]) -> tuple[Choice, ...]:
    try:
        plain = msgspec.to_builtins(list(given), enc_hook=lambda number: number.item())
        return msgspec.convert(plain, tuple[Choice, ...])
    except (msgspec.ValidationError, TypeError, AttributeError) as error:
        raise InputError(
            f"A manual choice is wrong: {error}. One looks like "
            '{"at": [{"column": "Outlook", "branch": "Sunny"}], "column": "Wind"}.'
        ) from None


def threshold_of(feature: Feature, split: Split) -> float | str:
    if split.parts_blanks:
        return BLANKS_ONLY
    return feature.text(split.threshold) if feature.kind == "date" else split.threshold


def turn_of(features: Sequence[Feature], categories: Ints, path: Path) -> Turn:
    """The last branch of a path."""
    split, branch = path[-1]
    feature = features[split.column]
    if split.kind == SplitKind.THRESHOLD:
        return Turn(feature.name, SIDES[branch], threshold_of(feature, split))
    if split.kind == SplitKind.MULTIWAY:
        return Turn(feature.name, feature.labels[branch])
    codes = reaching(path, split.column, categories)
    return Turn(feature.name, tuple(feature.labels[code] for code in codes))


def choice_of(features: Sequence[Feature], at: tuple[Turn, ...], split: Split) -> Choice:
    """The choice that asks for exactly this test."""
    feature = features[split.column]
    if split.kind == SplitKind.THRESHOLD or split.parts_blanks:
        return Choice(at, feature.name, threshold_of(feature, split))
    if split.kind == SplitKind.MULTIWAY:
        return Choice(at, feature.name)
    left = np.flatnonzero(split.branches(np.arange(len(feature.labels), dtype=float)) == 0)
    return Choice(at, feature.name, categories=tuple(feature.labels[code] for code in left))


def split_of(feature: Feature, column: int, choice: Choice, settings: Settings) -> Split | None:
    """The reverse of `choice_of`; None asks for the column's best split.

    Raises ValueError if the column has no such split.
    """
    blank = {None: SHARED, "left": 0, "right": 1}[choice.blanks]
    if choice.threshold is not None:
        threshold = number_of(feature, choice.threshold)
        if feature.kind != "category":
            return Split(column, SplitKind.THRESHOLD, threshold, (), blank)
        if threshold == np.inf:
            return Split(column, SplitKind.ORDERED, threshold, (), blank)
        raise ValueError
    if choice.categories is None:
        return None
    if not (codes := sorted(set(map(feature.labels.index, choice.categories)))):
        raise ValueError
    if choice.others is not None:
        others = sorted(set(map(feature.labels.index, choice.others)) - set(codes))
        return Split(column, SplitKind.SUBSET, 0, (tuple(codes), tuple(others)), blank)
    if settings.categories == "one_vs_rest" and len(codes) == 1:
        return Split(column, SplitKind.ONE_VS_REST, codes[0], (), blank)
    if settings.categories == "ordered" and codes[-1] == len(codes) - 1:
        return Split(column, SplitKind.ORDERED, codes[-1], (), blank)
    return Split(column, SplitKind.SUBSET, 0, (tuple(codes),), blank)


def number_of(feature: Feature, threshold: float | str) -> float:
    """The reverse of `threshold_of`."""
    if isinstance(threshold, str) and feature.kind == "date":
        return float(feature.encode(pd.Series(np.array([threshold], "datetime64[us]")))[0])
    return np.inf if float(threshold) >= BLANKS_ONLY else float(threshold)
