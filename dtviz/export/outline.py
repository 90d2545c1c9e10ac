"""What the written formats share: the walk, one-line text, and a limit on size."""

import re
from collections.abc import Iterable, Iterator

from dtviz.errors import InputError
from dtviz.explain import words
from dtviz.explain.arithmetic import holding, size
from dtviz.learn.split import Path, Split
from dtviz.learn.tree import DecisionTree
from dtviz.lesson import Model

MAX_INDENT = 40  # levels; indenting further would make a deep tree's text grow as its square
MAX_CHARACTERS = 100_000_000
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def paths(tree: DecisionTree) -> Iterator[tuple[int, Path]]:
    """Each node in reading order, with its path. The path is valid until the next node."""
    path: list[tuple[Split, int]] = []
    for node, depth in tree.walk():
        if depth:
            path[depth - 1 :] = [(tree.splits.at(tree.parent[node]), tree.branch(node))]
        yield node, path


def one_line(text: str) -> str:
    """Line breaks and terminal controls in a user's text are shown, not obeyed."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def facts(model: Model, node: int) -> list[str]:
    """What a node holds and, if it is split, its impurity and gain."""
    tree = model.tree
    weight = tree.summary.weight[node]
    held = size(model, weight) if tree.regression else holding(model, tree.summary[node], None)
    if tree.is_leaf(node):
        return [held]
    impurity = f"{words.terms(model.settings).impurity} {words.figure(tree.summary.impurity[node])}"
    return [held, f"{impurity}, gain {words.figure(tree.gain[node])}"]


def bounded(pieces: Iterable[str]) -> Iterator[str]:
    """The same pieces, until they are too much for one file."""
    size = 0
    for piece in pieces:
        size += len(piece)
        if size > MAX_CHARACTERS:
            raise InputError(
                f"This export would be over {MAX_CHARACTERS:,} characters. "
                "Set a depth limit, prune the tree, or take it as JSON."
            )
        yield piece
