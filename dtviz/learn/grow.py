"""Grow a tree: at each node stop, or split on the best column and go on with the children.

That is the recursion from the lecture, turned on its side: all nodes of one depth (a frontier)
are dealt with together, so that NumPy does the looping.
"""

from collections.abc import Callable, Sequence

import numpy as np

from dtviz.errors import InputError
from dtviz.learn.choose import Out, choose
from dtviz.learn.data import Bools, Data, Entries, Ints
from dtviz.learn.impurity import Summary, summarise
from dtviz.learn.manual import Decision, Steering
from dtviz.learn.order import schedule
from dtviz.learn.place import place_candidates
from dtviz.learn.search import searches
from dtviz.learn.settings import Settings
from dtviz.learn.split import Kind, Splits, route
from dtviz.learn.tree import Stop, Tree

MAX_NODES = 5_000_000
MAX_COUNTS = 50_000_000  # rows × classes: the running counts of one column at the root

# Told the share of the work done and what is going on. It may raise, to abandon the work.
Progress = Callable[[float, str], None]


def quiet(share: float, doing: str) -> None:
    """Progress that nobody watches."""


def grow(
    data: Data, settings: Settings, decisions: Sequence[Decision] = (), progress: Progress = quiet
) -> tuple[Tree, dict[int, int]]:
    """The tree, and the node of each manual decision that found its place."""
    _check_rows(data)
    steering = Steering(data, settings, decisions)
    entries = data.at_root()
    parents: Ints = np.zeros(1, np.int32)
    levels: list[Tree] = []
    first_node, leaves = 0, 1
    while len(parents):
        summary = summarise(data, settings, entries, len(parents))
        level = _new_level(settings, summary, parents, depth=len(levels))
        nodes = first_node + np.arange(len(level), dtype=np.int32)
        steering.decide(level, entries, first_node)
        if settings.max_leaves and leaves > settings.max_leaves:
            # Deeper splits only push others down the order, so what is denied now stays denied.
            order, _ = schedule(Tree.join([*levels, level]), settings)
            level.stop[~np.isin(nodes, order)] = Stop.LEAF_LIMIT
        _find_splits(data, settings, level, entries, len(levels), progress)

        first_node += len(level)
        entries = _branch_out(data, level, entries, first_node)
        steering.follow(level.splits)
        parents = nodes.repeat(level.splits.child_count)
        leaves += len(parents) - int(np.count_nonzero(level.splits.child_count))
        level.splits.first_child += first_node
        levels.append(level)

    tree = Tree.join(levels)
    if settings.max_leaves:
        order, denied = schedule(tree, settings)
        tree.make_leaf(np.array(denied, np.intp), Stop.LEAF_LIMIT)
        reached = set(order)
        return tree, {index: node for index, node in steering.applied.items() if node in reached}
    return tree, steering.applied


def rows_to_split(settings: Settings) -> int:
    """The least weight of a node that may be split."""
    per_branch = max(settings.min_rows_leaf or 0, settings.min_rows_branch or 0)
    return max(settings.min_rows_split or 0, 2 * per_branch)


def _new_level(settings: Settings, summary: Summary, parents: Ints, depth: int) -> Tree:
    """Nodes without splits yet. Those that need no search already have their reason to stop."""
    count = len(parents)
    reasons = {
        Stop.EMPTY: summary.weight == 0,
        Stop.PURE: summary.pure(settings),
        Stop.LIGHT: summary.weight < 1 - settings.slack,
        Stop.FEW_ROWS: summary.weight < rows_to_split(settings) - settings.slack,
        Stop.DEPTH: np.full(count, settings.max_depth is not None and depth >= settings.max_depth),
    }
    stop = _first(reasons)
    gain, manual, candidates = np.zeros(count), np.zeros(count, bool), np.zeros(count, np.int16)
    splits = Splits.none(count)
    return Tree(parents, summary, splits, gain, stop, manual, candidates, settings.regression)


def _find_splits(
    data: Data, settings: Settings, level: Tree, entries: Entries, depth: int, progress: Progress
) -> None:
    """Give each open node of the level its best split, or its reason to stop."""
    is_open = (level.stop == Stop.NO) & ~level.manual
    if not len(data.x):
        level.stop[is_open] = Stop.NO_CANDIDATE
        return
    open_nodes, summary = np.flatnonzero(is_open), level.summary[is_open]
    settled = 1 - summary.weight.sum() / len(data.y)
    done = max(settled, depth / (settings.max_depth or depth + 10))
    ratios = settings.choose == "gain_ratio"
    for part, search in searches(data, settings, entries.frontier(is_open), summary, ratios):
        progress(done, f"Growing depth {depth + 1}")
        nodes, verdict = open_nodes[part], choose(search)
        winner, local = verdict.winner, np.arange(len(nodes))
        gain, noise = verdict.gain[winner, local], search.gain_noise
        share = search.summary.weight / len(data.y)
        reasons = {
            Stop.NO_CANDIDATE: (verdict.out == Out.ONE_VALUE).all(axis=0),
            Stop.RULED_OUT: winner < 0,
            Stop.ZERO_GAIN: (gain <= noise) & (settings.zero_gain == "stop"),
            Stop.LOW_GAIN: (gain + noise) * share < (settings.min_gain or 0),
        }
        level.stop[nodes] = _first(reasons)
        level.gain[nodes] = gain
        level.candidates[nodes] = np.count_nonzero(verdict.candidates.tried, axis=0)
        go = level.stop[nodes] == Stop.NO
        place_candidates(search, verdict.candidates, winner[go], local[go], level.splits, nodes[go])


def _first(reasons: dict[Stop, Bools]) -> Ints:
    """For each node, the first reason that holds."""
    holds = np.array(list(reasons.values()))
    first: Ints = np.array(list(reasons), np.int8)[holds.argmax(axis=0)]
    return np.where(holds.any(axis=0), first, np.int8(Stop.NO))


def _branch_out(data: Data, level: Tree, entries: Entries, nodes_so_far: int) -> Entries:
    """Give the splitting nodes their children, numbered from 0, and send the entries there."""
    splits, splitting = level.splits, level.stop == Stop.NO
    each = splitting & (splits.kind == Kind.EACH)
    splits.child_count[splitting] = 2
    splits.child_count[each] = data.categories[splits.column[each]]
    limit = min(MAX_NODES, 2 * MAX_COUNTS // max(data.classes, 1))  # a node has a count a class
    if nodes_so_far + splits.child_count.sum(dtype=np.int64) > limit:
        raise InputError(
            f"The tree would have more than {limit:,} nodes. Set a depth limit, leave out the "
            "columns with very many categories, or split categories two ways."
        )
    splits.first_child[:] = splits.child_count.cumsum() - splits.child_count
    return route(splits, data.x, entries[splitting.take(entries.nodes)])[0]


def _check_rows(data: Data) -> None:
    if len(data.y) * data.classes > MAX_COUNTS:
        raise InputError(
            f"With {data.classes} classes, the limit is {MAX_COUNTS // data.classes:,} rows. "
            "Keep a sample of the rows, or merge some classes."
        )
