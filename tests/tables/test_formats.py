"""Workbooks, Parquet and the real files."""

import io
import json
import zipfile
from datetime import date, datetime

import openpyxl
import pandas as pd
import pytest

from dtviz.errors import InputError
from dtviz.tables import Table, read_table


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_a_sheet_keeps_its_values():
    rows = [["n", "x", "on", "day"], [1, 1.234, True, date(2024, 2, 1)], [2, "#N/A", False, None]]
    table = read_table(saved(workbook(only=rows)), decimal=",")
    assert table.frame.iloc[0].tolist() == [1, 1.234, "TRUE", datetime(2024, 2, 1)]
    assert table.frame.iloc[1].isna().tolist() == [False, True, False, True]


def test_the_choice_of_sheet():
    data = saved(workbook(blank=[], first=[["a"], [1]], second=[["b"], [2]]))
    table = read_table(data)
    assert (table.reading.sheet, table.sheets) == ("first", ("blank", "first", "second"))
    assert "“second”" in table.notes[0]
    assert list(read_table(data, sheet="second").frame) == list(read_table(data, sheet=3).frame)
    with pytest.raises(InputError, match="Choose from “blank”"):
        read_table(data, sheet="third")


def test_a_merged_cell_belongs_to_each_of_its_rows():
    book = workbook(only=[["group", "x"], ["a", 1], [None, 2], ["b", 3]])
    book["only"].merge_cells("A2:A3")
    table = read_table(saved(book))
    assert table.frame["group"].tolist() == ["a", "a", "b"]
    assert "merged" in table.notes[0]


@pytest.mark.parametrize("corner", ["XFD1048576", "Z1000000"])
def test_a_sparse_giant_sheet_is_refused(corner):
    book = workbook(only=[["a"], [1]])
    book["only"][corner] = 1
    with pytest.raises(InputError, match="stray cells"):
        read_table(saved(book))


def test_ods():
    def cell(text):
        start = '<table:table-cell office:value-type="string">'
        return f"{start}<text:p>{text}</text:p></table:table-cell>"

    rows = "".join(
        f"<table:table-row>{cell(a)}{cell(b)}</table:table-row>" for a, b in ("xy", "1a")
    )
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="S">{rows}</table:table>')
    assert read_table(file).frame.to_dict("list") == {"x": [1], "y": ["a"]}


def test_parquet():
    frame = pd.DataFrame(
        {
            "x": [0.1, None],
            "code": ["1", "2"],
            "size": pd.Categorical(["big", "small"], ["small", "big"]),
            "day": [date(2024, 2, 1), None],
        },
        index=[7, 3],
    )
    table = read_table(frame.to_parquet())
    assert table.kinds == {"x": "number", "code": "category", "size": "category", "day": "date"}
    assert list(table.categories("size").categories) == ["small", "big"]
    assert read_table(frame.to_parquet(), kinds={"code": "number"}).frame["code"].sum() == 3


@pytest.mark.parametrize(
    ("file", "rows", "columns", "numbers"),
    [
        ("titanic.csv", 891, 12, 7),
        ("penguins.csv", 344, 8, 5),
        ("penguins_raw.csv", 344, 17, 7),
        ("iris.data", 150, 5, 4),
        ("agaricus-lepiota.data", 8124, 23, 0),
        ("car.data", 1728, 7, 0),
        ("adult.data", 32561, 15, 6),
        ("winequality-red.csv", 1599, 12, 12),
        ("bank.csv", 4521, 17, 7),
        ("student-mat.csv", 395, 33, 16),
        ("telco-churn.csv", 7043, 21, 4),
        ("auto-mpg.data", 398, 9, 8),
        ("auto-mpg.csv", 398, 9, 7),
        ("Hitters.csv", 322, 20, 17),
        ("weather.numeric.arff", 14, 5, 2),
        ("vote.arff", 435, 17, 0),
        ("labor.arff", 57, 17, 8),
        ("datasets.xlsx", 32, 11, 11),
        ("datasets.xls", 32, 11, 11),
        ("deaths.xlsx", 10, 6, 1),
        ("bikes_cp1252.csv", 310, 10, 7),
        ("watermelon_3_gbk.csv", 17, 10, 3),
    ],
)
def test_real_files(shared, file, rows, columns, numbers):
    table = read_table(shared / "real" / file)
    assert table.frame.shape == (rows, columns)
    assert list(table.kinds.values()).count("number") == numbers
    assert Table.from_sheet(table.to_sheet()).fingerprint == table.fingerprint


