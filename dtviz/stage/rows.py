"""The rows at a node, as a table."""

from typing import NamedTuple

import numpy as np

from dtviz.charts.measure import text_width
from dtviz.charts.palette import Colours, class_symbol
from dtviz.explain import words
from dtviz.explain.arithmetic import amount
from dtviz.learn.split import Split
from dtviz.stage.markup import render

SMALL_TABLE = 40  # up to here the other rows stay in sight, dimmed
MOST_ROWS = 60
MOST_COLUMNS = 12
LONGEST_CELL = 60  # characters; only free text is longer
OPENING_WIDTH, CELL_PADDING = 560, 16  # pixels, beside the rows' numbers


class Row(NamedTuple):
    number: int
    cells: list[str]
    target: str
    shape: str
    first: bool  # of its group
    colour: str
    weight: str  # empty if the row is at another node


def rows_table(
    colours: Colours, node: int, column: int = -1, split: Split | None = None, opening: bool = False
) -> str:
    """`column` is the one being looked at, if any. A small table is sorted by `split`'s branches.

    The `opening` table has its target last, as books print it, unless it is too wide to see whole.
    """
    model = colours.model
    table, samples = model.lesson.table, model.samples(node)
    weights = np.zeros(len(model.data.y))
    weights[samples.rows] = samples.weights
    small = len(weights) <= SMALL_TABLE
    shown = np.arange(len(weights)) if small else np.flatnonzero(weights)[:MOST_ROWS]
    groups = np.zeros(len(shown), int)
    if split and small:
        branch = split.branches(model.data.x[split.column])
        last = branch.max() + 1  # then come the blanks, then the rows of other nodes
        groups = np.where(weights > 0, np.where(branch < 0, last, branch), last + 1)
        shown = np.argsort(groups, kind="stable")
        groups = groups[shown]

    columns = list(range(len(model.encoded.features)))
    if column >= 0 and len(columns) > 5:  # or it might be scrolled out of sight
        columns.insert(0, columns.pop(column))
    names = [model.encoded.features[c].name for c in columns[:MOST_COLUMNS]]
    index = {name: i for i, name in enumerate(table.kinds)}
    numbers = model.rows.train.numbers[shown]
    rows = [
        Row(
            number=number + 1,
            cells=[words.clip(cells[index[name]], LONGEST_CELL) for name in names],
            target=words.clip(cells[index[model.lesson.target]], LONGEST_CELL),
            shape=class_symbol(int(model.data.y[row]) if model.encoded.classes else 0),
            first=first,
            colour=colours.of_answer(model.data.y[row]),
            weight=amount(model, weights[row]) if weights[row] else "",
        )
        for row, number, cells, first in zip(
            shown,
            numbers.tolist(),
            table.cell_rows(numbers),
            np.diff(groups, prepend=groups[:1]) > 0,
            strict=True,
        )
    ]
    texts = zip(
        [*names, model.lesson.target],
        *([*row.cells, row.target] for row in rows),
        strict=True,
    )
    width = sum(max(text_width(text, 16) for text in set(down)) + CELL_PADDING for down in texts)
    remarks = []
    if len(samples) > len(rows):
        remarks.append(f"The first {len(rows)} of {len(samples):,} rows.")
    if len(columns) > len(names):
        remarks.append(f"{len(names)} of {len(columns):,} columns.")
    return render(
        "rows.html",
        names=names,
        target=model.lesson.target,
        lit=columns.index(column) if column >= 0 else -1,
        rows=rows,
        target_last=opening and width <= OPENING_WIDTH,
        weighted=bool((samples.weights != 1).any()),
        weight_name=model.lesson.weights or "Weight",
        remark=" ".join(remarks),
    )
