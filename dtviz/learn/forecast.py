"""Shared blanks multiply the samples at every depth. Tell early whether they will be too many."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from dtviz.learn import route
from dtviz.learn.frontier import Frontier
from dtviz.learn.tree import DecisionTree

ONE_IN = 16


def is_swelling(before: Frontier, after: Frontier) -> bool:
    """Whether it has just become worth looking ahead."""
    return _is_large(after) and not _is_large(before) and not after.settings.max_leaves


def _is_large(frontier: Frontier) -> bool:
    """It has nodes enough to sample from, twice the table's rows and a tenth of the limit."""
    mark = max(route.MAX_SAMPLES // 10, 2 * len(frontier.data.y))
    return len(frontier.nodes) >= 2 * ONE_IN and len(frontier.samples) >= mark


def refuse_if_too_many(frontier: Frontier, advance: Callable[[Frontier], Frontier]) -> None:
    """Grow some of the nodes, from the largest to the smallest, and scale their samples up."""
    nodes = frontier.nodes
    tried = np.zeros(len(nodes), bool)
    tried[np.argsort(nodes.summary.weight)[ONE_IN // 2 :: ONE_IN]] = True
    some = DecisionTree.undecided(nodes.parent[tried], nodes.summary[tried], nodes.regression)
    trial = replace(frontier, nodes=some, samples=frontier.samples.grouped(tried))
    scale = len(frontier.samples) / max(len(trial.samples), 1)
    most = 0
    while len(trial.samples) > most / 2:  # well past their peak, they do not rise again
        most = max(most, len(trial.samples))
        route.check_samples(most * scale)
        trial = advance(trial)
