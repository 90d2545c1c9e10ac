"""Follow the user's choices down the tree as it grows, and make each at its node."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from dtviz.learn.arrays import Ints
from dtviz.learn.candidates import candidates_at
from dtviz.learn.frontier import Frontier
from dtviz.learn.partition import Partition, partition_by, partition_with_blanks
from dtviz.learn.split import SHARED, Path, Split, SplitKind, reaching
from dtviz.learn.tree import Stop
from dtviz.lesson.choices import SIDES, Choice, Turn, number_of, split_of
from dtviz.lesson.features import Feature


class Overrule:
    """Called by the grower with each frontier. A choice that cannot be made is passed over."""

    def __init__(self, features: Sequence[Feature], choices: Sequence[Choice]):
        self.features = features
        self.columns = {feature.name: i for i, feature in enumerate(features)}
        self.applied: dict[Choice, int] = {}  # each choice's node
        # For each node of the frontier with choices at or below it: its path, and those choices.
        self._waiting: dict[int, tuple[Path, list[Choice]]] = {0: ([], list(choices))}

    def __call__(self, frontier: Frontier) -> None:
        if frontier.depth:
            self._follow(frontier)
        for node, (path, waiting) in self._waiting.items():
            due = [choice for choice in waiting if len(choice.at) == len(path)]
            for choice in reversed(due) if frontier.nodes.summary.weight[node] else ():
                with suppress(KeyError, ValueError):
                    self._make(choice, frontier, node)
                    self.applied[choice] = frontier.first + node
                    break  # the latest choice about a node stands

    def _make(self, choice: Choice, frontier: Frontier, node: int) -> None:
        nodes = frontier.nodes
        if choice.column is None:
            nodes.stop[node] = Stop.MANUAL
        else:
            partition = self._partition(choice, self.columns[choice.column], frontier, node)
            nodes.stop[node], nodes.gain[node] = Stop.NO, partition.gain
            nodes.splits.put({node: partition.split})
        nodes.manual[node] = True

    def _partition(self, choice: Choice, column: int, frontier: Frontier, node: int) -> Partition:
        data, settings = frontier.data, frontier.settings
        samples = frontier.samples[frontier.samples.nodes == node]
        split = split_of(self.features[column], column, choice, settings)
        for rules in (settings, settings.without_size_limits()):
            split = split or candidates_at(data, rules, samples).by_column[column].split
        if split is None:
            raise ValueError
        if len(split.groups) == 1:  # the node's other categories are the second side
            values = data.x[column, samples.rows]
            others = set(values[~np.isnan(values)].astype(int).tolist()) - set(split.groups[0])
            split = replace(split, groups=(split.groups[0], tuple(sorted(others))))
        divide = partition_with_blanks if split.blank == SHARED else partition_by
        if not (partition := divide(data, settings, samples, split)).divides:
            raise ValueError
        return partition

    def _follow(self, frontier: Frontier) -> None:
        splits, above, self._waiting = frontier.above[-1].splits, self._waiting, {}
        for node, (path, waiting) in above.items():
            if not waiting or not splits.child_count[node]:
                continue
            split = splits.at(node)
            for choice in (choice for choice in waiting if len(choice.at) > len(path)):
                with suppress(ValueError):
                    turn = choice.at[len(path)]
                    branch = self._branch(turn, path, split, frontier.data.categories)
                    child = splits.children(node)[branch] - frontier.first
                    below = self._waiting.setdefault(child, ([*path, (split, branch)], []))
                    below[1].append(choice)

    def _branch(self, turn: Turn, path: Path, split: Split, categories: Ints) -> int:
        """The branch that a turn means. Raises ValueError if the node no longer has it."""
        feature = self.features[split.column]
        if turn.column != feature.name:
            raise ValueError
        if split.kind == SplitKind.THRESHOLD:
            if turn.threshold is None or number_of(feature, turn.threshold) == split.threshold:
                return SIDES.index(turn.branch)
            raise ValueError
        labels = [turn.branch] if isinstance(turn.branch, str) else turn.branch
        codes = set(map(feature.labels.index, labels))
        for branch in codes if split.kind == SplitKind.MULTIWAY else (0, 1):
            if codes == set(reaching([*path, (split, branch)], split.column, categories).tolist()):
                return branch
        raise ValueError
