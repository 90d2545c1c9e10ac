"""The tree as it stands at one moment, and the part of it that a view has room for."""

import heapq
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import numpy as np

from dtviz.charts.figure import plain
from dtviz.charts.palette import INK, NEUTRAL, Colours, text_on, tint
from dtviz.explain import words
from dtviz.explain.conditions import branch_label, condition, rule
from dtviz.explain.steps import Order, Step
from dtviz.learn.arrays import Bools
from dtviz.learn.prune.cuts import after
from dtviz.learn.tree import DecisionTree
from dtviz.lesson import Model

MOST_NODES = 150
MANUAL, CHANGED = "✎", "✱"

# Waiting to be dealt with; split; a leaf; split, with its subtree out of sight; hidden siblings.
State = Literal["open", "split", "leaf", "folded", "more"]


@dataclass(frozen=True)
class TreeState:
    """All that a picture depends on. Many steps share one."""

    settled: int  # how many nodes, in order of growth, are dealt with
    cuts: int
    focus: int  # the node at hand, or −1
    eager: bool = False  # leaves count as dealt with as soon as they appear
    asking: bool = False  # the class is guessing, so nothing may hint at a later split

    @staticmethod
    def of(model: Model, order: Order, step: Step, eager: bool = False) -> "TreeState":
        if step.growing:
            settled = int(order.rank[step.node]) + (step.phase in ("split", "leaf"))
            return TreeState(settled, 0, step.node, eager and settled > 0)
        if step.phase == "done":
            return TreeState(len(order.nodes), len(model.cuts), -1)
        return TreeState(len(order.nodes), step.index + (step.phase == "cut"), step.node)


@dataclass(frozen=True)
class DrawLimits:
    """How much of a tree a view can show legibly."""

    levels: int
    siblings: int
    least_share: float = 0.0  # a smaller node is not opened, unless it leads to the node at hand
    ends: int = MOST_NODES  # nodes with nothing drawn below them


@dataclass
class DrawnNode:
    """One node as drawn."""

    node: int  # where a click leads
    id: str
    parent: "DrawnNode | None"
    level: int
    state: State
    weight: float
    children: list["DrawnNode"] = field(default_factory=list)
    hidden: int = 0  # for "more": how many siblings it stands for


