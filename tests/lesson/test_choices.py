"""Manual splits and leaves."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from dtviz import InputError
from dtviz.learn.settings import OPTIONS
from dtviz.learn.tree import Stop
from dtviz.lesson import BLANKS_ONLY, Choice, Turn
from dtviz.lesson.choices import choice_of
from tests.learn.support import leaves_of, model_of, random_frame, root_of

FRAME = random_frame(0, 80, blanks=0.15)
every = pytest.mark.parametrize


def test_a_leaf():
    model = model_of(FRAME, choices=[{}])
    assert (model.tree.leaves(), model.tree.stop[0]) == ([0], Stop.MANUAL)


@every("column", "abcd")
def test_a_column_takes_its_best_split(column):
    root = root_of(FRAME, preset="cart", choices=[{"column": column}])
    best = next(c for c in root["candidates"] if c["column"] == column)
    assert (root["column"], root["manual"]) == (column, True)
    assert (root["gain"], root.get("threshold")) == (approx(best["gain"]), best.get("threshold"))


def test_a_threshold_with_the_blanks_on_a_given_side():
    choice = {"column": "a", "threshold": np.float64(1.2), "blanks": "left"}
    root = root_of(FRAME, choices=[choice])
    assert (root["threshold"], root["children"][1]["rows"]) == (1.2, (FRAME["a"] > 1.2).sum())


@every("categories", OPTIONS["categories"].choices)
def test_some_categories_against_the_rest(categories):
    choice = {"column": "c", "categories": ["q", "t"]}
    left, right = root_of(FRAME, categories=categories, choices=[choice])["children"]
    assert (sorted(left["branch"]), sorted(right["branch"])) == (["q", "t"], ["p", "r", "s"])


@every("column", "ac")
def test_values_against_blanks(column):
    root = root_of(FRAME, preset="cart", choices=[Choice((), column, BLANKS_ONLY)])
    assert root["children"][1]["rows"] == FRAME[column].isna().sum()


@every("missing", OPTIONS["missing"].choices)
@every("categories", OPTIONS["categories"].choices)
def test_a_tree_can_be_rebuilt_from_its_own_choices(categories, missing):
    settings = {"categories": categories, "missing": missing}
    model = model_of(FRAME, max_depth=4, **settings)
    tree = model.tree
    inner = [node for node, _ in tree.walk() if not tree.is_leaf(node)]
    choices = [choice_of(model.encoded.features, model.turns(n), tree.splits.at(n)) for n in inner]
    rebuilt = model_of(FRAME, max_depth=0, choices=choices, **settings)
    assert rebuilt.applied == dict(zip(choices, inner, strict=True))
    assert rebuilt.tree.gain[inner] == approx(tree.gain[inner])
    assert rebuilt.tree.summary.value == approx(tree.summary.value)


def test_a_choice_follows_its_branch_when_the_categories_change_places():
    choices = [Choice(column="c"), Choice((Turn("c", "r"),), "d")]
    for frame in (FRAME, FRAME[::-1]):
        children = root_of(frame, choices=choices)["children"]
        assert [(c["branch"], c["column"]) for c in children if "manual" in c] == [("r", "d")]


def test_the_latest_choice_for_a_node_stands():
    model = model_of(FRAME, choices=[Choice(column="c"), Choice(column="d")])
    assert (model.applied, model.dropped) == ({Choice(column="d"): 0}, [])


@every(
    "choice",
    [
        Choice(column="gone"),
        Choice(column="y"),
        Choice(column="a", threshold=99),
        Choice(column="a", threshold=float("nan")),
        Choice(column="a", categories=("p",)),
        Choice(column="c", threshold=1),
        Choice(column="c", categories=("gone",)),
        Choice(column="c", categories=tuple("pqrst")),
        Choice((Turn("b", "<=", 99),)),
        Choice((Turn("b", "sideways"),)),
        Choice((Turn("c", "gone"),), "a"),
    ],
    ids=str,
)
def test_an_impossible_choice_is_dropped_with_a_note(choice):
    model = model_of(FRAME, max_depth=2, choices=[choice])
    assert len(model.dropped) == 1 and "dropped" in model.notes[-1]
    assert np.array_equal(model.tree.gain, model_of(FRAME, max_depth=2).tree.gain)


def test_a_malformed_choice_is_refused():
    with pytest.raises(InputError, match="One looks like"):
        model_of(FRAME, choices=[{"colum": "a"}])


def test_a_manual_split_ignores_the_size_limits():
    frame = pd.DataFrame({"x": [1, 2, 3], "y": list("abb")})
    assert root_of(frame, min_rows_leaf=5, choices=[{"column": "x"}])["threshold"] == 1.5


@every("prune", ["pessimistic", "cost_complexity", "reduced_error"])
def test_pruning_spares_a_manual_split_and_the_way_to_it(prune):
    settings = {"preset": "cart", "prune": prune, "alpha": 9, "collapse": True}
    grown = model_of(FRAME, **settings)
    node = next(n for n, depth in grown.grown.walk() if depth == 3 and not grown.grown.is_leaf(n))
    choice = choice_of(grown.encoded.features, grown.turns(node), grown.grown.splits.at(node))
    tree = model_of(FRAME, choices=[choice], **settings).tree
    assert node in dict(tree.walk()) and not tree.is_leaf(node)


def test_a_leaf_limit_does_not_count_manual_splits():
    root = root_of(FRAME, max_leaves=1, choices=[{"column": "c"}])
    assert len(leaves_of(root)) == 5
    assert (
        len(leaves_of(root_of(FRAME, preset="cart", max_leaves=3, choices=[{"column": "d"}]))) == 4
    )


def test_a_choice_below_a_split_that_the_leaf_limit_denies_is_dropped():
    whole = model_of(FRAME, preset="cart")
    choice = Choice(whole.turns(next(n for n, depth in whole.tree.walk() if depth == 3)))
    assert model_of(FRAME, preset="cart", max_leaves=2, choices=[choice]).dropped == [choice]
