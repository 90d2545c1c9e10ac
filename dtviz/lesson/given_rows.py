"""Validation and test rows that the user names: by number, or in a column of the table."""

import re
from collections.abc import Iterable
from itertools import groupby
from numbers import Integral
from typing import Any
from unicodedata import normalize

import numpy as np

from dtviz.errors import InputError
from dtviz.learn.arrays import Ints
from dtviz.tables import Table

MOST_SPELLINGS = 10
SETS = {
    "train": r"train(ing)?|fit|grow|learn(ing)?",
    "validation": r"val(id(ate|ation)?)?|dev(elopment)?|prun(e|ing)",
    "test": r"test(ing)?|hold.?out",
}


def row_numbers(given: Any, what: str) -> tuple[int, ...]:
    """From numbers, or from text such as "4, 5, 8-12". Rows count from 1."""
    if isinstance(given, str):
        given = normalize("NFKC", given)  # a Chinese keyboard types wide commas
        parts = re.findall(r"[^\s,;、\[\]]+", re.sub(r"(?<=\d)\s*[-–]\s*(?=\d)", "-", given))
        given = [number for part in parts for number in _span(part)]
    numbers = list(given) if isinstance(given, Iterable) else [] if given is None else [given]
    for number in numbers:
        whole = isinstance(number, Integral) or (isinstance(number, float) and number.is_integer())
        if not whole or isinstance(number, bool) or number < 1:
            raise InputError(
                f"“{number}” is not a {what} row's number. Rows count from 1, as in 4, 5, 8-12."
            )
    return tuple(sorted(set(map(int, numbers))))


def rows_text(numbers: tuple[int, ...]) -> str:
    """The reverse of `row_numbers`: "4, 5, 8-12"."""
    groups = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    runs = ([number for _, number in group] for _, group in groups)
    return ", ".join(f"{r[0]}-{r[-1]}" if len(r) > 2 else ", ".join(map(str, r)) for r in runs)


def _span(text: str) -> Iterable[int | str]:
    """Text that is no number or rising span is left for the caller to name."""
    if not (found := re.fullmatch(r"([0-9]{1,7})(?:-([0-9]{1,7}))?", text)):
        return [text]
    return range(int(found[1]), int(found[2] or found[1]) + 1) or [text]


def given_rows(
    table: Table, validation: tuple[int, ...], test: tuple[int, ...], column: str | None
) -> tuple[Ints, Ints]:
    """The validation rows and the test rows, counted from 0. A number overrules the column."""
    if beyond := [number for number in (*validation, *test) if number > table.n_rows]:
        raise InputError(f"There is no row {beyond[0]:,}: the table has {table.n_rows:,}.")
    if both := set(validation) & set(test):
        raise InputError(f"Row {min(both):,} is both a validation row and a test row. Choose one.")
    sets = _sets(table, column) if column else np.zeros(table.n_rows, np.int8)
    sets[np.array(validation, int) - 1], sets[np.array(test, int) - 1] = 1, 2
    return np.flatnonzero(sets == 1), np.flatnonzero(sets == 2)


def set_of(label: str) -> int | None:
    """The position in SETS of the set that a cell names."""
    patterns = enumerate(SETS.values())
    return next((i for i, name in patterns if re.fullmatch(f"(?i)({name})( set)?", label)), None)


def column_of_sets(table: Table, target: str | None) -> str | None:
    """A column that marks training rows and some others, and says nothing else."""
    for name, column in table.columns.items():
        if name != target and column.kind == "category":
            labels = column.categories.categories
            sets = set(map(set_of, labels)) if len(labels) <= MOST_SPELLINGS else set()
            if None not in sets and 0 in sets and len(sets) > 1:
                return name
    return None


def _sets(table: Table, name: str) -> Ints:
    column = table.categories(name)
    found = [set_of(label) for label in column.categories]
    sets: Ints = np.array([-1 if each is None else each for each in [*found, 0]], np.int8)[
        column.codes
    ]
    if sets.min(initial=0) < 0:
        row = int(sets.argmin())
        raise InputError(
            f"Row {row + 1:,} of “{name}” is “{column[row]}”. Write train, validation or test."
        )
    return sets
