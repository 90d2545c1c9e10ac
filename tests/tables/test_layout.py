"""Which rows are data, and which files are not tables at all."""

import csv
import io
import random
import re

import pytest

from dtviz.errors import InputError
from dtviz.tables import Reading, guess_target, read_table, read_text, set_aside

WORDS = [
    *("Total", "Average", "mean", "Subtotal", "Count", "North Total", "Summe", "kg", "unknown"),
    *("Note: late", "# 1 fan", "* see below", "3 rows", "class", "discrete", "red", "dark blue"),
    *("It was far too long, and I left early.", "import tax", "x = 1"),
]


def read(lines, **options):
    return read_text(lines.replace(" / ", "\n"), **options)


def test_a_clean_rectangle_keeps_every_row():
    rng = random.Random(0)
    for _ in range(300):
        height, columns = rng.randint(1, 12), []
        for _ in range(rng.randint(2, 5)):
            numbers = [rng.randint(1, 99) for _ in range(height)]
            last = rng.choice(
                [sum(numbers) if height < 3 else 0, sum(numbers) / height, sum(numbers) / 2, 7]
            )
            words = [*rng.choices(WORDS, k=height), rng.choice(WORDS[:2] + WORDS)]
            columns.append(rng.choice([[*numbers, last], words]))
        header = ["name", "size", "place", "score", "y"][: len(columns)]
        rows = [list(map(str, row)) for row in zip(*columns, strict=True)]
        csv.writer(file := io.StringIO(), delimiter=rng.choice(",;\t")).writerows([header, *rows])
        cells = read_text(file.getvalue()).cells()
        assert [list(cells), *cells.to_numpy().tolist()] == [header, *rows], file.getvalue()


@pytest.mark.parametrize(
    "lines",
    [
        "Rep,Sales / Al,10 / Bo,20 / Total,30",
        "Rating,Share / Good,10 / Poor,20 / Average,15",
        "Rep,Area,Sales / Al,N,10 / Bo,S,20 / Total,,99",
    ],
)
def test_a_doubtful_total_is_kept_and_named(lines):
    table = read(lines)
    assert table.n_rows == 3
    assert table.notes[0].startswith("Kept row 4")


@pytest.mark.parametrize(
    "lines",
    [
        "Rep,Sales,Cost / Al,10,1 / Bo,20,2 / Cy,5,4 / Total,35,7",
        "Rep,k,Share / Al,1,33% / Bo,2,33% / Cy,1,33% / Total,,100%",
        "Rep,Area,Sales / Al,N,10 / Bo,S,20 / Cy,N,5 / ,,35",
        "speed,load,y / rpm,kPa, / 1,2,a / 3,4,b / 5,6,a",
        "torque,flow,sun,y / Nm,l/min,W/m2, / 1,2,3,a / 3,4,5,b / 5,6,7,a",
        "Sales report, March 2024 / region,y / N,a / S,b / N,a",
    ],
)
def test_sure_totals_units_and_titles_are_left_out(lines):
    table = read(lines)
    assert table.n_rows == 3
    assert "Left out row" in table.notes[0]


def test_a_list_of_names_is_one_column():
    table = read("Full Name / Ann Lee / Bob Smith / Carl Cruz / Dee Jones")
    assert (list(table.kinds), table.n_rows) == (["Full Name"], 4)


def test_a_long_table_between_a_title_and_notes_is_read_as_a_short_one():
    body = [f'{i},"b, {i % 3}",{i / 4}' for i in range(2000)]
    table = read(" / ".join(["A title", "", "n,word,x", *body, "", "Source: a survey"]))
    assert table.fingerprint == read(" / ".join(["n,word,x", *body])).fingerprint
    with pytest.raises(InputError, match="row 2,002"):
        read(" / ".join(["A title", "n,word,x", *body[:-1], "1,2,3,4"]))


def test_due_dates_lie_ahead():
    years = read("maturity,y / 03/25/45,a / 03/25/57,b").frame["maturity"].dt.year
    assert years.tolist() == [2045, 2057]


def test_a_small_table_is_not_split_on_its_people():
    table = read("Patient,age,y / Al,1,a / Bo,2,a / Cy,3,b / Di,4,b")
    assert list(set_aside(table, "y")) == ["Patient"]


def test_a_total_in_a_column_of_numbers_is_left_out():
    assert read("year,n / 2020,10 / 2021,20 / Total,30").frame["year"].tolist() == [2020, 2021]


def test_sums_with_no_name_are_left_out():
    lines = "y,a,b / p,1,10 / q,2,20 / r,4,40 / ,7,"
    assert (read(lines + "70").n_rows, read(lines + "71").n_rows) == (3, 4)


def test_a_usual_category_is_no_doubtful_total():
    assert read("Rating,n / Average,1 / Good,2 / Average,5").notes == []


def test_a_first_row_of_words_is_not_taken_for_units():
    body = "".join(f" / {20 + n},{1000 * n},no" for n in range(12))
    assert read("age,income,y / unknown,refused,maybe" + body).n_rows == 13


