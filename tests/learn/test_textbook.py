"""The figures and trees that the books print."""

import json
import operator

import numpy as np
import pytest
from pytest import approx

import dtviz
from dtviz.lesson import Lesson, fit
from dtviz.tables import EXAMPLES, as_table
from tests.learn.support import root_of

PLAY_OUTSIDE = (
    "Weather,Temperature,y / Sunny,Hot,No / Sunny,Mild,Yes / Rainy,Cool,No / Rainy,Mild,No / "
    "Overcast,Cool,Yes / Overcast,Mild,Yes"
)


def gains(node):
    return {candidate["column"]: candidate["gain"] for candidate in node["candidates"]}


def outline(node):
    if "children" not in node:
        return node["prediction"]
    branches = {str(child["branch"]): outline(child) for child in node["children"]}
    return {key: node[key] for key in ("column", "threshold") if key in node} | {
        "branches": branches
    }


def test_play_outside_under_id3():
    root = root_of(PLAY_OUTSIDE)
    assert root["impurity"] == 1
    assert gains(root) == approx({"Weather": 0.667, "Temperature": 0.208}, abs=5e-4)


def test_play_outside_under_binary():
    root = root_of(PLAY_OUTSIDE, preset="binary")
    assert root["gain"] == approx(0.459, abs=5e-4)
    sunny = {"column": "Temperature", "branches": {"['Hot']": "No", "['Mild', 'Cool']": "Yes"}}
    rest = {"column": "Weather", "branches": {"['Sunny']": sunny, "['Rainy']": "No"}}
    assert outline(root)["branches"] == {"['Sunny', 'Rainy']": rest, "['Overcast']": "Yes"}


def test_play_outside_in_nats_one_against_the_rest():
    root = root_of(PLAY_OUTSIDE, log_base="e", categories="one_vs_rest")
    assert (root["impurity"], root["gain"]) == approx((0.693, 0.318), abs=5e-4)


def test_playtennis():
    """Mitchell, Machine Learning, 1997, section 3.4."""
    root = root_of(EXAMPLES["playtennis"].table, "PlayTennis")
    assert root["impurity"] == approx(0.940, abs=5e-4)
    book = {"Outlook": 0.246, "Humidity": 0.151, "Wind": 0.048, "Temperature": 0.029}
    assert {name: gains(root)[name] for name in book} == approx(book, abs=1e-3)
    columns = [name for name in gains(root) if name not in book]
    root = root_of(EXAMPLES["playtennis"].table, "PlayTennis", ignore=columns)
    book = {"Humidity": 0.970, "Temperature": 0.570, "Wind": 0.019}
    assert gains(root["children"][0]) == approx(book, abs=1e-3)
    assert outline(root)["branches"] == {
        "Sunny": {"column": "Humidity", "branches": {"High": "No", "Normal": "Yes"}},
        "Overcast": "Yes",
        "Rain": {"column": "Wind", "branches": {"Weak": "Yes", "Strong": "No"}},
    }


def test_hitters_with_three_leaves(shared):
    table = dtviz.read_table(shared / "textbook/hitters.csv")
    root = root_of(table, "LogSalary", ignore="Salary", preset="cart", max_leaves=3)
    assert (root["column"], root["threshold"]) == ("Years", 4.5)
    assert [(c.get("column"), c.get("threshold")) for c in root["children"]] == [
        (None, None),
        ("Hits", 117.5),
    ]


def settings_for(case):
    criterion = {"mse": "variance", "gain_ratio": "entropy"}.get(case["criterion"])
    settings = {
        "criterion": criterion or case["criterion"],
        "choose": "gain_ratio" if case["criterion"] == "gain_ratio" else "gain",
        "categories": "subset" if case["split_style"] == "binary" else "multiway",
        "ignore": case["ignore"],
    }
    if case["column"] == "编号":  # the book splits on the row number, to show why one should not
        settings |= {"ignore": [], "categorical": ["编号"]}
    options = case.get("options", {})
    if "above_average_gain" in options:
        settings |= {"preset": "c45", "prune": "none"}
    if "min_cv" in options:  # the book also stops where values vary little; here that is one node
        settings["choices"] = [{"at": [{"column": "Outlook", "branch": "Overcast"}]}]
    limits = {"max_depth": "max_depth", "min_samples_split": "min_rows_split"}
    return settings | {ours: options[name] for name, ours in limits.items() if name in options}


def boundaries(table, case):
    """The thresholds on offer that lie between two classes."""
    model = fit(Lesson.of(table, case["target"], keep="all"))
    curve = model.column_splits(0, 0)
    classes = model.data.y[model.data.x[0].argsort()]
    return [split.threshold for split in curve.at(np.flatnonzero(np.diff(classes)))]


def figure(table, case):
    quantity, column, split = case["quantity"], case["column"], case["split"]
    if quantity == "boundary_thresholds":
        return boundaries(table, case)
    settings, frame = settings_for(case), table.frame
    for turn in case["node_path"]:
        compare = {"==": operator.eq, "<=": operator.le, ">": operator.gt}[turn["op"]]
        frame = frame[compare(frame[turn["column"]], turn["value"])]
    if split is not None and quantity != "threshold":
        key = "categories" if isinstance(split, list) else "threshold"
        settings["choices"] = [{"column": column, key: split}]
    table = as_table(frame) if case["node_path"] else table
    if quantity == "weighted_impurity":
        settings.setdefault("choices", [{"column": column}])
        model = fit(Lesson.of(table, case["target"], keep="all", **settings))
        return model.partition(0, model.tree.splits.at(0)).after
    root = root_of(table, case["target"], **settings)
    if quantity == "tree":
        return outline(root)
    if column is None:
        return root[{"mean": "prediction", "best_column": "column"}.get(quantity, quantity)]
    if "choices" in settings:
        return root[quantity]
    return next(c for c in root["candidates"] if c["column"] == column)[quantity]


def agree(ours, book, within):
    if isinstance(book, dict):
        same_keys = isinstance(ours, dict) and ours.keys() == book.keys()
        return same_keys and all(agree(ours[key], book[key], 1e-4) for key in book)
    return ours == (book if isinstance(book, str) else approx(book, abs=within))


@pytest.mark.parametrize("line", range(131))
def test_every_published_figure(shared, line):
    lines = (shared / "textbook/expected.jsonl").read_text(encoding="utf-8").splitlines()
    case = json.loads(lines[line])
    ours = figure(dtviz.read_table(shared / "textbook" / case["file"]), case)
    # The one tie is between two classes, and our first class is the one that the book takes.
    expected = case["published" if case["status"] == "tie" else "recomputed"]
    assert agree(ours, expected, 1e-8), (ours, case)
