"""Sample weights from a column, and class weights and the positive class by their labels."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from numbers import Real
from typing import Any, Literal

import numpy as np

from dtviz.errors import InputError
from dtviz.learn.arrays import Floats
from dtviz.tables import Table

ClassWeights = Literal["balanced"] | Mapping[str, float] | None
LIGHTEST, HEAVIEST = 1e-100, 1e100
LEAST_CLASS_WEIGHT, MOST_CLASS_WEIGHT = 1e-6, 1e6
_POSITIVE = re.compile(r"(?i)y(es)?|t(rue)?|\+?1|\+|pos(itive)?|ja|oui|s[ií]|是")


def sample_weights(table: Table, name: str | None) -> Floats:
    """A weight for each row of the table."""
    if not name:
        return np.ones(table.n_rows)
    column = table.column(name)
    if column.kind == "number":
        weights = np.asarray(column.values, float)
    else:
        weights = np.array([*map(_number, column.categories.categories), np.nan])
        weights = weights[column.categories.codes]
    if len(
        bad := np.flatnonzero(~((weights == 0) | ((weights >= LIGHTEST) & (weights <= HEAVIEST))))
    ):
        cell = table.cell_rows(bad[:1])[0][list(table.kinds).index(name)]
        raise InputError(
            f"Row {bad[0] + 1:,} of “{name}” is {f'“{cell}”' if cell else 'blank'}. "
            f"A weight must be 0, or a number from {LIGHTEST:g} to {HEAVIEST:g}."
        )
    if table.n_rows and not weights.any():
        raise InputError(f"Every cell of “{name}”, from row 1 on, is 0. Give some row a weight.")
    return weights


def _number(text: Any) -> float:
    with suppress(ValueError):
        return float(text)
    return np.nan


def as_class_weights(given: Any) -> ClassWeights:
    """From "balanced", a dictionary by class, or text such as "Yes=5, No=1"."""
    if isinstance(given, str):
        if given.strip().lower() in ("balanced", "none", ""):
            return "balanced" if given.strip().lower() == "balanced" else None
        pairs = re.findall(r"\s*(.+?)\s*[=:]\s*([-+.\deE]+)\s*(?:[,;]|$)", given)
        given = {label: _number(weight) for label, weight in pairs} or given
    if given is not None and not isinstance(given, Mapping):
        raise InputError(f"Class weights are “balanced” or such as Yes=5, No=1; not “{given}”.")
    for label, weight in (given or {}).items():
        if not (
            isinstance(weight, Real) and LEAST_CLASS_WEIGHT <= float(weight) <= MOST_CLASS_WEIGHT
        ):
            raise InputError(
                f"The weight of class “{label}” is “{weight}”. It must be a number from "
                f"{LEAST_CLASS_WEIGHT:f} to {MOST_CLASS_WEIGHT:,.0f}."
            )
    return {str(label): float(weight) for label, weight in given.items()} if given else None


def class_weights(given: ClassWeights, classes: Sequence[str], totals: Floats) -> Floats | None:
    """A weight for each class. `totals` are the classes' training rows."""
    if given is None:
        return None
    if not classes:
        raise InputError("A regression tree has no classes to weigh. Take the class weights away.")
    weights = np.ones(len(classes))
    if isinstance(given, str):  # every class then weighs the same, and all as much as before
        weights[totals > 0] = totals.sum() / (np.count_nonzero(totals) * totals[totals > 0])
    else:
        weights[[class_code(label, classes) for label in given]] = list(given.values())
    return weights


def class_code(label: str, classes: Sequence[str]) -> int:
    """The class, though it was given in another letter case or as another type."""

    def meaning(text: str) -> str | float:
        number = _number({"true": 1, "false": 0}.get(text.casefold(), text))
        return text.strip().casefold() if np.isnan(number) else number

    for spelling in (str, meaning):
        if found := [i for i, own in enumerate(classes) if spelling(own) == spelling(label)]:
            return found[0]
    known = ", ".join(f"“{own}”" for own in classes[:10])
    raise InputError(f"The target has no class “{label}”. Its classes include {known}.")


def positive_class(label: str | None, classes: Sequence[str], totals: Floats) -> int:
    """Of two classes: the one named; else the one that means yes; else the rarer."""
    if label is not None:
        return class_code(label, classes)
    yes = [code for code, own in enumerate(classes) if _POSITIVE.fullmatch(own)]
    return yes[0] if len(yes) == 1 else int(totals[1] <= totals[0])
