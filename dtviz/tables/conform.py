"""New rows to predict, typed as the table that a tree was grown on."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from msgspec.structs import replace as with_rule

from dtviz.errors import InputError
from dtviz.tables.column import Column, Rules, Values
from dtviz.tables.dataframe import frame_names, series_column
from dtviz.tables.layout.names import clean_name
from dtviz.tables.table import Table
from dtviz.tables.values import numbers
from dtviz.tables.values.cells import (
    MISSING,
    Array,
    Cells,
    blank_where,
    mask,
    matches,
    tidy,
)
from dtviz.tables.values.dates import FIRST_YEAR
from dtviz.tables.values.kinds import name_cells, read_column, stray_words, strays, type_column
from dtviz.tables.values.labels import categorical, keys, labels_of, recode
from dtviz.wording import quote, quoted

_FEW_ROWS = 10_000
_STORED = {np.dtype(kind) for kind in (np.float64, np.float32, np.int64)}


def conform(
    rows: Table | pd.DataFrame,
    like: Table,
    columns: Iterable[str],
    as_categories: Collection[str] = (),
) -> pd.DataFrame:
    """These columns of `rows`, with the kinds and category codes that they have in `like`."""
    names = list(rows.columns) if isinstance(rows, Table) else frame_names(rows)[0]
    wanted = _find_columns(list(columns), names, like)
    if isinstance(rows, Table):
        check_percents(rows, like, wanted)
    typed: dict[str, Values] = {}
    for name, i in wanted.items():
        new = rows.columns[names[i]] if isinstance(rows, Table) else series_column(rows.iloc[:, i])
        old = like.column(name)
        if old.kind == "category" or name in as_categories:
            typed[name] = _same_categories(new, old)
        else:
            typed[name] = _same_kind(name, new, old)
    length = rows.n_rows if isinstance(rows, Table) else len(rows)
    return pd.DataFrame(typed, index=pd.RangeIndex(length), copy=False)


def stored_numbers(rows: Table | pd.DataFrame, names: list[str]) -> tuple[list[str], Array]:
    """Those of these columns of numbers that need no reading, and their values by column.

    For a few rows, taking them together is far quicker than `conform`.
    """
    if isinstance(rows, Table) or len(rows) > _FEW_ROWS or not rows.columns.is_unique:
        return [], np.zeros((0, 1))
    kinds = zip(rows.columns.tolist(), rows.dtypes.tolist(), strict=True)
    stored = {name: i for i, (name, kind) in enumerate(kinds) if kind in _STORED}
    found = [name for name in names if name in stored]
    values = rows.take([stored[name] for name in found], axis=1).to_numpy(float).T
    return found, np.where(np.isinf(values), np.nan, values)


def spelling(column: Column) -> Rules:
    """The rules by which new cells are read for this column, with none left open."""
    rules, first_year = column.rules, FIRST_YEAR
    if column.kind == "date" and len(known := pd.Series(column.values).dropna()):
        first_year = max((known.min().year + known.max().year) // 2 - 49, 1)
    return with_rule(
        rules,
        kind=column.kind,
        decimal=rules.decimal or ".",
        day_first=bool(rules.day_first),
        missing=MISSING if rules.missing is None else rules.missing,
        merge_case=rules.merge_case is not False,
        first_year=rules.first_year or first_year,
        suffixes=bool(rules.suffixes),
    )


def _find_columns(wanted: Sequence[str], names: Sequence[str], like: Table) -> dict[str, int]:
    """Each column's position: by its name, or by the one that differs only in spaces or case."""
    found = {name: i for i, name in enumerate(names)}
    others = {name: i for name, i in found.items() if name not in like.columns}
    for fold in (clean_name, lambda name: clean_name(name).casefold()):
        for name in set(wanted) - set(found):
            if len(alike := [i for other, i in others.items() if fold(other) == fold(name)]) == 1:
                found[name] = alike[0]
    if absent := [name for name in wanted if name not in found]:
        raise InputError(f"The rows have no column {quoted(absent)}, which the tree needs.")
    return {name: found[name] for name in wanted}


def check_percents(rows: Table, like: Table, columns: Iterable[str]) -> None:
    """Text has 80% where a workbook has 0.8, so a mix of the two would be off a hundredfold."""
    new_columns = list(rows.columns.values())
    for name, i in _find_columns(list(columns), list(rows.columns), like).items():
        new, old = new_columns[i], like.column(name)
        from_workbook = rows.sheets and "%" in old.units and _in_fractions(new)
        if from_workbook or ("%" in new.units and _in_fractions(old)):
            was, now = ("80%", "0.8") if from_workbook else ("0.8", "80%")
            raise InputError(
                f"Column {quote(name)} has values like {now}, where the tree's table had {was}; "
                "a workbook stores 80% as 0.8. Save both files as CSV, or both as workbooks."
            )


