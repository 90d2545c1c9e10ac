"""The Python interface: `grow`, and the `Tree` that it returns."""

from typing import Any

import numpy as np
import pandas as pd

from dtviz.errors import InputError
from dtviz.export.nested import to_dict
from dtviz.export.text import to_text
from dtviz.lesson import Lesson, Model, fit
from dtviz.tables import Table, as_table


class Tree:
    """A grown tree. `print` it, predict with it, or take it away."""

    def __init__(self, model: Model, target: "pd.Series[Any] | None" = None):
        self._model = model
        # One row of each class shows what the class is in the target column's own type.
        own = model.lesson.table.frame[model.lesson.target] if target is None else target
        self._class_values = np.array(model.classes, object)
        if model.classes:
            rows = np.flatnonzero(model.y >= 0)[::-1]
            first = np.full(len(model.classes), rows[-1])
            first[model.y[rows]] = rows
            self._class_values = own.iloc[first].to_numpy()

    @property
    def notes(self) -> list[str]:
        """The columns, rows and manual choices that were left out, and why."""
        return self._model.notes

    def predict(self, rows: Table | pd.DataFrame) -> np.ndarray:
        """A prediction for each row, in the target column's own type."""
        tree = self._model.tree
        decided = tree.decide(tree.predict(self._model.x(_checked(rows))))
        return decided if tree.regression else self._class_values[decided]

    def predict_proba(self, rows: Table | pd.DataFrame) -> pd.DataFrame:
        """Each row's share of each class, a column for each class."""
        if self._model.tree.regression:
            raise InputError("A regression tree has no classes. Use predict.")
        shares = self._model.tree.predict(self._model.x(_checked(rows)))
        index = rows.index if isinstance(rows, pd.DataFrame) else None
        return pd.DataFrame(shares, index=index, columns=list(self._model.classes))

    def to_dict(self, candidates: bool = False) -> dict[str, Any]:
        """The nodes as nested dictionaries; with `candidates`, each column's best split too."""
        return to_dict(self._model, candidates)

    def __str__(self) -> str:
        return to_text(self._model)


def _checked(rows: Table | pd.DataFrame) -> Table | pd.DataFrame:
    if not isinstance(rows, Table | pd.DataFrame):
        raise InputError(
            f"Expected a pandas DataFrame or a table from read_table, not {type(rows).__name__}."
        )
    return rows


def grow(table: Table | pd.DataFrame, target: str | None = None, **settings: Any) -> Tree:
    """Grow a tree that predicts `target`, which is guessed if not given.

    `settings` are `preset`, `task`, `ignore`, `keep`, `categorical`, `choices`, and any setting
    that overrides the preset, such as `max_depth=3`. See docs/python.md.
    """
    lesson = Lesson.of(as_table(_checked(table)), target, **settings)
    if isinstance(table, Table):
        return Tree(fit(lesson))
    return Tree(fit(lesson), table.iloc[:, list(lesson.table.kinds).index(lesson.target)])
