"""Classes in the target column's own type, as predictions give them."""

from typing import Any

import numpy as np
import pandas as pd

from dtviz.lesson import Model

Answer = bool | int | float | str


def class_values(model: Model, target: "pd.Series[Any] | None" = None) -> np.ndarray:
    """A value for each class, from its first row. `target` is the column before it was read."""
    if not model.encoded.classes:
        return np.array([])
    own = model.lesson.table.frame[model.lesson.target] if target is None else target
    rows = np.flatnonzero(model.encoded.y >= 0)[::-1]
    first = np.full(len(model.encoded.classes), rows[-1])  # a class with no row is never predicted
    first[model.encoded.y[rows]] = rows
    return own.iloc[first].to_numpy()


def literals(model: Model, values: np.ndarray) -> tuple[Answer, ...]:
    """The classes for a program or a file, which can hold numbers, truths and text only."""
    if values.dtype.kind in "mM":
        return model.encoded.classes
    plain = (value.item() if isinstance(value, np.generic) else value for value in values)
    pairs = zip(plain, model.encoded.classes, strict=True)
    return tuple(value if type(value) in (bool, int, float, str) else text for value, text in pairs)
