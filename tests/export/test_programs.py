"""The exported Python and SQL are run, and must answer as `predict` does."""

import datetime
import unicodedata

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings

import dtviz
from dtviz.tables import EXAMPLES

from .cases import probes, problems, staircase
from .databases import SQLite


def compiled(tree):
    source = tree.export("python")
    assert "import " not in source
    scope = {}
    exec(source, scope)
    return scope["predict"]


def by_python(tree, rows):
    return list(map(compiled(tree), rows.to_dict("records")))


def by_sql(tree, rows):
    return SQLite().answers(tree, rows)


def assert_agree(tree, rows, runners=(by_python, by_sql)):
    expected = tree.predict(rows).tolist()
    if tree.to_dict()["task"] == "regression":
        expected = pytest.approx(expected, rel=1e-9, abs=1e-12 * np.abs(expected).max())
    for run in runners:
        assert run(tree, rows) == expected, run.__name__


@settings(max_examples=150)
@given(problems())
def test_programs_answer_as_predict_does(problem):
    frame, keywords = problem
    tree = dtviz.grow(frame, **keywords)
    assert_agree(tree, probes(frame, tree))


@pytest.mark.parametrize("preset", ["id3", "binary", "c45", "cart"])
def test_penguins_with_blanks(preset):
    frame = EXAMPLES["penguins"].table.frame
    frame = frame[[*frame.columns.drop("species"), "species"]]
    tree = dtviz.grow(frame, "species", preset=preset)
    assert_agree(tree, probes(frame, tree, 200))


def test_a_tied_blend_goes_to_the_first_class():
    frame = pd.DataFrame({"x": ["p", "q", "r"], "y": ["c", "a", "b"]})
    tree, blank = dtviz.grow(frame, "y", keep="all"), pd.DataFrame({"x": [None]})
    assert by_python(tree, blank) == by_sql(tree, blank) == ["c"]


@pytest.mark.parametrize("missing", ["fractional", "best_side"])
def test_a_tree_deeper_than_python_and_sqlite_nest(missing):
    frame = staircase(1100)
    tree = dtviz.grow(frame, "y", keep="all", missing=missing)
    assert "depth 1099" in repr(tree)
    assert_agree(tree, probes(frame, tree, 20))


def test_python_takes_every_kind_of_blank():
    tree = dtviz.grow(EXAMPLES["weather"].table, "play")
    predict, row = compiled(tree), {"outlook": "sunny", "windy": True}
    assert (predict(row | {"humidity": "70"}), predict(row | {"humidity": 90})) == ("yes", "no")
    for blank in (None, np.nan, "", " ", "?", "NA", pd.NA, np.inf):
        assert predict(row | {"humidity": blank}) == predict(row) == "no"
        assert predict({"outlook": blank, "humidity": 90, "windy": True}) == "no"


def test_python_matches_the_spellings_that_predict_does():
    labels = ["Été", "New York", "Straße", "2", "True", "한국", "ΟΔΟΣ", "other", "other"]
    text = pd.DataFrame({"x": labels, "y": list("abcdefghh")}).to_csv(index=False)
    tree = dtviz.grow(dtviz.read_table(text.encode()), "y", keep="all")
    parts = [unicodedata.normalize("NFD", text) for text in ("ÉTÉ", "한국")]
    spellings = [*parts, "new\xa0 york", "ＮＥＷ york", "STRASSE", 2.0, "２", 1, "TRUE", "οδος"]
    for value in spellings:
        rows = pd.DataFrame({"x": [value]})
        assert by_python(tree, rows) == tree.predict(rows).tolist() != ["h"], value


def test_python_finds_columns_as_predict_does():
    tree = dtviz.grow(pd.DataFrame({0: [1, 2, 2], "a b": [1, 1, 2], "y": list("pqr")}), "y")
    rows = pd.DataFrame({0: [1, 2, 2], " a  b": [1, 1, 2]})
    assert by_python(tree, rows) == tree.predict(rows).tolist() == list("pqr")


def test_python_reads_dates_and_refuses_text_it_could_misread():
    table = dtviz.read_table(b"day;size;y\n2024-01-01;1,5;a\n2024-01-03;1,5;b\n2024-01-03;2,5;c\n")
    predict = compiled(dtviz.grow(table, "y", keep="all"))
    zoned = pd.Timestamp("2024-01-02 01:00+05:00")
    for day in ("2024-01-02", datetime.date(2024, 1, 2), np.datetime64("2024-01-02T00"), zoned):
        assert predict({"day": day, "size": "1,5"}) == "a"
    assert predict({"day": "2024-01-02T00:00:01", "size": "2,1"}) == "c"
    for row in ({"day": "02/01/2024"}, {"size": "1.500"}, {"size": "big"}):
        with pytest.raises(ValueError):
            predict(row)


def test_sql_reads_the_words_that_mean_blank():
    tree = dtviz.grow(EXAMPLES["playtennis"].table, "PlayTennis")
    rows = pd.DataFrame({"Outlook": ["?", "Overcast"], "Humidity": "NA", "Wind": "Weak"})
    assert by_sql(tree, rows) == tree.predict(rows).tolist() == ["Yes", "Yes"]


def test_sql_gives_no_answer_for_a_doubled_space():
    tree = dtviz.grow(dtviz.read_table(b"x,y\na,p\na,p\nNew York,q\n"), "y")
    assert by_sql(tree, pd.DataFrame({"x": ["New  York", " new york"]})) == [None, "q"]


def test_sql_refuses_a_nul():
    tree = dtviz.grow(pd.DataFrame({"x": ["a\0b", "c"], "y": ["p", "q"]}), "y", keep="all")
    with pytest.raises(dtviz.InputError, match="NUL"):
        tree.export("sql")
