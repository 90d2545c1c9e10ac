"""Grow a tree: stop, score, choose, split, and repeat with the children.

That is the recursion from the lecture, turned on its side: all the nodes of one depth, the
frontier, take each step together, so that NumPy does the looping.
"""

from collections.abc import Callable

from dtviz.learn.choose import choose, score
from dtviz.learn.data import TrainingSet
from dtviz.learn.forecast import is_swelling, refuse_if_too_many
from dtviz.learn.frontier import Frontier
from dtviz.learn.progress import Progress, quiet
from dtviz.learn.settings import Settings
from dtviz.learn.stop import stop_at_leaf_limit, stop_before_scoring, stop_if_not_worth_it
from dtviz.learn.tree import DecisionTree

ByHand = Callable[[Frontier], None]  # decides some of the nodes as the user chose


def grow(
    data: TrainingSet,
    settings: Settings,
    overrule: ByHand | None = None,
    progress: Progress = quiet,
) -> DecisionTree:
    """Repeat until no node is left to grow."""
    frontier = Frontier.root(data, settings)
    while len(frontier.nodes):
        parents, frontier = frontier, grow_one_depth(frontier, overrule, progress)
        if is_swelling(parents, frontier):
            refuse_if_too_many(frontier, grow_one_depth)
    return stop_at_leaf_limit(DecisionTree.join(frontier.above), settings)


def grow_one_depth(
    frontier: Frontier, overrule: ByHand | None = None, progress: Progress = quiet
) -> Frontier:
    # Stop: a node that is pure, too small or too deep is a leaf.
    frontier.nodes.stop[:] = stop_before_scoring(frontier)
    if overrule:
        overrule(frontier)

    for nodes, search in frontier.undecided():
        progress(frontier.share_done, f"Growing depth {frontier.depth + 1}")
        # Score: each column's best split is its candidate, with a gain or a gain ratio.
        scores = score(search)
        # Choose: the best candidate wins, unless even that one is not worth a split.
        winners = choose(scores)
        frontier.decide(nodes, scores, winners, stop_if_not_worth_it(scores, winners))

    # Split: the samples go down the branches, and the children are the next frontier.
    return frontier.split()
