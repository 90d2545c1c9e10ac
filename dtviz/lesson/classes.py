"""Class weights, class names and the positive class, which the user gives by label."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from numbers import Real
from typing import Any, Literal

import numpy as np
import pandas as pd

from dtviz.errors import InputError
from dtviz.learn.arrays import Floats
from dtviz.lesson.weights import as_number
from dtviz.wording import quote

ClassWeights = Literal["balanced"] | Mapping[str, float] | None
LEAST_CLASS_WEIGHT, MOST_CLASS_WEIGHT = 1e-6, 1e6
_POSITIVE = re.compile(r"(?i)y(es)?|t(rue)?|\+?1|\+|pos(itive)?|ja|oui|s[ií]|是")


def _by_class(given: Any) -> dict[str, Any] | None:
    """From a dictionary, its JSON, or text such as "Yes=5, No=1". None if it is none of them."""
    if isinstance(given, str):
        with suppress(ValueError, RecursionError):
            given = json.loads(given) if given.lstrip().startswith("{") else given
    if isinstance(given, Mapping | pd.Series):
        return {str(label): value for label, value in given.items()}
    if not isinstance(given, str):
        return {} if given is None else None
    parts = filter(str.strip, re.split(r"[,;]", given))
    pairs = [part.rpartition("=" if "=" in part else ":") for part in parts]
    found = {label.strip(): value.strip() for label, _, value in pairs}
    return None if "" in found else found


def by_class_text(value: str | Mapping[str, Any]) -> str:
    """ "Yes=5, No=1", or JSON where a label would not read back from that."""
    if isinstance(value, str):
        return value
    texts = {k: v if isinstance(v, str) else repr(v).removesuffix(".0") for k, v in value.items()}
    plain = ", ".join(f"{label}={text}" for label, text in texts.items())
    return plain if _by_class(plain) == texts else json.dumps(dict(value), ensure_ascii=False)


def as_class_weights(given: Any) -> ClassWeights:
    if isinstance(given, str) and given.strip().lower() in ("balanced", "none"):
        return "balanced" if given.strip().lower() == "balanced" else None
    if (found := _by_class(given)) is None:
        raise InputError(
            f"Class weights are “balanced” or such as Yes=5, No=1; not {quote(str(given))}."
        )
    weights = {k: as_number(v) if isinstance(v, str | Real) else np.nan for k, v in found.items()}
    for label, weight in weights.items():
        if not LEAST_CLASS_WEIGHT <= weight <= MOST_CLASS_WEIGHT:
            raise InputError(
                f"The weight of class {quote(label)} is {quote(str(found[label]))}. It must be a "
                f"number from {LEAST_CLASS_WEIGHT:f} to {MOST_CLASS_WEIGHT:,.0f}."
            )
    return weights or None


def as_class_names(given: Any) -> dict[str, str]:
    if (found := _by_class(given)) is None:
        raise InputError(
            f"Class names are given by class, as in 0=Died, 1=Survived; not {quote(str(given))}."
        )
    names = {label: str(name).strip() for label, name in found.items() if name is not None}
    return {label: name for label, name in names.items() if name}


def class_names(given: Mapping[str, str], classes: Sequence[str]) -> tuple[str, ...]:
    """What each class is called on screen."""
    if given and not classes:
        raise InputError("A regression tree has no classes to name. Take the class names away.")
    named = {class_code(label, classes): name for label, name in given.items()}
    names = tuple(named.get(code, own) for code, own in enumerate(classes))
    if twice := [name for name in named.values() if names.count(name) > 1]:
        raise InputError(f"Two classes would be called {quote(twice[0])}. Give each its own name.")
    return names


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
        number = as_number({"true": 1, "false": 0}.get(text.casefold(), text))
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
