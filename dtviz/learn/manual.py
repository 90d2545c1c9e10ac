"""The user's own decisions, each found by the path to its node."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from dtviz.learn.data import Data, Entries
from dtviz.learn.settings import Settings
from dtviz.learn.split import SHARED, Kind, Path, Splits, Test, reaching
from dtviz.learn.survey import survey
from dtviz.learn.tree import Stop, Tree
from dtviz.learn.working import Working, with_blanks_placed, work_out


@dataclass(frozen=True)
class Turn:
    """One step of a path: a side of a number's threshold, or some of a column's categories."""

    column: int
    side: int = 0
    threshold: float | None = None  # None matches any
    codes: frozenset[int] | None = None


@dataclass(frozen=True)
class Decision:
    """No column makes a leaf. A column without a test takes that column's best split."""

    turns: tuple[Turn, ...]
    column: int | None = None
    test: Test | None = None  # a subset names one group; the node's other categories are the second


class Steering:
    """Follows the decisions down the tree as it grows, level by level."""

    def __init__(self, data: Data, settings: Settings, decisions: Sequence[Decision]):
        self.data, self.settings, self.decisions = data, settings, decisions
        self.applied: dict[int, int] = {}  # decision -> its node
        # For each node of the level that a decision is waiting at or below: its path, and those.
        self._waiting: dict[int, tuple[Path, list[int]]] = {0: ([], list(range(len(decisions))))}

    def decide(self, level: Tree, entries: Entries, first_node: int) -> None:
        """Give the nodes of this level the splits and leaves that the user asked for."""
        for node, (path, waiting) in self._waiting.items():
            due = [index for index in waiting if len(self.decisions[index].turns) == len(path)]
            if not due or not level.summary.weight[node]:
                continue
            decision = self.decisions[due[-1]]  # the latest decision about a node stands
            if decision.column is None:
                level.stop[node] = Stop.MANUAL
            elif working := self._split(decision, entries[entries.nodes == node]):
                level.stop[node], level.gain[node] = Stop.NO, working.gain
                level.splits.put({node: working.test})
            else:
                continue
            level.manual[node], self.applied[due[-1]] = True, first_node + node

    def _split(self, decision: Decision, entries: Entries) -> Working | None:
        """None if no such split divides these entries."""
        assert decision.column is not None
        data, settings, test = self.data, self.settings, decision.test
        for rules in (settings, settings.without_size_limits()):
            test = test or survey(data, rules, entries).candidates[decision.column].test
        if test is None:
            return None
        if len(test.groups) == 1:
            values = data.x[test.column, entries.rows]
            others = set(values[~np.isnan(values)].astype(int).tolist()) - set(test.groups[0])
            test = replace(test, groups=(test.groups[0], tuple(sorted(others))))
        work = with_blanks_placed if test.blank == SHARED else work_out
        working = work(data, settings, entries, test)
        return working if working.divides else None

    def follow(self, splits: Splits) -> None:
        """Move on to the next level, whose nodes are the children in `splits`."""
        below: dict[int, tuple[Path, list[int]]] = {}
        for node, (path, waiting) in self._waiting.items():
            if not waiting or not splits.child_count[node]:
                continue
            test = splits.test(node)
            for index in waiting:
                turns = self.decisions[index].turns
                if len(turns) == len(path):
                    continue
                if (branch := self._branch(path, test, turns[len(path)])) >= 0:
                    child = splits.children(node)[branch]
                    below.setdefault(child, ([*path, (test, branch)], []))[1].append(index)
        self._waiting = below

    def _branch(self, path: Path, test: Test, turn: Turn) -> int:
        """The branch that a turn means, or −1 if the node no longer has it."""
        if turn.column != test.column:
            return -1
        if turn.codes is None:
            matches = test.kind == Kind.CUT and turn.threshold in (None, test.threshold)
            return turn.side if matches else -1
        if test.kind == Kind.CUT:
            return -1
        for branch in turn.codes if test.kind == Kind.EACH else (0, 1):
            codes = reaching([*path, (test, branch)], test.column, self.data.categories)
            if turn.codes == set(codes.tolist()):
                return branch
        return -1
