"""Which rows grow the tree, which validate its pruning, and which test it."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dtviz.errors import InputError
from dtviz.learn.arrays import Floats, Ints, count_up
from dtviz.learn.settings import Settings

MOST_UNITS = 2_000_000  # counts that add up to more are dealt out in bundles


@dataclass(frozen=True)
class RowSet:
    """Some of the table's rows, numbered from 0, with their sample weights."""

    numbers: Ints
    weights: Floats
    counted: bool  # the weights are counts of rows, so that a sample can take part of one

    @property
    def count(self) -> float:
        """How many rows these stand for."""
        return float(self.weights.sum() if self.counted else len(self.numbers))

    def __getitem__(self, which: Any) -> "RowSet":
        return RowSet(self.numbers[which], self.weights[which], self.counted)

    def units(self) -> "RowSet":
        """Each row as often as it is counted, as the table would be without a column of counts."""
        if not self.counted or self.count == len(self.numbers):
            return self
        bundle = math.ceil(self.count / MOST_UNITS)
        repeats = np.ceil(self.weights / bundle).astype(np.intp)
        weights = np.minimum(self.weights.repeat(repeats) - count_up(repeats) * bundle, bundle)
        return RowSet(self.numbers.repeat(repeats), weights, True)

    def merged(self) -> "RowSet":
        """The reverse of `units`."""
        numbers, which = np.unique(self.numbers, return_inverse=True)
        weights = np.bincount(which, self.weights, len(numbers)).astype(float)
        return RowSet(numbers, weights, self.counted)


@dataclass(frozen=True)
class Rows:
    """No row is in two sets, though a count may be parted among them."""

    train: RowSet
    validation: RowSet
    test: RowSet


def hold_out(
    rows: RowSet, y: NDArray[Any], settings: Settings, validation: Ints, test: Ints
) -> Rows:
    """Given `validation` or `test` rows take the place of a random share."""
    given = np.isin(rows.numbers, validation), np.isin(rows.numbers, test)
    rest, validating, testing = rows[~(given[0] | given[1])], rows[given[0]], rows[given[1]]
    if not rest.count:
        raise InputError("Every row is a validation or test row. Leave some to grow the tree on.")
    if settings.test_share and not len(test):
        rest, testing = _take(rest, y, settings.test_share, settings.seed)
    if settings.validates and not validating.count:
        rest, validating = _take(rest, y, settings.prune_share, settings.seed)
    return Rows(rest, validating, testing)


def _take(rows: RowSet, y: NDArray[Any], share: float, seed: int) -> tuple[RowSet, RowSet]:
    """The rest, and the share."""
    units = rows.units()
    total = len(units.numbers)
    count = max(1, round(share * total))
    if count >= total:
        raise InputError(
            "There are too few rows to hold any out. Add rows, or do without a test share "
            "and pruning by validation rows."
        )
    start = np.random.default_rng(seed).random()
    positions = ((np.arange(count) + start) * total / count).astype(int)
    return _parted(units, _stratified(units, y, seed)[positions])


def folds(rows: RowSet, y: NDArray[Any], count: int, seed: int) -> list[tuple[RowSet, RowSet]]:
    """For each fold, the rest and the fold. Each has its share of each class."""
    units = rows.units()
    order = _stratified(units, y, seed)
    if len(order) < 2:
        raise InputError("Cross-validation needs at least 2 rows outside the test share. Add rows.")
    return [_parted(units, order[start::count]) for start in range(min(count, len(order)))]


def _stratified(units: RowSet, y: NDArray[Any], seed: int) -> Ints:
    """An order by target, shuffled among equals: any even spacing over it is a fair sample."""
    return np.lexsort((np.random.default_rng(seed).random(len(units.numbers)), y[units.numbers]))


def _parted(units: RowSet, taken: Ints) -> tuple[RowSet, RowSet]:
    is_taken = np.zeros(len(units.numbers), bool)
    is_taken[taken] = True
    return units[~is_taken].merged(), units[is_taken].merged()
