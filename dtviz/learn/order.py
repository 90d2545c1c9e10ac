"""The order in which nodes are dealt with. It decides what a leaf limit is spent on."""

import heapq
import math

import numpy as np

from dtviz.learn.settings import Settings
from dtviz.learn.tree import DecisionTree, Stop


def schedule(tree: DecisionTree, settings: Settings) -> tuple[list[int], list[int]]:
    """The reachable nodes in order of growth, and the splits that the leaf limit denies.

    Growth ends at the first split that would pass the limit. Manual splits are free.
    """
    order_name = settings.growth_order
    if order_name == "best_first":  # by the fall in the whole tree's impurity
        weight = tree.summary.weighted().weight
        urgency = -np.round(tree.gain * weight / (weight[0] * tree.summary.impurity[0] or 1), 11)
        urgency[tree.stop != Stop.NO] = -np.inf  # a leaf is settled as soon as it appears
        urgency[tree.stop == Stop.LEAF_LIMIT] = np.inf

    order: list[int] = []
    denied: list[int] = []
    spare = (settings.max_leaves or math.inf) - 1
    waiting: list[tuple[float, int, int]] = [(0, 0, 0)]
    while waiting:
        _, node, depth = heapq.heappop(waiting)
        order.append(node)
        children = tree.children(node)
        if children and not tree.manual[node]:
            spare -= len(children) - 1
            if spare < 0:
                denied.append(node)
                continue
        level = depth if order_name == "breadth_first" else -depth
        for child in children:
            key = urgency[child] if order_name == "best_first" else level
            heapq.heappush(waiting, (key, child, depth + 1))
    return order, denied
