"""When a node is a leaf. Where several reasons hold, the first one listed is given."""

import numpy as np

from dtviz.learn.arrays import Bools, Ints
from dtviz.learn.choose import RuledOut, Scores
from dtviz.learn.frontier import Frontier
from dtviz.learn.order import schedule
from dtviz.learn.settings import Settings
from dtviz.learn.tree import DecisionTree, Stop


def stop_before_scoring(frontier: Frontier) -> Ints:
    data, settings = frontier.data, frontier.settings
    summary = frontier.nodes.summary.in_rows(data)
    too_deep = settings.max_depth is not None and frontier.depth >= settings.max_depth
    return _first(
        {
            Stop.EMPTY: summary.weight == 0,
            Stop.PURE: summary.pure(settings),
            Stop.LIGHT: summary.weight < data.least_weight / data.row_weight * (1 - settings.slack),
            Stop.FEW_ROWS: summary.weight < settings.rows_to_split - settings.slack,
            Stop.DEPTH: too_deep,
            Stop.NO_CANDIDATE: not len(data.x),
        }
    )


def stop_if_not_worth_it(scores: Scores, winners: Ints) -> Ints:
    search, settings = scores.search, scores.search.settings
    gain = scores.gain[winners, np.arange(len(winners))]
    share = search.weight * search.data.row_weight / search.data.weighted_total
    return _first(
        {
            Stop.NO_CANDIDATE: (scores.ruled_out == RuledOut.ONE_VALUE).all(axis=0),
            Stop.RULED_OUT: winners < 0,
            Stop.ZERO_GAIN: (gain <= search.gain_noise) & (settings.zero_gain == "stop"),
            Stop.LOW_GAIN: (gain + search.gain_noise) * share < (settings.min_gain or 0),
        }
    )


def stop_at_leaf_limit(tree: DecisionTree, settings: Settings) -> DecisionTree:
    """Which splits a leaf limit allows depends on their order, so it is settled last."""
    if settings.max_leaves:
        _, denied = schedule(tree, settings)
        tree.make_leaf(np.array(denied, np.intp), Stop.LEAF_LIMIT)
    return tree


def _first(reasons: dict[Stop, Bools | bool]) -> Ints:
    first = np.zeros(np.shape(next(iter(reasons.values()))), np.int8)
    for reason, holds in reversed(reasons.items()):
        first[holds] = reason
    return first
