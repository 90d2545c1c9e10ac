"""Weakest-link pruning (Breiman, Friedman, Olshen and Stone, 1984)."""

import heapq

import numpy as np

from dtviz.learn.prune.cuts import Cut, Pruner, over_leaves


def weakest_links(pruner: Pruner, alpha: float) -> None:
    """Collapse the node that adds least risk for each leaf removed, while that is at most alpha."""
    tree = pruner.tree
    weight = tree.summary.weighted().weight
    risks = tree.summary.impurity * weight / weight[0]
    risk, parent = risks.tolist(), tree.parent.tolist()
    below, leaves = over_leaves(tree, risks), over_leaves(tree, np.ones(len(tree)))
    noise = 1e-13 * risk[0]

    def price(node: int) -> float:
        rise: float = risk[node] - below[node]
        return rise / (leaves[node] - 1) if rise > noise else 0.0

    live = {node for node, _ in tree.walk() if not tree.is_leaf(node)} - pruner.spared
    heap = [(price(node), node) for node in live]
    heapq.heapify(heap)
    while heap:
        listed, node = heapq.heappop(heap)
        if node not in live:
            continue
        if price(node) > listed + noise:  # a cut below has made it dearer
            heapq.heappush(heap, (price(node), node))
            continue
        cheap = price(node) <= alpha + noise
        gone = [n for n, _ in tree.walk(node)] if cheap else []
        pruner.decide(
            Cut(
                node,
                "cost_complexity",
                "leaf" if cheap else "keep",
                risk[node],
                below[node],
                leaves=int(leaves[node]),
                alpha=price(node),
            )
        )
        if not cheap:
            return
        live.difference_update(gone)
        rise, removed = risk[node] - below[node], leaves[node] - 1
        while node:
            node = parent[node]
            below[node] += rise
            leaves[node] -= removed
