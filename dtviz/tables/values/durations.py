"""Lengths of time, held as seconds and written in the largest unit that is exact."""

import re

import numpy as np
import pandas as pd

from dtviz.tables.values.cells import Array, Cells, cells_of, texts_of

SECONDS = {"day": 86_400, "hour": 3_600, "minute": 60, "second": 1}
_IN_ONE_UNIT = re.compile(rf"([-+]?\d+(?:\.\d*)?) ?(?:({'|'.join(SECONDS)})s?)?")


def duration_text(seconds: float) -> str:
    amount, unit = seconds, "second"
    for name, size in SECONDS.items():
        if abs(seconds) >= size and round(seconds / size, 2) * size == seconds:
            amount, unit = round(seconds / size, 2), name
            break
    return f"{np.format_float_positional(amount, trim='-')} {unit}{'' if amount == 1 else 's'}"


def duration_cells(seconds: Array) -> Cells:
    return cells_of(None if pd.isna(value) else duration_text(value) for value in seconds.tolist())


def parse_durations(cells: Cells) -> Array:
    """Seconds, from “1.5 days”, pandas' “1 days 12:00:00” or a number; NaN for anything else."""
    return np.array([_seconds(text) for text in texts_of(cells)], float)


def _seconds(text: str) -> float:
    if found := _IN_ONE_UNIT.fullmatch(text):
        seconds = float(found[1]) * SECONDS[found[2] or "second"]
        return seconds if np.isfinite(seconds) else np.nan
    if not re.fullmatch(r"(?:-?\d+ days?,? \+?)?\d+:\d\d:\d\d(?:\.\d+)?", text):
        return np.nan  # pandas would read “1,5 days” as 15
    try:
        return pd.Timedelta(text) / pd.Timedelta(seconds=1)
    except (ValueError, OverflowError):
        return np.nan
