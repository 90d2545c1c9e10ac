"""Every column's best split at every searched node, as CSV."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from dtviz.errors import InputError
from dtviz.explain.conditions import PLAIN, question, rule
from dtviz.export.outline import paths
from dtviz.learn.candidates import all_candidates
from dtviz.learn.split import Path, Split, SplitKind
from dtviz.learn.tree import DecisionTree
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
    by_node = dict(all_candidates(model.data, model.settings, tree))
    lines: list[list[Any]] = []
    for number, (node, path) in enumerate(_short_paths(tree), start=1):
        if node not in by_node:
            continue
        where = " AND ".join(rule(model, path, PLAIN)) or "all rows"
        about = [number, where, tree.summary.weight[node], tree.summary.impurity[node]]
        taken = None if tree.is_leaf(node) else tree.splits.at(node)
        for each in by_node[node].ranked:
            if each.split:
                split = [
                    model.encoded.features[each.column].name,
                    question(model, path, each.split, PLAIN),
                ]
                scores = [each.gain, each.split_info, each.ratio]
                lines.append([*about, *split, *scores, "yes" if each.split == taken else "no"])
    text = to_csv(pd.DataFrame(lines, columns=COLUMNS)).decode("utf-8-sig")
    return text.removesuffix("\r\n")


def _short_paths(tree: DecisionTree) -> Iterator[tuple[int, Path]]:
    """Each node's path without the bounds that later ones tighten, so that depth costs nothing."""
    kept: list[dict[object, tuple[Split, int]]] = [{}]
    for node, path in paths(tree):
        if path:
            split, branch = path[-1]
            is_bound = split.kind == SplitKind.THRESHOLD and not split.parts_blanks
            key = (split.column, branch, split.blank) if is_bound else len(path)
            kept[len(path) :] = [kept[len(path) - 1] | {key: path[-1]}]
        yield node, list(kept[-1].values())
