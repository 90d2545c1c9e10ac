"""A program gives `predict`'s answer on the tree's own file, and never another on any rows."""

import csv
import itertools
import sqlite3

import pandas as pd
import pytest
from hypothesis import given, settings

import dtviz
from dtviz.export.code.sql_text import misread

from .cases import probes, problems
from .databases import Database, DuckDB, SQLite, postgresql
from .test_programs import compiled


class Python(Database):
    """An error counts as no answer."""

    def answers(self, tree, rows):
        predict = compiled(tree)

        def answer(row):
            try:
                return predict(row)
            except ValueError:
                return None

        return list(map(answer, rows.to_dict("records")))


@pytest.fixture(scope="module", params=["python", "sqlite", "duckdb", "postgresql"])
def runner(request):
    if request.param == "postgresql":
        with postgresql() as database:
            yield database
    else:
        yield {"python": Python, "sqlite": SQLite, "duckdb": DuckDB}[request.param]()


CLASSES = ["pp", "qq", "qq", "pp", "qq"]


def predicted(tree, rows):
    answers = tree.predict(rows).tolist()
    if tree.to_dict()["task"] != "regression":
        return answers
    return pytest.approx(answers, rel=1e-9, abs=1e-12 * max(map(abs, answers)))


def grown_on(folder, cells, **keywords):
    """A file with these cells as `x`, and a tree that tells neighbouring values apart."""
    path, classes = folder / "own.csv", dict(zip(dict.fromkeys(cells), itertools.cycle(CLASSES)))
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("x", "y"), *((c, classes[c]) for c in cells)])
    table = dtviz.read_table(path)
    return path, table, dtviz.grow(table, "y", keep="all", **keywords)


@pytest.mark.parametrize("typed", [True, False], ids=["typed", "text"])
@pytest.mark.parametrize(
    ("name", "target", "keywords"),
    [
        ("telco-churn.csv", "Churn", {"max_depth": 4}),
        ("titanic.csv", "Survived", {"max_depth": 4}),
        ("titanic.csv", "Survived", {"preset": "cart", "max_depth": 5, "categorical": ["Pclass"]}),
        ("penguins.csv", "species", {}),
        ("penguins_raw.csv", "Body Mass (g)", {"max_depth": 3}),
        ("auto-mpg.csv", "mpg", {"max_depth": 4}),
    ],
)
def test_real_files(runner, shared, name, target, keywords, typed):
    path = shared / "real" / name
    table = dtviz.read_table(path)
    tree = dtviz.grow(table, target, **keywords)
    assert runner.file_answers(tree, path, typed) == predicted(tree, table)


AMOUNTS = [round(1.9**n, 2) for n in range(1, 23, 2)]
MOMENTS = pd.date_range("1995-01-27 00:05", periods=11, freq="9733h")
NOTATIONS = {
    "dollars": [f"${n:,.0f}" for n in AMOUNTS],
    "accounts": [f"(${n:,.2f})" if i % 2 else f"${n:,.2f}" for i, n in enumerate(AMOUNTS)],
    "euros": [f"{n:,.2f} €".translate(str.maketrans(",.", ".,")) for n in AMOUNTS],
    "percent": [f"{n - 50:.1f}%" for n in AMOUNTS],
    "units": [f"{n} kg" for n in AMOUNTS],
    "thousands": ["125K", "100K", "1.1K", "95K", "2.5M", "90K", "800", "60K"],
    "words": [*map(str, range(30)), "?", "NA", " ", "#DIV/0!", "unknown", "-"],
    "yes or no": ["Yes", "No", "No", "No", "Yes", "Yes", "Yes", ""],
    "markers": ["red", "Red", " blue", "blue", "?", "NA", "green", "red"],
    **{
        layout: list(MOMENTS.strftime(layout))
        for layout in ("%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y %H:%M", "%b %d, %Y", "%d-%b-%y")
    },
    "iso": list(MOMENTS.strftime("%Y-%m-%dT%H:%M:%SZ")),
    "american": [f"{m.month}/{m.day}/{m.year} {m:%I:%M %p}".replace(" 0", " ") for m in MOMENTS],
}


@pytest.mark.parametrize("typed", [True, False], ids=["typed", "text"])
@pytest.mark.parametrize("notation", NOTATIONS)
def test_the_notations_of_a_file(runner, tmp_path, notation, typed):
    path, table, tree = grown_on(tmp_path, NOTATIONS[notation])
    expected = predicted(tree, table)
    assert (table.kinds["x"] == "category") == (notation in ("yes or no", "markers"))
    assert len(set(expected)) == 2
    assert runner.file_answers(tree, path, typed) == expected


STRANGERS = [
    *("12abc", "1.2.3", "1-2", "--5", "e5", "1e", "1e3", ".5", "5.", "1_0", "0x1F", "1,5"),
    *("1,234", "1.234", "0,500", "1,2,345", "$5", "€5", "5$5", "(5)", "5 lb", "5K", "true", "-7"),
    *("2001-02-29", "2004-02-29", "2001-13-01", "31/02/2001", "03/04/05", "ab/cd/efgh", "3/4/2001"),
    *("2001-01-01 25:00", "2001-01-01 10:00+05:30", "RED", "ｒｅｄ", "red\t", "#REF!", "na", "1.0"),
]


