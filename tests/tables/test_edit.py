"""Edits, the CSV download and the column profile."""

from datetime import datetime

import numpy as np
import pandas as pd
import pytest

from dtviz.errors import InputError
from dtviz.tables import EXAMPLES, Table, as_table, edit, profile, read_table, read_text, to_csv


def typed(table, row, column, text):
    cells = table.cells()
    cells.loc[row, column] = text
    return edit.replace_cells(table, cells)


def test_three_edits_in_turn_are_all_kept():
    first = table = EXAMPLES["playtennis"].table
    for row, text in enumerate(["Snow", "Fog", " rain"]):
        table = Table.from_sheet(typed(table, row, "Outlook", text).to_sheet())
    assert table.frame["Outlook"][:4].tolist() == ["Snow", "Fog", "Rain", "Rain"]
    assert first.frame["Outlook"][0] == "Sunny"


def test_a_blank_table_takes_its_kinds_from_what_is_typed():
    table = edit.paste_block(edit.blank_table(["x", "y"], 1), "1,5\ta\t2024-01-31\r\n2\tb\t\r\n")
    assert table.kinds == {"x": "number", "y": "category", "Column 3": "date"}
    assert table.frame["x"].tolist() == [1.5, 2]
    assert typed(table, 0, "x", "big").frame["x"].tolist() == ["big", "2"]


def test_rows_come_and_go():
    table = read_text("x,y\n1,a\n2,b")
    assert edit.replace_cells(table, [["2", "b"], [None, np.nan]]).cell_rows([0, 1]) == [
        ["2", "b"],
        ["", ""],
    ]
    assert edit.replace_cells(table, []).frame.shape == (0, 2)


@pytest.mark.parametrize(
    ("table", "text", "untouched"),
    [
        (read_text("x,y\n25/02/2024,a\n01/02/2024,a"), "03/04/2024", datetime(2024, 2, 1)),
        (read_text("x;y\n0,5;a\n1.234;a"), "7", 1234),
        (read_text("x,y\n0.5,a\n1.234,a"), "7,5", 1.234),
        (read_text("x,y\n1,a\nNA,a", missing=[]), "EU", "NA"),
        (read_text("x,y\nAA,a\naa,a\nAa,a"), "other", "aa"),
        (read_text("x,y\nno,a\nyes,a"), "YES", "yes"),
        (read_text("x,y\n08123,a\n10115,a", kinds={"x": "category"}), "5", "10115"),
    ],
)
def test_an_edit_does_not_change_what_other_cells_mean(table, text, untouched):
    for start in (table, Table.from_sheet(table.to_sheet())):
        assert typed(start, 0, "x", text).frame["x"][1] == untouched


def test_an_edit_never_turns_an_untouched_category_into_a_blank():
    table = read_text("x,y\n" + "\n".join(f"{x},a" for x in ["few", "lots", *range(7)]))
    assert table.kinds["x"] == "category"
    assert typed(table, 0, "x", "9").frame["x"][1] == "lots"


def test_a_kind_can_be_set_and_taken_back_without_loss():
    table = read_text("doors,y\n2,a\n5more,b")
    number = edit.set_kind(table, "doors", "number")
    assert number.frame["doors"].isna().tolist() == [False, True] and "5more" in number.notes[0]
    assert typed(number, 0, "doors", "x").kinds["doors"] == "number"
    assert edit.set_kind(number, "doors", None).fingerprint == table.fingerprint


def test_an_order_outlives_edits():
    table = edit.set_order(read_text("x,y\nhi,a\nlo,a\nmid,a"), "x", ["lo", "mid", "hi"])
    assert list(typed(table, 0, "x", "top").categories("x").categories) == [
        "lo",
        "mid",
        "hi",
        "top",
    ]


def test_merging_case():
    table = edit.set_order(read_text("x,y\nAA,a\naa,a\nB,a"), "x", ["B", "aa", "AA"])
    merged = edit.merge_case(table, "x")
    assert edit.has_case_variants(table, "x") and not edit.has_case_variants(merged, "x")
    assert list(merged.categories("x").codes) == [1, 1, 0]


def test_retyping_a_cell_in_other_letter_case_keeps_what_was_typed():
    table = read_text("x,y\nTennis,a\nTennis,b\nGolf,a")
    assert edit.set_cell(table, 2, "x", "TENNIS").frame["x"].tolist() == ["Tennis"] * 3
    table = edit.set_cell(table, 0, "x", "TENNIS")
    assert table.frame["x"].tolist() == ["TENNIS", "Tennis", "Golf"]
    assert edit.set_cell(table, 1, "x", "TENNIS").frame["x"].tolist() == ["TENNIS"] * 2 + ["Golf"]


