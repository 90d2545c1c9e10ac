"""The tree as it stands at one step, and the part of it that fits in a view."""

import heapq
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import cached_property, wraps
from typing import Literal, TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from dtviz.charts.figure import plain
from dtviz.charts.measure import wrap
from dtviz.charts.palette import Colours
from dtviz.explain import words
from dtviz.explain.arithmetic import size
from dtviz.explain.conditions import EXACT, SHORT, branch_label, condition, rule
from dtviz.explain.steps import Order, Step
from dtviz.learn.arrays import Bools
from dtviz.learn.prune.cuts import after
from dtviz.learn.split import Path
from dtviz.learn.tree import DecisionTree
from dtviz.lesson import Model

MOST_NODES = 150
MOST_REMEMBERED = 2000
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
    nodes: int = MOST_NODES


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
    hidden: int = 0  # for "more": how many siblings, or other leaves of its parent, it stands for

    @property
    def opens(self) -> bool:
        """Whether a click shows what it hides."""
        return self.state in ("folded", "more")

    @property
    def more(self) -> str:
        """What a "more" node stands for."""
        if self.parent and self.parent.node == self.node:
            return words.count(self.hidden, "more leaf", "more leaves")
        return words.count(self.hidden, "more branch", "more branches")


Result = TypeVar("Result")


def per_node(function: Callable[["Scene", int], Result]) -> Callable[["Scene", int], Result]:
    """Remembers a fact about a node from step to step. Only pruning may change it."""
    known: WeakKeyDictionary[Model, dict[tuple[int, int], Result]] = WeakKeyDictionary()

    @wraps(function)
    def remembered(scene: "Scene", node: int) -> Result:
        results, key = known.setdefault(scene.model, {}), (scene.tree_state.cuts, node)
        if key not in results:
            if len(results) > MOST_REMEMBERED:
                known[scene.model] = results = {}
            results[key] = function(scene, node)
        return results[key]

    return remembered


