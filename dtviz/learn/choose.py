"""Score each column's candidate, and choose each node's winner."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from dtviz.learn.arrays import Bools, Floats, Ints
from dtviz.learn.gain import gain_ratio
from dtviz.learn.search.best import BestSplits, Search
from dtviz.learn.split import SplitKind

AVERAGE_SLACK = 0.001
MANY_VALUES = 0.3  # of the table's rows: such a column would drag the average up


class RuledOut(IntEnum):
    """Why a column may not win."""

    NO = 0
    ONE_VALUE = 1
    TOO_SMALL = 2  # no split gives its branches enough rows
    PENALTY = 3  # the threshold penalty ate its gain
    BELOW_AVERAGE = 4
    NO_AVERAGE = 5  # no column's gain could be averaged


@dataclass(frozen=True)
class Scores:
    """How the candidates compare. Arrays are [column, node], but for `average`."""

    search: Search
    found: BestSplits
    penalty: Floats
    gain: Floats  # after the penalty
    score: Floats  # the gain or the gain ratio, whichever decides
    ruled_out: Ints
    average: Floats


def score(search: Search) -> Scores:
    """The search finds each column's highest `information_gain`. The rest is C4.5's."""
    data, settings, found = search.data, search.settings, search.best()
    bit = settings.bit if settings.criterion == "entropy" else 1
    valid = found.tried > 0
    no_split = np.where(found.distinct > 1, RuledOut.TOO_SMALL, RuledOut.ONE_VALUE)
    ruled_out = np.where(valid, RuledOut.NO, no_split)
    gain, penalty = np.where(valid, found.gain, 0), np.zeros(valid.shape)

    if settings.threshold_penalty and settings.criterion == "entropy":
        charged = valid & (search.kinds == SplitKind.THRESHOLD)[:, None]
        penalty = charged * np.log2(np.maximum(found.tried, 1)) * bit / search.summary.weight
        gain -= penalty
        ruled_out[charged & (gain <= search.gain_noise)] = RuledOut.PENALTY

    average = np.zeros(valid.shape[1])
    if settings.average_gain:
        many = data.categories >= MANY_VALUES * data.total_weight / data.row_weight - settings.slack
        running = ruled_out == RuledOut.NO
        counted = running & (~many | many.all())[:, None]
        average = (gain * counted).sum(axis=0) / np.maximum(counted.sum(axis=0), 1)
        least = average - AVERAGE_SLACK * bit * search.unit
        ruled_out[running & (gain < least)] = RuledOut.BELOW_AVERAGE
        ruled_out[running & ~counted.any(axis=0)] = RuledOut.NO_AVERAGE

    decides = gain_ratio(gain, found.split_info) if settings.choose == "gain_ratio" else gain
    return Scores(search, found, penalty, gain, decides, ruled_out, average)


def leaders(scores: Scores) -> Bools:
    """The candidates with the highest score, rounding aside. Several at one node are a tie."""
    running = scores.ruled_out == RuledOut.NO
    highest = np.where(running, scores.score, -np.inf).max(axis=0)
    return np.asarray(running & (scores.score >= highest - scores.search.gain_noise))


def choose(scores: Scores) -> Ints:
    """Each node's winning column, or −1 if all are ruled out. A tie goes to the first."""
    best = leaders(scores)
    return np.where(best.any(axis=0), best.argmax(axis=0), -1)
