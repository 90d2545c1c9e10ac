"""A pruning decision, and what it does to a tree."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from dtviz.learn.arrays import Floats, Ints
from dtviz.learn.progress import Progress, quiet
from dtviz.learn.summary import Summary
from dtviz.learn.tree import DecisionTree, Stop


@dataclass(frozen=True)
class Raising:
    """A child takes its parent's place, and all the parent's rows are sent down it again."""

    child: int
    nodes: Ints
    summary: Summary
    gain: Floats


@dataclass(frozen=True)
class Cut:
    """One comparison. The costs are errors, estimated errors or risk, as the method has it."""

    node: int
    method: Literal["collapse", "pessimistic", "cost_complexity", "reduced_error", "pre_pruning"]
    action: Literal["leaf", "raise", "keep"]
    as_leaf: float
    as_subtree: float
    as_branch: float | None = None  # pessimistic: the heaviest branch, given all the rows
    heaviest: int = 0
    leaves: int = 0  # cost-complexity: the subtree's
    alpha: float = 0.0  # cost-complexity: the rise in risk for each leaf removed
    rows: float = 0.0  # reduced error: the held-out weight that reaches the node
    raising: Raising | None = None


def apply(tree: DecisionTree, cut: Cut) -> None:
    if cut.action == "leaf":
        tree.make_leaf(cut.node, Stop.PRUNED)
    elif raising := cut.raising:
        splits = tree.splits
        fields = (splits.column, splits.kind, splits.threshold, splits.blank)
        for array in (*fields, splits.first_child, splits.child_count):
            array[cut.node] = array[raising.child]
        tree.parent[tree.children(cut.node)] = cut.node
        tree.summary.weight[raising.nodes] = raising.summary.weight
        tree.summary.value[raising.nodes] = raising.summary.value
        tree.summary.impurity[raising.nodes] = raising.summary.impurity
        tree.gain[raising.nodes] = raising.gain


def after(grown: DecisionTree, cuts: Iterable[Cut]) -> DecisionTree:
    """A copy of the grown tree with these cuts made."""
    tree = deepcopy(replace(grown))  # replace() leaves the cached answers behind
    for cut in cuts:
        apply(tree, cut)
    return tree


class Pruner:
    """A tree being cut back, and the record of it."""

    def __init__(self, grown: DecisionTree, progress: Progress = quiet):
        self.tree, self.cuts = after(grown, ()), list[Cut]()
        self._progress, self._splits = progress, np.count_nonzero(grown.splits.child_count)
        self.spared = spared(grown)

    def decide(self, cut: Cut) -> None:
        if len(self.cuts) % 100 == 0:
            self._progress(min(len(self.cuts) / self._splits, 1), "Pruning")
        self.cuts.append(cut)
        apply(self.tree, cut)


def spared(tree: DecisionTree) -> set[int]:
    """The nodes at and above the manual splits, which a cut would undo."""
    manual = np.flatnonzero(tree.manual & (tree.stop == Stop.NO)).tolist()
    return {above for node in manual for above in tree.lineage(node)}


def bottom_up(tree: DecisionTree) -> list[int]:
    """The reachable nodes, children before their parent, left to right."""
    order, stack = [], [0]
    while stack:
        order.append(stack.pop())
        stack += tree.children(order[-1])
    return order[::-1]


def over_leaves(tree: DecisionTree, values: Floats) -> list[float]:
    """For each node, the sum of the values of the leaves below it."""
    totals: list[float] = values.tolist()
    for node in bottom_up(tree):
        if children := tree.children(node):
            totals[node] = sum(totals[children.start : children.stop])
    return totals
