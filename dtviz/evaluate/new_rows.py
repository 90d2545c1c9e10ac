"""Predictions for a table of new rows."""

from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
import pandas as pd

from dtviz.errors import InputError
from dtviz.learn.data import UNSEEN
from dtviz.lesson import Model
from dtviz.tables import Table, read_table, to_csv


@dataclass(frozen=True)
class Predicted:
    rows: Table
    added: pd.DataFrame  # the prediction and, for classes, its probability
    blanks: int  # rows with a blank in a column that the tree tests
    unseen: dict[str, int]  # column -> rows with a category that the tree's table lacks

    def preview(self, most_rows: int, most_columns: int) -> list[list[str]]:
        """The header and the first rows, predictions first."""
        cells = self.rows.cell_rows(np.arange(min(most_rows, self.rows.n_rows)))
        added = self.added[:most_rows].map(lambda v: f"{v:.10g}" if isinstance(v, float) else v)
        rows = zip(
            [added.columns, *added.to_numpy()], [list(self.rows.columns), *cells], strict=True
        )
        return [[*new, *own[:most_columns]] for new, own in rows]

    def csv(self) -> bytes:
        """Every column of the rows, as it was written, and then the predictions."""
        return to_csv(pd.concat([self.rows.cells(), self.added], axis=1))


def read_rows(name: str, data: bytes, **options: Any) -> Table:
    """With no word taken for a blank and no letter case merged, since the cells are handed back."""
    rows = read_table(data, name=name, missing=(), merge_case=False, **options)
    if not rows.n_rows:
        raise InputError(f"“{name}” has no rows to predict. Add some, and upload it again.")
    return rows


def predict_rows(model: Model, rows: Table) -> Predicted:
    """The cells' text is read as the tree's own table was."""
    x, tree = model.encode(rows), model.tree
    answers = tree.predict(x)
    decided = tree.decide(answers)
    added = {f"Predicted {model.lesson.target}": decided}
    if model.encoded.classes:
        added = dict.fromkeys(added, np.array(model.encoded.classes, object)[decided])
        added["Probability"] = answers.max(axis=1).round(6)

    blank, unseen = np.zeros(rows.n_rows, bool), {}
    for column in model.used_columns:
        feature = model.encoded.features[column]
        blank |= np.isnan(x[column])
        if feature.kind == "category" and (strangers := np.count_nonzero(x[column] == UNSEEN)):
            unseen[feature.name] = int(strangers)
    frame = pd.DataFrame({_free_name(name, rows): values for name, values in added.items()})
    return Predicted(rows, frame, int(blank.sum()), unseen)


def _free_name(name: str, rows: Table) -> str:
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(name for name in names if name not in rows.columns)
