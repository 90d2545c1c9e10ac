"""Small pictures without words, for the index."""

from functools import partial
from math import ceil
from typing import Any

from dtviz.charts.palette import Colours, class_path
from dtviz.lesson import Model

LEVELS = 3  # below the root
WIDTH, HEIGHT, MARGIN = 240, 120, 14


def _below(model: Model, node: int, level: int) -> list[int]:
    tree = model.tree
    return [n for n in tree.children(node) if tree.summary.weight[n]] if level < LEVELS else []


def sunburst(model: Model) -> list[dict[str, Any]]:
    """Each node's ring, and its start and length as shares of the circle. Ends reach the rim."""
    colours, weight = Colours(model), model.tree.summary.weight
    arcs, waiting = [], [(0, 0, 0.0)]
    while waiting:
        node, level, start = waiting.pop()
        share = weight[node] / weight[0]
        fill, _ = colours.shade(model.tree, node)
        below = _below(model, node, level)
        arcs.append({"ring": level, "start": start, "share": share, "fill": fill, "end": not below})
        for child in below:
            waiting.append((child, level + 1, start))
            start += weight[child] / weight[0]
    return [arc for arc in arcs if arc["share"] > 0.004]


def tree(model: Model) -> dict[str, Any]:
    """Nodes and their links, with the leaves evenly spaced."""
    colours, weight = Colours(model), model.tree.summary.weight
    spots: dict[int, tuple[float, int]] = {}
    ends: list[int] = []

    def lay(node: int, level: int) -> float:
        if across := [lay(child, level + 1) for child in _below(model, node, level)]:
            spots[node] = (across[0] + across[-1]) / 2, level
        else:
            spots[node] = len(ends) + 0.5, level
            ends.append(node)
        return spots[node][0]

    lay(0, 0)
    colour = partial(colours.of_node, model.tree)
    pitch = min((WIDTH - MARGIN) / len(ends), 46)
    drop = (HEIGHT - 2 * MARGIN) / max(*(level for _, level in spots.values()), 1)
    at = {
        node: (WIDTH / 2 + (x - len(ends) / 2) * pitch, MARGIN + level * drop)
        for node, (x, level) in spots.items()
    }
    links = [
        (at[int(model.tree.parent[n])], at[n], 2 + 14 * weight[n] / weight[0], colour(n))
        for n in at
        if n
    ]
    nodes = [(at[node], colour(node) if node in ends else "") for node in at]
    return {"links": links, "nodes": nodes, "radius": min(pitch * 0.42, 9)}


def rows(model: Model) -> dict[str, Any]:
    """A mark for each row of a small table."""
    colours, answers = Colours(model), model.data.y.tolist()
    across, pitch = ceil(len(answers) / 2), 29
    marks = [
        (
            WIDTH / 2 + (index % across - (across - 1) / 2) * pitch,
            HEIGHT / 2 + (index // across - 0.5) * pitch,
            class_path(int(answer) if model.encoded.classes else 0),
            colours.of_answer(answer),
        )
        for index, answer in enumerate(answers)
    ]
    return {"marks": marks}
