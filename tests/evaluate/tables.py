"""Seeded tables for the tests of evaluation."""

import numpy as np
import pandas as pd

from dtviz.lesson import Lesson, fit
from dtviz.tables import as_table, read_table


def noisy(rows=240, blanks=0.0, regression=False, categories=True, seed=0):
    rng = np.random.default_rng(seed)
    # Single precision, so that scikit-learn sees the same numbers.
    numbers = rng.normal(size=(rows, 3)).astype(np.float32).astype(float)
    frame = pd.DataFrame(numbers, columns=list("abc"))
    signal = frame.a + frame.b * frame.c + rng.normal(size=rows)
    if categories:
        frame["k"] = rng.choice(list("pqrstu"), rows, p=[0.4, 0.3, 0.2, 0.06, 0.03, 0.01])
        signal += frame.k == "q"
    frame = frame.mask(rng.random(frame.shape) < blanks)
    frame["y"] = (
        signal if regression else np.array(["lo", "mid", "hi"])[np.digitize(signal, [0, 1])]
    )
    return frame


def grown(table, target="y", **settings):
    """A model of a DataFrame, or of CSV text."""
    table = read_table(table.encode()) if isinstance(table, str) else as_table(table)
    return fit(Lesson.of(table, target, **settings))
