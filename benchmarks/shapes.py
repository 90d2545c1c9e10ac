"""Time growing on tables of other shapes than many rows of numbers."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import numpy as np
import pandas as pd
from sklearn.datasets import make_classification, make_friedman1
from sklearn.tree import DecisionTreeClassifier

import dtviz
from benchmarks.growing import REAL, SEED, Row, learners, seconds, table
from dtviz.lesson import Lesson, fit
from dtviz.tables import as_table


def _frame(x: np.ndarray, y: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame(x).add_prefix("x").assign(y=y)


def _numbers() -> Iterator[tuple[str, pd.DataFrame, str]]:
    x, y = make_classification(80_000, 30, n_informative=15, flip_y=0.05, random_state=SEED)
    yield "80,000 × 30 columns of 0 and 1", _frame((x > 0).astype(int), y), "gini"
    x, y = make_classification(20_000, 20, n_informative=12, n_classes=40, random_state=SEED)
    yield "20,000 × 20, 40 classes", _frame(x, y.astype(str)), "gini"
    x, y = make_friedman1(30_000, 15, noise=1, random_state=SEED)
    yield "30,000 × 15, regression", _frame(x, y), "variance"
    yield "900 × 20", table(900, "gini"), "gini"


def _beside_one_hot(name: str, frame: pd.DataFrame) -> Row:
    target = frame.columns[-1]
    one_hot = pd.get_dummies(frame.drop(columns=target)).astype(np.float32)
    ours = partial(dtviz.grow, frame, target, preset="cart", keep="all")
    theirs = partial(DecisionTreeClassifier(random_state=0).fit, one_hot, frame[target].cat.codes)
    return f"{name} (s)", "scikit-learn, one-hot", seconds(ours, 5), seconds(theirs, 5)


def categories() -> pd.DataFrame:
    """Twelve values a column, the most for which every subset is tried."""
    rng = np.random.default_rng(SEED)
    codes = rng.integers(0, 12, (20_000, 8))
    y = (rng.integers(0, 5, 12)[codes[:, 0]] + (codes[:, 1] > 5) + (rng.random(20_000) < 0.2)) % 5
    return _frame(codes, y).map("v{}".format).astype("category")


def with_blanks(rows: int) -> pd.DataFrame:
    x, y = make_classification(rows, 10, n_informative=6, flip_y=0.05, random_state=SEED)
    return _frame(np.where(np.random.default_rng(SEED).random(x.shape) < 0.3, np.nan, x), y)


def _blanks() -> Iterator[Row]:
    """`id3` shares a blank among the branches, so its tree outgrows the table."""
    tables = (as_table(with_blanks(rows)) for rows in (1_000, 10_000))
    small, large = (partial(fit, Lesson.of(blanked, "y")) for blanked in tables)
    ours, theirs = (1e6 * seconds(grow, 2) / len(grow().tree) for grow in (large, small))
    yield "id3, 10,000 × 10 with 30% blanks (µs a node)", "1,000 rows", ours, theirs

    def refused(frame: pd.DataFrame) -> None:
        with suppress(dtviz.InputError):
            dtviz.grow(frame, "y")
            raise AssertionError("The table was meant to be refused.")

    waited = seconds(partial(refused, with_blanks(100_000)), 1)
    yield "The same, refusing 100,000 rows (s)", "growing 10,000", waited, seconds(large, 1)


def measure() -> Iterator[Row]:
    for name in ("adult.data", "telco-churn.csv", "bank.csv") if REAL.exists() else ():
        frame = dtviz.read_table(REAL / name).frame.drop(columns="customerID", errors="ignore")
        yield _beside_one_hot(f"{name}, {len(frame):,} rows", frame)
    for name, frame, criterion in _numbers():
        ours, theirs = learners(frame, criterion, None)
        yield f"{name} (s)", "scikit-learn", seconds(ours, 5), seconds(theirs, 5)
    yield _beside_one_hot("20,000 × 8 categories of 12 values, 5 classes", categories())
    yield from _blanks()
