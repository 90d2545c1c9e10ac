"""A value means the same however it is written, and any change to it has a note."""

from datetime import timedelta

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dtviz
from dtviz.tables import Table, as_table, edit, guess_target, read_text, set_aside
from dtviz.tables.values.durations import duration_cells, parse_durations
from tests.tables.test_kinds import MANY, column


def table(text, **options):
    return read_text(text.replace(" / ", "\n"), **options)


def branches(tree):
    return [child["branch"] for child in tree.to_dict()["root"]["children"]]


PAIRS = [(True, False), (1, 0), (1.0, 0.0), ("TRUE", "false"), ("1", "0"), ("1.0", "0.0")]


@pytest.mark.parametrize(("yes", "no"), PAIRS)
def test_a_truth_is_the_same_in_any_type(yes, no):
    tree = dtviz.grow(pd.DataFrame({"m": [yes, yes, no, no, no], "y": list("aabbb")}), "y")
    for pair in [*PAIRS, (True, 0.0), ("1", False)]:
        for rows in (pd.DataFrame({"m": pair}), np.array([pair], object).T):
            assert tree.predict(rows).tolist() == ["a", "b"], pair


@pytest.mark.parametrize("dtype", ["str", object, "category"])
@pytest.mark.parametrize("words", [["NA", "EU", "?"], ["Bob", "bob", "Ann"], ["a", "a ", "b  c"]])
def test_a_dataframe_s_words_are_never_blanked_or_merged(words, dtype):
    frame = pd.DataFrame({"c": pd.Series(words, dtype=dtype), "y": list("pqr")})
    tree = dtviz.grow(frame, "y")
    assert sorted(branches(tree)) == sorted(words)
    assert tree.predict(frame).tolist() == list("pqr")


def test_a_duration_is_shown_saved_and_predicted_as_one(tmp_path):
    frame = pd.DataFrame({"w": pd.to_timedelta([1, 2, 8, 9], "D"), "y": list("aabb")})
    dtviz.grow(frame, "y").save(tmp_path / "w.dtviz.json")
    tree = dtviz.load(tmp_path / "w.dtviz.json")
    assert "w <= 5 days" in str(tree)
    for pair in (
        [timedelta(5), timedelta(5, 1)],
        ["120 hours", "5 days 00:00:01"],
        [432_000, 432_001],
    ):
        assert tree.predict(pd.DataFrame({"w": pair})).tolist() == ["a", "b"]


@settings(derandomize=True)
@given(st.floats(-1e12, 1e12) | st.integers(0, 999).map(lambda n: n * 900.0))
def test_a_duration_s_text_loses_nothing(seconds):
    assert parse_durations(duration_cells(np.array([seconds]))).tolist() == [seconds]


@pytest.mark.parametrize(
    "name", ["", "Unnamed: 0", "Unnamed: 0.1", "...1", "EmployeeNumber", "emp_no", "staffid"]
)
@pytest.mark.parametrize("last", [4, 6])
def test_a_saved_index_or_personnel_number_is_set_aside(name, last):
    rows = f"3,red,a / 0,red,a / 1,red,a / 7,blue,b / 5,red,b / 2,blue,a / 6,blue,b / {last},blue,b"
    tree = dtviz.grow(table(f"{name},colour,y / {rows}"), "y")
    assert tree.to_dict()["root"]["column"] == "colour"


@pytest.mark.parametrize(
    ("header", "aside"), [("X,b,c", ["X"]), ("X,Y,c", []), ("age,b,c", []), ("5,9,p", [])]
)
def test_counting_numbers_are_row_names_only_by_their_name(header, aside):
    found = table(f"{header} / 1,7,p / 2,7,q / 3,8,p / 4,8,q")
    assert list(set_aside(found, guess_target(found))) == aside


def test_the_last_column_is_the_target_and_the_guess_is_noted():
    rows = (f"{20 + n},{'yn'[n % 2]},{'NSEW'[n % 4]},{n * 99.5}" for n in range(30))
    found = table(" / ".join(["age,smoker,region,charges", *rows]))
    assert "guessed to be “charges”" in dtviz.grow(found).notes[0]
    assert dtviz.grow(found, "charges").notes == []


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["125K", "100k", "900", "1.1M"], [125_000, 100_000, 900, 1_100_000]),
        (["$2B", "($1.5M)", "$3bn"], [2e9, -1.5e6, 3e9]),
        (["1,5k €", "2k €"], [1500, 2000]),
        (["$5", "USD 6"], [5, 6]),
    ],
)
def test_suffixes_and_signs(cells, values):
    found, notes = column(cells)
    assert found == values and f"“{cells[0]}” as" in notes


