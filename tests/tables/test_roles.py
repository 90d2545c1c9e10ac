import numpy as np
import pandas as pd
import pytest
from msgspec.structs import replace

from dtviz.tables import EXAMPLES, Table, as_table, guess_target, read_table, read_text, set_aside

IDS = {"Day", "Example", "RID", "ID", "id", "编号"}


@pytest.mark.parametrize("example", EXAMPLES.values(), ids=EXAMPLES)
def test_examples_are_clean_and_only_their_ids_are_set_aside(example):
    table = example.table
    assert table.notes == [] and example.target in table.frame
    assert set(set_aside(table, example.target)) == IDS & set(table.frame)


def test_textbook_tables(shared):
    files = list((shared / "textbook").glob("*.csv"))
    assert files
    for file in files:
        table = read_table(file)
        assert set(set_aside(table, table.frame.columns[-1])) == IDS & set(table.frame), file.name


@pytest.mark.parametrize(
    ("file", "target"),
    [
        ("real/student-mat.csv", "G3"),
        ("real/penguins.csv", "species"),
        ("real/winequality-red.csv", "quality"),
        ("textbook/hours_played.csv", "Hours Played"),
        ("textbook/titanic_counts.csv", "Survived"),
    ],
)
def test_default_targets(shared, file, target):
    assert guess_target(read_table(shared / file)) == target


def test_titanic(shared):
    table = read_table(shared / "real/titanic.csv")
    assert (guess_target(table), table.notes) == ("Survived", [])
    assert list(set_aside(table, "Survived")) == ["PassengerId", "Name", "Ticket", "Cabin"]


def test_measurements_and_wide_categories_stay():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "fnlwgt": rng.permutation(10**5)[:2000],
            "state": [f"s{n}" for n in rng.integers(50, size=2000)],
            "store_id": rng.integers(5, size=2000),
            "user_id": rng.permutation(2000),
            "remark": [f"the order number {n} was late" for n in range(2000)],
            "y": rng.integers(2, size=2000),
        }
    )
    reasons = {"user_id": "looks like an ID", "remark": "looks like free text"}
    assert set_aside(as_table(frame), "y") == reasons


def test_the_last_usable_column_stays():
    assert set_aside(read_text("id,y\n1,a\n2,b\n3,a"), "y") == {}
    assert list(set_aside(read_text("id,name,y\n1,Al,a\n2,Bo,b"), "y")) == ["id"]


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("Class,x\na,p\nb,q", "Class"),
        ("survived,class\n0,First\n1,Third", "survived"),
        ("a,b,n\np,r,1\nq,s,2", "b"),  # counts
        ("a,b,charges\np,r,1.5\nq,s,2.5", "charges"),
        ("a,b,day\np,r,2024-01-01\nq,s,2024-01-02", "b"),
        ("a,b,id\n1,3,1\n2,4,2", "b"),
        ("a,b\np,same\nq,same", "a"),
        ("a\n1", "a"),
    ],
)
def test_guess_target(text, target):
    assert guess_target(read_text(text)) == target


def test_the_roles_that_a_file_declares_win_and_are_saved():
    sheet = read_text("a,b,w,class\np,r,1,x\nq,s,2,y").to_sheet()
    roles = ("target", None, "weight", None)
    columns = tuple(
        replace(each, role=role) for each, role in zip(sheet.columns, roles, strict=True)
    )
    table = Table.from_sheet(Table.from_sheet(replace(sheet, columns=columns)).to_sheet())
    assert (guess_target(table), list(set_aside(table, "a"))) == ("a", ["w"])


@pytest.mark.parametrize(
    ("weights", "target"), [([0.5, 0.25, 0.25], "y"), ([70, 55, 81], "weight")]
)
def test_weights_that_sum_to_one_are_not_the_target(weights, target):
    frame = pd.DataFrame({"x": [3, 1, 2], "y": ["a", "b", "a"], "weight": weights})
    assert guess_target(as_table(frame)) == target