@pytest.mark.parametrize(
    "notation", ["accounts", "euros", "words", "markers", "yes or no", "%d/%m/%Y", "%m/%d/%y"]
)
def test_other_text_gets_the_same_answer_or_none(runner, tmp_path, notation):
    _, _, tree = grown_on(tmp_path, NOTATIONS[notation])
    cells = [*STRANGERS, NOTATIONS[notation][0]]
    answers = runner.answers(tree, pd.DataFrame({"x": cells}))
    assert answers[-1] is not None
    for cell, answer in zip(cells, answers, strict=True):
        assert answer is None or [answer] == predicted(tree, {"x": cell}), cell


@settings(max_examples=20)
@given(problems())
def test_awkward_tables(runner, problem):
    frame, keywords = problem
    tree = dtviz.grow(frame, **keywords)
    rows = probes(frame, tree, 30)
    assert runner.answers(tree, rows) == predicted(tree, rows)


@pytest.mark.parametrize("zone", ["UTC", "America/New_York", "Asia/Tokyo"])
def test_a_time_zone_moves_no_row_across_a_threshold(runner, zone):
    times = pd.date_range("2023-12-31 12:00", periods=24, freq="h", tz="UTC").tz_convert(zone)
    rows = pd.DataFrame({"at": times, "y": ["early"] * 13 + ["late"] * 11})
    no_zones = isinstance(runner, SQLite) and zone != "UTC"
    expected = [None] * 24 if no_zones else list(rows["y"])
    assert runner.answers(dtviz.grow(rows, "y", keep="all"), rows) == expected


@pytest.mark.parametrize("grown", [[True, False], [1, 0], [1.0, 0.0], ["1", "0"]], ids=str)
def test_a_value_means_the_same_in_any_type(runner, grown):
    frame = pd.DataFrame({"m": [grown[0]] * 2 + [grown[1]] * 3, "y": list("aabbb")})
    tree = dtviz.grow(frame, "y")
    for cells in ([True, False], [1, 0], [1.0, 0.0], ["1.0", "0"], ["TRUE", "false"]):
        rows = pd.DataFrame({"m": cells})
        assert runner.answers(tree, rows) == predicted(tree, rows) == ["a", "b"], cells


def test_sqlite_does_not_take_an_absent_column_for_a_string():
    frame = pd.DataFrame({"Age": [1, 2, 8], "Sky": list("uuv"), "Smoker": ["Smoker"] * 2 + ["No"]})
    frame["y"] = list("ppq")
    for name in ("Age", "Sky"):
        tree = dtviz.grow(frame[[name, "y"]], "y", keep="all")
        for rows in (frame.drop(columns=name), frame.rename(columns={name: name + " "})):
            assert SQLite().answers(tree, rows) == [None] * 3
    with pytest.raises(sqlite3.OperationalError, match="no such column: Smoker"):
        SQLite().answers(dtviz.grow(frame[["Smoker", "y"]], "y"), frame[["Age"]])


def test_a_threshold_that_sqlite_casts_one_bit_off():
    off = [x for n in range(1, 40_000) if misread(x := n / 10**6)][:6]
    if not off:
        pytest.skip("this SQLite rounds correctly")
    frame = pd.DataFrame({"x": sorted([*off, 1.0] * 4)})
    frame["y"] = frame["x"].rank(method="dense") % 2 == 0
    for keywords in ({"preset": "c45"}, {"categorical": ["x"]}):
        tree = dtviz.grow(frame, "y", keep="all", **keywords)
        for rows in (frame, frame.astype(str)):
            assert SQLite().answers(tree, rows) == predicted(tree, frame)


@pytest.mark.parametrize("name", ["Smoker", "*/ --", "/*", "*/*/ `a`\n/*/", "**//**"])
def test_a_category_may_be_its_columns_name(runner, name):
    frame = pd.DataFrame({name: [name, name, "Never"], "y": list("ppq")})
    assert runner.answers(dtviz.grow(frame, "y"), frame) == list("ppq")


def test_durations_are_read_by_python_and_refused_by_sql():
    frame = pd.DataFrame({"w": pd.to_timedelta([1, 2, 8, 9], unit="D"), "y": list("aabb")})
    tree = dtviz.grow(frame, "y", keep="all")
    assert Python().answers(tree, frame) == list("aabb")
    assert [compiled(tree)({"w": w}) for w in frame["w"].to_numpy()] == list("aabb")
    assert tree.export("rules").startswith("IF w <= 5 days THEN y = a")
    with pytest.raises(dtviz.InputError, match="durations"):
        tree.export("sql")


def test_sql_refuses_names_that_differ_only_in_case():
    frame = pd.DataFrame({"a": [1, 1, 1], "A": [1, 2, 2], "y": list("pqq")})
    with pytest.raises(dtviz.InputError, match="apart"):
        dtviz.grow(frame, "y").export("sql")
