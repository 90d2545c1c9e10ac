"""The Table itself, its saved form, and DataFrames."""

from datetime import date, datetime
from decimal import Decimal

import msgspec
import numpy as np
import pandas as pd
import pytest

from dtviz.errors import InputError
from dtviz.tables import Sheet, SheetColumn, Table, as_table, conform, read_text

FRAME = pd.DataFrame(
    {
        "float": [0.1, np.inf, 1e300],
        "whole": [1.0, 2.0, 3.0],
        "small": np.array([1, 2, 3], np.uint8),
        "nullable": pd.array([1, None, 3], "Int64"),
        "boxed": pd.Series([1, "?", Decimal("2.5")], dtype=object),
        "bool": [True, False, True],
        "maybe": pd.array([True, None, False], "boolean"),
        "text": ["Yes", " yes", "?"],
        "digits": ["1", "2", "1"],
        "mixed": pd.Series([1, "a", None], dtype=object),
        "ordered": pd.Categorical(["hi", "lo", None], ["lo", "mid", "hi"]),
        "zoned": pd.to_datetime(["2024-01-01 01:00:00.5+01:00", None, None]),
        "days": [date(2024, 1, 1), None, date(1500, 1, 1)],
        "nothing": [np.nan] * 3,
    }
).set_axis(["c", "a", "a"])


def test_a_dataframe_keeps_its_kinds_and_values():
    table = as_table(FRAME)
    assert "".join(kind[0] for kind in table.kinds.values()) == "nnnnnccccccddn"
    assert table.cell_rows(np.array([0, 1])) == [
        [
            *("0.1", "1.0", "1", "1", "1", "True", "True", "Yes", "1", "1", "hi"),
            *("2024-01-01 00:00:00.500000", "2024-01-01", ""),
        ],
        ["", "2.0", "2", "", "", "False", "", "yes", "2", "a", "lo", "", "", ""],
    ]
    assert list(table.categories("ordered").categories) == ["lo", "mid", "hi"]
    assert table.frame.index.equals(pd.RangeIndex(3))
    assert "infinite" in table.notes[0]


def test_durations_are_numbers_of_seconds():
    table = as_table(pd.DataFrame({"wait": pd.to_timedelta(["1min", "1.5s"])}))
    assert table.frame["wait"].tolist() == [60, 1.5] and "seconds" in table.notes[0]


def test_odd_column_labels_become_unique_text():
    assert list(as_table(pd.DataFrame([[1, 2, 3]], columns=[0, "a", "a"])).frame) == [
        "0",
        "a",
        "a (2)",
    ]


def test_floats_are_not_copied():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(100, 3)), columns=list("abc"))
    table = as_table(frame)
    for result in (table.frame, conform(frame, table, ["b"])):
        assert np.shares_memory(result["b"].to_numpy(), frame["b"].to_numpy())
    before = frame["b"].tolist()
    frame.iloc[0, 1] = 99
    assert table.frame["b"].tolist() == before


def test_any_column_reads_as_categories_with_the_files_text():
    found = read_text("x,y\n1.50,a\n,a\n0,a\n1.5,a").categories("x")
    assert (list(found.categories), list(found.codes)) == (["1.50", "0"], [0, -1, 1, 0])


@pytest.mark.parametrize(
    "table",
    [
        as_table(FRAME),
        as_table(FRAME[:0]),
        read_text("a;b;c\n1.234;0,5;01/02/2024\n2.500;-;25/02/2024"),
        read_text("a,b,c\nNA,-9,AA\n?,007,aa", missing=["-9"]),
        read_text("a,b\n007,1\nx,2", kinds={"a": "number", "b": "category"}),
        read_text("date,b\n45322,1"),
    ],
)
def test_a_sheet_brings_back_the_same_table(table):
    back = Table.from_sheet(msgspec.json.decode(msgspec.json.encode(table.to_sheet()), type=Sheet))
    pd.testing.assert_frame_equal(back.frame, table.frame, check_exact=True)
    assert (back.fingerprint, back.to_sheet()) == (table.fingerprint, table.to_sheet())


def test_the_saved_form_stays_readable():
    saved = """{"name": "t", "columns": [
        {"name": "x", "kind": "number", "cells": ["1,5", ""], "decimal": ","},
        {"name": "d", "kind": "date", "cells": ["01/02/2024", ""], "day_first": true},
        {"name": "y", "kind": "category", "cells": ["NA", "b"], "fixed": true, "order": ["b"]}]}"""
    table = Table.from_sheet(msgspec.json.decode(saved, type=Sheet))
    assert table.frame.iloc[0].tolist() == [1.5, datetime(2024, 2, 1), "NA"]
    assert list(table.categories("y").codes) == [1, 0]


@pytest.mark.parametrize(
    "columns",
    [
        [],
        [("a", "number", ["1"])] * 2,
        [("a", "number", ["1"]), ("b", "number", [])],
        [("a", "x", [])],
    ],
)
def test_a_damaged_sheet_is_refused(columns):
    with pytest.raises(InputError):
        Table.from_sheet(Sheet("t", tuple(SheetColumn(*column) for column in columns)))


def test_the_fingerprint_follows_the_content():
    texts = ["x,y\n1,a\n2,b", "x,y\n1,a\n3,b", "x,z\n1,a\n2,b", "x,y\n1,b\n2,a", "x,y\n1,a\n2,"]
    assert len({read_text(text).fingerprint for text in texts}) == len(texts)


LIKE = read_text(
    "x;day;colour;on;zip;n;gene\n0,5;25/01/2024;Dark red;TRUE;08123;1;AA\n2;;café;FALSE;10115;2;aa"
)


@pytest.mark.parametrize(
    ("column", "values", "codes"),
    [
        ("colour", ["green", " dark  RED", "cafe\u0301", None, "?"], [2, 0, 1, -1, -1]),
        ("on", [False, True], [1, 0]),
        ("on", [0, 1], [1, 0]),
        ("zip", [10115.0, 8123.0, np.nan], [1, 0, -1]),
        ("n", ["2.0", "1", "x"], [1, 0, 2]),
        ("n", [2.0, 7.0], [1, 2]),
        ("gene", ["aa", "Aa", "AA"], [1, 2, 0]),
        ("colour", [np.nan], [-1]),
        ("colour", [], []),
    ],
)
def test_conform_gives_the_codes_of_the_grown_table(column, values, codes):
    found = conform(pd.DataFrame({column: values}), LIKE, [column], ["n"])[column]
    assert found.cat.codes.tolist() == codes
    assert list(found.cat.categories[:2]) == list(LIKE.categories(column).categories)


def test_conform_reads_text_as_the_grown_table_did():
    for rows in (
        pd.DataFrame({"day": ["01/02/2024"], "x": ["1,250"]}),
        read_text("day\tx\n01/02/2024\t1,250"),
    ):
        assert conform(rows, LIKE, ["x", "day"]).iloc[0].tolist() == [1.25, datetime(2024, 2, 1)]
    assert conform(pd.DataFrame({"x": ["0.4"]}), LIKE, ["x"])["x"][0] == 0.4


def test_conform_names_what_is_wrong():
    with pytest.raises(InputError, match="no column “x”"):
        conform(pd.DataFrame({"y": [1]}), LIKE, ["x"])
    with pytest.raises(InputError, match=r"“x” should hold numbers.*“big” in row 2"):
        conform(pd.DataFrame({"x": ["1", "big"]}), LIKE, ["x"])
