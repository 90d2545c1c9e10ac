"""The answers that come of rounding on the way, as anyone does who works on paper."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from dtviz.learn.arrays import TINY, Floats
from dtviz.learn.groups import Counts, Sums, Term
from dtviz.learn.impurity import x_log_x
from dtviz.learn.settings import Settings
from dtviz.learn.summary import Summary
from dtviz.teach.questions.quantity import Quantity
from dtviz.teach.questions.ranges import Span, Spellings

EXACT, OWN = 0, 1  # logarithms that are not rounded, and those rounded in the tree's own base


class Habit(NamedTuple):
    """Which of the numbers on the way a student rounds."""

    shares: bool = False  # or the mean
    logs: float = EXACT  # or OWN, or the base of the calculator's key
    terms: bool = False
    impurities: bool = False
    weights: bool = False
    products: bool = False


EVERY_HABIT = [
    Habit(shares, logs, *others)
    for shares, *others in product((False, True), repeat=5)
    for logs in (EXACT, OWN, 10, math.e)
]
# Few, or rough rounding would explain almost any wrong answer.
COMMON_HABITS = [
    Habit(impurities=True),
    Habit(impurities=True, products=True),
    Habit(impurities=True, weights=True, products=True),
    Habit(shares=True, weights=True),
    Habit(shares=True, impurities=True, weights=True, products=True),
]


def carried(asked: Quantity) -> Iterator[Span]:
    """The answers from working to three or four decimals, or to two throughout."""
    true, scale = asked.value, asked.scale

    def near(decimals: int, habits: Sequence[Habit], drift: float) -> list[Spellings]:
        values = rounded_answers(asked, decimals, habits)
        return [Spellings.of(value, scale) for value in values if abs(value - true) < drift]

    for decimals in (3, 4):
        for answer in near(decimals, EVERY_HABIT, 0.005 * scale):
            yield from answer.rounded()
    # With 0.30 for log 2, or on a small gain, two decimals would let wrong answers through.
    plain = [habit for habit in EVERY_HABIT if habit.logs in (EXACT, OWN)]
    for answer in near(2, plain, min(0.025 * scale, true / 10)):
        for unit in (answer.unit, answer.unit / 10):
            if unit > 0.009:
                yield from answer.rounded_to(unit)


def rounded_answers(asked: Quantity, decimals: int, habits: Sequence[Habit]) -> set[float]:
    answers = _OnPaper(asked.model.settings, decimals, habits).answers(asked)
    return {round(answer, decimals + 6) for answer in answers.ravel().tolist()}


class _OnPaper:
    """Every habit at once: arrays end in the axes [habit, group]."""

    def __init__(self, settings: Settings, decimals: int, habits: Sequence[Habit]):
        self.settings, self.decimals = settings, decimals
        self.habit = Habit(*np.array(habits, float).T[:, :, None])

    def rough(self, values: Floats | float, rounded: Floats | bool = True) -> Floats:
        """Halves go up, as they do by hand."""
        power = 10**self.decimals
        return np.where(rounded, np.floor(values * power + 0.5 + 1e-9) / power, values)

    def answers(self, asked: Quantity) -> Floats:
        if asked.candidate is None:
            return self.impurities(asked.model.grown.summary[[asked.node]])
        partition, habit = asked.partition, self.habit
        sides = np.flatnonzero(partition.shares)
        if asked.kind == "ratio":  # the gain is on the board by now
            known = partition.known_share
            sizes = _Shares(self, np.append(partition.shares[sides] * known, 1 - known)[:, None])
            split_info = self.rough(self.settings.entropy(sizes), habit.impurities)
            return self.rough(asked.candidate.gain) / np.where(split_info > 0, split_info, np.inf)
        weights = self.rough(partition.shares[sides], habit.weights)
        products = self.rough(weights * self.impurities(partition.branches[sides]), habit.products)
        before = self.impurities(partition.scored)[:, 0]
        return np.asarray(partition.known_share * (before - products.sum(axis=1)))

    def impurities(self, of: Summary) -> Floats:
        group: Counts | Sums
        if self.settings.regression:  # distances are taken from the rounded mean
            mean = of.value[:, 0]
            off = mean - self.rough(mean, self.habit.shares)
            squares = of.spread(self.settings) ** 2 + off**2
            group = Sums([np.ones_like(squares), np.zeros_like(squares), squares])
        else:
            of = of.weighted()
            group = _Shares(self, of.value.T / np.maximum(of.weight, TINY))
        return self.rough(self.settings.impurity(group), self.habit.impurities)

    def x_log_x(self, shares: Floats) -> Floats:
        """Rounded in the tree's unit, and given back in nats."""
        nat, key = 1 / math.log(self.settings.base), np.asarray(self.habit.logs)
        logs = -np.log(np.where(shares > 0, shares, 1))
        per_key = np.log(np.where(key > OWN, key, math.e))
        by_key = self.rough(logs / per_key) / self.rough(1 / nat / per_key)  # as log p ÷ 0.301
        logs = self.rough(np.where(key > OWN, by_key, logs * nat), key)
        return -self.rough(shares * logs, self.habit.terms) / nat


class _Shares(Counts):
    """Class shares that round what a criterion asks of them, so that any criterion will do."""

    def __init__(self, paper: _OnPaper, shares: Floats):
        super().__init__(paper.rough(shares[:, None, :], paper.habit.shares))
        self.paper, self.n = paper, np.ones_like(self.n)  # though they may add up to 0.999

    def sum(self, term: Term) -> Floats:
        paper = self.paper
        if term is x_log_x:
            return super().sum(paper.x_log_x)
        return super().sum(lambda shares: paper.rough(term(shares), paper.habit.terms))
