"""Decide whether a column of text holds numbers, dates or categories, and read it so."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from msgspec.structs import replace as with_rule

from dtviz.tables.column import Column, Rules
from dtviz.tables.options import Decimal
from dtviz.tables.values import dates, numbers
from dtviz.tables.values.cells import (
    Array,
    Cells,
    Mask,
    distinct,
    mask,
    matches,
    sample,
    texts_of,
    tidy,
)
from dtviz.tables.values.durations import parse_durations
from dtviz.tables.values.labels import (
    exact_categories,
    merge_spellings,
)
from dtviz.wording import listed, quote, quoted

# These stand for no value among numbers or dates, though they can be categories elsewhere.
NO_VALUE = r"(?i)^(?:[-+−]?(?:inf|infinity|∞|\d+e\d{3,})|[-–—.*]+|#+|null|n\.?a\.?|-?nan|\\N)$"
_DATE_NAME = r"(?i)(?:^|[ _])(?:date|datum|fecha|日期)(?:$|[ _])"
_BIRTH_NAME = r"(?i)birth|geburt|naissance|nacimiento|出生|(?:^|[ _])(?:born|dob)(?:$|[ _])"
_FUTURE_NAME = r"(?i)maturity|expir|deadline|fällig|échéance|(?:^|[ _])due(?:$|[ _])"
_MANY_VALUES = 7
_NO_HINTS = Rules()
_COMMA = "read with a decimal comma."


def read_column(cells: Cells, rules: Rules, usual: Rules = _NO_HINTS) -> Column:
    """Type raw cells. `usual` has the habits of the other columns, for when these do not say."""
    if rules.missing is None and (column := _plain(cells, rules, usual)):
        return column  # plain numbers hold no spaces or markers to look for
    if rules.kind == "category" or (rules.kind is None and not _has_digits(sample(cells))):
        return _read_categories(cells, rules)
    tidied, notes = tidy(cells, rules.missing)
    column = type_column(tidied, rules, usual)
    if column.kind == "category":
        notes += _trimming_notes(tidy(cells.unique(), rules.missing)[0])
    return replace(column, notes=(*notes, *column.notes))


def _read_categories(cells: Cells, rules: Rules) -> Column:
    """Works on the different texts, which are far fewer than the cells."""
    labels, codes = distinct(cells)
    uses = np.bincount(codes + 1, minlength=len(labels) + 1)[1:]
    labels, notes = tidy(labels, rules.missing, uses)
    merged, merge_case, merges = merge_spellings(labels, rules.merge_case, rules.order, uses)
    values = exact_categories(merged, rules.order, codes)
    notes += [*_trimming_notes(labels), *merges]
    return Column(values, None, with_rule(rules, merge_case=merge_case), tuple(notes))


def _trimming_notes(trimmed: Cells) -> list[str]:
    """`trimmed` were all different until they lost their outer spaces."""
    labels, codes = distinct(trimmed.drop_null())
    if not (merged := texts_of(labels.filter(np.bincount(codes) > 1))):
        return []
    return [f"spaces around {quoted(merged)} were ignored."]


def read_named_column(name: str, cells: Cells, rules: Rules, usual: Rules) -> Column:
    """As `read_column`, with the name's hints: a "date" may be 20240131; a birth is past."""
    if re.search(_BIRTH_NAME, name):
        usual = with_rule(usual, first_year=date.today().year - 99)
    elif re.search(_FUTURE_NAME, name):
        usual = with_rule(usual, first_year=date.today().year - 30)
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
    notes = []
    for kind, read in (("number", _numbers), ("date", _dates)):
        if rules.kind == kind:
            return _with_strays_noted(read(cells, rules, usual)[0])
        if open_to_guess and stray_words(read(some.unique(), rules, usual)[0]).mean() <= 0.6:
            column, conflict = read(cells, rules, usual)
            if not conflict and _convincing(column):
                return _with_strays_noted(column)
            if cause := conflict or _obstacle(column):
                notes.append(f"read as categories, not {kind}s, because {cause}")
    column = _categories(cells, rules, spellings)
    return replace(column, notes=(*notes[:1], *column.notes))


def _categories(cells: Cells, rules: Rules, spellings: Sequence[str]) -> Column:
    prefer = [*rules.order, *spellings]
    cells, merge_case, notes = merge_spellings(cells, rules.merge_case, prefer)
    values = exact_categories(cells, rules.order)
    return Column(values, None, with_rule(rules, merge_case=merge_case), tuple(notes))


