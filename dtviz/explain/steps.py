"""The clicks from the first look at the root to the finished tree, read off a grown model."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from dtviz.learn.order import schedule
from dtviz.lesson import Model
from dtviz.lesson.screen import Detail

Phase = Literal["node", "ask", "candidate", "compare", "split", "leaf", "weigh", "cut", "done"]
PHASES: tuple[Phase, ...] = get_args(Phase)


@dataclass(frozen=True)
class Step:
    phase: Phase
    node: int = 0
    index: int = 0  # which of the node's candidates, or which of the cuts

    @property
    def growing(self) -> bool:
        return self.phase not in ("weigh", "cut", "done")


class Order:
    """The nodes in their order of growth."""

    def __init__(self, model: Model):
        self.nodes = np.array(schedule(model.grown, model.settings)[0])
        self.rank = np.full(len(model.grown), len(self.nodes))
        self.rank[self.nodes] = np.arange(len(self.nodes))


class Steps:
    """The steps at one level of detail, numbered from 1. None is made until it is asked for."""

    def __init__(self, model: Model, order: Order, detail: Detail = "phase", ask: bool = False):
        self.model, self.order, self.detail, self.ask = model, order, detail, ask
        tree, nodes = model.grown, order.nodes
        # Nodes that are alike in these ways have as many steps.
        likeness = np.where(tree.splits.child_count[nodes] > 0, tree.candidates[nodes], -1)
        likeness[0] = -2
        _, first, which = np.unique(likeness, return_index=True, return_inverse=True)
        counts = np.array([len(self._of_node(node)) for node in nodes[first]])[which]
        tail = [len(self._of_cut(index)) for index in range(len(model.cuts))]
        self._before = np.cumsum([0, *counts.tolist(), *tail])

    def _of_node(self, node: int) -> list[Step]:
        tree, brief = self.model.grown, self.detail == "split"
        look = [Step("node", node)] if node == 0 or not (brief or tree.is_leaf(node)) else []
        if tree.is_leaf(node):
            return look + ([] if brief and node else [Step("leaf", node)])
        each = range(tree.candidates[node] if self.detail == "candidate" else 0)
        return [
            *look,
            *([Step("ask", node)] if self.ask else []),
            *(Step("candidate", node, index) for index in each),
            *([] if brief else [Step("compare", node)]),
            Step("split", node),
        ]

    def _of_cut(self, index: int) -> list[Step]:
        cut = self.model.cuts[index]
        weigh = [] if self.detail == "split" else [Step("weigh", cut.node, index)]
        return weigh + ([] if cut.action == "keep" else [Step("cut", cut.node, index)])

    def _group(self, place: int) -> list[Step]:
        """The steps of the node, the cut or the ending at this place in the story."""
        nodes = self.order.nodes
        if place < len(nodes):
            return self._of_node(int(nodes[place]))
        index = place - len(nodes)
        return self._of_cut(index) if index < len(self.model.cuts) else [Step("done")]

    def __len__(self) -> int:
        return int(self._before[-1]) + 1

    def at(self, number: int) -> Step:
        """A number out of range gives the first or last step."""
        index = min(max(number, 1), len(self)) - 1
        place = int(np.searchsorted(self._before, index, "right")) - 1
        return self._group(place)[index - int(self._before[place])]

    def number(self, step: Step) -> int:
        """The number of a step or, if this level of detail lacks it, of the nearest one."""
        if step.phase == "done":
            return len(self)
        place = self.order.rank[step.node] if step.growing else len(self.order.nodes) + step.index

        def when(step: Step) -> tuple[int, int]:
            # A node ends in one or the other, and a change may have swapped them.
            return PHASES.index("split" if step.phase == "leaf" else step.phase), step.index

        group = self._group(place)
        passed = sum(when(own) <= when(step) for own in group)
        return int(self._before[place]) + (max(passed, 1) if group else 0)
