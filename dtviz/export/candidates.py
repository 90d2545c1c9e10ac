"""Every column's best split at every searched node, as CSV."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from dtviz.errors import InputError
from dtviz.explain.conditions import PLAIN, question, rule
from dtviz.export.outline import paths
from dtviz.learn.split import Kind, Path, Test
from dtviz.learn.survey import survey_all
from dtviz.learn.tree import Tree
from dtviz.lesson import Model
from dtviz.tables import to_csv

MAX_LINES = 1_000_000  # about what a spreadsheet holds
COLUMNS = [
    *("node", "path", "rows", "impurity", "column", "split"),
    *("gain", "split_info", "gain_ratio", "chosen"),
]


def to_candidates(model: Model) -> str:
    """Of the tree as it was grown, before any pruning; nodes count from 1 in reading order."""
    tree = model.grown
    if tree.candidates.sum(dtype=int) > MAX_LINES:
        raise InputError(
            f"There are more than {MAX_LINES:,} candidates, too many for a spreadsheet. "
            "Set a depth limit, or leave out some columns."
        )
    surveys = dict(survey_all(model.data, model.settings, tree))
    lines: list[list[Any]] = []
    for number, (node, path) in enumerate(_short_paths(tree), start=1):
        if node not in surveys:
            continue
        where = " AND ".join(rule(model, path, PLAIN)) or "all rows"
        about = [number, where, tree.summary.weight[node], tree.summary.impurity[node]]
        taken = None if tree.is_leaf(node) else tree.splits.test(node)
        for each in surveys[node].ranked:
            if each.test:
                split = [model.features[each.column].name, question(model, path, each.test, PLAIN)]
                scores = [each.gain, each.split_info, each.ratio]
                lines.append([*about, *split, *scores, "yes" if each.test == taken else "no"])
    text = to_csv(pd.DataFrame(lines, columns=COLUMNS)).decode("utf-8-sig")
    return text.removesuffix("\r\n")


def _short_paths(tree: Tree) -> Iterator[tuple[int, Path]]:
    """Each node's path without the bounds that later ones tighten, so that depth costs nothing."""
    kept: list[dict[object, tuple[Test, int]]] = [{}]
    for node, path in paths(tree):
        if path:
            test, branch = path[-1]
            is_bound = test.kind == Kind.CUT and not test.parts_blanks
            key = (test.column, branch, test.blank) if is_bound else len(path)
            kept[len(path) :] = [kept[len(path) - 1] | {key: path[-1]}]
        yield node, list(kept[-1].values())
