"""New rows to predict, typed as the table that a tree was grown on."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dtviz.errors import InputError
from dtviz.tables.column import Column, Rules, Values
from dtviz.tables.dataframe import frame_names, series_column
from dtviz.tables.layout.names import clean_name
from dtviz.tables.options import Kind
from dtviz.tables.table import Table
from dtviz.tables.values.cells import Array, Cells, blank_where, matches, sample
from dtviz.tables.values.kinds import name_cells, read_column, stray_words, strays, type_column
from dtviz.tables.values.labels import categorical, keys, labels_of, recode
from dtviz.tables.wording import quote, quoted


def conform(
    rows: Table | pd.DataFrame,
    like: Table,
    columns: Iterable[str],
    as_categories: Collection[str] = (),
) -> pd.DataFrame:
    """These columns of `rows`, with the kinds and category codes that they have in `like`."""
    names = list(rows.columns) if isinstance(rows, Table) else frame_names(rows)[0]
    places = {clean_name(name): place for place, name in enumerate(names)}
    places |= {name: place for place, name in enumerate(names)}
    wanted = {name: places.get(name, places.get(clean_name(name), -1)) for name in columns}
    if absent := [name for name, place in wanted.items() if place < 0]:
        raise InputError(f"The rows have no column {quoted(absent)}, which the tree needs.")
    if isinstance(rows, Table):
        check_percents(rows, like, wanted)
    typed: dict[str, Values] = {}
    for name, place in wanted.items():
        model = like.column(name)
        if isinstance(rows, Table):
            column = rows.columns[names[place]]
        else:
            text = Rules("category", missing=model.rules.missing, merge_case=False)
            column = series_column(rows.iloc[:, place], text)
        if model.kind == "category" or name in as_categories:
            typed[name] = _same_categories(column, model)
        else:
            typed[name] = _same_kind(name, column, model)
    length = rows.n_rows if isinstance(rows, Table) else len(rows)
    return pd.DataFrame(typed, index=pd.RangeIndex(length), copy=False)


def check_percents(rows: Table, like: Table, columns: Iterable[str]) -> None:
    """Text has 80% where a workbook has 0.8, so a mix of the two would be off a hundredfold."""
    for name in (name for name in columns if name in rows.columns):
        new, old = rows.column(name), like.column(name)
        from_workbook = rows.sheets and _in_percent(old) and _in_fractions(new)
        if from_workbook or (_in_percent(new) and _in_fractions(old)):
            was, now = ("80%", "0.8") if from_workbook else ("0.8", "80%")
            raise InputError(
                f"Column {quote(name)} has values like {now}, where the tree's table had {was}; "
                "a workbook stores 80% as 0.8. Save both files as CSV, or both as workbooks."
            )


def _in_percent(column: Column) -> bool:
    text = column.text
    return column.kind == "number" and text is not None and bool(matches(sample(text), "%").any())


def _in_fractions(column: Column) -> bool:
    if column.kind != "number" or _in_percent(column):
        return False
    return bool(0 < np.nanmax(np.abs(np.asarray(column.values, float)), initial=0) <= 1)


def _same_kind(name: str, column: Column, model: Column) -> Values:
    if column.kind == model.kind and not _guessed_otherwise(column, model):
        return column.values
    rules = Rules(model.kind, missing=model.rules.missing)
    habits = Rules(decimal=model.rules.decimal, day_first=model.rules.day_first)
    column = read_column(column.cells(), rules, habits)
    if (wrong := stray_words(column)).any() and model.text is not None:
        # A word that was read as missing when the tree was grown is missing now too.
        known = pc.is_in(column.cells(), model.text.filter(strays(model)))
        wrong &= ~np.asarray(known)
    if wrong.any():
        raise InputError(
            f"Column {quote(name)} should hold {model.kind}s, but has "
            f"{name_cells(column, wrong)}. Correct that, or leave the cell blank."
        )
    return column.values


def _guessed_otherwise(column: Column, model: Column) -> bool:
    """A few new rows may not show, as the whole table did, that the day comes first."""
    new, old = column.rules, model.rules
    habits = ((new.day_first, old.day_first), (new.decimal, old.decimal))
    # Plain numbers such as 1.500 are read without a thought for the other decimal mark.
    unsure = column.unsure or (column.text is not None and not new.decimal and old.decimal == ",")
    return unsure and any(known not in (None, guess) for guess, known in habits)


def _find(wanted: Any, among: Any) -> Array:
    """The first place of each wanted item, or -1. Nulls and NaN match nothing."""
    wanted, among = (pa.array(items, from_pandas=True) for items in (wanted, among))
    if wanted.type != among.type:
        wanted, among = (items.cast(pa.float64(), safe=False) for items in (wanted, among))
    return np.asarray(pc.index_in(wanted, among, skip_nulls=True).fill_null(-1))


def _truths(labels: Cells) -> Cells:
    folded = keys(labels)
    return pc.replace_substring_regex(
        pc.replace_substring_regex(folded, "^true$", "1"), "^false$", "0"
    )


def _same_categories(column: Column, model: Column) -> "pd.Categorical[Any]":
    if column is model:
        return model.categories
    new, old = (labels_of(each.categories) for each in (column, model))
    places = _find(new, old)
    readings: list[Callable[[Cells, Column], Any]] = [
        lambda labels, _: keys(labels, model.rules.merge_case is not False)
    ]
    if kind := next((each.kind for each in (model, column) if each.kind != "category"), None):
        readings.append(lambda labels, source: _values(labels, kind, source))
    readings.append(
        lambda labels, _: blank_where(_truths(labels), ~np.isin(_truths(labels), ["0", "1"]))
    )
    for read in readings:
        if (places < 0).any():
            places = np.where(places < 0, _find(read(new, column), read(old, model)), places)
    unseen = places < 0
    places = np.where(unseen, len(old) + np.cumsum(unseen) - 1, places)
    labels = pa.concat_arrays([old, new.filter(unseen)])
    return categorical(recode(column.categories.codes, places), labels)


def _values(labels: Cells, kind: Kind, source: Column) -> Values:
    rules = Rules(kind, decimal=source.rules.decimal, day_first=source.rules.day_first)
    return type_column(labels, rules).values
