"""A tree as flat arrays, and the way of rows down it."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import pairwise

import numpy as np

from dtviz.learn.arrays import TINY, Bools, Floats, Ints
from dtviz.learn.data import Samples
from dtviz.learn.route import route
from dtviz.learn.search.threads import in_parallel
from dtviz.learn.split import Split, Splits
from dtviz.learn.summary import Summary

PIECE = 1 << 16  # samples sent down together


class Stop(IntEnum):
    """Why a node is a leaf. From NO_CANDIDATE on, it was searched first."""

    NO = 0
    EMPTY = 1
    PURE = 2
    LIGHT = 3  # less than one whole row
    FEW_ROWS = 4
    DEPTH = 5
    MANUAL = 6
    NO_CANDIDATE = 7
    RULED_OUT = 8
    ZERO_GAIN = 9
    LOW_GAIN = 10
    LEAF_LIMIT = 11
    PRUNED = 12
    VALIDATION = 13  # pre-pruning: the split does no better on the validation rows


@dataclass
class DecisionTree:
    """Node 0 is the root. A node keeps its number for good: a cut only makes others unreachable."""

    parent: Ints
    summary: Summary
    splits: Splits
    gain: Floats
    stop: Ints
    manual: Bools  # the user decided this node
    candidates: Ints  # how many columns could have split it
    regression: bool
    cutoff: tuple[int, float] | None = None  # of two classes, one and the share that it needs

    @staticmethod
    def undecided(parents: Ints, summary: Summary, regression: bool) -> "DecisionTree":
        """Nodes with neither a split nor a reason to stop yet."""
        gain, stop, manual, candidates = (
            np.zeros(len(parents), kind) for kind in (float, np.int8, bool, np.int16)
        )
        splits = Splits.none(len(parents))
        return DecisionTree(parents, summary, splits, gain, stop, manual, candidates, regression)

    @staticmethod
    def join(frontiers: Sequence["DecisionTree"]) -> "DecisionTree":
        def joined(field: str, of: Sequence[object] = frontiers) -> np.ndarray:
            return np.concatenate([getattr(part, field) for part in of])

        summaries = [nodes.summary for nodes in frontiers]
        weight, value, impurity = (joined(f, summaries) for f in ("weight", "value", "impurity"))
        return DecisionTree(
            joined("parent"),
            Summary(weight, value, impurity, summaries[0].class_weights),
            Splits.join([nodes.splits for nodes in frontiers]),
            joined("gain"),
            joined("stop"),
            joined("manual"),
            joined("candidates"),
            frontiers[0].regression,
        )

    def __len__(self) -> int:
        return len(self.parent)

    def children(self, node: int) -> range:
        return self.splits.children(node)

    def is_leaf(self, node: int) -> bool:
        return not self.splits.child_count[node]

    def searched(self, node: int) -> bool:
        return not Stop.NO < self.stop[node] < Stop.NO_CANDIDATE

    def make_leaf(self, nodes: Ints | int, why: Stop) -> None:
        self.splits.child_count[nodes], self.stop[nodes] = 0, why

    def branch(self, node: int) -> int:
        """Which of its parent's branches leads to the node."""
        return node - int(self.splits.first_child[self.parent[node]])

    def lineage(self, node: int) -> list[int]:
        """The nodes from the root down to this one."""
        nodes = [node]
        while nodes[-1]:
            nodes.append(self.parent.item(nodes[-1]))
        return nodes[::-1]

    def reaches(self, node: int) -> bool:
        """Whether no node above this one has since become a leaf."""
        return bool(self.splits.child_count[self.lineage(node)[:-1]].all())

    def path(self, node: int) -> list[tuple[Split, int]]:
        return [(self.splits.at(up), self.branch(n)) for up, n in pairwise(self.lineage(node))]

    def walk(self, top: int = 0) -> Iterator[tuple[int, int]]:
        """Each reachable node and its depth below `top`, parents first, in reading order."""
        stack = [(top, 0)]
        while stack:
            node, depth = stack.pop()
            yield node, depth
            stack += [(child, depth + 1) for child in reversed(self.children(node))]

    def leaves(self, top: int = 0) -> list[int]:
        return [node for node, _ in self.walk(top) if self.is_leaf(node)]

    @cached_property
    def answers(self) -> Floats:
        """Each node's class shares, or its mean. An empty branch answers as its parent does."""
        weighted = self.summary.weighted()
        weight, value = weighted.weight, weighted.value
        answers = value if self.regression else value / np.maximum(weight, TINY)[:, None]
        return np.where((weight > 0)[:, None], answers, answers[self.parent])

    @cached_property
    def predictions(self) -> np.ndarray:
        return self.decide(self.answers)

    def decide(self, answers: Floats) -> np.ndarray:
        """The means, or the likeliest classes; a tie goes to the first class."""
        if self.regression:
            return answers[:, 0]
        if self.cutoff:
            positive, least = self.cutoff
            return np.where(answers[:, positive] >= least - 1e-9, positive, 1 - positive)
        first = np.zeros(len(answers), np.intp)
        passed = np.zeros(len(answers), bool)
        for leads in leading(answers).T[:-1]:  # far quicker than an argmax along short rows
            passed |= leads
            first += ~passed
        return first

    def descend(
        self, x: Floats, samples: Samples, training: bool = False, stride: int = 1
    ) -> Iterator[tuple[Samples, Samples]]:
        """Send samples down. Yields those that reach some nodes, and those of them that end there.

        Training samples go a whole depth at a time, and set the blanks' shares themselves. With
        a longer `stride` only the ends are complete, but sorting them out takes less time.
        """
        stack = [samples]
        while stack:
            here = stack.pop()
            if len(here) > PIECE and not training:  # blanks multiply the samples: keep them bounded
                stack += [here[start : start + PIECE] for start in range(0, len(here), PIECE)]
                continue
            goes_on = self.splits.child_count.take(here.nodes) > 0
            going, ended = (here, here[:0]) if goes_on.all() else (here[goes_on], here[~goes_on])
            moved, splits = going, self._waiting_at_leaves if stride > 1 else self.splits
            for _ in range(stride):
                moved, stayed = route(splits, x, moved, None if training else self.summary.weight)
                ended = Samples.join([ended, stayed]) if len(stayed) else ended
                if len(moved) > PIECE:
                    break
            yield here, ended
            stack += [moved] if len(moved) else []

    @cached_property
    def _waiting_at_leaves(self) -> Splits:
        """The splits, but each leaf sends every value back to itself."""
        splits, leaves = deepcopy(self.splits), np.flatnonzero(self.splits.child_count == 0)
        splits.first_child[leaves], splits.threshold[leaves] = leaves, np.inf
        splits.kind[leaves] = splits.blank[leaves] = 0
        splits.column[leaves] = splits.column[0]
        return splits

    def predict(self, x: Floats) -> Floats:
        """Each row's class shares or mean: the answers where it ends, blended by its weights."""
        answers, count = self.answers, x.shape[1]
        result = np.zeros((answers.shape[1], count))

        def predict_piece(start: int) -> None:
            stop = min(start + PIECE, count)
            for _, ended in self.descend(x, Samples.at_root(np.arange(start, stop)), stride=4):
                if len(ended):
                    parts = answers.take(ended.nodes, axis=0).T * ended.weights
                    for total, part in zip(result, parts, strict=True):
                        np.add.at(total, ended.rows, part)

        in_parallel(predict_piece, range(0, count, PIECE), PIECE)
        return result.T


def leading(shares: Floats) -> Bools:
    """Which classes are in the lead, rounding aside."""
    lead: Bools = shares >= shares.max(axis=-1, keepdims=True) - 1e-9
    return lead