def habits(columns: list[Cells], separator: str | None) -> Rules:
    """The decimal mark and date order of the columns that show theirs, for those that do not."""
    samples = [sample(cells[:2000], 50) for cells in columns]
    telling = r"[,£€]|\d[-/.] ?\d\d?[-/.]|[^\x00-\x7f]"
    if separator != ";" and not matches(pa.chunked_array(samples, pa.string()), telling).any():
        return _NO_HINTS
    samples = list(filter(_has_digits, samples))
    decimal = None
    if separator == ";" or any(matches(some, ",").any() for some in samples):
        # Countries with a decimal comma separate cells with semicolons.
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
    found[found] = ~matches(column.cells().filter(found), NO_VALUE)
    return found


def name_cells(column: Column, where: Mask) -> str:
    rows = np.flatnonzero(where)
    texts = column.cells(rows[:5]).to_pylist()
    named = [f"{quote(text)} in row {row + 1:,}" for text, row in zip(texts, rows, strict=False)]
    return listed(named, total=len(rows))


def _plain(cells: Cells, rules: Rules, usual: Rules) -> Column | None:
    """The quick way for a column that holds nothing but plain numbers."""
    if rules.kind not in (None, "number") or cells.null_count == len(cells):
        return None
    if (values := numbers.plain_numbers(cells)) is None:
        return _plain_commas(cells, rules) if (rules.decimal or usual.decimal) == "," else None
    if "," in (rules.decimal, usual.decimal) and values.dtype.kind == "f" and _has_point(cells):
        return None
    if usual.decimal and not rules.decimal and _decimal(cells[:200], usual)[1]:
        return None  # 1.500 alone, in a file where it could be fifteen hundred, needs its note
    if rules.kind is None and numbers.has_codes(cells, values):
        return None
    return Column(values, cells, rules)


def _has_point(cells: Cells) -> bool:
    return bool(pc.any(pc.match_substring(cells, ".")).as_py())


def _plain_commas(cells: Cells, rules: Rules) -> Column | None:
    """The same for decimal commas, where the first cells leave no doubt about them."""
    if numbers.evident_decimal(cells[:200]) != "," or _has_point(cells):
        return None
    values = numbers.plain_numbers(pc.replace_substring(cells, ",", "."))
    if values is None or (rules.kind is None and numbers.has_codes(cells, values)):
        return None
    notes = () if rules.decimal else (_COMMA,)
    return Column(values, cells, with_rule(rules, decimal=","), notes)


def _spread(values: Array, codes: Array) -> Array:
    """Give each cell the value of its distinct text."""
    if (codes < 0).any():
        blank = np.datetime64("NaT", "us") if values.dtype.kind == "M" else np.float64("nan")
        values = np.append(values, blank)
    return values[codes]


def _decimal(bare: Cells, usual: Rules) -> tuple[Decimal | None, list[str]]:
    if mark := numbers.evident_decimal(bare):
        return mark, [_COMMA] if mark == "," else []
    if (example := numbers.either_way(bare)) is None:
        return None, []
    mark = usual.decimal or "."
    meaning = "decimals" if mark in example else "thousands"
    return mark, [
        f"the mark in {quote(example)} was taken for {meaning}; if not, set the decimal mark."
    ]


