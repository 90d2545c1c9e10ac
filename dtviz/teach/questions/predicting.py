"""What a tree predicts: at one of its leaves, and for a new row."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from dtviz.explain import sentences, words
from dtviz.explain.arithmetic import Worked
from dtviz.explain.conditions import condition
from dtviz.learn.data import Samples
from dtviz.learn.tree import DecisionTree
from dtviz.lesson import Model
from dtviz.teach.exercises import Dice
from dtviz.teach.questions import evidence
from dtviz.teach.questions.question import Evidence, Question
from dtviz.teach.questions.ranges import (
    Spellings,
    disjoint,
    needed_unit,
    option_ranges,
    right_ranges,
)

MOST_OPTIONS, MOST_RULES, THROWS = 8, 12, 24


def ask_leaf(model: Model, node: int) -> Question:
    tree = model.grown
    said, is_empty = sentences.leaf_sentence(model, node), not tree.summary.weight[node]
    what = "number" if tree.regression else "class"
    hint = "A leaf predicts the mean of its rows."
    if tree.cutoff:
        name = words.class_name(model, tree.cutoff[0])
        hint = f"A leaf predicts {name} if that class's share is {tree.cutoff[1]:g} or more."
    elif not tree.regression:
        first = words.clip(words.listed(model.encoded.classes, "then", 6), 120)
        hint = f"A leaf predicts its largest class; in a tie, {first}."
    prompt = f"This node is a leaf. What {what} does it predict?"
    if is_empty:
        prompt = f"No row comes this way; its parent's rows are shown. What {what} does it predict?"
        hint = f"A branch without rows predicts as its parent would. {hint}"
    return _predicting(model, tree, node, f"Right: {said}")(
        kind="leaf",
        topic="leaf",
        node=node,
        where=evidence.where(model, tree, node),
        prompt=prompt,
        evidence=[evidence.of_node(model, int(tree.parent[node]) if is_empty else node)],
        hint=hint,
        worked=Worked(words.capital(said)),
    )


def ask_new_row(model: Model) -> Question | None:
    """None for a tree that asks nothing. The row comes first in the evidence, then the tree."""
    tree, features = model.tree, model.encoded.features
    few = len(features) <= evidence.MOST_COLUMNS
    columns = list(range(len(features))) if few else model.used_columns
    if tree.is_leaf(0) or not (found := _new_row(model, columns)):
        return None
    values, leaf, is_new = found
    cells = [
        "" if np.isnan(values[c]) else words.clip(features[c].text(values[c]), evidence.WIDEST)
        for c in columns
    ]
    heads = [words.clip(features[c].name, evidence.WIDEST) for c in columns]
    way = ", then ".join(condition(model, tree.path(node)) for node in tree.lineage(leaf)[1:])
    said = f"{way}, so the tree predicts {words.prediction(model, tree, leaf)}."
    return _predicting(model, tree, leaf, f"Right: {said}")(
        kind="row",
        topic="new row",
        node=0,
        cuts=len(model.cuts),
        where="The finished tree",
        prompt=f"What does the finished tree predict for this {'new row' if is_new else 'row'}?",
        evidence=[Evidence("", heads, [cells], lit_row=0), _rules(model, leaf)],
        hint="Start at the root, and at each node take the branch that fits the row.",
        worked=Worked(said),
    )


def _predicting(model: Model, tree: DecisionTree, leaf: int, said: str) -> "partial[Question]":
    """A question with its answer filled in."""
    answer: Any = tree.predictions[leaf].item()
    if tree.regression:  # a mean needs enough digits to tell it from the other leaves'
        spread = float(model.grown.summary.spread(model.settings)[0])
        written = Spellings(answer, min(needed_unit(answer), needed_unit(spread or answer) * 10))
        return partial(Question, value=answer, ranges=disjoint(right_ranges(written, said)))
    others = [c for c in words.classes_in(model, model.grown.summary.value[0]) if c != answer]
    codes = sorted([answer, *others[: MOST_OPTIONS - 1]])
    return partial(
        Question,
        options=[words.clip(words.class_name(model, code), 60) for code in codes],
        value=codes.index(answer) + 1,
        ranges=option_ranges([(code == answer, said if code == answer else "") for code in codes]),
    )


def _new_row(model: Model, columns: Sequence[int]) -> tuple[np.ndarray, int, bool] | None:
    """A mix of the table's values that goes far down the tree; its leaf; whether it is new."""
    dice, tree, known = Dice(0), model.tree, model.data.x
    x = np.full((len(known), THROWS), np.nan)
    for column in columns:
        if len(values := np.unique(known[column][~np.isnan(known[column])])):
            x[column] = [values[dice.below(len(values))] for _ in range(THROWS)]
    ends = Samples.join([e for _, e in tree.descend(x, Samples.at_root(np.arange(THROWS)))])
    ways = [
        (throw, leaf)
        for throw, leaf in zip(ends.rows.tolist(), ends.nodes.tolist(), strict=True)
        if tree.is_leaf(leaf)
    ]
    ways.sort(key=lambda way: (-len(tree.lineage(way[1])), way[0]))
    for throw, leaf in ways:
        if not np.logical_and.reduce([known[c] == x[c, throw] for c in columns]).any():
            return x[:, throw], leaf, True
    return (x[:, ways[0][0]], ways[0][1], False) if ways else None


def _rules(model: Model, needed: int) -> Evidence:
    tree, leaves = model.tree, model.tree.leaves()
    start = leaves.index(needed) // MOST_RULES * MOST_RULES
    listed = leaves[start : start + MOST_RULES]
    rows = [[evidence.rule_text(model, tree, n), words.prediction(model, tree, n)] for n in listed]
    note = f"{len(listed)} of {len(leaves):,} leaves." if len(listed) < len(leaves) else ""
    return Evidence("", ["The tree's leaves", "Predicts"], rows, note)
