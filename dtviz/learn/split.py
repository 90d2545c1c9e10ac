"""The tests at nodes, and the one function that sends rows through them."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from enum import IntEnum

import numpy as np

from dtviz.errors import InputError
from dtviz.learn.data import RANK_BITS, UNSEEN, Entries, Floats, Ints, count_up

SHARED = -1  # a blank goes down every branch
NOWHERE = -2  # a category that the test never saw stays at the node
MAX_ENTRIES = 10_000_000


class Kind(IntEnum):
    CUT = 0  # number <= threshold, or not
    ORDERED = 1  # category code <= threshold, or not
    ONE = 2  # category code == threshold, or not
    SUBSET = 3  # one group of categories, or the other
    EACH = 4  # a branch for each category


@dataclass(frozen=True)
class Test:
    """One node's question. An infinite threshold asks only whether the value is blank."""

    column: int
    kind: Kind
    threshold: float = 0.0
    groups: tuple[tuple[int, ...], ...] = ()  # the two sides of a subset
    blank: int = SHARED  # the branch that blanks take

    __test__ = False  # not a pytest class

    @property
    def parts_blanks(self) -> bool:
        return self.threshold == np.inf

    def branch_count(self, categories: Ints) -> int:
        return int(categories[self.column]) if self.kind == Kind.EACH else 2

    def branches(self, values: Floats) -> Ints:
        splits = Splits.none(1)
        splits.put({0: self})
        return splits.branches(np.zeros(len(values), np.intp), values)


Path = Sequence[tuple[Test, int]]  # the tests above a node, each with the branch taken


def reaching(path: Path, column: int, categories: Ints) -> Ints:
    """The codes of a column's categories that can get to the end of a path."""
    codes = np.arange(categories[column])
    for test, branch in path:
        if test.column == column and test.kind == Kind.EACH:
            codes = np.array([branch])
        elif test.column == column:
            codes = codes[test.branches(codes.astype(float)) == branch]
    return codes


@dataclass
class Splits:
    """The tests of many nodes, an array for each field. A node's children are numbered in a row."""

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
        subsets = np.flatnonzero(joined.kind == Kind.SUBSET)
        joined.threshold[subsets] = subsets
        joined.members += np.repeat(offsets, [len(p.members) for p in parts]) << (RANK_BITS + 1)
        return joined

    def add_members(self, nodes: Ints, codes: Ints, sides: Ints) -> None:
        self.threshold[nodes] = nodes
        packed = (nodes.astype(np.int64) << RANK_BITS | codes) << 1 | sides
        self.members = np.sort(np.concatenate([self.members, packed]))

    def put(self, tests: dict[int, Test]) -> None:
        members = []
        for node, test in tests.items():
            self.column[node], self.kind[node] = test.column, test.kind
            self.threshold[node], self.blank[node] = test.threshold, test.blank
            members += [(node, c, side) for side, group in enumerate(test.groups) for c in group]
        if members:
            self.add_members(*np.array(members).T)

    def test(self, node: int) -> Test:
        column, kind, blank = int(self.column[node]), Kind(self.kind[node]), int(self.blank[node])
        if kind != Kind.SUBSET:
            return Test(column, kind, float(self.threshold[node]), (), blank)
        bounds = (int(self.threshold[node]) + np.arange(2)) << (RANK_BITS + 1)
        packed = self.members[slice(*np.searchsorted(self.members, bounds))] - bounds[0]
        groups = tuple(tuple((packed[packed & 1 == side] >> 1).tolist()) for side in (0, 1))
        return Test(column, kind, 0.0, groups, blank)

    def children(self, node: int) -> range:
        first = int(self.first_child[node])
        return range(first, first + int(self.child_count[node]))

    def branches(self, nodes: Ints, values: Floats) -> Ints:
        """The branch that each value takes at its node, or SHARED, or NOWHERE."""
        threshold, blank = self.threshold.take(nodes), np.isnan(values)
        branch = (values > threshold).astype(np.intp)
        kinds = self.kind.take(nodes)
        if kinds.any():
            at = np.flatnonzero((kinds != Kind.CUT) & ~blank)
            codes, kinds, threshold = values[at].astype(np.int64), kinds[at], threshold[at]
            taken = np.where(kinds == Kind.EACH, codes, branch[at])
            taken = np.where(kinds == Kind.ONE, codes != threshold, taken)
            subset = kinds == Kind.SUBSET
            if subset.any():
                keys = threshold[subset].astype(np.int64) << RANK_BITS | codes[subset]
                found = self.members.take(np.searchsorted(self.members, keys << 1), mode="clip")
                taken[subset] = np.where(found >> 1 == keys, found & 1, NOWHERE)
            branch[at] = np.where(codes == UNSEEN, NOWHERE, taken)
        if blank.any():
            branch[blank] = self.blank[nodes[blank]]
        return branch


def route(
    splits: Splits, x: Floats, entries: Entries, sizes: Floats | None = None
) -> tuple[Entries, Entries]:
    """Move entries from split nodes to their children. Gives those that moved and that stayed.

    A shared blank is divided in proportion to `sizes`, the children's training weights. While
    training there are none yet, and the entries with a known value set the proportions.
    """
    values = x.ravel().take(splits.column.take(entries.nodes) * np.intp(x.shape[1]) + entries.rows)
    branch = splits.branches(entries.nodes, values)
    moved = Entries(entries.rows, splits.first_child.take(entries.nodes) + branch, entries.weights)
    if not len(branch) or branch.min() >= 0:
        return moved, entries[:0]
    moved, shared = moved[branch >= 0], entries[branch == SHARED]
    return Entries.join([moved, _share(splits, shared, moved, sizes)]), entries[branch == NOWHERE]


def _share(splits: Splits, blanks: Entries, known: Entries, sizes: Floats | None) -> Entries:
    """A piece of each blank entry for every child that has rows."""
    parents, parent = np.unique(blanks.nodes, return_inverse=True)
    counts = splits.child_count[parents]
    children = np.repeat(splits.first_child[parents], counts) + count_up(counts)
    if sizes is None:
        sizes = np.bincount(known.nodes, known.weights, children.max(initial=0) + 1).astype(float)
    family = np.repeat(np.arange(len(parents)), counts)[sizes[children] > 0]
    children = children[sizes[children] > 0]
    shares = sizes[children] / np.bincount(family, sizes[children])[family]

    counts = np.bincount(family, minlength=len(parents))
    pieces = counts[parent]
    if pieces.sum() + len(known) > MAX_ENTRIES:
        raise InputError(
            f"Sharing the blanks among branches makes more than {MAX_ENTRIES:,} pieces of rows. "
            "Set a depth limit, send blanks to the best side, or leave out the emptiest columns."
        )
    which = np.repeat((np.cumsum(counts) - counts)[parent], pieces) + count_up(pieces)
    weights = np.repeat(blanks.weights, pieces) * shares[which]
    return Entries(np.repeat(blanks.rows, pieces), children[which], weights)
