"""What a cell says beside its text, where the text alone would mislead about its value."""

import re
from collections import Counter
from collections.abc import Mapping
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from dtviz.tables.column import Column
from dtviz.tables.values.cells import texts_of
from dtviz.tables.values.dates import date_cells
from dtviz.tables.values.numbers import number_cells

_ONE_MARK = re.compile(r"\D*\d{1,3}[.,]\d{3}\D*")  # 4.125: decimals, or thousands
_DAY_OR_MONTH = re.compile(r"0?([1-9]|1[0-2])[-/.] ?0?(?!\1\D)(?:[1-9]|1[0-2])[-/.] ?\d\d")
_known = WeakKeyDictionary[Column, dict[int, str]]()


def remarks(column: Column, cells: list[str], typed: Mapping[int, str]) -> dict[int, str]:
    """By row, for the column's first cells. `typed` is what was typed, where they differ."""
    if column not in _known:
        _known[column] = (
            _spellings(cells) if column.kind == "category" else _readings(column, cells)
        )
    return _known[column] | {
        row: f"(typed {text})" if cells[row] else f"{text} → missing" for row, text in typed.items()
    }


def _spellings(cells: list[str]) -> dict[int, str]:
    """Words that are kept apart from a commoner spelling. Codes, as AA and Aa, are meant to be."""
    usual = {text.casefold(): text for text, _ in reversed(Counter(cells).most_common())}
    return {
        row: f"≠ {usual[text.casefold()]}"
        for row, text in enumerate(cells)
        if len(text) > 2 and usual[text.casefold()] != text
    }


def _readings(column: Column, cells: list[str]) -> dict[int, str]:
    values = np.asarray(column.values[: len(cells)])
    if column.kind == "date":
        plain = date_cells(values)
        doubtful = [bool(_DAY_OR_MONTH.match(text)) for text in cells]
    else:
        plain = number_cells(values)
        doubtful = [
            abs(value) >= 1000 and bool(_ONE_MARK.fullmatch(text))
            for text, value in zip(cells, values, strict=True)
        ]
    unread = pd.isna(values)
    return {
        row: f"→ {value or 'missing'}"
        for row, value in enumerate(texts_of(plain))
        if cells[row] and (doubtful[row] or unread[row])
    }
