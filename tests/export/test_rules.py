"""The rules are read back as a person would read them, and applied to rows."""

import re

import pandas as pd
import pytest

import dtviz
from dtviz.tables import EXAMPLES, as_table
from tests.learn.support import random_frame


def holds(option, value, known):
    if option == "is blank" or pd.isna(value):
        return option == "is blank" and pd.isna(value)
    if option in ("is not blank", "is new"):
        return option == "is not blank" or value not in known
    if found := re.fullmatch(r"is over (\S+), up to (\S+)", option):
        return float(found[1]) < value <= float(found[2])
    if found := re.fullmatch(r"is (one of|a known category outside) \{(.*)\}", option):
        return value in known and (value in found[2].split(", ")) == (found[1] == "one of")
    sign, bound = option.split(" ", 1)
    return value == bound if sign == "=" else (value <= float(bound)) == (sign == "<=")


def fitting(tree, rows, table):
    """For each row, the answers of the rules that it fits."""
    rules = re.findall(r"(?m)^IF (.*) THEN \w+ = (.*?)  \(", tree.export("rules"))
    known = {name: set(table.frame[name].dropna()) for name in table.kinds}

    def meets(condition, row):
        name, options = condition.strip("()").split(" ", 1)
        return any(holds(option, row[name], known[name]) for option in options.split(" OR "))

    return [
        [answer for head, answer in rules if all(meets(c, row) for c in head.split(" AND "))]
        for row in rows.to_dict("records")
    ]


def assert_one_rule_each(tree, rows, table):
    assert fitting(tree, rows, table) == [[str(answer)] for answer in tree.predict(rows)]


@pytest.mark.parametrize("preset", ["id3", "binary", "c45", "cart"])
def test_each_passenger_fits_one_rule(shared, preset):
    table = dtviz.read_table(shared / "real" / "titanic.csv")
    tree = dtviz.grow(table, "Survived", preset=preset, max_depth=5, ignore=["Cabin", "Ticket"])
    assert_one_rule_each(tree, table.frame, table)


@pytest.mark.parametrize("preset", ["id3", "cart"])
def test_each_penguin_fits_one_rule(preset):
    table = EXAMPLES["penguins"].table
    assert_one_rule_each(dtviz.grow(table, "species", preset=preset), table.frame, table)


@pytest.mark.parametrize("class_weights", [None, {"Yes": 3}])
def test_rules_follow_the_cutoff_also_for_blanks(class_weights):
    frame = random_frame(0, 120, blanks=0.15).replace({"k0": "No", "k1": "Yes"})
    table, chosen = as_table(frame), {"max_depth": 3, "class_weights": class_weights}
    tree = dtviz.grow(table, "y", positive="No", cutoff=0.3, **chosen)
    assert_one_rule_each(tree, table.frame, table)
    assert (tree.predict(table) != dtviz.grow(table, "y", **chosen).predict(table)).any()


@pytest.mark.parametrize("categories", ["multiway", "one_vs_rest", "subset"])
def test_new_categories_and_blanks_fit_one_rule(categories):
    table = EXAMPLES["playtennis"].table
    tree = dtviz.grow(table, "PlayTennis", missing="best_side", categories=categories)
    names = ["Outlook", "Temperature", "Humidity", "Wind"]
    values = [[*table.frame[name].unique(), "Odd", None] for name in names]
    rows = pd.MultiIndex.from_product(values, names=names).to_frame(index=False)
    assert_one_rule_each(tree, rows, table)


def test_wording():
    table = dtviz.read_table(b"x,y\n1,a\n2,a\n8,b\n9,b\n10,b\n,b\n")
    shared = dtviz.grow(table, "y", max_depth=1).export("rules").splitlines()
    assert "IF x is blank THEN y = b  (1 row, 66.7% of the weight)" in shared
    assert shared[-1].startswith("OTHERWISE a tested value is blank")
    assert "IF (x > 5 OR is blank) THEN y = b" in dtviz.grow(table, preset="cart").export("rules")


def test_values_that_read_like_a_rule_are_quoted():
    frame = pd.DataFrame({"x": ["salt AND pepper", "blank", "a, b"], "y": list("pqr")})
    rules = dtviz.grow(frame, "y", keep="all").export("rules")
    assert re.findall(r"x = (.*) THEN", rules) == ['"salt AND pepper"', '"blank"', '"a, b"']