def _in_fractions(column: Column) -> bool:
    if column.kind != "number" or "%" in column.units:
        return False
    return bool(0 < np.nanmax(np.abs(np.asarray(column.values, float)), initial=0) <= 1)


def _same_kind(name: str, new: Column, old: Column) -> Values:
    if new is old:
        return new.values
    if not _read_alike(new, old):
        new = _read_again(new, old)
        if (wrong := stray_words(new)).any():
            kind = "duration" if old.rules.duration else old.kind
            raise InputError(
                f"Column {quote(name)} should hold {kind}s, but has "
                f"{name_cells(new, wrong)}. Correct that, or leave the cell blank."
            )
    if (units := _units(new)) and (known := _units(old)) and not set(units) <= set(known):
        raise InputError(
            f"Column {quote(name)} is in {quoted(units)}, where the tree's table had "
            f"{quoted(known)}. Convert it."
        )
    return new.values


def _read_alike(new: Column, old: Column) -> bool:
    if new.kind != old.kind or new.text is None:
        return new.kind == old.kind
    habits = ("decimal", "day_first", "first_year", "missing", "suffixes", "duration")
    same = all(getattr(new.rules, habit) == getattr(old.rules, habit) for habit in habits)
    return same and not strays(new).any()


def _read_again(new: Column, old: Column) -> Column:
    """What the new cells leave open, such as whether the day comes first, the old ones settle."""
    cells = new.cells()
    # A word that either table has taken for missing stays missing.
    if new.rules.missing != () and new.kind == old.kind:
        cells = blank_where(cells, strays(new))
    if old.text is not None and len(words := old.text.filter(strays(old))):
        cells = blank_where(cells, mask(pc.is_in(tidy(cells, ())[0], words)))
    if old.kind == "number" and new.kind == "category":
        cells = _truths_as_digits(cells)
        if numbers.units(cells) == _units(old):
            cells = numbers.without_unit(cells)
    settled = Rules() if new.unsure else new.rules
    rules = Rules(
        old.kind,
        decimal=settled.decimal,
        day_first=settled.day_first,
        missing=old.rules.missing,
        first_year=spelling(old).first_year,
        suffixes=old.rules.suffixes,
        duration=old.rules.duration,
    )
    return read_column(cells, rules, old.rules)


def _units(column: Column) -> list[str]:
    return ["second"] if column.rules.duration else list(column.units)


def _truths_as_digits(cells: Cells) -> Cells:
    ones = pc.replace_substring_regex(cells, r"(?i)^\s*true\s*$", "1")
    return pc.replace_substring_regex(ones, r"(?i)^\s*false\s*$", "0")


def _plain_values(labels: Cells) -> Array:
    """True, 1 and 1.0 are one value. Longer codes than a float can tell apart have none."""
    digits = _truths_as_digits(keys(labels))
    plain = matches(digits, r"^[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?$")
    values = numbers.parse_numbers(blank_where(digits, ~plain), ".") + 0.0
    return np.where(abs(values) < 2**53, values, np.nan)


def _find(wanted: Any, among: Any) -> Array:
    """The first position of each wanted item, or -1. Nulls and NaN match nothing."""
    wanted, among = (pa.array(items, from_pandas=True) for items in (wanted, among))
    if wanted.type != among.type:
        wanted, among = (items.cast(pa.float64(), safe=False) for items in (wanted, among))
    return np.asarray(pc.index_in(wanted, among, skip_nulls=True).fill_null(-1))


def _same_categories(new: Column, old: Column) -> "pd.Categorical[Any]":
    if new is old:
        return old.categories
    labels, known = labels_of(new.categories), labels_of(old.categories)
    rules = spelling(old)
    # Ever looser ways for two labels to be the same value.
    readings: list[Callable[[Cells, Column], Any]] = [
        lambda texts, _: keys(texts, bool(rules.merge_case))
    ]
    if typed := next((each for each in (old, new) if each.kind != "category"), None):
        shared = {key: getattr(spelling(typed), key) for key in ("kind", "first_year", "duration")}
        readings.append(lambda texts, of: type_column(texts, with_rule(of.rules, **shared)).values)
    readings.append(lambda texts, _: _plain_values(texts))
    codes = _find(labels, known)
    blank = (codes < 0) & mask(tidy(labels, rules.missing)[0].is_null())
    for read in readings:
        if (unseen := (codes < 0) & ~blank).any():
            codes = np.where(unseen, _find(read(labels, new), read(known, old)), codes)
    unseen = (codes < 0) & ~blank
    codes = np.where(unseen, len(known) + np.cumsum(unseen) - 1, codes)
    labels = pa.concat_arrays([known, labels.filter(unseen)])
    return categorical(recode(new.categories.codes, codes), labels)
