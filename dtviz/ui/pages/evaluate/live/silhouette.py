"""A whole tree in a small space: its shape, and words only where they have room."""

import heapq
from dataclasses import dataclass
from functools import cache

from dtviz.charts.measure import text_width
from dtviz.charts.palette import Colours, class_path
from dtviz.explain import words
from dtviz.explain.conditions import SHORT, branch_label, condition
from dtviz.learn.tree import DecisionTree
from dtviz.ui.pages.evaluate.live.slots import render

WIDTH, TOP, BOTTOM, SIDE = 480, 18, 208, 14
MOST_NODES, MOST_BRANCHES, MOST_LABELS = 260, 1000, 30
LEVEL, LABEL = 72, 20  # the tallest level, and a label's height


def heaviest_splits(tree: DecisionTree) -> set[int]:
    """The splits that are drawn: all, or those of the most rows."""
    drawn, waiting, nodes = set[int](), [(0.0, 0)], 1
    while waiting and nodes < MOST_NODES:
        _, node = heapq.heappop(waiting)
        if 0 < len(children := tree.children(node)) <= MOST_BRANCHES:
            drawn.add(node)
            nodes += len(children)
            for child in children:
                heapq.heappush(waiting, (-tree.summary.weight[child], child))
    return drawn


def key(tree: DecisionTree, splits: set[int]) -> str:
    """How to read the drawing."""
    branches = [tree.children(node) for node in splits]
    if any(child not in splits and not tree.is_leaf(child) for own in branches for child in own):
        return "A grey wedge stands for more splits."
    if any(len(own) == 2 for own in branches):
        return "Rows that meet a condition go left."
    return (
        "A thicker branch has more rows." if splits else "With no split, all rows get one answer."
    )


@dataclass(frozen=True)
class NodeLabel:
    text: str
    x: float
    y: float
    width: float
    is_split: bool

    def covers(self, x: float, y: float, width: float, height: float) -> bool:
        return 2 * abs(x - self.x) < width + self.width and 2 * abs(y - self.y) < height + LABEL


class Silhouettes:
    """Of cuttings of one model's grown tree."""

    def __init__(self, colours: Colours):
        self.colours, self.model, self.grown = colours, colours.model, colours.model.grown
        self._question = cache(self._word_question)

    def draw(self, tree: DecisionTree, splits: set[int]) -> str:
        places = _places(tree, splits)
        ends = [node for node in places if node not in splits]
        radius = min(max((WIDTH - 2 * SIDE) / len(ends) / 2, 3), 9)
        weight, answers = tree.summary.weight, self.grown.predictions
        edges = [
            (*places[tree.parent[node]], *place, 1 + 8 * (weight[node] / weight[0]) ** 0.7)
            for node, place in places.items()
            if node
        ]
        leaves = [
            {
                "node": node,
                "place": places[node],
                "colour": self.colours.of_answer(answers[node]),
                "shape": class_path(0 if tree.regression else answers[node]),
                "is_folded": not tree.is_leaf(node),
                "title": words.rows(self.model, weight[node]),
            }
            for node in ends
        ]
        labels = self._labels(tree, splits, places, radius)
        return render("silhouette.svg", edges=edges, leaves=leaves, labels=labels, radius=radius)

    def _word_question(self, node: int) -> str:
        """Of two branches, the left one's condition; of more, the column."""
        children = self.grown.children(node)
        if len(children) == 2:
            return words.clip(condition(self.model, self.grown.path(children[0]), SHORT), 30)
        return words.clip(self.model.encoded.features[self.grown.splits.column[node]].name, 30)

    def _labels(
        self,
        tree: DecisionTree,
        splits: set[int],
        places: dict[int, tuple[float, float]],
        radius: float,
    ) -> list[NodeLabel]:
        """For the nodes of the most rows first, and never over another node or label."""
        labels: list[NodeLabel] = []

        def add(node: int, text: str, drop: float) -> None:
            (x, y), width = places[node], text_width(text) + 10
            x = min(max(x, width / 2 + 2), WIDTH - width / 2 - 2)
            label = NodeLabel(text, round(x, 1), y + drop, round(width), not drop)
            others = (place for other, place in places.items() if other != node)
            if not any(label.covers(o.x, o.y, o.width, LABEL) for o in labels) and not any(
                label.covers(*place, 2 * radius, radius) for place in others
            ):
                labels.append(label)

        heaviest = sorted(places, key=lambda node: -tree.summary.weight[node])[:MOST_LABELS]
        for node in filter(splits.__contains__, heaviest):
            add(node, self._question(node), 0)
        if len(places) > MOST_LABELS:
            return labels
        for node in heaviest:
            if node and len(tree.children(tree.parent[node])) > 2:
                add(node, words.clip(branch_label(self.model, tree.path(node), SHORT), 20), -22)
            if tree.is_leaf(node):
                answer = words.prediction(self.model, self.grown, node, rounded=True)
                add(node, words.clip(answer, 20), radius + 12)
        return labels


def _places(tree: DecisionTree, splits: set[int]) -> dict[int, tuple[float, float]]:
    """The ends are evenly spaced, and a node is midway over its children."""
    depths, stack = {}, [(0, 0)]
    while stack:
        node, depths[node] = stack.pop()
        if node in splits:
            stack += [(child, depths[node] + 1) for child in reversed(tree.children(node))]
    ends = [node for node in depths if node not in splits]
    xs = {node: SIDE + (n + 0.5) * (WIDTH - 2 * SIDE) / len(ends) for n, node in enumerate(ends)}
    for node in reversed(depths):
        if node in splits:
            xs[node] = (xs[tree.children(node)[0]] + xs[tree.children(node)[-1]]) / 2
    level = min(LEVEL, (BOTTOM - TOP) / max(*depths.values(), 1))
    return {node: (round(xs[node], 1), round(TOP + level * d, 1)) for node, d in depths.items()}