def test_cells_with_the_other_decimal_mark_leave_a_column_numbers():
    table = read_text("x;y\n1,5;a\n2,5;b\n3,5;a")
    table = edit.set_cell(edit.set_cell(table, 0, "x", "2.75"), 1, "x", "4.125")
    for each in (table, Table.from_sheet(table.to_sheet())):
        assert each.frame["x"].tolist() == [2.75, 4125, 3.5]


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("| a | b |\n|--|:-:|\n| 1 | |\n", [["a", "b"], ["1", ""]]),
        ("a | b\r\n--- | ---\r\n1 | 2", [["a", "b"], ["1", "2"]]),
        ("a|b\tc\n\t2", [["a|b", "c"], ["", "2"]]),
        ("1,5\n2,5", [["1,5"], ["2,5"]]),
    ],
)
def test_a_pasted_block_is_split_into_cells(text, cells):
    assert edit.split_block(text) == cells


def test_only_a_block_that_names_its_columns_replaces_an_untouched_table():
    blank = edit.add_column(edit.blank_table())
    for text in ("Sky\tPlay\nsun\tyes\n", "Sky,Play\nsun,yes", "|Sky|Play|\n|-|-|\n|sun|yes|"):
        assert list(edit.pasted_with_names(blank, text).columns) == ["Sky", "Play"]
        assert edit.pasted_with_names(edit.set_cell(blank, 1, "A", "x"), text) is None
    for text in ("1\ta\n2\tb", "very hot\nvery cold", "1,5\n2,5"):
        assert edit.pasted_with_names(blank, text) is None


def test_the_first_row_becomes_the_names_and_comes_back():
    rows = [["No", "No", ""], ["1", "a", "x"], ["2", "b", "y"]]
    named = edit.first_row_to_names(edit.replace_cells(edit.blank_table(), rows))
    assert named.kinds == {"No": "number", "No (2)": "category", "Column 3": "category"}
    assert edit.names_to_first_row(named).cell_rows([0, 1, 2]) == rows


def test_a_column_moves_no_further_than_the_edge():
    moves = [("A", 1), ("A", -1), ("Class", 1), ("Class", -2)]
    found = ["".join(edit.move_column(edit.blank_table(), *move).columns) for move in moves]
    assert found == ["BAClass", "ABClass", "ABClass", "ClassAB"]


def test_column_edits_work_on_a_large_table():
    table = as_table(pd.DataFrame({"a": np.arange(5000) % 2, "b": 0.5}))
    table = edit.rename_column(edit.set_kind(table, "a", "category"), "a", " on ")
    table = edit.add_column(edit.delete_column(edit.set_order(table, "on", ["1"]), "b"))
    assert list(table.frame) == ["on", "Column 2"]
    assert list(table.categories("on").categories) == ["1", "0"]
    with pytest.raises(InputError, match="2,000 rows"):
        edit.paste_block(table, "1")


@pytest.mark.parametrize(
    ("change", "arguments", "message"),
    [
        (edit.rename_column, ["x", "y"], "already"),
        (edit.rename_column, ["x", " "], "needs a name"),
        (edit.add_column, ["x"], "already"),
        (edit.delete_column, ["z"], "no column"),
        (edit.set_kind, ["y", "number"], "no numbers"),
        (edit.set_order, ["x", ["1"]], "Only categories"),
        (edit.set_order, ["y", ["b"]], "no category"),
        (edit.paste_block, [""], "nothing to paste"),
        (edit.paste_block, ["1", 5, 0], "Paste at"),
        (edit.replace_cells, [[["1"]]], "2 cells"),
    ],
)
def test_bad_edits_are_refused(change, arguments, message):
    with pytest.raises(InputError, match=message):
        change(read_text("x,y\n1,a"), *arguments)


def test_the_download_runs_no_formula_and_reads_back_the_same():
    texts = ["=1+1", "+a", "-b", "@c", "'=d", 'say "a, b"', "two\nlines", "é;|", None]
    numbers = [-1.5, -2e-9, 0.1, 1e22, 1, 2, 3, 4, np.nan]
    table = as_table(pd.DataFrame({"=name": texts, "x": numbers}))
    data = to_csv(table.frame)
    assert data.decode("utf-8-sig").split("\r\n")[:2] == ['"\'=name",x', '"\'=1+1",-1.5']
    assert read_table(data).fingerprint == table.fingerprint


def test_the_download_writes_numbers_and_dates_plainly():
    table = read_text("x;day\n1.234,5;01/02/2024\n-2;25/02/2024")
    assert to_csv(table).decode("utf-8-sig") == "x,day\r\n1234.5,2024-02-01\r\n-2,2024-02-25\r\n"


def test_profile():
    table = EXAMPLES["penguins"].table
    sex, mass, year = (profile(table, name) for name in ("sex", "body_mass_g", "year"))
    assert (sex.kind, sex.distinct, sex.blanks, sex.counts) == ("category", 2, 11, [168, 165])
    assert mass.counts == np.histogram(table.frame["body_mass_g"].dropna(), 12)[0].tolist()
    assert (mass.labels[0], year.labels) == ("2700 to 2975", ["2007", "2008", "2009"])
    days = profile(EXAMPLES["playtennis"].table, "Day")
    assert (days.labels[-1], sum(days.counts)) == ("3 others", 14)
    assert profile(edit.set_kind(edit.blank_table(), "A", "number"), "A").counts == []
