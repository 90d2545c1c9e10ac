"""Search nodes again, to show what the grower saw.

A tree stores only its winners: every column's candidate at every node would outweigh the table.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from dtviz.learn.choose import Out, choose
from dtviz.learn.data import Data, Entries, Floats, Ints
from dtviz.learn.impurity import summarise
from dtviz.learn.offers import MAX_EXHAUSTIVE, prefix_is_best
from dtviz.learn.place import place, place_candidates
from dtviz.learn.search import Search, members_of, searches
from dtviz.learn.settings import Settings
from dtviz.learn.split import Kind, Splits, Test
from dtviz.learn.tree import Tree
from dtviz.learn.working import Working


@dataclass(frozen=True)
class Candidate:
    """A column's best split at a node."""

    column: int
    test: Test | None  # None where the column offers no split
    gain: float  # after any penalty
    penalty: float
    split_info: float
    ratio: float
    score: float
    out: Out
    best: bool
    tried: int
    tied: int  # splits of this column with the same gain, this one included
    approximate: bool  # too many categories to try every subset

    def instead(self, working: Working, settings: Settings) -> "Candidate":
        """Another split of this column, scored by the same rules: it pays the same penalty."""
        gain = working.gain - self.penalty
        ratio = gain / working.split_info if working.split_info > 1e-12 else 0.0
        score = ratio if settings.choose == "gain_ratio" else gain
        return replace(
            self,
            test=working.test,
            gain=gain,
            split_info=working.split_info,
            ratio=ratio,
            score=score,
        )


@dataclass(frozen=True)
class Survey:
    """Every column at one node."""

    candidates: list[Candidate]  # in the order of the columns
    average: float

    @property
    def best(self) -> list[Candidate]:
        """The winner first, then any that tie with it."""
        return [candidate for candidate in self.candidates if candidate.best]

    @property
    def ranked(self) -> list[Candidate]:
        scale = max((abs(c.score) for c in self.candidates), default=0) or 1
        return sorted(
            self.candidates,
            key=lambda c: (
                not c.best,
                c.test is None,
                0 if c.best else -round(c.score / scale, 10),
            ),
        )


def _surveys(search: Search) -> Iterator[Survey]:
    settings, verdict = search.settings, choose(search)
    found = verdict.candidates
    columns, nodes = np.nonzero(found.tried)
    splits, slot = Splits.none(len(nodes)), np.zeros(found.tried.shape, np.intp)
    slot[columns, nodes] = np.arange(len(nodes))
    place_candidates(search, found, columns, nodes, splits, np.arange(len(nodes)))
    inexact = not prefix_is_best(search.data, settings)

    def candidate(at: tuple[int, int]) -> Candidate:
        offered = bool(found.tried[at])
        return Candidate(
            column=at[0],
            test=splits.test(slot[at]) if offered else None,
            gain=float(verdict.gain[at]),
            penalty=float(verdict.penalty[at]),
            split_info=float(found.split_info[at]) if offered else 0.0,
            ratio=float(verdict.ratio[at]),
            score=float(verdict.score[at]),
            out=Out(verdict.out[at]),
            best=bool(verdict.best[at]),
            tried=int(found.tried[at]),
            tied=int(found.tied[at]) if offered and search.kinds[at[0]] != Kind.EACH else 1,
            approximate=inexact
            and bool(search.kinds[at[0]] == Kind.SUBSET and found.distinct[at] > MAX_EXHAUSTIVE),
        )

    for node, average in enumerate(verdict.average.tolist()):
        yield Survey([candidate((column, node)) for column in range(len(slot))], average)


def _search_of_one(data: Data, settings: Settings, entries: Entries) -> Search:
    frontier = entries.moved(0)
    return Search(data, settings, frontier, summarise(data, settings, frontier, 1), ratios=True)


def survey(data: Data, settings: Settings, entries: Entries) -> Survey:
    """The candidates of the one node that holds these entries."""
    if not len(entries) or not len(data.x):
        return Survey([], 0.0)
    return next(_surveys(_search_of_one(data, settings, entries)))


def survey_all(data: Data, settings: Settings, tree: Tree) -> Iterator[tuple[int, Survey]]:
    """The candidates of every searched node, level by level."""
    if not len(data.x):
        return
    for level, _ in tree.descend(data.x, data.at_root(), training=True):
        nodes = [node for node in np.unique(level.nodes).tolist() if tree.searched(node)]
        wanted = np.zeros(len(tree), bool)
        wanted[nodes] = True
        for part, search in searches(data, settings, level.frontier(wanted), tree.summary[nodes]):
            yield from zip(nodes[part], _surveys(search), strict=True)


class Curve:
    """Every split that one column offers at one node, from the lowest threshold up."""

    def __init__(self, data: Data, settings: Settings, entries: Entries, column: int):
        self._search, self.column = _search_of_one(data, settings, entries), column
        self._offers = self._search.offers(np.array([column]))
        self.kind = self._offers.kind
        self._allowed = np.flatnonzero(self._offers.after < np.inf)
        if self.kind == Kind.EACH:  # its offers differ only in where the blanks go
            after = self._offers.after[self._allowed]
            good = after <= after.min(initial=np.inf) + self._search.noise[0]
            self._allowed = self._allowed[good][:1]
        picks = self._search.picks(self._offers, self._allowed * 0, self._allowed)
        self.gains: Floats = picks.gain
        self.lows: Floats = data.value(np.array(column), picks.low)
        self.best = self.gains >= self.gains.max(initial=0) - self._search.gain_noise[0]

    def __len__(self) -> int:
        return len(self.gains)

    def tests(self, which: Ints) -> list[Test]:
        picked, at = self._allowed[which], np.arange(len(which))
        picks = self._search.picks(self._offers, at * 0, picked)
        members = np.zeros((0, 3), np.intp)
        if self.kind == Kind.SUBSET:
            members = np.stack(members_of(self._offers, at * 0, picked), axis=1)
        splits = Splits.none(len(at))
        place(self._search, splits, at, at * 0 + self.column, picks, members)
        return [splits.test(i) for i in range(len(at))]