def _numbers(cells: Cells, rules: Rules, usual: Rules) -> tuple[Column, str | None]:
    """The numbers, and what speaks against reading them on one scale, if anything does."""
    texts, codes = distinct(cells)
    if rules.duration:
        return Column(_spread(parse_durations(texts), codes), cells, rules), None
    suffixes = rules.suffixes or (rules.suffixes is None and numbers.has_suffixes(texts))
    digits, exponents = numbers.without_suffix(texts) if suffixes else (texts, None)
    bare = numbers.bare(digits)
    if numbers.has_one_unit(bare):
        bare = numbers.without_unit(bare)
    decimal, notes = (rules.decimal, []) if rules.decimal else _decimal(bare, usual)
    unsure = bool(notes) and numbers.evident_decimal(bare) is None
    mark = decimal or "."
    values = numbers.parse_numbers(bare, mark, exponents)
    parsed = ~np.isnan(values)
    rules = with_rule(rules, decimal=decimal, suffixes=suffixes or rules.suffixes)
    column = Column(_spread(values, codes), cells, rules, unsure=unsure)

    def named(where: Mask) -> str:
        return name_cells(column, where[codes] & (codes >= 0))

    rewritten = parsed & ~matches(texts, rf"^[-+]?[0-9]*[{mark}]?[0-9]*(?:[eE][-+]?[0-9]+)?$")
    units = numbers.units(texts.filter(rewritten))
    if examples := _examples(texts.filter(rewritten), values[rewritten]):
        notes.append(
            f"read {examples}, leaving out {quoted(units)}." if units else f"read {examples}."
        )
    if "%" in units and len(unsigned := texts.filter(~matches(texts, "%") & (abs(values) > 0))):
        notes.append(f"{quote(unsigned[0].as_py())} has no “%”, and was not multiplied by 100.")
    decimals, thousands = numbers.against_decimal(bare, mark)
    conflict = None
    if len(units) > 1:
        conflict = f"it mixes {quoted(units)}. Convert the cells to one of them."
    elif decimals.any() and thousands.any():
        conflict = (
            f"the {'comma' if mark == '.' else 'point'} cannot mean both decimals, as in "
            f"{named(decimals)}, and thousands, as in {named(thousands)}. Correct those cells."
        )
    elif decimals.any():
        notes.append(f"read with the other decimal mark: {named(decimals)}.")
    return replace(column, notes=tuple(notes), units=tuple(units)), conflict


def _examples(texts: Cells, values: Array) -> str:
    """How cells that are not plainly written were read, with an example for each shape."""
    some = np.arange(0, len(texts), max(1, len(texts) // 2000))
    texts, values = texts.take(some), values[some]
    _, shapes = distinct(pc.replace_substring_regex(texts, r"\d+(?:[.,]\d+)*|\pL{3,}", "0"))
    first = np.unique(shapes, return_index=True)[1]
    pairs = zip(texts_of(texts.take(first)), texts_of(Column(values[first]).cells()), strict=True)
    return listed([f"{quote(text)} as {value.removesuffix('.0')}" for text, value in pairs], most=6)


def _dates(cells: Cells, rules: Rules, usual: Rules) -> tuple[Column, None]:
    texts, codes = distinct(cells)
    iso = matches(texts, dates.ISO)
    others = texts.filter(~iso)
    example, day_first = dates.day_and_month(others)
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
    if matches(others, dates.ZONED).any():
        notes.append("times with a time zone were changed to UTC.")
    first_year = None
    if years := dates.short_years(others):
        first_year = rules.first_year or usual.first_year or dates.first_year_for(years)
        full = sorted(first_year + (year - first_year) % 100 for year in years)
        span = " to ".join(map(str, dict.fromkeys((full[0], full[-1]))))
        notes.append(f"two-digit years were read as {span}; if not, write them in full.")
    values = dates.parse_dates(texts, bool(day_first), first_year or dates.FIRST_YEAR)
    if not notes and rules.kind is None and rules.day_first is None:
        rewritten = ~np.isnat(values) & ~iso
        if examples := _examples(texts.filter(rewritten), values[rewritten]):
            notes.append(f"read {examples}.")
    rules = with_rule(rules, day_first=day_first, first_year=first_year)
    return Column(_spread(values, codes), cells, rules, tuple(notes), unsure=unsure), None


def _has_digits(some: Cells) -> bool:
    """Whether any cell has digits, other than as the end of a label such as D1."""
    some = some.unique()
    return bool((matches(some, r"[0-9０-９٠-٩۰-۹०-९]") & ~matches(some, r"^[A-Za-z]_?\d+$")).any())


def _obstacle(column: Column) -> str | None:
    """What keeps a column from being numbers or dates, if it is only a few words."""
    words = stray_words(column)
    if not words.any():
        return "codes would lose digits." if column.kind == "number" else None
    spellings, different = column.cells().filter(words).unique(), pd.Series(column.values).nunique()
    if len(spellings) > min(10, different / 2):
        return None
    cause = f"of {quoted(texts_of(spellings))}, first seen in row {words.argmax() + 1:,}."
    if different < _MANY_VALUES:
        return cause
    return f"{cause} Write a {column.kind} there or, if it means none, add a missing marker."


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
    return different >= _MANY_VALUES and bool(rare)


def _with_strays_noted(column: Column) -> Column:
    if not (found := strays(column)).any():
        return column
    note = f"read as missing, not being a {column.kind}: {name_cells(column, found)}."
    return replace(column, notes=(*column.notes, note))
