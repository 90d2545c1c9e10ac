"""Which rows grow the tree, which prune it, and which test it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dtviz.errors import InputError
from dtviz.learn.arrays import Ints
from dtviz.learn.settings import Settings


@dataclass(frozen=True)
class Rows:
    """Row numbers in the table, from 0. No row is in two parts."""

    train: Ints
    prune: Ints
    test: Ints


def stratified(rows: Ints, y: NDArray[Any], seed: int) -> Ints:
    """The rows by target, shuffled among equals: any even spacing over them is a fair sample."""
    return rows[np.lexsort((np.random.default_rng(seed).random(len(rows)), y[rows]))]


def hold_out(rows: Ints, y: NDArray[Any], settings: Settings) -> Rows:
    def take(rows: Ints, share: float) -> tuple[Ints, Ints]:
        if not share:
            return rows, rows[:0]
        count = max(1, round(share * len(rows)))
        if count >= len(rows):
            raise InputError(
                "There are too few rows to hold any out. Add rows, or do without a test share "
                "and reduced-error pruning."
            )
        start = np.random.default_rng(settings.seed).random()
        positions = ((np.arange(count) + start) * len(rows) / count).astype(int)
        taken = np.sort(stratified(rows, y, settings.seed)[positions])
        return np.setdiff1d(rows, taken, assume_unique=True), taken

    rest, test = take(rows, settings.test_share)
    train, prune = take(rest, settings.prune_share if settings.prune == "reduced_error" else 0)
    return Rows(train, prune, test)
