"""C4.5's pruning (Quinlan, 1993): judge each subtree by an upper bound on its error rate."""

import math
from dataclasses import replace
from statistics import NormalDist

import numpy as np

from dtviz.learn.data import Samples, TrainingSet
from dtviz.learn.partition import partition_by
from dtviz.learn.prune.cuts import Cut, Pruner, Raising, over_leaves
from dtviz.learn.route import route
from dtviz.learn.settings import Settings
from dtviz.learn.summary import Summary, summarise
from dtviz.learn.tree import DecisionTree

COLLAPSE_SLACK = 0.001
SLACK = 0.1  # estimated errors that the simpler tree is forgiven


def collapse(pruner: Pruner, data: TrainingSet) -> None:
    """Top down, a subtree that does not lower the training errors becomes a leaf."""
    tree = pruner.tree
    errors = tree.summary.errors()
    below, slack = over_leaves(tree, errors), COLLAPSE_SLACK * data.row_weight
    for node, _ in tree.walk():
        useless = not tree.is_leaf(node) and below[node] >= errors[node] - slack
        if useless and node not in pruner.spared:
            pruner.decide(Cut(node, "collapse", "leaf", float(errors[node]), below[node]))


def estimated_errors(weight: float, errors: float, confidence: float) -> float:
    """The weight times an upper confidence bound on the error rate."""
    if weight < 1e-6:
        return 0.0
    if errors < 1:  # exact for no errors, and a straight line from there to one error
        none: float = weight * (1 - confidence ** (1 / weight))
        one = max(estimated_errors(weight, 1, confidence), 1)
        return none + errors * (one - none)
    if errors + 0.5 >= weight:
        return weight
    z, rate = NormalDist().inv_cdf(1 - confidence), (errors + 0.5) / weight
    margin = z * math.sqrt(rate * (1 - rate) / weight + z * z / (4 * weight * weight))
    return weight * (rate + z * z / (2 * weight) + margin) / (1 + z * z / weight)  # Wilson's bound


def prune_pessimistically(pruner: Pruner, data: TrainingSet, settings: Settings) -> None:
    """Bottom up, keep the best of three: a leaf, the heaviest branch alone, or the subtree."""
    tree = pruner.tree
    costs: dict[int, float] = {}  # of the subtrees that are settled
    stack = [(0, data.at_root(), False)] if not tree.is_leaf(0) else []
    while stack:
        node, samples, children_done = stack.pop()
        leaves = [child for child in tree.children(node) if tree.is_leaf(child)]
        inner = [child for child in tree.children(node) if not tree.is_leaf(child)]
        if not children_done:
            moved, stayed = route(tree.splits, data.x, samples.moved(node))
            costs[node] = _estimate(data, summarise(data, settings, stayed.moved(0), 1), settings)
            stack.append((node, samples, True))
            stack += [(child, moved[moved.nodes == child], False) for child in reversed(inner)]
            continue
        costs[node] += _estimate(data, tree.summary[leaves], settings) + sum(
            costs[c] for c in inner
        )
        if node not in pruner.spared:
            cut = _compare(tree, data, settings, samples, node, costs[node])
            pruner.decide(cut)
            if cut.action == "raise":  # it is a new subtree, to be pruned in its turn
                stack.append((node, samples, False))


def _estimate(data: TrainingSet, leaves: Summary, settings: Settings) -> float:
    leaves = leaves.in_rows(data).weighted()
    pairs = zip(leaves.weight.tolist(), leaves.errors().tolist(), strict=True)
    return sum(estimated_errors(weight, errors, settings.confidence) for weight, errors in pairs)


def _compare(
    tree: DecisionTree,
    data: TrainingSet,
    settings: Settings,
    samples: Samples,
    node: int,
    subtree: float,
) -> Cut:
    children = tree.children(node)
    weights = tree.summary.weight[children] / data.row_weight
    heaviest = children[np.flatnonzero(weights >= weights.max() - settings.slack)[-1]]
    leaf, branch = _estimate(data, tree.summary[[node]], settings), None
    if settings.subtree_raising and not tree.is_leaf(heaviest):
        steps = tree.descend(data.x, samples.moved(heaviest), training=True)
        ended = Samples.join([ended for _, ended in steps])
        ends, numbers = np.unique(ended.nodes, return_inverse=True)
        branch = _estimate(
            data, summarise(data, settings, ended.moved(numbers), len(ends)), settings
        )

    cut = Cut(node, "pessimistic", "keep", leaf, subtree, branch, heaviest)
    slack = SLACK + settings.slack
    if leaf <= min(subtree, math.inf if branch is None else branch) + slack:
        return replace(cut, action="leaf")
    if branch is not None and branch <= subtree + slack:
        raising = _raising(tree, data, settings, samples, node, heaviest)
        return replace(cut, action="raise", raising=raising)
    return cut


def _raising(
    tree: DecisionTree,
    data: TrainingSet,
    settings: Settings,
    samples: Samples,
    node: int,
    child: int,
) -> Raising:
    """The statistics of the child's subtree once it has all the node's entries."""
    nodes = np.sort([n for n, _ in tree.walk(child)])
    steps = tree.descend(data.x, samples.moved(child), training=True)
    reached = Samples.join([reached for reached, _ in steps])
    gain = np.zeros(len(nodes))
    for i, n in enumerate(nodes.tolist()):
        if not tree.is_leaf(n):
            here = reached[reached.nodes == n]
            gain[i] = partition_by(data, settings, here, tree.splits.at(n)).gain
    numbered = reached.moved(np.searchsorted(nodes, reached.nodes))
    summary = summarise(data, settings, numbered, len(nodes))
    return Raising(child, np.where(nodes == child, node, nodes), summary, gain)