class Scene:
    def __init__(
        self, colours: Colours, order: Order, moment: TreeState, differs: Bools | None = None
    ):
        self.model, self.colours, self.order = colours.model, colours, order
        self.moment, self.differs = moment, differs

    @cached_property
    def tree(self) -> DecisionTree:
        model, cuts = self.model, self.moment.cuts
        if cuts == len(model.cuts):
            return model.tree
        return after(model.grown, model.cuts[:cuts]) if cuts else model.grown

    @cached_property
    def lineage(self) -> list[int]:
        return self.tree.lineage(max(self.moment.focus, 0))

    def state(self, node: int) -> State:
        is_leaf = self.tree.is_leaf(node)
        if self.order.rank[node] >= self.moment.settled and not (is_leaf and self.moment.eager):
            return "open"
        return "leaf" if is_leaf else "split"

    def window(self, room: DrawLimits) -> list[DrawnNode]:
        """The nodes to draw, parents first: the way to the node at hand, then the largest."""
        weight, lineage = self.tree.summary.weight, self.lineage
        # Leave a level for the children of the node at hand, so that its split moves nothing.
        way = lineage[-(room.levels - (not self.model.grown.is_leaf(lineage[-1]))) :]
        size = weight[lineage[-1]] or weight[lineage[-2]]
        while len(way) > 2 and size < room.least_share * weight[way[0]]:
            way = way[1:]

        top = DrawnNode(way[0], str(way[0]), None, 0, self.state(way[0]), weight[way[0]])
        shown, ends, waiting = [top], 1, [(False, 0.0, 0)]
        while waiting:
            off_way, _, index = heapq.heappop(waiting)
            parent = shown[index]
            if parent.state != "split":
                continue
            most = min(room.siblings, max(room.ends - ends + 1, 3))
            if room.least_share:  # a small node has room for fewer children
                most = min(most, max(int(parent.weight / top.weight / room.least_share), 3))
            children = self._children(parent, way, most)
            crowded = (
                len(shown) + len(children) > MOST_NODES or ends + len(children) - 1 > room.ends
            )
            small = parent.weight < room.least_share * top.weight
            if parent.level + 1 >= room.levels or (off_way and (crowded or small)):
                parent.state = "folded"
                continue
            parent.children, ends = children, ends + len(children) - 1
            for child in children:
                heapq.heappush(waiting, (child.node not in way, -child.weight, len(shown)))
                shown.append(child)
        return shown

    def _children(self, parent: DrawnNode, way: Collection[int], most: int) -> list[DrawnNode]:
        """Too many siblings come a page at a time, largest first; "more" leads to the next page."""
        nodes, level = np.array(self.tree.children(parent.node)), parent.level + 1
        weights, rest = self.tree.summary.weight, []
        if len(nodes) > most:
            on_way = np.isin(nodes, list(way))
            nodes = nodes[(weights[nodes] > 0) | on_way]
        if len(nodes) > most:
            ranked = nodes[np.argsort(-weights[nodes], kind="stable")]
            start = int(np.isin(ranked, list(way)).argmax()) // (most - 1) * (most - 1)
            page = ranked[start : start + most - 1]
            following = int(ranked[(start + len(page)) % len(ranked)])
            # Drawn smaller than the page, or small categories could never be seen.
            weight = min(weights[nodes].sum() - weights[page].sum(), weights[page].sum() / 3)
            hidden = len(nodes) - len(page)
            rest = [
                DrawnNode(following, f"{parent.id}+", parent, level, "more", weight, hidden=hidden)
            ]
            nodes = np.sort(page)
        drawn = [
            DrawnNode(n, str(n), parent, level, self.state(n), weights[n]) for n in nodes.tolist()
        ]
        return drawn + rest

    def at_hand(self, shown: DrawnNode) -> bool:
        return shown.node == self.moment.focus and shown.state != "more"

    def marks(self, shown: DrawnNode) -> str:
        if shown.state == "more":
            return ""
        manual = self.tree.manual[shown.node] and shown.state != "open"
        secret = self.moment.asking and shown.state == "open"
        changed = self.differs is not None and self.differs[shown.node] and not secret
        return MANUAL if manual else CHANGED if changed else ""

    def branch(self, shown: DrawnNode) -> str:
        """The words on the branch that leads to a node."""
        if shown.state == "more":
            return f"{shown.hidden:,} more"
        say = (
            branch_label if shown.parent else condition
        )  # the top has no parent to name the column
        return say(self.model, self.tree.path(shown.node)) if shown.node else ""

    def heading(self, shown: DrawnNode, brief: bool = False) -> str:
        """What a node asks or answers."""
        if shown.state == "leaf" and brief and self.model.encoded.classes:
            return self.model.encoded.classes[int(self.tree.predictions[shown.node])]
        if shown.state == "leaf":
            return words.prediction(self.model, self.tree, shown.node)
        if shown.state in ("open", "more"):
            return ""
        column = self.model.encoded.features[self.tree.splits.column[shown.node]].name
        return f"{column}? +" if shown.state == "folded" else f"{column}?"

    def facts(self, shown: DrawnNode) -> list[str]:
        """What a node holds, at length and in short."""
        rows = words.count(shown.weight)
        if shown.state == "more":
            return []
        if shown.state == "leaf" and words.answer_says_all(self.tree, shown.node):
            return [rows]
        return [words.contents(self.model, self.tree, shown.node, 3), rows]

    def hover(self, shown: DrawnNode) -> str:
        if shown.state == "more":
            return f"{words.count(shown.hidden, 'more branch', 'more branches')}: click to see them"
        node, tree, terms = shown.node, self.tree, words.terms(self.model.settings)
        conditions = rule(self.model, tree.path(node)) or ["All rows"]
        lines = [f"<b>{plain(words.clip(line, 50))}</b>" for line in conditions[-6:]]
        impurity = f"{terms.impurity} {words.figure(tree.summary.impurity[node])}"
        lines += [plain(words.clip(words.contents(self.model, tree, node, 4), 60))]
        lines += [f"{words.count(shown.weight)}, {impurity}"]
        if shown.state == "folded":
            lines.append("It has more below")
        return "<br>".join(lines)

    def fill(self, shown: DrawnNode) -> tuple[str, str]:
        """A node's colour and its text's. Only a leaf has its answer's full colour."""
        colour = NEUTRAL if shown.state == "more" else self.colours.of_node(self.tree, shown.node)
        if shown.state == "leaf":
            return colour, text_on(colour)
        return tint(colour, 0.45 if shown.state == "folded" else 0.3), INK

    def marker(self, window: list[DrawnNode], edge: str) -> dict[str, Any]:
        """The look of the nodes, the same in every view: open ones hatched, one outlined."""
        fills = [self.fill(shown)[0] for shown in window]
        at_hand = [self.at_hand(shown) for shown in window]
        return {
            "colors": fills,
            "line": {
                "color": [INK if marked else edge for marked in at_hand],
                "width": [4 if marked else 1.5 for marked in at_hand],
            },
            "pattern": {
                "shape": ["/" if shown.state == "open" else "" for shown in window],
                "bgcolor": fills,
                "fgcolor": tint(NEUTRAL, 0.3),
                "size": 9,
                "solidity": 0.25,
            },
        }

    def describe(self, window: list[DrawnNode]) -> str:
        """The picture in words, for those who cannot see it."""
        states = {
            "open": "waiting",
            "split": "asks",
            "folded": "asks",
            "leaf": "predicts",
            "more": "",
        }

        def line(shown: DrawnNode) -> str:
            branch = f"Level {shown.level + 1}, {self.branch(shown) or 'all rows'}"
            said = f"{states[shown.state]} {self.heading(shown)}".strip()
            return ", ".join(filter(None, [branch, *self.facts(shown)[:1], said]))

        lines, stack = [], window[:1]
        while stack:
            lines.append(line(shown := stack.pop()))
            stack += reversed(shown.children)
        return ". ".join(lines)
