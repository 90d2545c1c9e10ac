"""Text files as people save, type and paste them."""

import gzip
import io
import zipfile

import numpy as np
import pandas as pd
import pytest
from msgspec.structs import asdict

from dtviz.errors import InputError
from dtviz.tables import read_table, read_text

CLEAN = "city,size,paid\nZürich,1.5,yes\nSão Paulo,20,no\nZürich,-3,yes\n"
ROWS = [["Zürich", 1.5, "yes"], ["São Paulo", 20, "no"], ["Zürich", -3, "yes"]]
HEADER, BODY = CLEAN.split("\n", 1)


def read(lines, **options):
    return read_text(lines.replace(" / ", "\n"), **options)


def rows(table):
    return table.frame.astype(object).where(table.frame.notna(), None).to_numpy().tolist()


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.rstrip(),
        CLEAN + "\n\n",
        "\n\n" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ", "),
        CLEAN.replace(",São", ',"São').replace("São Paulo", '"São Paulo"'),
        "'city','size','paid'\n'Zürich',1.5,'yes'\n'São Paulo',20,'no'\n'Zürich',-3,'yes'",
        "sep=;\n" + CLEAN.replace(",", ";"),
        f"```csv\n{CLEAN}```\n",
        CLEAN + ",,\n,,\n",
        "| city | size | paid |\n|---|--:|:-:|\n| **Zürich** | 1.5 | yes |\n"
        "| São Paulo | 20 | no |\n| Zürich | -3 | yes |",
        "city | size | paid\n--- | --- | ---\n" + BODY.replace(",", " | "),
    ],
)
def test_clean_spellings_give_the_same_table_and_no_notes(text):
    table = read_table(text.encode())
    assert (list(table.frame), rows(table), table.notes) == (HEADER.split(","), ROWS, [])


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (CLEAN.replace(",", ";"), "“;”"),
        (CLEAN.replace(",", "|"), "“|”"),
        (CLEAN.replace(",", "，"), "“，”"),
        (CLEAN.replace(",", ";").replace(".", ","), "decimal comma"),
        (CLEAN.replace(",", "   "), "spaces"),
        (CLEAN.replace(",", "   ").replace(".", ","), "spaces"),
        (
            CLEAN.replace("São Paulo", '"São"+"Paulo"').replace(",", " ").replace('"+"', " "),
            "spaces",
        ),
        ("Sales report\n\n" + CLEAN, "Sales report"),
        ("Sales report,,\n,,\n" + CLEAN, "Sales report"),
        ("Sales, by city\nExported:,2024-05-05\nRows:,3\n" + CLEAN, "rows 1, 2 and 3"),
        ("# Exported: 2024-05-05\n# Source: till\n" + CLEAN, "Exported"),
        (f"{HEADER}\n,m²,\n{BODY}", "units"),
        (f"{HEADER}\n,-,\n{BODY}", "units"),
        (f"{HEADER}\n-,(square metres),-\n{BODY}", "units"),
        (CLEAN + "Total,18.5,\n", "totals"),
        (CLEAN + "\nSource: the till\n", "notes"),
        (CLEAN + "Total,18.5,\n\nFigures are provisional\n", "totals"),
        (CLEAN.replace("no\n", "no\n\n  \n,,\n"), "3 blank rows"),
        (CLEAN.replace("no\n", f"no\n{HEADER}\n"), "header again"),
        (CLEAN.replace("\n", ",\n"), "1 blank column"),
        (CLEAN.replace("Zürich,-3", "zürich ,-3"), "one value"),
        (CLEAN.replace("Zürich,-3", "Zu\u0308rich,-3"), "one value"),
    ],
)
def test_messy_spellings_give_the_same_table_and_say_so(text, note):
    table = read_text(text)
    assert (list(table.frame), rows(table)) == (HEADER.split(","), ROWS)
    assert note in " ".join(table.notes)
    assert rows(read_text(text, **asdict(table.reading))) == ROWS


