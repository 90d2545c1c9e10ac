"""The answers that come of rounding on the way, as anyone does who works on paper."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from dtviz.learn.arrays import Floats
from dtviz.learn.settings import Settings
from dtviz.learn.summary import Summary
from dtviz.teach.questions import Question
from dtviz.teach.written import Written


@dataclass(frozen=True)
class Habit:
    """Which of the numbers on the way a student rounds."""

    shares: bool = False  # or the mean
    logs: float | None = None  # the base of the calculator's key; 0 for the tree's own
    terms: bool = False
    impurities: bool = False
    weights: bool = False
    products: bool = False


EVERY_HABIT = [
    Habit(shares, logs, *others)
    for shares, *others in product((False, True), repeat=5)
    for logs in (None, 0, 10, math.e)
]
# Few, or rough rounding would explain almost any wrong answer.
COMMON_HABITS = [
    Habit(impurities=True),
    Habit(impurities=True, products=True),
    Habit(impurities=True, weights=True, products=True),
    Habit(shares=True, weights=True),
    Habit(shares=True, impurities=True, weights=True, products=True),
]


def carries_rounding(question: Question, written: list[Written]) -> bool:
    """Whether the number comes of working to three or four decimals, or to two throughout."""
    true, scale = question.value, question.scale
    ways = [(4, EVERY_HABIT, 0.005 * scale), (3, EVERY_HABIT, 0.005 * scale)]
    if all(each.unit >= 0.01 for each in written):
        # With 0.30 for log 2, or on a small gain, two decimals would let wrong answers through.
        plain = [habit for habit in EVERY_HABIT if not habit.logs]
        ways.append((2, plain, min(0.025 * scale, true / 10)))
    return any(
        abs(value - true) < drift and each.fit(value, scale) == "rounded"
        for (decimals, habits, drift), each in product(ways, written)
        if abs(each.value - true) < drift + each.unit
        for value in rounded_answers(question, decimals, habits)
    )


def rounded_answers(question: Question, decimals: int, habits: Iterable[Habit]) -> Iterator[float]:
    return (_OnPaper(question.model.settings, decimals, habit).answer(question) for habit in habits)


@dataclass(frozen=True)
class _OnPaper:
    settings: Settings
    decimals: int
    habit: Habit

    def rough(self, values: Floats | float, rounded: bool = True) -> Floats:
        """Halves go up, as they do by hand."""
        if not rounded:
            return np.asarray(values)
        return np.asarray(np.floor(values * 10**self.decimals + 0.5 + 1e-9) / 10**self.decimals)

    def answer(self, question: Question) -> float:
        if question.candidate is None:
            return float(self.impurities(question.model.grown.summary[[question.node]])[0])
        partition, habit = question.partition, self.habit
        if question.kind == "ratio":  # the gain is on the board by now
            sizes = np.append(partition.shares * partition.known_share, 1 - partition.known_share)
            split_info = self.rough(self.entropy(self.rough(sizes, habit.shares)), habit.impurities)
            return float(self.rough(question.candidate.gain) / (split_info or np.inf))
        weighted = self.rough(partition.shares, habit.weights) * self.impurities(partition.branches)
        after = self.rough(weighted, habit.products).sum()
        return float(partition.known_share * (self.impurities(partition.scored)[0] - after))

    def impurities(self, of: Summary) -> Floats:
        settings, habit = self.settings, self.habit
        if settings.regression:
            off = (of.value - self.rough(of.value, habit.shares))[:, 0]
            variance = of.spread(settings) ** 2 + off**2
            found = np.sqrt(variance) if settings.criterion == "std" else variance
            return self.rough(found, habit.impurities)
        shares = self.rough(of.value / np.where(of.weight > 0, of.weight, 1)[:, None], habit.shares)
        match settings.criterion:
            case "entropy":
                found = self.entropy(shares)
            case "gini":
                found = 1 - self.rough(shares**2, habit.terms).sum(axis=1)
            case "error":
                found = 1 - shares.max(axis=1)
            case _:
                found = of.impurity
        return self.rough(found, habit.impurities)

    def entropy(self, shares: Floats) -> Floats:
        nat, key = 1 / math.log(self.settings.base), self.habit.logs
        logs = -np.log(np.where(shares > 0, shares, 1))
        if key:  # log₂ p as log p ÷ 0.301
            logs = self.rough(logs / math.log(key)) / self.rough(1 / nat / math.log(key)) / nat
        terms = shares * self.rough(logs * nat, key is not None)
        return np.asarray(self.rough(terms, self.habit.terms).sum(axis=-1))
