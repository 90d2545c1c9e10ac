"""Small tables that other tools get wrong."""

import pandas as pd
import pytest
from pytest import approx

import dtviz
from dtviz.learn.tree import Stop
from tests.learn.support import leaves_of, model_of, root_of, table_of

XOR = "a,b,y / 0,0,n / 0,1,y / 1,0,y / 1,1,n"


def test_none_is_a_category():
    root = root_of("Patrons,y / None,No / Some,Yes / Full,No / Full,Yes")
    assert (len(root["children"]), root["gain"]) == (3, approx(0.5))


def test_a_blank_among_numbers_is_shared():
    root = root_of('x,y / 9.5,no / " ",no / 20,no / 100,yes')
    assert root["threshold"] == 60
    assert [child["rows"] for child in root["children"]] == approx([8 / 3, 4 / 3])


def test_a_target_of_few_whole_numbers_is_classes_unless_told_otherwise():
    text = "sex,y / f,1 / f,1 / m,0 / m,0"
    assert root_of(text)["gain"] == approx(1)
    assert root_of(text, task="regression")["prediction"] == 0.5


def test_ties_go_to_the_first_column_and_the_lowest_threshold():
    model = model_of("a,b,y / 0,0,n / 0,0,n / 1,1,y / 1,1,y")
    assert [candidate.column for candidate in model.candidates(0).best] == [0, 1]
    assert model.tree.splits.at(0).column == 0
    (best,) = model_of("x,y / 1,a / 2,b / 3,b / 4,a").candidates(0).best
    assert (best.split.threshold, best.tied) == (1.5, 2)


@pytest.mark.parametrize(
    ("low", "high", "threshold"),
    [
        (1700000001, 1700000002, 1700000001.5),
        (0.1, 0.7, 0.4),
        (1e-31, 7e-31, 4e-31),
        (1e31, 7e31, 4e31),
        (-1.7e308, 1.7e308, 0),
        (1.0, 1.0000000000000002, 1.0),
        (0, 5e-324, 0),
    ],
)
def test_the_threshold_shown_is_the_one_used(low, high, threshold):
    tree = dtviz.grow(pd.DataFrame({"x": [low, high], "y": ["a", "b"]}), "y")
    assert tree.to_dict()["root"]["threshold"] == threshold
    assert tree.predict(pd.DataFrame({"x": [low, threshold, high]})).tolist() == ["a", "a", "b"]


@pytest.mark.parametrize("preset", ["id3", "cart"])
@pytest.mark.parametrize(("scale", "offset"), [(1e-9, 0), (1e-140, 0), (1e140, 0), (1, 1e15)])
def test_regression_at_any_scale_or_offset(preset, scale, offset):
    frame = pd.DataFrame({"x": [1, 2, 3, 4], "y": [offset + scale * y for y in (1, 1, 3, 3)]})
    root = root_of(frame, preset=preset, task="regression")
    assert (root["threshold"], len(leaves_of(root))) == (2.5, 2)
    assert root["gain"] / root["impurity"] == approx(1)


@pytest.mark.parametrize("categories", ["multiway", "one_vs_rest", "subset", "ordered"])
def test_an_unseen_category_gets_the_nodes_own_answer(categories):
    tree = dtviz.grow(table_of("c,y / red,yes / red,yes / blue,no"), "y", categories=categories)
    assert tree.predict_proba(pd.DataFrame({"c": ["green"]}))["yes"].tolist() == approx([2 / 3])


def test_twelve_rows_of_twelve_classes():
    root = root_of("x,y / " + " / ".join(f"{i},k{i}" for i in range(12)))
    assert root["impurity"] == approx(3.585, abs=5e-4)
    assert len({leaf["prediction"] for leaf in leaves_of(root)}) == 12


def test_xor_needs_a_split_of_zero_gain():
    root = root_of(XOR)
    assert [candidate["gain"] for candidate in root["candidates"]] == [0, 0]
    assert [leaf["prediction"] for leaf in leaves_of(root)] == list("nyyn")
    assert model_of(XOR, preset="binary").tree.stop.tolist() == [Stop.ZERO_GAIN]


@pytest.mark.parametrize(
    ("text", "settings", "why"),
    [
        ("x,y / 1,a / 1,b", {}, Stop.NO_CANDIDATE),
        ("y / a / b", {}, Stop.NO_CANDIDATE),
        ("x,y / 1,a", {}, Stop.PURE),
        ("x,y / 1,a / 2,a", {}, Stop.PURE),
        ("x,y / 1,a / 2,b", {"max_depth": 0}, Stop.DEPTH),
        ("x,y / 1,a / 2,b", {"min_rows_split": 3}, Stop.FEW_ROWS),
        ("x,y / 1,a / 2,b", {"min_gain": 1.01}, Stop.LOW_GAIN),
        ("x,y / 1,a / 2,b", {"max_leaves": 1}, Stop.LEAF_LIMIT),
        ("x,y / 1,a / 2,b / 2,a / 2,b", {"min_rows_leaf": 2}, Stop.RULED_OUT),
    ],
)
def test_a_lone_leaf_knows_its_reason(text, settings, why):
    tree = model_of(text, **settings).tree
    assert (tree.leaves(), tree.stop[0], tree.predictions[0]) == ([0], why, 0)


def test_a_table_without_a_target_value_is_refused():
    with pytest.raises(dtviz.InputError, match="No row has a value"):
        root_of("x,y / 1, / 2,")