@pytest.mark.parametrize(
    "lines",
    [
        "y / a",
        "y / yes / no / yes",
        "y / y / n / y",
        "x / 1 / 2 / 3",
        "x,y / 1,a",
        "x,y / 1,a / 1,b",
        "x,y / a,b / c,d",
        "a,b,y / a,x,n / c,z,y",
        "size,y / m,g / l,s / s,m",
        "stat,value / low,1 / mean,3 / total,5",
        "kind,y / part,a / total,b",
        "x,y / 1,1 / 2,2 / 3,3",
        "x,y,z / 1,1,a / 2,2,a / 3,3,b",
        "doors,y / 5more,yes / 2,no / 3,no",
        "doors,y / 2,no / 3,no / 5more,",
        "x,y,z / ?,?,a / 1,2,b / 3,4,b",
        "a,b,c / x,, / p,q,r / s,t,u",
        "a,b,c / p,q,r / s,t,u / x,,",
        "name,2019,2020 / a,5,6 / b,7,8",
        "2019,2020 / 5,6 / 7,8",
        "0,1,2 / 5,6,7 / 7,8,9",
        "0,1 / 0.5,6 / 7.5,8",
        "id,1,2 / a,5,6 / b,7,8",
        "1,2,3 / a,b,c / d,e,f",
        "Play Outside / Yes / No / Yes",
        "Weather / Very hot / Cold / Mild",
        "#,y / 1,a / 2,b",
        "# of legs,y / 2,a / 4,b",
        "Home Owner,Marital Status / Not sure,Never married / Not sure,Still married",
    ],
)
def test_a_tiny_table_keeps_its_header_and_every_row(lines):
    header, *body = (line.split(",") for line in lines.replace("?", "").split(" / "))
    table = read(lines)
    assert list(table.frame) == header
    assert table.cells().to_numpy().tolist() == body


@pytest.mark.parametrize(
    "lines",
    [
        "5.1,3.5,a / 4.9,3,b",
        "1,2,3 / 4,5,6",
        "7 / 8",
        "Sunny,Hot,No / Sunny,Mild,Yes / Rainy,Cool,No",
        "p,x / e,x / p,b / e,b",
        "0,0,n / 0,1,y",
    ],
)
def test_a_file_without_a_header_keeps_its_first_row(lines):
    table = read(lines)
    assert table.cells().to_numpy().tolist() == [line.split(",") for line in lines.split(" / ")]
    assert (table.reading.header, table.frame.columns[0]) == (0, "Column 1")
    assert "looks like data" in table.notes[0]
    assert len(read(lines, header=1).frame) == len(table.frame) - 1


def test_the_user_can_overrule_the_layout():
    assert len(read_text(CLEAN, header=0).frame) == 4
    assert list(read_text("a,b,c\n" + CLEAN, header=2).frame) == HEADER.split(",")
    assert len(read_text(CLEAN + "Total,18.5,\n", keep_rows=True).frame) == 4
    assert list(read("a:b / 1:2", separator=":").frame) == ["a", "b"]
    assert list(read("a b / 1 2", separator="tab").frame) == ["a b"]


def test_empty_and_repeated_names_get_their_own():
    table = read(",a,a,a (2) / 0,1,2,3 / 1,4,5,6")
    assert list(table.frame) == ["Column 1", "a", "a (3)", "a (2)"]
    assert "empty or repeated" in table.notes[0]
    assert list(read(",x / a,p / b,q").frame) == ["Column 1", "x"]


def test_aligned_columns_with_a_blank_cell_stay_in_line():
    table = read("name   age  y / ann    30   no / bob         yes / cy     41   no")
    assert rows(table) == [["ann", 30, "no"], ["bob", None, "yes"], ["cy", 41, "no"]]


def test_one_column_of_decimal_commas():
    assert rows(read("x / 1,5 / 2,25 / 3")) == [[1.5], [2.25], [3]]
    assert rows(read("1,5;2,5 / 3,5;4,5")) == [[1.5, 2.5], [3.5, 4.5]]


