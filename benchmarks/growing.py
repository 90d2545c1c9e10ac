"""Time growing and predicting beside scikit-learn."""

import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import pandas as pd
from sklearn.datasets import make_classification, make_friedman1
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import dtviz

REAL = Path(__file__).parents[2] / "shared" / "data" / "real"
SEED = 2718
Row = tuple[str, str, float, float]  # work, beside what, our figure, their figure


def seconds(work: Callable[[], object], repeats: int) -> float:
    """The best of some runs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def table(rows: int, criterion: str) -> pd.DataFrame:
    """20 columns of numbers, and a noisy target `y`."""
    if criterion == "variance":
        x, y = make_friedman1(rows, 20, noise=1, random_state=SEED)
    else:
        x, y = make_classification(rows, 20, n_informative=10, flip_y=0.05, random_state=SEED)
    return pd.DataFrame(x).add_prefix("x").assign(y=y)


def learners(
    frame: pd.DataFrame, criterion: str, depth: int | None
) -> tuple[Callable[[], dtviz.Tree], Callable[[], DecisionTreeClassifier]]:
    ours = partial(dtviz.grow, frame, "y", preset="cart", criterion=criterion, max_depth=depth)
    theirs = DecisionTreeRegressor()
    if criterion != "variance":
        theirs = DecisionTreeClassifier(criterion=criterion)
    theirs.set_params(max_depth=depth, random_state=0)
    return ours, partial(theirs.fit, frame.drop(columns="y"), frame["y"])


def growing(rows: int) -> Iterator[Row]:
    repeats = 3 if rows <= 100_000 else 1
    for criterion in ("gini", "entropy", "variance"):
        frame = table(rows, criterion)
        for depth in (10, None):
            ours, theirs = learners(frame, criterion, depth)
            work = f"Growing {rows:,} × 20, {criterion}, depth {depth or 'unlimited'} (s)"
            yield work, "scikit-learn", seconds(ours, repeats), seconds(theirs, repeats)


def predicting(rows: int) -> Row:
    """With unlimited trees grown on a tenth of the rows."""
    frame = table(rows, "gini")
    ours, theirs = (learn() for learn in learners(frame[: rows // 10], "gini", None))
    new = frame.drop(columns="y")
    times = (seconds(partial(tree.predict, new), 3) for tree in (ours, theirs))
    return f"Predicting {rows:,} rows (s)", "scikit-learn", next(times), next(times)


def predicting_one() -> Row:
    x, y = make_classification(2_000, 200, n_informative=20, random_state=SEED)
    frame = pd.DataFrame(x).add_prefix("x")
    ours, theirs = (learn() for learn in learners(frame.assign(y=y), "gini", None))
    times = (seconds(partial(tree.predict, frame[:1]), 50) for tree in (ours, theirs))
    return "Predicting one row of 200 columns (s)", "scikit-learn", next(times), next(times)


def memory(rows: int) -> Row:
    """All that growing allocates, for the largest tree: regression with a leaf for each row."""
    ours, _ = learners(table(rows, "variance"), "variance", None)
    tracemalloc.start()
    ours()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    work = f"Peak memory in growing {rows:,} × 20 (MB)"
    return work, "the table as float64", peak / 1e6, rows * 20 * 8 / 1e6


def measure(full: bool) -> Iterator[Row]:
    """In every row, less is better. `full` adds the tables of a million rows."""
    yield from growing(10_000)
    yield from growing(100_000)
    if full:
        yield from growing(1_000_000)
    yield memory(1_000_000 if full else 100_000)
    yield predicting(1_000_000)
    yield predicting_one()
