"""Search nodes again, to show what the grower saw.

A tree stores only its winners: every column's candidate at every node would outweigh the table.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from dtviz.learn.arrays import Floats, Ints
from dtviz.learn.choose import RuledOut, leaders, score
from dtviz.learn.data import Samples, TrainingSet
from dtviz.learn.gain import gain_ratio
from dtviz.learn.partition import Partition
from dtviz.learn.search.best import Search, batches
from dtviz.learn.search.figures import Picked
from dtviz.learn.search.subsets import MAX_EXHAUSTIVE, prefix_is_best, sides
from dtviz.learn.search.to_splits import write_candidates, write_splits
from dtviz.learn.settings import Settings
from dtviz.learn.split import Split, SplitKind, Splits
from dtviz.learn.summary import summarise
from dtviz.learn.tree import DecisionTree


@dataclass(frozen=True)
class Candidate:
    """A column's best split at a node."""

    column: int
    split: Split | None  # None where the column has no split
    gain: float  # after any penalty
    penalty: float
    split_info: float
    ratio: float
    score: float
    ruled_out: RuledOut
    best: bool
    tried: int
    tied: int  # splits of this column with the same gain, this one included
    approximate: bool  # too many categories to try every subset

    def instead(self, partition: Partition, settings: Settings) -> "Candidate":
        """Another split of this column, scored by the same rules: it pays the same penalty."""
        gain = partition.gain - self.penalty
        ratio = float(gain_ratio(gain, partition.split_info))
        score = ratio if settings.choose == "gain_ratio" else gain
        return replace(
            self,
            split=partition.split,
            gain=gain,
            split_info=partition.split_info,
            ratio=ratio,
            score=score,
        )


@dataclass(frozen=True)
class Candidates:
    """Every column at one node."""

    by_column: list[Candidate]
    average: float

    @property
    def best(self) -> list[Candidate]:
        """The winner first, then any that tie with it."""
        return [candidate for candidate in self.by_column if candidate.best]

    @property
    def ranked(self) -> list[Candidate]:
        scale = max((abs(c.score) for c in self.by_column), default=0) or 1
        return sorted(
            self.by_column,
            key=lambda c: (
                not c.best,
                c.split is None,
                0 if c.best else -round(c.score / scale, 10),
            ),
        )


def _by_node(search: Search) -> Iterator[Candidates]:
    settings, scores = search.settings, score(search)
    found, best = scores.found, leaders(scores)
    ratios = gain_ratio(scores.gain, found.split_info)
    columns, nodes = np.nonzero(found.tried)
    splits, slot = Splits.none(len(nodes)), np.zeros(found.tried.shape, np.intp)
    slot[columns, nodes] = np.arange(len(nodes))
    write_candidates(search, found, (columns, nodes), splits, np.arange(len(nodes)))
    kinds = search.kinds[:, None]
    tied = np.where((found.tried > 0) & (kinds != SplitKind.MULTIWAY), found.tied, 1)
    approximate = (kinds == SplitKind.SUBSET) & (found.distinct > MAX_EXHAUSTIVE)
    approximate &= not prefix_is_best(search.data, settings)

    def candidate(at: tuple[int, int]) -> Candidate:
        splittable = bool(found.tried[at])
        return Candidate(
            column=at[0],
            split=splits.at(slot[at]) if splittable else None,
            gain=float(scores.gain[at]),
            penalty=float(scores.penalty[at]),
            split_info=float(found.split_info[at]) if splittable else 0.0,
            ratio=float(ratios[at]),
            score=float(scores.score[at]),
            ruled_out=RuledOut(scores.ruled_out[at]),
            best=bool(best[at]),
            tried=int(found.tried[at]),
            tied=int(tied[at]),
            approximate=bool(approximate[at]),
        )

    for node, average in enumerate(scores.average.tolist()):
        yield Candidates([candidate((column, node)) for column in range(len(slot))], average)


def _search_of_one(data: TrainingSet, settings: Settings, samples: Samples) -> Search:
    alone = samples.moved(0)
    return Search(data, settings, alone, summarise(data, settings, alone, 1), detailed=True)


def candidates_at(data: TrainingSet, settings: Settings, samples: Samples) -> Candidates:
    """The candidates of the one node that holds these samples."""
    if not len(samples) or not len(data.x):
        return Candidates([], 0.0)
    return next(_by_node(_search_of_one(data, settings, samples)))


def all_candidates(
    data: TrainingSet, settings: Settings, tree: DecisionTree
) -> Iterator[tuple[int, Candidates]]:
    """The candidates of every searched node, depth by depth."""
    if not len(data.x):
        return
    for samples, _ in tree.descend(data.x, data.at_root(), training=True):
        nodes = [node for node in np.unique(samples.nodes).tolist() if tree.searched(node)]
        wanted = np.zeros(len(tree), bool)
        wanted[nodes] = True
        for part, search in batches(data, settings, samples.grouped(wanted), tree.summary[nodes]):
            yield from zip(nodes[part], _by_node(search), strict=True)


class ColumnSplits:
    """Every split of one column at one node, from the lowest threshold up."""

    def __init__(self, data: TrainingSet, settings: Settings, samples: Samples, column: int):
        self._search, self.column = _search_of_one(data, settings, samples), column
        self._possible = self._search.possible(np.array([column]))
        self.kind = self._possible.kind
        self._allowed = np.flatnonzero(self._possible.remainder < np.inf)
        if self.kind == SplitKind.MULTIWAY:  # its splits differ only in where the blanks go
            after = self._possible.remainder[self._allowed]
            good = after <= after.min(initial=np.inf) + self._search.noise[0]
            self._allowed = self._allowed[good][:1]
        figures = self._search.figures(self._picked(self._allowed))
        self.gains: Floats = figures.gain
        self.lows: Floats = data.ranks.value(np.array(column), figures.low)
        self.best = self.gains >= self.gains.max(initial=0) - self._search.gain_noise[0]

    def __len__(self) -> int:
        return len(self.gains)

    def _picked(self, splits: Ints) -> Picked:
        return Picked(self._possible, splits, segments=np.zeros_like(splits))  # there is only one

    def at(self, which: Ints) -> list[Split]:
        possible, at = self._possible, np.arange(len(which))
        picked = self._picked(self._allowed[which])
        figures = self._search.figures(picked)
        members = np.zeros((0, 3), np.intp)
        if self.kind == SplitKind.SUBSET:
            members = np.stack(
                sides(possible.bins, possible.exhaustive, np.zeros_like(at), picked.numbers), 1
            )
        splits = Splits.none(len(at))
        write_splits(self._search, splits, at, np.full_like(at, self.column), figures, members)
        return [splits.at(i) for i in range(len(at))]
