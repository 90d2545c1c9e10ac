"""Sample weights from a column, and the guess that a column holds counts."""

import re
from contextlib import suppress
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from dtviz.errors import InputError
from dtviz.learn.arrays import Floats, Ints
from dtviz.tables import Table
from dtviz.tables.column import Column

LIGHTEST, HEAVIEST = 1e-100, 1e100
MOST_REPEATED_CELLS = 1_000_000
FEW_CODES = 10  # a column of this few whole numbers may be categories in code
_COUNT_NAME = re.compile(
    r"(?i)(row[ _.]?)?counts?|freq(s|uency|uencies)?|cnt|n|n[ _.]?(obs|rows|cases)|cases|tally"
    r"|(num(ber)?|no\.?)([ _.]?of)?[ _.]?(rows|cases|instances|examples|records|people)|instances"
    r"|anzahl|häufigkeit|effectifs?|fréquence|frecuencia|计数|频数|人数|度数"
)
_counted: WeakKeyDictionary[Table, dict[tuple[str | None, str | None], Table]] = WeakKeyDictionary()


def sample_weights(table: Table, name: str | None) -> Floats:
    """A weight for each row of the table."""
    if not name:
        return np.ones(table.n_rows)
    column = table.column(name)
    if column.kind == "number":
        weights = np.asarray(column.values, float)
    else:
        weights = np.array([*map(as_number, column.categories.categories), np.nan])
        weights = weights[column.categories.codes]
    if len(
        bad := np.flatnonzero(~((weights == 0) | ((weights >= LIGHTEST) & (weights <= HEAVIEST))))
    ):
        cell = table.cell_rows(bad[:1])[0][list(table.kinds).index(name)]
        raise InputError(
            f"Row {bad[0] + 1:,} of “{name}” is {f'“{cell}”' if cell else 'blank'}. "
            f"A weight must be 0, or a number from {LIGHTEST:g} to {HEAVIEST:g}."
        )
    if table.n_rows and not weights.any():
        raise InputError(f"Every cell of “{name}”, from row 1 on, is 0. Give some row a weight.")
    return weights


def as_number(text: Any) -> float:
    with suppress(ValueError, OverflowError):
        return float(text)
    return np.nan


def as_counted(table: Table, weights: str | None, sets: str | None) -> Table:
    """The table to guess from: each row as often as it counts, without the columns that say so."""
    if not (weights or sets) or not table.kinds.keys() - {weights, sets}:
        return table
    made = _counted.setdefault(table, {})
    if (weights, sets) not in made:
        rows = _repeated_rows(table, weights)
        columns = {
            name: Column(column.values[rows], None, column.rules)
            for name, column in table.columns.items()
            if name not in (weights, sets)
        }
        made.clear()
        made[weights, sets] = Table(table.name, columns, edition=table.edition)
    return made[weights, sets]


def _repeated_rows(table: Table, name: str | None) -> Ints:
    """Large counts are scaled down, which leaves a guess as it is."""
    try:
        counts = sample_weights(table, name)
    except InputError:  # `fit` names the cell; until then the table can still be shown
        return np.arange(table.n_rows)
    room = MOST_REPEATED_CELLS // len(table.kinds) - table.n_rows
    if room <= 0 or not _whole(counts):
        return np.flatnonzero(counts)
    repeats = np.ceil(counts / max(1, counts.sum() / room)).astype(np.intp)
    return np.arange(table.n_rows).repeat(repeats)


def declared_weights(table: Table) -> str | None:
    return next((name for name, each in table.columns.items() if each.rules.role == "weight"), None)


def count_column(table: Table, target: str) -> str | None:
    """A column of whole numbers named like Count, beside distinct combinations of categories."""
    named = [name for name in table.kinds if name != target and _COUNT_NAME.fullmatch(name.strip())]
    if len(named) != 1 or table.kinds[named[0]] != "number":
        return None
    counts = np.asarray(table.column(named[0]).values, float)
    if not (_whole(counts) and counts.min(initial=0) >= 0 and counts.max(initial=0) > 1):
        return None
    others = table.frame.drop(columns=named)
    for name in others.columns.drop(target):
        if table.kinds[name] == "date":
            return None
        if table.kinds[name] == "number":
            values = others[name].dropna().unique()
            if len(values) > FEW_CODES or not _whole(np.asarray(values, float)):
                return None
    return named[0] if others.shape[1] > 1 and not others.duplicated().any() else None


def _whole(values: Floats) -> bool:
    return bool(np.isfinite(values).all() and np.array_equal(values, np.rint(values)))
