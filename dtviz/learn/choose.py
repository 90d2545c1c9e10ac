"""Pick each node's winner among the columns' best splits."""

import math
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from dtviz.learn.data import Bools, Floats, Ints
from dtviz.learn.impurity import TINY
from dtviz.learn.search import Candidates, Search
from dtviz.learn.split import Kind

AVERAGE_SLACK = 0.001
MANY_VALUES = 0.3  # of the table's rows: such a column would drag the average up


class Out(IntEnum):
    """Why a column may not win."""

    NO = 0
    ONE_VALUE = 1
    TOO_SMALL = 2  # no split gives its branches enough rows
    PENALTY = 3  # the threshold penalty ate its gain
    BELOW_AVERAGE = 4
    NO_AVERAGE = 5  # no column's gain could be averaged


@dataclass(frozen=True)
class Verdict:
    """How the candidates compare. Arrays are [column, node], but for `average` and `winner`."""

    candidates: Candidates
    penalty: Floats
    gain: Floats  # after the penalty
    ratio: Floats
    score: Floats  # the gain or the ratio, whichever decides
    out: Ints
    best: Bools  # more than one at a node is a tie
    average: Floats
    winner: Ints  # the first of the best, or −1


def choose(search: Search) -> Verdict:
    data, settings, found = search.data, search.settings, search.best()
    noise = search.gain_noise
    bit = math.log(2) * settings.nat if settings.criterion == "entropy" else 1
    valid = found.tried > 0
    out = np.where(valid, Out.NO, np.where(found.distinct > 1, Out.TOO_SMALL, Out.ONE_VALUE))

    gain, penalty = np.where(valid, found.gain, 0), np.zeros(valid.shape)
    if settings.threshold_penalty and settings.criterion == "entropy":
        charged = valid & (search.kinds == Kind.CUT)[:, None]
        penalty = charged * np.log2(np.maximum(found.tried, 1)) * bit / search.summary.weight
        gain -= penalty
        out[charged & (gain <= noise)] = Out.PENALTY

    average = np.zeros(len(noise))
    if settings.average_gain:
        many = data.categories >= MANY_VALUES * len(data.y) - settings.slack
        counted = (out == Out.NO) & (~many | many.all())[:, None]
        average = (gain * counted).sum(axis=0) / np.maximum(counted.sum(axis=0), 1)
        out[(out == Out.NO) & ~counted.any(axis=0)] = Out.NO_AVERAGE
        least = average - AVERAGE_SLACK * bit * search.unit
        out[(out == Out.NO) & (gain < least)] = Out.BELOW_AVERAGE

    ratio = np.where(found.split_info > 1e-12, gain, 0) / np.maximum(found.split_info, TINY)
    score = ratio if settings.choose == "gain_ratio" else gain
    running = np.where(out == Out.NO, score, -np.inf)
    best = (out == Out.NO) & (running >= running.max(axis=0) - noise)
    winner = np.where(best.any(axis=0), best.argmax(axis=0), -1)
    return Verdict(found, penalty, gain, ratio, score, out, best, average, winner)
