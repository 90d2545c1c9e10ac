"""A DataFrame as a Table. It keeps its own kinds and words, and its numbers are not copied."""

import datetime
import decimal
import numbers
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from msgspec.structs import replace as with_rule

from dtviz.errors import InputError
from dtviz.tables.column import Column, Rules
from dtviz.tables.layout.names import unique_names
from dtviz.tables.limits import check_shape
from dtviz.tables.table import Table
from dtviz.tables.values.cells import (
    Array,
    Cells,
    blank_where,
    cells_of,
    distinct,
    mask,
    series_cells,
    tidy,
)
from dtviz.tables.values.dates import DATES
from dtviz.tables.values.labels import categorical, keys, recode
from dtviz.tables.values.numbers import number_cells
from dtviz.wording import count

_ZONE_NOTE = "times with a time zone were changed to UTC."


def as_table(data: Table | pd.DataFrame) -> Table:
    if isinstance(data, Table):
        return data
    names, notes = frame_names(data)
    check_shape(*data.shape)
    columns = {name: series_column(data.iloc[:, i]) for i, name in enumerate(names)}
    return Table("DataFrame", columns, tuple(notes))


def frame_names(frame: pd.DataFrame) -> tuple[list[str], list[str]]:
    if not isinstance(frame, pd.DataFrame):
        raise InputError(
            f"Expected a table or a pandas DataFrame, not {type(frame).__name__}. "
            "Read a file with dtviz.read_table."
        )
    parts = (label if isinstance(label, tuple) else (label,) for label in frame.columns)
    return unique_names([" ".join(filter(None, map(str, label))) for label in parts])


def series_column(series: "pd.Series[Any]") -> Column:
    if isinstance(series.dtype, pd.CategoricalDtype):
        labels = _cells(series.cat.categories.to_series())
        column = _categories(labels, series.cat.codes.to_numpy())
        order = tuple(column.categories.categories.tolist())
        return replace(column, rules=with_rule(column.rules, order=order))
    notes: list[str] = []
    if series.dtype.kind == "O" and not isinstance(series.dtype, pd.StringDtype):
        series, notes = _unboxed(series.astype(object))
    if series.dtype.kind in "iuf":
        column = _numbers(series)
    elif series.dtype.kind == "M":
        column = _dates(series)
    elif series.dtype.kind == "m":
        seconds = np.asarray(pd.TimedeltaIndex(series) / pd.Timedelta(seconds=1))
        note = "durations are counted in seconds."
        column = Column(seconds, None, Rules("number", duration=True), (note,))
    else:
        column = _categories(*distinct(_cells(series)))
    return replace(column, notes=(*notes, *column.notes))


def _categories(labels: Cells, codes: Array) -> Column:
    """Only empty text is blank, and outer spaces go only if the labels stay different."""
    uses = np.bincount(codes.astype(np.intp) + 1, minlength=len(labels) + 1)[1:]
    trimmed, notes = tidy(labels, (), uses)
    if len(trimmed.drop_null().unique()) < len(trimmed.drop_null()):
        trimmed = blank_where(labels, mask(trimmed.is_null()))
    labels, new_codes = distinct(trimmed)
    # Cells that come later are read as a file's are, unless these labels show that to be wrong.
    rules = Rules(
        "category",
        missing=() if tidy(labels, None)[0].null_count else None,
        merge_case=False if len(keys(labels).unique()) < len(labels) else None,
    )
    return Column(categorical(recode(codes, new_codes), labels), None, rules, tuple(notes))


def _unboxed(series: "pd.Series[Any]") -> "tuple[pd.Series[Any], list[str]]":
    """Give Python objects a proper dtype, if they are all numbers, all dates or all durations."""
    types = set(map(type, series.dropna().to_numpy()))
    values, notes = series, list[str]()
    if str in types and len(types) > 1:  # a "?" among numbers
        is_text = np.array([isinstance(value, str) for value in series])
        words, notes = tidy(cells_of(series[is_text]), None)
        if words.null_count == len(words):
            values, types = series.mask(is_text), types - {str}

    def all_are(*kinds: type) -> bool:
        return all(issubclass(kind, kinds) for kind in types)

    with suppress(OverflowError, ValueError):  # too large for the dtype, so kept as text
        if all_are(bool, np.bool_):
            return series, []
        if all_are(datetime.timedelta, np.timedelta64):
            return pd.to_timedelta(values), notes
        if all_are(numbers.Integral, np.bool_) and not values.hasnans:
            return values.astype(np.int64), notes
        if all_are(numbers.Real, decimal.Decimal, np.bool_):
            return values.where(values.notna(), np.nan).astype(np.float64), notes
        if all_are(datetime.date, np.datetime64):
            if any(getattr(value, "tzinfo", None) for value in values):
                notes.append(_ZONE_NOTE)
            return pd.to_datetime(values, utc=True).dt.tz_localize(None), notes
    return series, []


def _cells(series: "pd.Series[Any]") -> Cells:
    if series.dtype.kind == "f":
        return number_cells(series.to_numpy(np.float64, na_value=np.nan))
    if isinstance(series.dtype, pd.StringDtype):
        return series_cells(series)
    if series.dtype.kind == "O":
        blanks = series.isna()
        return cells_of(
            None if gap else _text(item) for item, gap in zip(series, blanks, strict=True)
        )
    codes, values = pd.factorize(series)
    return cells_of(values.astype(str)).take(pa.array(codes, mask=codes < 0))


def _text(item: object) -> str:
    """Among words, 1 and 1.0 are one value."""
    return str(item).removesuffix(".0") if isinstance(item, float) else str(item)


def _numbers(series: "pd.Series[Any]") -> Column:
    rules = Rules("number")
    if series.dtype.kind != "f" and len(series) and not series.hasnans and series.max() < 2**63:
        return Column(series.to_numpy(np.int64), None, rules, owner=series)
    values = series.to_numpy(np.float64)
    if not (infinite := np.isinf(values)).any():
        return Column(values, None, rules, owner=series)
    note = (
        f"{count(int(infinite.sum()), 'infinite value')} read as missing, "
        f"the first in row {infinite.argmax() + 1:,}."
    )
    return Column(np.where(infinite, np.nan, values), None, rules, (note,))


def _dates(series: "pd.Series[Any]") -> Column:
    notes = []
    if isinstance(series.dtype, pd.ArrowDtype):
        series = pa.array(series).to_pandas(date_as_object=False)
    if series.dt.tz is not None:
        series = series.dt.tz_convert(None)
        notes.append(_ZONE_NOTE)
    values = series.to_numpy(DATES)
    if ((values < np.datetime64("0001-01-01")) | (values >= np.datetime64("10000-01-01"))).any():
        raise InputError(f"Column “{series.name}” has dates outside the years 1 to 9999. Fix them.")
    return Column(values, None, Rules("date"), tuple(notes), series)
