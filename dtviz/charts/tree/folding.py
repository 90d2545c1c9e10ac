"""Which nodes of a tree are drawn: all of them, or as many as fit around one."""

import heapq
from collections.abc import Callable, Iterator

import numpy as np

from dtviz.charts.scene import DrawnNode
from dtviz.charts.tree.captions import Captions

Fits = Callable[[list[DrawnNode]], bool]
LEVELS_ABOVE = 5  # the most that are kept in sight above an opened node
MOST_MISSES = 3  # subtrees that are tried in vain before the picture counts as full


def whole(captions: Captions, top: int, most: int) -> list[DrawnNode] | None:
    """Every node from `top` down, parents first, unless there are more than `most`."""
    window = [_drawn(captions, top, None)]
    for drawn in window:
        if drawn.state == "folded":
            _unfold(captions, drawn, [], most)
            window += drawn.children
        if len(window) > most:
            return None
    return window


def part(captions: Captions, anchor: int, siblings: int, fits: Fits) -> list[DrawnNode]:
    """The way to `anchor` and its children; then to a leaf below it; then the largest nodes."""
    lineage = captions.tree.lineage(anchor)
    # The last step's headline is about the highest leaf.
    highest = captions.highest if captions.final and not anchor else None
    way = [*lineage, *captions.tree.lineage(highest or 0), *to_nearest_leaf(captions, anchor)]
    for above in range(min(len(lineage) - 1, LEVELS_ABOVE), -1, -1):
        # The nodes above are only context: they must leave space for what is below.
        window = _along(captions, lineage[-1 - above], way, siblings, above + 3)
        if fits(window):
            break
    else:
        window = _along(captions, anchor, way, siblings, 1)

    def priority(drawn: DrawnNode) -> tuple[bool, bool, float, int]:
        inside = anchor in captions.tree.lineage(drawn.node)
        return drawn.node not in way, not inside, -drawn.weight, drawn.node

    waiting = sorted((priority(s), s) for s in window if s.state == "folded")
    misses = 0
    while waiting and misses < MOST_MISSES:
        _, drawn = heapq.heappop(waiting)
        _unfold(captions, drawn, way, siblings)
        if not fits(window + drawn.children):
            drawn.state, drawn.children, misses = "folded", [], misses + 1
            continue
        window += drawn.children
        for child in drawn.children:
            if child.state == "folded":
                heapq.heappush(waiting, (priority(child), child))
    return window


def _along(
    captions: Captions, top: int, way: list[int], siblings: int, levels: int
) -> list[DrawnNode]:
    window = [_drawn(captions, top, None)]
    for drawn in window:
        if drawn.state == "folded" and drawn.node in way and drawn.level < levels:
            # Only the last fork is on show, so those above it make do with fewer branches.
            _unfold(captions, drawn, way, siblings if levels - drawn.level in (1, 3) else 4)
            window += drawn.children
    return window


def to_nearest_leaf(captions: Captions, node: int) -> Iterator[int]:
    tree, nearest = captions.tree, captions.below[1]
    while captions.splits(node):
        node = min(tree.children(node), key=lambda n: (nearest[n], -tree.summary.weight[n]))
        yield node


def _drawn(captions: Captions, node: int, parent: DrawnNode | None) -> DrawnNode:
    level, weight = parent.level + 1 if parent else 0, float(captions.tree.summary.weight[node])
    return DrawnNode(
        node, str(node), parent, level, "folded" if captions.splits(node) else "leaf", weight
    )


def _unfold(captions: Captions, parent: DrawnNode, way: list[int], most: int) -> None:
    """Too many children come a page at a time, largest first; "more" leads to the next page."""
    nodes, weights, rest = (
        list(captions.tree.children(parent.node)),
        captions.tree.summary.weight,
        [],
    )
    if len(nodes) > most:
        ranked = [nodes[index] for index in np.argsort(-weights[nodes], kind="stable")]
        wanted = next((ranked.index(node) for node in way if node in ranked), 0)
        start = wanted - wanted % (most - 1)
        page = ranked[start : start + most - 1]
        following, hidden = ranked[(start + len(page)) % len(ranked)], len(nodes) - len(page)
        weight = float(weights[nodes].sum() - weights[page].sum())
        id, level = f"{parent.id}+", parent.level + 1
        nodes, rest = (
            sorted(page),
            [DrawnNode(following, id, parent, level, "more", weight, hidden=hidden)],
        )
    parent.state = "split"
    parent.children = [_drawn(captions, node, parent) for node in nodes] + rest
