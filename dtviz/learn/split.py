"""The question at a node, and the branch that each value takes."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from enum import IntEnum
from functools import cached_property, lru_cache

import numpy as np

from dtviz.learn.arrays import Floats, Ints
from dtviz.learn.data import UNSEEN
from dtviz.learn.search.ranks import RANK_BITS

SHARED = -1  # a blank goes down every branch
NOWHERE = -2  # a category that the split never saw stays at the node


class SplitKind(IntEnum):
    THRESHOLD = 0  # number <= threshold, or not
    ORDERED = 1  # category code <= threshold, or not
    ONE_VS_REST = 2  # category code == threshold, or not
    SUBSET = 3  # one group of categories, or the other
    MULTIWAY = 4  # a branch for each category


_KINDS = tuple(SplitKind)


@dataclass(frozen=True)
class Split:
    """One node's question. An infinite threshold asks only whether the value is blank."""

    column: int
    kind: SplitKind
    threshold: float = 0.0
    groups: tuple[tuple[int, ...], ...] = ()  # the two sides of a subset
    blank: int = SHARED  # the branch that blanks take

    @property
    def parts_blanks(self) -> bool:
        return self.threshold == np.inf

    def branch_count(self, categories: Ints) -> int:
        return int(categories[self.column]) if self.kind == SplitKind.MULTIWAY else 2

    def branches(self, values: Floats) -> Ints:
        return self._as_arrays.branches(np.zeros(len(values), np.intp), values)

    @cached_property
    def _as_arrays(self) -> "Splits":
        splits = Splits.none(1)
        splits.put({0: self})
        return splits


_shared = lru_cache(4096)(Split)  # the paths to many nodes pass the same splits
Path = Sequence[tuple[Split, int]]  # the splits above a node, each with the branch taken


def reaching(path: Path, column: int, categories: Ints) -> Ints:
    """The codes of a column's categories that can get to the end of a path."""
    codes = np.arange(categories[column])
    for split, branch in path:
        if split.column == column and split.kind == SplitKind.MULTIWAY:
            codes = np.array([branch])
        elif split.column == column:
            codes = codes[split.branches(codes.astype(float)) == branch]
    return codes


@dataclass
class Splits:
    """Many nodes' splits, an array for each field. A node's children are numbered in a row."""

    column: Ints
    kind: Ints
    threshold: Floats  # for a subset, the number of its entry in `members`
    blank: Ints
    first_child: Ints
    child_count: Ints  # 0 for a leaf
    members: Ints  # sorted; each packs a subset's number, a category's code and its side

    @staticmethod
    def none(count: int) -> "Splits":
        column, blank, first_child, child_count = np.zeros((4, count), np.int32)
        kind, members = np.zeros(count, np.int8), np.zeros(0, np.int64)
        return Splits(column, kind, np.zeros(count), blank, first_child, child_count, members)

    @staticmethod
    def join(parts: Sequence["Splits"]) -> "Splits":
        """One after another. Children keep their numbers; subsets are numbered by their node."""
        joined = Splits(
            *(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(Splits))
        )
        offsets = np.cumsum([0, *(len(part.kind) for part in parts[:-1])])
        subsets = np.flatnonzero(joined.kind == SplitKind.SUBSET)
        joined.threshold[subsets] = subsets
        joined.members += np.repeat(offsets, [len(p.members) for p in parts]) << (RANK_BITS + 1)
        return joined

    def add_members(self, nodes: Ints, codes: Ints, sides: Ints) -> None:
        self.threshold[nodes] = nodes
        packed = (nodes.astype(np.int64) << RANK_BITS | codes) << 1 | sides
        self.members = np.sort(np.concatenate([self.members, packed]))

    def put(self, splits: dict[int, Split]) -> None:
        members = []
        for node, split in splits.items():
            self.column[node], self.kind[node] = split.column, split.kind
            self.threshold[node], self.blank[node] = split.threshold, split.blank
            members += [(node, c, side) for side, group in enumerate(split.groups) for c in group]
        if members:
            self.add_members(*np.array(members).T)

    def at(self, node: int) -> Split:
        column, blank = self.column.item(node), self.blank.item(node)
        kind = _KINDS[self.kind.item(node)]
        if kind != SplitKind.SUBSET:
            return _shared(column, kind, self.threshold.item(node), (), blank)
        bounds = (int(self.threshold[node]) + np.arange(2)) << (RANK_BITS + 1)
        packed = self.members[slice(*np.searchsorted(self.members, bounds))] - bounds[0]
        groups = tuple(tuple((packed[packed & 1 == side] >> 1).tolist()) for side in (0, 1))
        return Split(column, kind, 0.0, groups, blank)

    def children(self, node: int) -> range:
        first = int(self.first_child[node])
        return range(first, first + int(self.child_count[node]))

    def branches(self, nodes: Ints, values: Floats) -> Ints:
        """The branch that each value takes at its node, or SHARED, or NOWHERE."""
        threshold, blank = self.threshold.take(nodes), np.isnan(values)
        branch = (values > threshold).astype(np.intp)
        if self.kind.any() and (kinds := self.kind.take(nodes)).any():
            at = np.flatnonzero((kinds != SplitKind.THRESHOLD) & ~blank)
            codes, kinds, threshold = values[at].astype(np.int64), kinds[at], threshold[at]
            taken = np.where(kinds == SplitKind.MULTIWAY, codes, branch[at])
            taken = np.where(kinds == SplitKind.ONE_VS_REST, codes != threshold, taken)
            subset = kinds == SplitKind.SUBSET
            if subset.any():
                keys = threshold[subset].astype(np.int64) << RANK_BITS | codes[subset]
                found = self.members.take(np.searchsorted(self.members, keys << 1), mode="clip")
                taken[subset] = np.where(found >> 1 == keys, found & 1, NOWHERE)
            branch[at] = np.where(codes == UNSEEN, NOWHERE, taken)
        if blank.any():
            branch[blank] = self.blank[nodes[blank]]
        return branch
