"""What a column's text means."""

from datetime import datetime

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtviz.tables import read_text

MANY = [str(number) for number in range(11, 23)]


def column(cells, **options):
    table = read_text("x\ty\n" + "\n".join(f"{cell}\tz" for cell in cells), header=1, **options)
    return [None if pd.isna(value) else value for value in table.frame["x"]], " ".join(table.notes)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,5", "2,5", "10,5"], [1.5, 2.5, 10.5]),
        (["1,234.5", "1,000", "12"], [1234.5, 1000, 12]),
        (["1.234,5", "1.000", "12"], [1234.5, 1000, 12]),
        (["1.234.567", "1.000"], [1234567, 1000]),
        (["1\xa0234,5", "2 000"], [1234.5, 2000]),
        (["1'234.5", "2’000"], [1234.5, 2000]),
        (["12,34,567", "5"], [1234567, 5]),
        (["$1,200.50", "-$3", "$-4", "($5.25)"], [1200.5, -3, -4, -5.25]),
        (["12,5 €", "3 €"], [12.5, 3]),
        (["45%", "7.5 %"], [45, 7.5]),
        (["1.5", "2,5", "3,5"], [1.5, 2.5, 3.5]),
        (["１２．５", "−3", "4-", "+5"], [12.5, -3, -4, 5]),
        (["1e-9", "3E5", ".5", "5."], [1e-9, 3e5, 0.5, 5]),
        (["9007199254740993", "1"], [9007199254740993, 1]),
        (["1", "-", "null", "inf", "1e999"], [1, None, None, None, None]),
        (["1", "?", "NA", "n/a", "NaN", "#DIV/0!", ""], [1, *[None] * 6]),
    ],
)
def test_numbers(cells, values):
    assert column(cells)[0] == values


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=5))
def test_numbers_are_rounded_correctly(values):
    assert column(map(repr, values))[0] == values
    assert column([repr(value).replace(".", ",") for value in values], decimal=",")[0] == values


def test_a_mark_that_could_be_either_is_noted_and_can_be_set():
    values, notes = column(["1,234", "2,500"])
    assert values == [1234, 2500] and "thousands" in notes
    assert column(["1,234", "2,500"], decimal=",")[0] == [1.234, 2.5]
    assert column(["1.234", "2.500"]) == ([1.234, 2.5], "")
    assert column(["1.234", "2.500"], decimal=",")[0] == [1234, 2500]


def test_other_columns_settle_a_doubtful_mark():
    assert read_text("a;b\n1.234;0,5\n2.500;1,5").frame["a"].tolist() == [1234, 2500]
    assert read_text("a;b\n1.234;0.5\n2.500;1.5").frame["a"].tolist() == [1.234, 2.5]
    assert read_text("a;b\n1,234;x\n2,500;y").frame["a"].tolist() == [1.234, 2.5]


@pytest.mark.parametrize(
    "cells",
    [
        ["None", "Some", "Full"],
        ["2", "3", "4", "5more"],
        ["08123", "10115"],
        ["123456789012345678901", "123456789012345678902"],
        ["TRUE", "FALSE"],
        ["0-10", "10-30", ">60"],
        ["1.2.3", "1.10.2"],
        ["0x1F", "0x20"],
        ["Na", "K", "Cl"],
        ["$", "$$", "$$$"],
        ["May", "June"],
        [*MANY, "23+", "23+"],
    ],
)
def test_categories_keep_their_text(cells):
    assert column(cells)[0] == cells


def test_a_space_is_a_reported_blank():
    table = read_text('charges,churn\n9.5,no\n" ",no\n20,no\n100,yes')
    assert table.frame["charges"].isna().tolist() == [False, True, False, False]
    assert table.notes == ["“charges”: 1 cell with only spaces read as missing."]


@pytest.mark.parametrize("stray", ["about 5", "inf", "-Infinity"])
def test_a_stray_among_many_numbers_is_missing_and_named(stray):
    values, notes = column([*MANY, stray])
    assert values == [*range(11, 23), None]
    assert f"“{stray}” in row 13" in notes


def test_missing_markers_and_kinds_can_be_set():
    assert column(["NA", "EU", "-9"], missing=["-9"])[0] == ["NA", "EU", None]
    assert column(["1", "-999"], missing="-999")[0] == [1, None]
    assert column(["1", "2"], kinds={"x": "category"})[0] == ["1", "2"]
    assert column(["007", "5more"], kinds={"x": "number"})[0] == [7, None]


def test_spellings_merge_under_the_commonest():
    values, notes = column(["yes", "Yes", "Yes ", "New  York", "new york", "ＹＥＳ"])
    assert values == ["Yes", "Yes", "Yes", "New  York", "New  York", "Yes"]
    assert "one value" in notes
    assert column(["yes", "Yes"], merge_case=False)[0] == ["yes", "Yes"]


def test_short_codes_stay_apart_until_merged():
    values, notes = column(["AA", "Aa", "aa"])
    assert values == ["AA", "Aa", "aa"] and "kept apart" in notes
    assert column(["AA", "Aa", "aa"], merge_case=True)[0] == ["AA"] * 3


@pytest.mark.parametrize(
    "text",
    [
        *(
            "2024-01-31",
            "2024/1/31",
            "31/01/2024",
            "1/31/2024",
            "31.01.2024",
            "31.01.24",
            "1/31/24",
        ),
        *("31 Jan 2024", "31-Jan-24", "January 31, 2024", "Wed, 31st January 2024"),
        *("31. Januar 2024", "2024年1月31日", "2024-01-31T00:00:00Z", "2024-01-31 01:00+01:00"),
        "1/31/2024 12:00 AM",
    ],
)
def test_dates(text):
    assert column([text, ""])[0] == [datetime(2024, 1, 31), None]


def test_day_or_month_first():
    values, notes = column(["01/02/2024", "03/04/2024"])
    assert values[0] == datetime(2024, 1, 2) and "could be either" in notes
    assert column(["01/02/2024"], day_first=True) == ([datetime(2024, 2, 1)], "")
    assert column(["01/02/2024", "13/02/2024"])[0][0] == datetime(2024, 2, 1)
    table = read_text("a,b\n01/02/2024,25/02/2024")
    assert table.frame["a"][0] == datetime(2024, 2, 1)


@pytest.mark.parametrize("number", ["45322", "20240131"])
def test_a_number_is_a_date_only_in_a_column_called_date(number):
    table = read_text(f"date,x\n{number},{number}")
    assert table.frame.iloc[0].tolist() == [datetime(2024, 1, 31), int(number)]