class Scene:
    def __init__(
        self, colours: Colours, order: Order, tree_state: TreeState, differs: Bools | None = None
    ):
        self.model, self.colours, self.order = colours.model, colours, order
        self.tree_state, self.differs = tree_state, differs
        self._paths: dict[int, Path] = {0: []}

    @cached_property
    def tree(self) -> DecisionTree:
        model, cuts = self.model, self.tree_state.cuts
        if cuts == len(model.cuts):
            return model.tree
        return after(model.grown, model.cuts[:cuts]) if cuts else model.grown

    @cached_property
    def lineage(self) -> list[int]:
        return self.tree.lineage(max(self.tree_state.focus, 0))

    def path(self, node: int) -> Path:
        if node not in self._paths:
            parent = int(self.tree.parent[node])
            if parent in self._paths:
                last = self.tree.splits.at(parent), self.tree.branch(node)
                self._paths[node] = [*self._paths[parent], last]
            else:
                self._paths[node] = self.tree.path(node)
        return self._paths[node]

    def conditions(self, node: int, top: int = 0) -> list[str]:
        """A node's rule, on the columns that are tested from `top` down to it."""
        path = self.path(node)
        within = {split.column for split, _ in path[len(self.path(top)) :]}
        columns = dict.fromkeys(split.column for split, _ in path)
        conditions = zip(columns, self._rule(node), strict=True)
        return [said for column, said in conditions if column in within]

    @per_node
    def _rule(self, node: int) -> list[str]:
        return rule(self.model, self.path(node), SHORT)

    def shortcut(self, drawn: DrawnNode) -> str:
        """The conditions that lead to a leaf, if it is drawn without the nodes above it."""
        above = drawn.parent
        if drawn.state != "leaf" or not above or above.node == self.tree.parent[drawn.node]:
            return ""
        return words.listed(self.conditions(drawn.node, above.node), most=4)

    def state(self, node: int) -> State:
        is_leaf = self.tree.is_leaf(node)
        if self.order.rank[node] >= self.tree_state.settled and not (
            is_leaf and self.tree_state.eager
        ):
            return "open"
        return "leaf" if is_leaf else "split"

    def _way(self, limits: DrawLimits, opened: int | None) -> list[int]:
        """The nodes that must be drawn, from the top of the picture down."""
        tree, weight, lineage = self.tree, self.tree.summary.weight, self.lineage
        if opened is not None and self.is_grown(opened):
            parent = int(tree.parent[opened])
            paged = opened and (self.state(opened) != "split" or len(tree.children(parent)) > 3)
            return [parent, opened] if paged else [opened]
        # Leave a level for the children of the node at hand, so that its split moves nothing.
        way = lineage[-(limits.levels - (not self.model.grown.is_leaf(lineage[-1]))) :]
        size = weight[lineage[-1]] or weight[lineage[-2]]
        while len(way) > 2 and size < limits.least_share * weight[way[0]]:
            way = way[1:]
        return way

    def is_grown(self, node: int) -> bool:
        """Whether a node is in the tree by now."""
        if not 0 <= node < len(self.tree) or not self.tree.reaches(node):
            return False
        return not node or self.state(int(self.tree.parent[node])) == "split"

    def window(self, limits: DrawLimits, opened: int | None = None) -> list[DrawnNode]:
        """The nodes to draw, parents first: the way to the node at hand, then the largest.

        `opened` is a folded node, or one of "more" siblings, to draw from instead.
        """
        weight, way = self.tree.summary.weight, self._way(limits, opened)
        top = DrawnNode(way[0], str(way[0]), None, 0, self.state(way[0]), weight[way[0]])
        window, ends, waiting = [top], 1, [(False, 0.0, 0)]
        while waiting:
            off_way, _, index = heapq.heappop(waiting)
            parent = window[index]
            if parent.state != "split":
                continue
            most = min(limits.siblings, max(limits.ends - ends + 1, 3))
            if limits.least_share:  # a small node has space for fewer children
                most = min(most, max(int(parent.weight / top.weight / limits.least_share), 3))
            children = self._children(parent, way, most)
            crowded = (
                len(window) + len(children) > limits.nodes or ends + len(children) - 1 > limits.ends
            )
            small = parent.weight < limits.least_share * top.weight
            if parent.level + 1 >= limits.levels or (off_way and (crowded or small)):
                parent.state = "folded"
                continue
            parent.children, ends = children, ends + len(children) - 1
            for child in children:
                heapq.heappush(waiting, (child.node not in way, -child.weight, len(window)))
                window.append(child)
        return window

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
        children = [
            DrawnNode(n, str(n), parent, level, self.state(n), weights[n]) for n in nodes.tolist()
        ]
        return children + rest

    def leaves_below(self, node: int) -> int:
        """In the tree as it stands, where a node that waits for its turn counts as one."""
        splits, nodes, leaves = self.tree.splits, np.array([node]), 0
        while len(nodes):
            counts = splits.child_count[nodes] * (self.order.rank[nodes] < self.tree_state.settled)
            leaves += int((counts == 0).sum())
            starts = splits.first_child[nodes] - (np.cumsum(counts, dtype=int) - counts)
            nodes = np.repeat(starts, counts) + np.arange(counts.sum(dtype=int))
        return leaves

    def at_hand(self, drawn: DrawnNode) -> bool:
        return drawn.node == self.tree_state.focus and drawn.state != "more"

    def marks(self, drawn: DrawnNode) -> str:
        if drawn.state == "more":
            return ""
        manual = self.model.by_hand(drawn.node) and drawn.state != "open"
        secret = self.tree_state.asking and drawn.state == "open"
        changed = self.differs is not None and self.differs[drawn.node] and not secret
        return MANUAL if manual else CHANGED if changed else ""

    def branch(self, drawn: DrawnNode) -> str:
        """The words on the branch that leads to a node."""
        if drawn.state == "more":
            return f"{drawn.hidden:,} more"
        say = (
            branch_label if drawn.parent else condition
        )  # the top has no parent to name the column
        if not drawn.node:
            return ""
        return self.shortcut(drawn) or say(self.model, self.path(drawn.node), SHORT)

    def heading(self, drawn: DrawnNode) -> str:
        """What a node asks or answers."""
        if drawn.state == "leaf":
            return words.prediction(self.model, self.tree, drawn.node, rounded=True)
        if drawn.state in ("open", "more"):
            return ""
        column = self.model.encoded.features[self.tree.splits.column[drawn.node]].name
        return f"{column}? +" if drawn.state == "folded" else f"{column}?"

    def facts(self, drawn: DrawnNode) -> list[str]:
        """What a node holds, at length and in short."""
        rows = words.rows(self.model, drawn.weight)
        if drawn.state == "more":
            return []
        if drawn.state == "leaf" and words.answer_says_all(self.tree, drawn.node):
            return [rows]
        return [self._contents(drawn.node), rows]

    @per_node
    def _contents(self, node: int) -> str:
        return words.contents(self.model, self.tree, node, 3, rounded=True)

    def hover(self, drawn: DrawnNode) -> str:
        if drawn.state == "more":
            return f"{drawn.more}: click to see them"
        hint = "<br>Click to open it" if drawn.state == "folded" else ""
        return self._hover(drawn.node) + hint

    @per_node
    def _hover(self, node: int) -> str:
        tree, terms = self.tree, words.lesson_terms(self.model)
        conditions = rule(self.model, self.path(node), EXACT) or ["All rows"]
        wrapped = (line for text in conditions[-6:] for line in wrap(words.clip(text, 200), 320))
        lines = [f"<b>{plain(line)}</b>" for line in wrapped]
        impurity = f"{terms.impurity} {words.figure(tree.summary.impurity[node])}"
        lines += map(plain, wrap(words.contents(self.model, tree, node, 4), 320))
        lines += [f"{size(self.model, tree.summary.weight[node])}, {impurity}"]
        return "<br>".join(lines)

    def describe(self, window: list[DrawnNode]) -> str:
        """The picture in words, for those who cannot see it."""
        states = {
            "open": "waiting",
            "split": "asks",
            "folded": "asks",
            "leaf": "predicts",
            "more": "",
        }

        def line(drawn: DrawnNode) -> str:
            branch = f"Level {drawn.level + 1}, {self.branch(drawn) or 'all rows'}"
            said = f"{states[drawn.state]} {self.heading(drawn)}".strip()
            return ", ".join(filter(None, [branch, *self.facts(drawn)[:1], said]))

        lines, stack = [], window[:1]
        while stack:
            lines.append(line(drawn := stack.pop()))
            stack += reversed(drawn.children)
        return ". ".join(lines)
