"""The clicks from the first look at the root to the finished tree, read off a grown model."""

from dataclasses import dataclass
from typing import get_args

import numpy as np

from dtviz.learn.order import schedule
from dtviz.lesson import Model
from dtviz.lesson.authored import Phase
from dtviz.lesson.screen import Detail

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
    """The nodes in their order of growth, and the cuts that change each."""

    def __init__(self, model: Model):
        self.nodes = np.array(schedule(model.grown, model.settings)[0])
        self.rank = np.full(len(model.grown), len(self.nodes))
        self.rank[self.nodes] = np.arange(len(self.nodes))
        self.cuts_at: dict[int, list[int]] = {}
        for index, cut in enumerate(model.cuts):
            if cut.action != "keep":
                self.cuts_at.setdefault(cut.node, []).append(index)


class Steps:
    """The steps at one level of detail. None is made until it is asked for.

    They are numbered from 1. The question comes before them as step 0, and is not counted.
    """

    def __init__(self, model: Model, order: Order, detail: Detail = "phase", ask: bool = False):
        self.model, self.order, self.detail, self.ask = model, order, detail, ask
        tree, nodes = model.grown, order.nodes
        # Nodes that are alike in these ways have as many steps.
        checked = np.isin(nodes, list(model.checks))
        searched = (tree.splits.child_count[nodes] > 0) | checked
        likeness = np.where(searched, 2 * tree.candidates[nodes].astype(int) + checked, -1)
        likeness[0] = -2
        _, first, which = np.unique(likeness, return_index=True, return_inverse=True)
        counts = np.array([len(self._of_node(node)) for node in nodes[first]])[which]
        tail = [len(self._of_cut(index)) for index in range(len(model.cuts))]
        self._before = np.cumsum([0, *counts.tolist(), *tail])

    def _of_node(self, node: int) -> list[Step]:
        tree, brief = self.model.grown, self.detail == "split"
        checked = node in self.model.checks  # its best split was tried on the validation rows
        stops = tree.is_leaf(node) and not checked
        look = [Step("node", node)] if node == 0 or not (brief or stops) else []
        if stops:
            return look + ([] if brief and node else [Step("leaf", node)])
        each = range(tree.candidates[node] if self.detail == "candidate" else 0)
        return [
            *look,
            *([Step("ask", node)] if self.ask else []),
            *(Step("candidate", node, index) for index in each),
            *([] if brief else [Step("compare", node)]),
            *([Step("validate", node)] if checked else []),
            Step("leaf" if tree.is_leaf(node) else "split", node),
        ]

    def _of_cut(self, index: int) -> list[Step]:
        cut = self.model.cuts[index]
        weigh = [] if self.detail == "split" else [Step("weigh", cut.node, index)]
        return weigh + ([] if cut.action == "keep" else [Step("cut", cut.node, index)])

    def _group(self, rank: int) -> list[Step]:
        """The steps of a node, a cut or the ending. The nodes rank first, then the cuts."""
        nodes = self.order.nodes
        if rank < len(nodes):
            return self._of_node(int(nodes[rank]))
        index = rank - len(nodes)
        return self._of_cut(index) if index < len(self.model.cuts) else [Step("done")]

    def __len__(self) -> int:
        return int(self._before[-1]) + 1

    def at(self, number: int) -> Step:
        """A number out of range gives the first or last step."""
        if number < 1:
            return Step("question")
        index = min(number, len(self)) - 1
        rank = int(np.searchsorted(self._before, index, "right")) - 1
        return self._group(rank)[index - int(self._before[rank])]

    def number(self, step: Step) -> int:
        """The number of a step or, if this level of detail lacks it, of the nearest one."""
        if step.phase == "question":
            return 0
        if step.phase == "done":
            return len(self)
        rank = self.order.rank[step.node] if step.growing else len(self.order.nodes) + step.index

        def when(step: Step) -> tuple[int, int]:
            # A node ends in one or the other, and a change may have swapped them.
            return PHASES.index("split" if step.phase == "leaf" else step.phase), step.index

        group = self._group(rank)
        passed = sum(when(own) <= when(step) for own in group)
        return int(self._before[rank]) + (max(passed, 1) if group else 0)

    def showing(self, step: Step) -> int:
        """The number of the step that shows what this one does, at this level of detail."""
        checked = step.node in self.model.checks
        if self.detail == "split" and step.phase == "compare":
            return self.number(Step("validate" if checked else "split", step.node))
        if self.detail == "split" and step.phase == "leaf" and step.node and not checked:
            return self.number(Step("split", int(self.model.grown.parent[step.node])))
        return self.number(step)

    def deciding(self, node: int) -> list[int]:
        """The numbers of the steps that decide what a node is: its own, then any that prune it."""
        grown = Step("leaf" if self.model.grown.is_leaf(node) else "split", node)
        cuts = [Step("cut", node, index) for index in self.order.cuts_at.get(node, ())]
        return [self.showing(step) for step in (grown, *cuts)]
