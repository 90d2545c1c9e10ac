"""Decide whether a column of text holds numbers, dates or categories, and read it so."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from msgspec.structs import replace as with_rule

from dtviz.tables.column import Column, Rules
from dtviz.tables.options import Decimal
from dtviz.tables.values import dates, numbers
from dtviz.tables.values.cells import Array, Cells, Mask, distinct, mask, matches, sample, tidy
from dtviz.tables.values.labels import (
    categorical,
    exact_categories,
    labels_of,
    merge_spellings,
    recode,
)
from dtviz.tables.wording import listed, quote, quoted

# These stand for no value among numbers or dates, though they can be categories elsewhere.
_NO_VALUE = r"(?i)^(?:[-+−]?(?:inf|infinity|∞|\d+e\d{3,})|[-–—.*]+|#+|null|n\.?a\.?|-?nan|\\N)$"
_DATE_NAME = r"(?i)(?:^|[ _])(?:date|datum|fecha|日期)(?:$|[ _])"
_MANY_VALUES = 7
_NO_HINTS = Rules()


def read_column(cells: Cells, rules: Rules, usual: Rules = _NO_HINTS) -> Column:
    """Type raw cells. `usual` has the habits of the other columns, for when these do not say."""
    if rules.missing is None and (column := _plain(cells, rules, usual)):
        return column  # plain numbers hold no spaces or markers to look for
    if rules.kind == "category" or (rules.kind is None and not _has_digits(sample(cells))):
        return read_categories(*distinct(cells), rules)  # far fewer to tidy
    cells, notes = tidy(cells, rules.missing)
    column = type_column(cells, rules, usual)
    return replace(column, notes=(*notes, *column.notes))


def read_categories(labels: Cells, codes: Array, rules: Rules) -> Column:
    """From the different raw texts, and each cell's index in them or -1."""
    uses = np.bincount(codes + 1, minlength=len(labels) + 1)[1:]
    labels, notes = tidy(labels, rules.missing, uses)
    column = _categories(labels, rules, (), uses)
    found = column.categories
    values = categorical(recode(codes, found.codes), labels_of(found))
    return replace(column, values=values, notes=(*notes, *column.notes))


def read_named_column(name: str, cells: Cells, rules: Rules, usual: Rules) -> Column:
    """As `read_column`, but a column called "date" may hold dates as 20240131 or as day counts."""
    column = read_column(cells, rules, usual)
    if cells.null_count == len(cells):
        return replace(column, notes=("every cell is empty.",))
    if rules.kind is None and column.kind == "number" and re.search(_DATE_NAME, name):
        dated = read_column(cells, with_rule(rules, kind="date"), usual)
        if not stray_words(dated).any():
            note = f"numbers such as {quote(sample(cells)[0].as_py())} were read as dates."
            return replace(dated, notes=(*dated.notes, note))
    return column


def type_column(
    cells: Cells, rules: Rules, usual: Rules = _NO_HINTS, spellings: Sequence[str] = ()
) -> Column:
    """Type tidy cells. Where a category is spelled in several ways, one of `spellings` wins."""
    if column := _plain(cells, rules, usual):
        return column
    some = sample(cells)
    open_to_guess = rules.kind is None and _has_digits(some)
    doubts = []
    for kind, read in (("number", _numbers), ("date", _dates)):
        if rules.kind == kind:
            return _with_strays_noted(read(cells, rules, usual))
        if open_to_guess and _promising(read(some, rules, usual)):
            column = read(cells, rules, usual)
            if _convincing(column):
                return _with_strays_noted(column)
            doubts.append(_doubt(column))
    column = _categories(cells, rules, spellings)
    return replace(column, notes=(*filter(None, doubts[:1]), *column.notes))


def _categories(
    cells: Cells, rules: Rules, spellings: Sequence[str], uses: Array | None = None
) -> Column:
    prefer = [*rules.order, *spellings]
    cells, merge_case, notes = merge_spellings(cells, rules.merge_case, prefer, uses)
    values = exact_categories(cells, rules.order)
    return Column(values, None, with_rule(rules, merge_case=merge_case), tuple(notes))


def habits(columns: list[Cells], separator: str | None) -> Rules:
    """The decimal mark and date order of the columns that show theirs, for those that do not."""
    samples = [some for cells in columns if _has_digits(some := sample(cells[:2000], 50))]
    decimal = None
    if separator == ";" or any(matches(some, ",").any() for some in samples):
        # Semicolons part the cells in the places where the comma is taken by decimals.
        decimal = numbers.usual_decimal(samples, "," if separator == ";" else None)
    orders = {dates.day_and_month(some)[1] for some in samples} - {None}
    if not orders and (separator == ";" or any(matches(s, "[£€]").any() for s in samples)):
        orders = {True}  # not an American file
    return Rules(decimal=decimal, day_first=orders.pop() if len(orders) == 1 else None)


def strays(column: Column) -> Mask:
    """The cells that have text but no value."""
    return mask(column.cells().is_valid()) & np.asarray(pd.isna(column.values))


def stray_words(column: Column) -> Mask:
    """The strays that say something, unlike a dash or an infinity."""
    found = strays(column)
    found[found] = ~matches(column.cells().filter(found), _NO_VALUE)
    return found


def name_cells(column: Column, where: Mask) -> str:
    rows = np.flatnonzero(where)
    texts = column.cells(rows[:5]).to_pylist()
    named = [f"{quote(text)} in row {row + 1:,}" for text, row in zip(texts, rows, strict=False)]
    return listed(named, len(rows))