def test_a_separator_inside_values_does_not_win():
    assert rows(read("tags,y / a;b;c,1 / d;e;f,2")) == [["a;b;c", 1], ["d;e;f", 2]]
    assert list(read("Size, cm;y / 1,5;a / 2,5;b").frame) == ["Size, cm", "y"]


def test_quoting():
    assert rows(read('a,b / 1, "x, y" / 2, z'))[0] == [1, "x, y"]
    assert rows(read('a,b / 1,"say \\"hi\\" now" / 2,z'))[0] == [1, 'say "hi" now']
    assert rows(read('a,b / 1,"C:\\" / 2,z'))[0] == [1, "C:\\"]
    assert rows(read("a,b / '90s,x / o'clock,y"))[0] == ["'90s", "x"]


@pytest.mark.parametrize("place", [0, 2])
def test_an_unclosed_quote_swallows_no_rows(place):
    body = ["1,a", "2,b", "3,c"]
    body[place] = body[place].replace(",", ',"')
    table = read_text("\n".join(["x,y", *body]))
    assert table.frame["x"].tolist() == [1, 2, 3]
    assert f"row {place + 2}" in table.notes[0]


def test_a_short_row_is_noted_and_a_long_one_refused():
    assert "row 3" in read("a,b,c / 1,2,3 / 4,5 / 6,7,8").notes[0]
    with pytest.raises(InputError, match="more than 2 cells in row 3"):
        read("city,y / Rome,1 / Paris, TX,2 / Oslo,3")


def test_odd_text_stays_as_typed():
    values = ["<low>", "$$", "> 5", "a_b%", '6" & up', "=1+1", "![](x)"]
    table = read_text("R&D,y\n" + "\n".join(f"{value},a" for value in values))
    assert table.frame["R&D"].tolist() == values


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
def test_encodings(encoding):
    table = read_table(CLEAN.encode(encoding))
    assert rows(table) == ROWS
    assert bool(table.notes) == (encoding == "cp1252")


def test_a_chosen_encoding_is_used_or_refused():
    assert list(read_table("вес,y\n1,a".encode("koi8-r"), encoding="koi8-r").frame) == ["вес", "y"]
    with pytest.raises(InputError, match="Line 2 is not utf-8"):
        read_table(CLEAN.encode("cp1252"), encoding="utf-8")


def test_sources(tmp_path):
    (path := tmp_path / "sales.csv").write_bytes(CLEAN.encode())
    upload, archive = io.BytesIO(CLEAN.encode()), io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packed:
        packed.writestr("sales.csv", CLEAN)
    for source in (path, str(path), upload, upload, gzip.compress(CLEAN.encode()), archive):
        assert rows(read_table(source)) == ROWS
    assert read_table(path).name == "sales.csv"


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (b"", {}, "empty"),
        (b" \n,,\n", {}, "empty"),
        (b"a,b\n", {}, "no rows"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\0", {}, "not text"),
        (b"%PDF-1.7", {}, "PDF"),
        (b'[{"a": 1}]', {}, "JSON"),
        (b"<!DOCTYPE html><p>Sign in", {}, "web page"),
        (b"PK\x03\x04 cut", {}, "damaged"),
        ("no/such/file.csv", {}, "Cannot open"),
        (5, {}, "not int"),
        (b"a\n1", {"header": 9}, "Row 9"),
        (b"a\n1", {"decimal": "x"}, "decimal"),
        (b"a\n1", {"sep": ","}, "separator"),
        (b"a\n1", {"separator": "::"}, "one character"),
        (b"a\n1", {"encoding": "nope"}, "no encoding"),
        (b"a\n1", {"kinds": {"b": "date"}}, "no column “b”"),
    ],
)
def test_refusals_name_their_cause(source, options, message):
    with pytest.raises(InputError, match=message):
        read_table(source, **options)


def test_a_large_clean_file_agrees_with_pandas():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"x": rng.normal(size=60_000), "n": rng.integers(-9, 9, 60_000)})
    frame.loc[59_000, "x"] = np.nan
    table = read_table(frame.to_csv(index=False).encode())
    pd.testing.assert_frame_equal(table.frame, frame, check_exact=True)
    assert table.notes == []
