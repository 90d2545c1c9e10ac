"""The rows at a node, as a table."""

import numpy as np

from dtviz.charts.palette import Colours
from dtviz.explain import words
from dtviz.stage.markup import render

SMALL_TABLE = 40  # up to here the other rows stay in sight, dimmed
MOST_ROWS = 60
MOST_COLUMNS = 12


def rows_table(colours: Colours, node: int, column: int = -1) -> str:
    """`column` is the one being looked at, if any."""
    model = colours.model
    table, samples = model.lesson.table, model.samples(node)
    weights = np.zeros(len(model.data.y))
    weights[samples.rows] = samples.weights
    small = len(weights) <= SMALL_TABLE
    shown = np.arange(len(weights)) if small else np.flatnonzero(weights)[:MOST_ROWS]

    columns = list(range(len(model.encoded.features)))
    if column >= 0 and len(columns) > 5:  # or it might be scrolled out of sight
        columns.insert(0, columns.pop(column))
    names = [model.encoded.features[c].name for c in columns[:MOST_COLUMNS]]
    index = {name: i for i, name in enumerate(table.kinds)}
    numbers = model.rows.train.numbers[shown]
    rows = [
        {
            "number": number + 1,
            "cells": [words.clip(cells[index[name]], 24) for name in names],
            "target": words.clip(cells[index[model.lesson.target]], 24),
            "colour": colours.of_answer(model.data.y[row]),
            "weight": words.weight(weights[row]) if weights[row] else "",
        }
        for row, number, cells in zip(
            shown, numbers.tolist(), table.cell_rows(numbers), strict=True
        )
    ]
    remarks = []
    if len(samples) > len(rows):
        remarks.append(f"The first {len(rows)} of {len(samples):,} rows.")
    if len(columns) > len(names):
        remarks.append(f"{len(names)} of {len(columns):,} columns.")
    return render(
        "rows.html",
        names=[words.clip(name, 24) for name in names],
        target=words.clip(model.lesson.target, 24),
        lit=columns.index(column) if column >= 0 else -1,
        rows=rows,
        weighted=bool((samples.weights < 1).any()),
        remark=" ".join(remarks),
    )
