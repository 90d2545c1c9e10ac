"""Predictions for a table of new rows, and their score if it has the target."""

from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
import pandas as pd

from dtviz.errors import InputError
from dtviz.evaluate.scores import Score
from dtviz.learn.data import UNSEEN
from dtviz.lesson import Model
from dtviz.lesson.holdout import RowSet
from dtviz.lesson.weights import sample_weights
from dtviz.tables import Table, as_table, conform, read_table, to_csv
from dtviz.tables.layout.names import clean_name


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
        added["Probability"] = answers[np.arange(len(decided)), decided].round(6)

    blank, unseen = np.zeros(rows.n_rows, bool), {}
    for column in model.used_columns:
        feature = model.encoded.features[column]
        blank |= np.isnan(x[column])
        if feature.kind == "category" and (strangers := np.count_nonzero(x[column] == UNSEEN)):
            unseen[feature.name] = int(strangers)
    frame = pd.DataFrame({_free_name(name, rows): values for name, values in added.items()})
    return Predicted(rows, frame, int(blank.sum()), unseen)


def has_column(rows: Table | pd.DataFrame, name: str) -> bool:
    """As `conform` finds one: spaces and letter case aside."""
    return clean_name(name).casefold() in (clean_name(str(own)).casefold() for own in rows.columns)


def score_rows(model: Model, rows: Table | pd.DataFrame) -> Score:
    """Of the rows that have a target. If they have the tree's column of weights, it counts."""
    lesson, classes = model.lesson, model.encoded.classes
    target, weighed_by = lesson.target, lesson.weight_column
    if not has_column(rows, target):
        raise InputError(f"The rows have no column “{target}” to score against. Add it.")
    column = conform(rows, lesson.table, [target], [target] if classes else [])[target]
    weights = np.ones(len(column))
    if len(column) and weighed_by and has_column(rows, weighed_by):
        weights = sample_weights(as_table(conform(rows, lesson.table, [weighed_by])), weighed_by)
    usable = np.flatnonzero(column.notna().to_numpy() & (weights > 0))
    if not len(usable):
        raise InputError(f"No row has a value for “{target}”, so none can be scored. Fill it in.")

    column, weights, new = column.iloc[usable], weights[usable], tuple[str, ...]()
    if classes:  # a class that the tree never saw is one more class, and always wrong
        new = tuple(label for label in column.unique() if label not in classes)
        actual = column.cat.set_categories(classes + new).cat.codes.to_numpy(np.intp)
    else:
        actual = column.to_numpy(float)
    scored = RowSet(usable, weights, np.array_equal(weights, np.rint(weights)))
    return Score.of(model, scored, model.encode(rows).take(usable, axis=1), actual, new)


def _free_name(name: str, rows: Table) -> str:
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(name for name in names if name not in rows.columns)