@pytest.mark.parametrize(
    ("cells", "named"),
    [
        (["3G", "4G", "5G"], []),
        (["1B", "2B", "3M"], []),
        (["$5", "€5", "£7", "¥900"], ["“$”", "“€”"]),
        (["$5", "5%"], ["“$”", "“%”"]),
        (
            ["1.5", "2.5", "4,5", "1,234"],
            ["cannot mean both", "“4,5” in row 3", "“1,234” in row 4"],
        ),
        ([f"{n}.5" for n in range(40)] + ["<0.5"] * 30, ["“<0.5”"]),
        ([f"{n}.5" for n in range(40)] + ["<0.5"] * 300, ["“<0.5”"]),
    ],
)
def test_cells_on_no_common_scale_keep_their_text(cells, named):
    values, notes = column(cells)
    assert values == cells
    assert [text for text in named if text not in notes] == []


@pytest.mark.parametrize(
    ("grown", "new"), [("${}", "€5"), ("{} kg", "5 g"), ("{} days", timedelta(5))]
)
def test_another_unit_is_not_predicted(grown, new):
    tree = dtviz.grow(table(f"x,y / {grown.format(2)},a / {grown.format(9)},b"), "y")
    assert tree.predict({"x": [grown.format(8), "3"]}).tolist() == ["b", "a"]
    with pytest.raises(dtviz.InputError, match="Convert it"):
        tree.predict({"x": new})


@pytest.mark.parametrize(
    "years", [[1955, 1968, 1969, 1975], [1998, 1999, 2000, 2004], [2025, 2040, 2055, 2070]]
)
def test_two_digit_years_keep_their_order(years):
    rows = (f"03/25/{year % 100:02},{y}" for year, y in zip(years, "aabb", strict=True))
    found = table(" / ".join(["when,y", *rows]))
    assert found.frame["when"].dt.year.tolist() == years
    assert Table.from_sheet(found.to_sheet()).fingerprint == found.fingerprint
    for year, y in zip(years, "aabb", strict=True):
        new = table(f"when,z / 03/25/{year % 100:02},z")
        assert dtviz.grow(found, "y").predict(new).tolist() == [y]


def test_nobody_is_born_in_the_future():
    found = table("Date of birth,y / 03/25/44,a / 03/25/48,b")
    assert found.frame.iloc[:, 0].dt.year.tolist() == [1944, 1948]


def test_headers_may_differ_in_letter_case():
    tree = dtviz.grow(table("Size,size2,y / 1,0,a / 9,0,b"), "y")
    for rows in (pd.DataFrame({" SIZE": [9, 1]}), table("size,z / 9,p / 1,q")):
        assert tree.predict(rows).tolist() == ["b", "a"]
    with pytest.raises(dtviz.InputError, match="no column “Size”"):
        tree.predict(pd.DataFrame({"SIZE": [9], "size": [1]}))


def test_a_category_that_no_used_row_has_gets_no_branch():
    found = table("c,y / lo,a / mdi,b / mid,b / hi,c / odd,")
    found = edit.set_cell(edit.set_order(found, "c", ["lo", "mdi", "mid", "hi"]), 1, "c", "mid")
    tree = dtviz.grow(found, "y")
    assert branches(tree) == ["lo", "mid", "hi"]
    assert tree.predict(found).tolist() == ["a", "b", "b", "c", "b"]


SPELLINGS = [
    *("1", "2.5", "4,5", "1,234", "1.234", "1 234", "(5)", "5-", "$5", "€5", "45%", "125K", "3 kg"),
    *("１２", "007", "<0.5", "-", "inf", "NA", "?", " ", "", "yes", "Yes", "yes ", "a  b", "a b"),
    *("2024-01-31", "01/02/24", "31/01/2024", "Jan 31, 2024", "2024-01-31T01:00+01:00"),
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.sampled_from([[], MANY, [f"2024-03-{day}" for day in MANY]]),
    st.lists(st.sampled_from(SPELLINGS), min_size=1, max_size=3),
)
def test_every_cell_that_is_blanked_merged_or_reinterpreted_has_a_note(usual, odd):
    cells = [*usual, *odd]
    values, notes = column(cells)
    for cell, value in zip(cells, values, strict=True):
        if value is None:
            explained = (
                not cell or (f"“{' '.join(cell.split())}”" if cell.strip() else "missing") in notes
            )
        elif isinstance(value, str):
            alone = values.count(value) == cells.count(cell)
            explained = (alone and value == cell.strip()) or f"“{' '.join(value.split())}”" in notes
        elif isinstance(value, pd.Timestamp):
            told = (f"“{cell}”", "first", "two-digit", "UTC")
            explained = cell == str(value.date()) or any(text in notes for text in told)
        else:
            told = (" as ", "decimal")
            explained = cell == f"{value:g}" or any(text in notes for text in told)
        assert explained, (cell, value, notes)


def test_a_marker_among_boxed_numbers_has_a_note():
    assert "“?”" in as_table(pd.DataFrame({"x": [1, "?", 2.5]})).notes[0]
