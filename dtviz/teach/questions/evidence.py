"""The tables that a student must see to answer a question."""

import numpy as np

from dtviz.explain import words
from dtviz.explain.arithmetic import size
from dtviz.explain.conditions import condition, rule
from dtviz.learn.data import Samples
from dtviz.learn.split import Split
from dtviz.learn.summary import Summary, summarise
from dtviz.learn.tree import DecisionTree
from dtviz.lesson import Model
from dtviz.teach.questions.question import Evidence

MOST_ROWS, MOST_COLUMNS, WIDEST = 40, 12, 40
COUNTED = "There are too many rows to count by hand, so they are counted for you."


def rule_text(model: Model, tree: DecisionTree, node: int) -> str:
    return ", ".join(rule(model, tree.path(node))) or "The root"


def where(model: Model, tree: DecisionTree, node: int) -> str:
    return f"{rule_text(model, tree, node)} ({size(model, tree.summary.weight[node])})"


def class_weights(model: Model) -> str:
    """Empty if there are none."""
    if (weights := model.data.class_weights) is None:
        return ""
    each = [f"{words.class_name(model, code)} × {w:.5g}" for code, w in enumerate(weights)]
    return f"Multiply each class's rows by its class weight: {words.listed(each, most=20)}."


def of_node(model: Model, node: int, split: Split | None = None) -> Evidence:
    """The node's rows or, where they are too many to count by hand, their counts."""
    if len(model.samples(node)) <= MOST_ROWS:
        return _rows(model, node, split.column if split else -1)
    return counted(model, node, split)


def counted(model: Model, node: int, split: Split | None, why: str = COUNTED) -> Evidence:
    groups = [("This node", model.grown.summary[node])]
    if split:
        partition, path = model.partition(node, split), model.grown.path(node)
        if partition.known_share < 1:
            groups.append(("With a value", partition.scored[0]))
        groups += [
            (condition(model, [*path, (split, side)]), partition.branches[side])
            for side in partition.shares.nonzero()[0].tolist()
        ]
    return _counts(model, groups, why)


def by_value(model: Model, node: int, column: int) -> Evidence:
    """As `of_node`, but counted for each value of a column."""
    samples, feature = model.samples(node), model.encoded.features[column]
    if len(samples) <= MOST_ROWS:
        return _rows(model, node, column)
    values, which = np.unique(model.data.x[column, samples.rows], return_inverse=True)
    each = summarise(model.data, model.settings, samples.moved(which), len(values))
    texts = ["blank" if np.isnan(value) else feature.text(value) for value in values]
    groups = [(f"{words.clip(feature.name, WIDEST)} = {t}", each[i]) for i, t in enumerate(texts)]
    return _counts(model, [("This node", model.grown.summary[node]), *groups])


def _rows(model: Model, node: int, column: int) -> Evidence:
    table, features, samples = model.lesson.table, model.encoded.features, model.samples(node)
    samples = samples[np.argsort(samples.rows)]
    columns = list(range(len(features)))
    if column >= 0 and len(columns) > 5:  # or it might be scrolled out of sight
        columns.insert(0, columns.pop(column))
    names = [model.lesson.target, *(features[c].name for c in columns[:MOST_COLUMNS])]
    indices = [list(table.kinds).index(name) for name in names]
    numbers = model.rows.train.numbers[samples.rows]
    heads = ["Row", *(words.clip(name, WIDEST) for name in names)]
    rows = [
        [str(number + 1), *(words.clip(cells[index], WIDEST) for index in indices)]
        for number, cells in zip(numbers.tolist(), table.cell_rows(numbers), strict=True)
    ]
    lit, notes = 2 + columns.index(column) if column >= 0 else -1, [class_weights(model)]
    if (samples.weights != 1).any():
        heads.insert(2, "Counts as")
        for row, weight in zip(rows, samples.weights.tolist(), strict=True):
            row.insert(2, f"{weight:.10g}" if weight.is_integer() else f"{weight:.5g}")
        lit += lit >= 0
    if len(columns) > MOST_COLUMNS:
        notes.append(f"{MOST_COLUMNS} of {len(columns):,} columns.")
    targets = model.data.y[samples.rows].tolist()
    return Evidence("", heads, rows, " ".join(notes).strip(), lit, targets=targets)


def _counts(model: Model, groups: list[tuple[str, Summary]], why: str = COUNTED) -> Evidence:
    if model.settings.regression:
        heads = ["Mean", "Σ(y − mean)²"]
        cells = [
            [words.mean(model, of.value[0]), words.figure(of.squared_deviations(model.settings))]
            for _, of in groups
        ]
    else:
        codes = groups[0][1].value.nonzero()[0].tolist()
        heads = [words.clip(words.class_name(model, code), WIDEST) for code in codes]
        cells = [[words.weight(of.value[code]) for code in codes] for _, of in groups]
    rows = [
        [label, words.weight(float(of.weight)), *own]
        for (label, of), own in zip(groups, cells, strict=True)
    ]
    return Evidence("", ["", "Rows", *heads], rows, f"{why} {class_weights(model)}".strip())


def validation_at(model: Model, tree: DecisionTree) -> tuple[Samples, Samples]:
    """The validation rows at every node that they reach, and at those where they end."""
    rows = model.encoded.validation_set(model.rows.validation)
    steps = list(tree.descend(rows.x, Samples.at_root(np.arange(len(rows.y)), rows.weights)))
    reached, ended = (Samples.join(part) for part in zip(*steps, strict=True))
    return reached, ended
