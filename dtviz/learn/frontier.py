"""The nodes of one depth while they grow, with their samples."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from dtviz.errors import InputError
from dtviz.learn.arrays import Ints
from dtviz.learn.choose import Scores
from dtviz.learn.data import Samples, TrainingSet
from dtviz.learn.order import schedule
from dtviz.learn.route import route
from dtviz.learn.search.best import Search, batches
from dtviz.learn.search.to_splits import write_candidates
from dtviz.learn.settings import Settings
from dtviz.learn.split import SplitKind
from dtviz.learn.summary import summarise
from dtviz.learn.tree import DecisionTree, Stop

MAX_NODES = 5_000_000
MAX_COUNTS = 50_000_000  # rows × classes: the running counts of one column at the root


@dataclass(frozen=True)
class Frontier:
    data: TrainingSet
    settings: Settings
    nodes: DecisionTree  # numbered from 0 here, and from `first` in the whole tree
    samples: Samples
    above: list[DecisionTree]  # the earlier frontiers' nodes
    first: int = 0

    @staticmethod
    def root(data: TrainingSet, settings: Settings) -> "Frontier":
        if len(data.y) * data.classes > MAX_COUNTS:
            raise InputError(
                f"With {data.classes} classes, the limit is {MAX_COUNTS // data.classes:,} rows. "
                "Keep a sample of the rows, or merge some classes."
            )
        samples = data.at_root()
        nodes = _new_nodes(data, settings, samples, np.zeros(1, np.int32))
        return Frontier(data, settings, nodes, samples, [])

    @property
    def depth(self) -> int:
        return len(self.above)

    @property
    def share_done(self) -> float:
        in_leaves = 1 - float(self.samples.weights.sum()) / self.data.total_weight
        return max(in_leaves, self.depth / (self.settings.max_depth or self.depth + 10), 0)

    def undecided(self) -> Iterator[tuple[Ints, Search]]:
        """The nodes that are still to be scored, in batches."""
        self._skip_beyond_leaf_limit()
        waiting = (self.nodes.stop == Stop.NO) & ~self.nodes.manual
        numbers, samples = np.flatnonzero(waiting), self.samples.grouped(waiting)
        summary = self.nodes.summary[waiting]
        detailed = self.settings.choose == "gain_ratio" or self.settings.threshold_penalty
        for part, search in batches(self.data, self.settings, samples, summary, detailed):
            yield numbers[part], search

    def _skip_beyond_leaf_limit(self) -> None:
        """A node that the limit already puts out of reach stays so, however the tree grows on."""
        if not (limit := self.settings.max_leaves):
            return
        tree = DecisionTree.join([*self.above, self.nodes])
        if np.count_nonzero(tree.splits.child_count == 0) > limit:
            order, _ = schedule(tree, self.settings)
            reached = np.isin(np.arange(self.first, len(tree)), order)
            self.nodes.stop[~reached] = Stop.LEAF_LIMIT

    def decide(self, at: Ints, scores: Scores, winners: Ints, stop: Ints) -> None:
        """Give each of these nodes its winning column's split, or its reason to stop."""
        nodes, each, goes_on = self.nodes, np.arange(len(at)), stop == Stop.NO
        nodes.stop[at], nodes.gain[at] = stop, scores.gain[winners, each]
        nodes.candidates[at] = np.count_nonzero(scores.found.tried, axis=0)
        chosen = winners[goes_on], each[goes_on]
        write_candidates(scores.search, scores.found, chosen, nodes.splits, at[goes_on])

    def split(self) -> "Frontier":
        """Give the splitting nodes their children, and send the samples there."""
        data, splits, splitting = self.data, self.nodes.splits, self.nodes.stop == Stop.NO
        multiway = splitting & (splits.kind == SplitKind.MULTIWAY)
        splits.child_count[splitting] = 2
        splits.child_count[multiway] = data.categories[splits.column[multiway]]
        first = self.first + len(self.nodes)
        limit = min(MAX_NODES, 2 * MAX_COUNTS // max(data.classes, 1))  # a node has a count a class
        if first + splits.child_count.sum(dtype=np.int64) > limit:
            raise InputError(
                f"The tree would have more than {limit:,} nodes. Set a depth limit, leave out the "
                "columns with very many categories, or split categories two ways."
            )
        splits.first_child[:] = splits.child_count.cumsum() - splits.child_count
        samples, _ = route(splits, data.x, self.samples[splitting.take(self.samples.nodes)])
        splits.first_child += first
        parents = np.arange(self.first, first, dtype=np.int32).repeat(splits.child_count)
        children = _new_nodes(data, self.settings, samples, parents)
        return Frontier(data, self.settings, children, samples, [*self.above, self.nodes], first)


def _new_nodes(
    data: TrainingSet, settings: Settings, samples: Samples, parents: Ints
) -> DecisionTree:
    summary = summarise(data, settings, samples, len(parents))
    return DecisionTree.undecided(parents, summary, settings.regression)