def _plain(cells: Cells, rules: Rules, usual: Rules) -> Column | None:
    """The quick way for a column that holds nothing but plain numbers."""
    if rules.kind not in (None, "number") or cells.null_count == len(cells):
        return None
    if (values := numbers.plain_numbers(cells)) is None:
        return None
    if "," in (rules.decimal, usual.decimal) and matches(cells, r"\.").any():
        return None
    if usual.decimal and not rules.decimal and _decimal(cells[:200], usual)[1]:
        return None  # 1.500 alone, in a file where it could be fifteen hundred, needs its note
    if rules.kind is None and numbers.has_codes(cells, values):
        return None
    return Column(values, cells, rules)


def _spread(values: Array, codes: Array) -> Array:
    """Give each cell the value of its distinct text."""
    if (codes < 0).any():
        values = np.append(
            values, np.datetime64("NaT", "us") if values.dtype.kind == "M" else np.nan
        )
    return values[codes]


def _decimal(bare: Cells, usual: Rules) -> tuple[Decimal | None, list[str]]:
    if mark := numbers.evident_decimal(bare):
        return mark, ["read with a decimal comma."] if mark == "," else []
    if (example := numbers.either_way(bare)) is None:
        return None, []
    mark = usual.decimal or "."
    meaning = "decimals" if mark in example else "thousands"
    return mark, [
        f"the mark in {quote(example)} was taken for {meaning}; if not, set the decimal mark."
    ]


def _numbers(cells: Cells, rules: Rules, usual: Rules) -> Column:
    texts, codes = distinct(cells)
    bare, units = numbers.without_unit(numbers.bare(texts))
    decimal, notes = (rules.decimal, []) if rules.decimal else _decimal(bare, usual)
    unsure = bool(notes) and numbers.evident_decimal(bare) is None
    values = numbers.parse_numbers(bare, decimal or ".")
    if signs := numbers.signs(texts.filter(~np.isnan(values))) + units:
        notes.append(f"read as numbers, leaving out {quoted(signs)}.")
    if "%" in signs and len(unsigned := texts.filter(~matches(texts, "%") & (abs(values) > 0))):
        notes.append(f"{quote(unsigned[0].as_py())} has no “%”, and was not multiplied by 100.")
    rules = with_rule(rules, decimal=decimal)
    return Column(_spread(values, codes), cells, rules, tuple(notes), unsure=unsure)


def _dates(cells: Cells, rules: Rules, usual: Rules) -> Column:
    texts, codes = distinct(cells)
    example, day_first = dates.day_and_month(texts)
    notes = []
    unsure = day_first is None and rules.day_first is None
    if rules.day_first is not None:
        day_first = rules.day_first
    elif example is not None:
        if unsure:  # month first is an American habit, written with slashes
            day_first = "/" not in example if usual.day_first is None else usual.day_first
        note = f"dates were read with the {'day' if day_first else 'month'} first"
        doubt = f", though {quote(example)} could be either; if not, set day first."
        notes.append(note + (doubt if unsure else "."))
    if matches(texts, dates.ZONED).any():
        notes.append("times with a time zone were changed to UTC.")
    values = _spread(dates.parse_dates(texts, bool(day_first)), codes)
    return Column(values, cells, with_rule(rules, day_first=day_first), tuple(notes), unsure=unsure)


def _has_digits(some: Cells) -> bool:
    """Whether any cell has digits, other than as the end of a label such as D1."""
    some = some.unique()
    return bool((matches(some, r"[0-9０-９٠-٩۰-۹०-९]") & ~matches(some, r"^[A-Za-z]_?\d+$")).any())


def _doubt(column: Column) -> str | None:
    """Why a column that nearly holds numbers or dates was read as categories, if it is near."""
    words = stray_words(column)
    if not words.any():
        return (
            "read as codes, since numbers would lose digits." if column.kind == "number" else None
        )
    spellings = column.cells().filter(words).unique()
    if len(spellings) > 2 or words.mean() > 0.34:
        return None
    cause = f"{quoted(spellings.to_pylist())}, first seen in row {words.argmax() + 1:,}"
    return f"read as categories, not {column.kind}s, because of {cause}."


def _promising(some: Column) -> bool:
    return bool(stray_words(some).mean() <= 0.6)


def _convincing(column: Column) -> bool:
    """Whether the cells that did not parse are accidents, and not categories like '5more'."""
    values = np.asarray(column.values)
    present = ~pd.isna(values)
    if column.kind == "number" and numbers.has_codes(column.cells(), values):
        return False
    if column.kind == "date" and matches(sample(column.cells()), r"^\d+(?:\.\d+)?$").any():
        return False
    words = column.cells().filter(stray_words(column))
    if len(words) == 0:
        return bool(present.any())
    different, spellings = len(pd.unique(values[present])), words.unique()
    if different < 30 and len(words) > len(spellings) and matches(spellings, r"\d").any():
        return False  # a top class, as in 1, 2, ... 9, 10+
    rare = len(words) <= max(1 + (different >= 10), present.sum() // 20)
    placeholder = len(spellings) <= 3 and different >= 20 and len(words) <= present.sum()
    return different >= _MANY_VALUES and bool(rare or placeholder)


def _with_strays_noted(column: Column) -> Column:
    if not (found := strays(column)).any():
        return column
    note = f"read as missing, not being a {column.kind}: {name_cells(column, found)}."
    return replace(column, notes=(*column.notes, note))