def test_csv_spectrum(shared):
    files = sorted((shared / "real/csv-spectrum/csvs").glob("*.csv"))
    assert len(files) == 11
    for file in files:
        expected = json.loads((file.parents[1] / "json" / f"{file.stem}.json").read_bytes())
        assert read_table(file).cells().to_dict("records") == expected, file.name


@pytest.mark.parametrize(
    "first",
    [
        [["x", "y"]],
        [["Survey"], [], ["x", "y", "z"]],
        [["Survey"], ["Author", "Al"], ["Date", date(2024, 2, 1)], ["Rows", 1]],
        [["Made by:", "Al"], ["For:", "Bo"]],
    ],
)
def test_headings_and_covers_are_passed_over(first):
    table = read_table(saved(workbook(First=first, Data=[["x", "y"], [1, "a"]])))
    assert (table.reading.sheet, table.sheets) == ("Data", ("First", "Data"))
    assert "“First” holds only" in table.notes[0]


@pytest.mark.parametrize("first", [[["x", "y"], ["p", "q"]], [["x"], [1], [2]]])
def test_a_small_first_table_is_no_cover(first):
    data = saved(workbook(First=first, Data=[["x", "y"]] + [[1, "a"]] * 99))
    assert read_table(data).reading.sheet == "First"


def test_a_refused_workbook_names_its_sheets():
    with pytest.raises(InputError, match="no rows") as refusal:
        read_table(saved(workbook(blank=[], headings=[["x", "y"]])))
    assert refusal.value.sheets == ("blank", "headings")


def test_a_csv_file_left_in_one_column_of_a_sheet():
    table = read_table(saved(workbook(only=[["a,y"], ["1,no"], ["3,yes"]])))
    assert table.frame.to_dict("list") == {"a": [1, 3], "y": ["no", "yes"]}


def test_a_sheet_of_notes_is_passed_over():
    data = saved(workbook(About=[["Survey"], ["Ask first."]], Data=[["x", "y"], [1, "a"]]))
    table = read_table(data)
    assert list(table.columns) == ["x", "y"]
    assert "“About” holds only a few lines of notes" in table.notes[0]
    assert list(read_table(data, sheet="About").columns) == ["Survey"]


@pytest.mark.parametrize(
    ("encoding", "header"), [("cp1252", "Température;Humidité;Météo"), ("gbk", "色泽;根蒂;好瓜")]
)
def test_rows_of_digits_do_not_hide_the_encoding(encoding, header):
    text = header + "\n" + "".join(f"{n};{n * 7 % 31};{n * 1.5}\n" for n in range(300))
    assert list(read_table(text.encode(encoding)).columns) == header.split(";")


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("12 kg|7.5kg|3", [12, 7.5, 3]),
        ("1 year|2 years|10 years", [1, 2, 10]),
        ("2 kg|500 g|3 kg", None),
        ("3G|4G|5G", None),
        ("1 year|2 years|10+ years", None),
    ],
)
def test_one_unit_throughout_is_left_out(cells, values):
    table = read_table(("x,y\n" + "".join(f"{cell},a\n" for cell in cells.split("|"))).encode())
    assert table.frame["x"].tolist() == (values or cells.split("|"))
    assert any("leaving out" in note for note in table.notes) == bool(values)
    assert Table.from_sheet(table.to_sheet()).fingerprint == table.fingerprint