@pytest.mark.parametrize("separator", ",;\t ")
def test_row_names_as_r_writes_them(separator):
    table = read('"x","y" / "1",1.5,"a" / "2",2.5,"b"'.replace(",", separator))
    assert table.frame["x"].tolist() == [1.5, 2.5]
    assert list(set_aside(table, "y")) == ["Row"]


def test_bare_decimal_commas_are_not_taken_for_row_names():
    with pytest.raises(InputError, match="more than 2 cells"):
        read("x,y / 1,5,a / 2,5,b")


@pytest.mark.parametrize("declared", ["continuous\tdiscrete / \tclass", "c\td / \tc"])
def test_orange(declared):
    table = read(f"legs\ttype / {declared} / 4\tmammal / 2\tbird / 0\tfish")
    assert table.frame.to_dict("list") == {"legs": [4, 2, 0], "type": ["mammal", "bird", "fish"]}


def test_orange_declares_kinds_orders_and_roles():
    table = read(
        "kind\tlegs\tsize\tnick\tlabel / d\td\tsmall very\\ big\tstring\tdiscrete / class\t\t\tmeta"
        " / x\t4\tvery big\tAl\tp / y\t2\tsmall\tAl\tq"
    )
    assert (table.n_rows, table.kinds["legs"], guess_target(table)) == (2, "category", "kind")
    assert list(table.categories("size").categories) == ["small", "very big"]
    assert list(set_aside(table, "kind")) == ["nick"]


@pytest.mark.parametrize(
    "lines", ['"a,b,y" / "1,2,no" / "3,4,yes"', '"a;b;y" / "1;2;""no""" / "3;4;yes"']
)
def test_lines_that_are_quoted_whole(lines):
    table = read(lines)
    assert table.frame.to_dict("list") == {"a": [1, 3], "b": [2, 4], "y": ["no", "yes"]}
    assert "single cell" in table.notes[0]


DOCUMENTS = [
    "Dear Sam,\n\nThanks for the data, which came today.\nI will look at it on Monday, I hope.\n\n"
    "Best wishes,\nAl\n",
    "Dear Sam,\nThanks for the data, it came today.\nBest,\nAl\n",
    "Al Smith\n1 High Street\nLeeds\n\nDear Sir or Madam,\n\nI am writing to ask about the post\n"
    "that you advertised last week, and\nwhether it is still open to me.\n\nYours,\nAl\n",
    "# Trees\n\nGrows trees, step by step.\n\n## Install\n\n```\npip install trees\n```\n\n"
    "- fast\n- small\n\n| Option | Use |\n|---|---|\n| depth | a limit |\n",
    "Trees\n=====\n\nThis folder holds the data for the second week of the course.\n",
    "import os\nimport sys\n\ndef main(a, b):\n    print(a, b)\n    return 0\n",
    'library(rpart)\nd <- read.csv("a.csv")\nfit <- rpart(y ~ ., d)\nplot(fit)\n',
    "const a = 1;\nconst b = 2;\nconsole.log(a, b);\n",
    "SELECT a, b\nFROM t\nWHERE a > 1;\n",
    "#!/bin/sh\nls\nls\n",
    "{\\rtf1\\ansi{\\fonttbl\\f0 Arial;}\na,b\\par\n1,2\\par\n}",
    '<svg xmlns="http://www.w3.org/2000/svg">\n<path d="M0,0 L1,1"/>\n</svg>\n',
]


@pytest.mark.parametrize("text", DOCUMENTS)
def test_a_document_is_refused(text):
    with pytest.raises(InputError, match=r"a document or a program|RTF|SVG|a script"):
        read_table(text.encode())


def test_a_separator_overrules_the_refusal():
    assert read_text(DOCUMENTS[1], separator="tab").n_rows == 3


@pytest.mark.parametrize(
    "lines",
    [
        "review / The film was far too long for me. / I loved it. / Not one to see again.",
        "What did you think of the course? / It was too fast for me. / Good. / More trees please.",
        'name / "Smith, Al" / "Jones, Bo"',
        '"Surname, name" / "Smith, Al" / "Jones, Bo"',
        "comment / Great, loved it. / Far too long, and dull as well. / Fine.",
        "formula / f(x) / g(x) / y = 2",
        "text, label / The film was far too long for me., neg / I would see it again today., pos",
        "<5,y / <5,a / >5,b",
        "Class / First / Second / First",
    ],
)
def test_a_table_of_writing_is_not_refused(lines):
    assert read(lines).n_rows == lines.count(" / ")


def test_notes_name_options_in_words():
    notes = read("Title /  / x,y,z / kg,cm, / 1,2,a / 3,4,b / Total,6,").notes
    assert len(notes) == 3
    names = "|".join(name for name in Reading.__struct_fields__ if "_" in name)
    assert not re.search(names, " ".join(notes))
