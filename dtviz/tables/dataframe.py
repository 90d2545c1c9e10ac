"""A DataFrame as a Table. It keeps its own kinds, and its numbers are not copied."""

import datetime
import decimal
import numbers
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from dtviz.errors import InputError
from dtviz.tables.column import Column, Rules
from dtviz.tables.layout.names import unique_names
from dtviz.tables.limits import check_shape
from dtviz.tables.table import Table
from dtviz.tables.values.cells import Cells, cells_of, distinct, series_cells, texts_of, tidy
from dtviz.tables.values.dates import DATES
from dtviz.tables.values.kinds import read_categories, read_column
from dtviz.tables.values.labels import merge_spellings
from dtviz.tables.values.numbers import number_cells
from dtviz.tables.wording import count

_TEXT = Rules("category")


def as_table(data: Table | pd.DataFrame) -> Table:
    if isinstance(data, Table):
        return data
    names, notes = frame_names(data)
    check_shape(*data.shape)
    columns = {name: series_column(data.iloc[:, place]) for place, name in enumerate(names)}
    return Table("DataFrame", columns, tuple(notes))


def frame_names(frame: pd.DataFrame) -> tuple[list[str], list[str]]:
    if not isinstance(frame, pd.DataFrame):
        raise InputError(
            f"Expected a table or a pandas DataFrame, not {type(frame).__name__}. "
            "Read a file with dtviz.read_table."
        )
    parts = (label if isinstance(label, tuple) else (label,) for label in frame.columns)
    return unique_names([" ".join(filter(None, map(str, label))) for label in parts])


def series_column(series: "pd.Series[Any]", rules: Rules = _TEXT) -> Column:
    """Type a Series by its dtype. `rules` apply to text."""
    if isinstance(series.dtype, pd.CategoricalDtype):
        return _declared(series, rules)
    if series.dtype.kind == "O" and not isinstance(series.dtype, pd.StringDtype):
        series = _unboxed(series)
    if series.dtype.kind in "iuf":
        return _numbers(series)
    if series.dtype.kind == "M":
        return _dates(series)
    if series.dtype.kind == "m":
        seconds = _numbers(pd.Series(pd.TimedeltaIndex(series).total_seconds()))
        return replace(seconds, notes=("durations were read as seconds.",))
    return read_column(_cells(series), rules)


def _unboxed(series: "pd.Series[Any]") -> "pd.Series[Any]":
    """Give Python objects a proper dtype, if they are all numbers or all dates."""
    series = series.astype(object)
    types = set(map(type, series.dropna().to_numpy()))
    if str in types and len(types) > 1:  # a "?" among numbers
        is_text = np.array([isinstance(value, str) for value in series])
        if tidy(cells_of(series[is_text]), None)[0].null_count == is_text.sum():
            series, types = series.mask(is_text), types - {str}
    if not types or bool in types:
        return series
    try:
        if all(issubclass(kind, numbers.Integral) for kind in types) and not series.hasnans:
            return series.astype(np.int64)
        if all(issubclass(kind, numbers.Real | decimal.Decimal) for kind in types):
            return series.where(series.notna(), np.nan).astype(np.float64)
        if all(issubclass(kind, datetime.date | np.datetime64) for kind in types):
            return pd.to_datetime(series, utc=True).dt.tz_localize(None)
    except (OverflowError, ValueError):
        pass  # too large for the dtype, so kept as text
    return series


def _cells(series: "pd.Series[Any]") -> Cells:
    if series.dtype.kind == "f":
        return number_cells(series.to_numpy(np.float64, na_value=np.nan))
    if isinstance(series.dtype, pd.StringDtype):
        return series_cells(series)
    if series.dtype.kind == "O":
        blanks = series.isna()
        return cells_of(
            None if gap else str(item) for item, gap in zip(series, blanks, strict=True)
        )
    codes, values = pd.factorize(series)
    return cells_of(values.astype(str)).take(pa.array(codes, mask=codes < 0))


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
        notes.append("times with a time zone were changed to UTC.")
    values = series.to_numpy(DATES)
    if ((values < np.datetime64("0001-01-01")) | (values >= np.datetime64("10000-01-01"))).any():
        raise InputError(f"Column “{series.name}” has dates outside the years 1 to 9999. Fix them.")
    return Column(values, None, Rules("date"), tuple(notes), series)


def _declared(series: "pd.Series[Any]", rules: Rules) -> Column:
    labels, codes = _cells(series.cat.categories.to_series()), series.cat.codes.to_numpy()
    order, merge_case, _ = merge_spellings(tidy(labels, rules.missing)[0], rules.merge_case)
    declared = tuple(texts_of(order.drop_null().unique()))
    used, codes = distinct(pa.array(codes, mask=codes < 0))
    rules = Rules("category", declared, missing=rules.missing, merge_case=merge_case)
    return read_categories(labels.take(used), codes, rules)
