"""Trees that each contain the one before, all scored for the price of one trip down the largest."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from dtviz.evaluate.scores import losses
from dtviz.learn.arrays import Floats, Ints, count_up
from dtviz.learn.data import Samples
from dtviz.learn.progress import Progress
from dtviz.learn.tree import DecisionTree
from dtviz.lesson.encoded import EncodedTable
from dtviz.lesson.holdout import RowSet

ROWS_AT_ONCE = 1 << 13  # shared blanks multiply the entries that are kept between trees


def levels(tree: DecisionTree) -> Iterator[Ints]:
    """The reachable nodes of each depth."""
    nodes: Ints = np.zeros(1, np.intp)
    while len(nodes):
        yield nodes
        counts = tree.splits.child_count[nodes]
        nodes = np.repeat(tree.splits.first_child[nodes], counts) + count_up(counts)


def leaf_count(tree: DecisionTree) -> int:
    return sum(int(np.count_nonzero(tree.splits.child_count[n] == 0)) for n in levels(tree))


def splitting_only(tree: DecisionTree, splits: NDArray[np.bool_]) -> DecisionTree:
    """The tree with every other node as a leaf. It shares the rest of its arrays."""
    return replace(
        tree, splits=replace(tree.splits, child_count=np.where(splits, tree.splits.child_count, 0))
    )


@dataclass(frozen=True)
class Subtrees:
    """`count` cuttings of a grown tree, smallest first. A node splits from number `opens` on."""

    grown: DecisionTree
    opens: Ints
    count: int

    def trees(self) -> Iterator[DecisionTree]:
        return (splitting_only(self.grown, self.opens <= number) for number in range(self.count))

    def mean_losses(self, encoded: EncodedTable, rows: RowSet, progress: Progress) -> Floats:
        """For each tree. Rows go on from where they ended in the tree before."""
        x, y = encoded.x(rows.numbers), encoded.y[rows.numbers]
        grown, totals = self.grown, np.zeros(self.count)
        for start in range(0, len(y), ROWS_AT_ONCE):
            actual, weights = (each[start : start + ROWS_AT_ONCE] for each in (y, rows.weights))
            samples = Samples.at_root(start + np.arange(len(actual)))
            for number, tree in enumerate(self.trees()):
                progress(start / len(y), "Scoring the trees")
                samples = Samples.join([ended for _, ended in tree.descend(x, samples)])
                blended = [
                    np.bincount(samples.rows - start, answer.take(samples.nodes) * samples.weights)
                    for answer in grown.answers.T
                ]
                predicted = grown.decide(np.array(blended, float).T)
                totals[number] += losses(predicted, actual, grown.regression) @ weights
        return totals / float(rows.weights.sum())
