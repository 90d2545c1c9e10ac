"""Reduced-error pruning, and what holds for every method."""

import numpy as np
import pytest
from pytest import approx

from dtviz.learn.prune.cuts import after
from tests.learn.support import model_of, random_frame


def held_out_error(model, tree):
    guess, y = (
        tree.decide(tree.predict(model.encoded.x(model.rows.validation.numbers))),
        model.encoded.y[model.rows.validation.numbers],
    )
    return ((guess - y) ** 2).sum() if tree.regression else (guess != y).sum()


@pytest.mark.parametrize("classes", [0, 2, 3])
@pytest.mark.parametrize("preset", ["id3", "cart"])
def test_reduced_error_cuts_exactly_where_the_held_out_rows_lose_nothing(preset, classes):
    model = model_of(random_frame(1, 120, classes), preset=preset, prune="reduced_error")
    assert {cut.action for cut in model.cuts} == {"leaf", "keep"}
    for i, cut in enumerate(model.cuts):
        before, without = after(model.grown, model.cuts[:i]), after(model.grown, model.cuts[:i])
        without.splits.child_count[cut.node] = 0
        rise = held_out_error(model, without) - held_out_error(model, before)
        assert cut.as_leaf - cut.as_subtree == approx(rise, abs=1e-8)
        assert (cut.action == "leaf") == (rise < 1e-8)


@pytest.mark.parametrize("prune", ["pessimistic", "cost_complexity", "reduced_error"])
def test_the_cuts_lead_from_the_grown_tree_to_the_final_one(prune):
    model = model_of(random_frame(2, 200, blanks=0.1), prune=prune, max_depth=6)
    replayed = after(model.grown, model.cuts)
    assert list(replayed.walk()) == list(model.tree.walk())
    assert np.array_equal(replayed.summary.value, model.tree.summary.value)
    assert 1 < len(model.tree.leaves()) < len(model.grown.leaves())
    assert model.tree.summary.weight[model.tree.leaves()].sum() == approx(model.rows.train.count)


def test_cost_complexity_leaves_the_cheapest_subtree():
    for alpha in (0, 0.004, 0.02, 1):
        model = model_of(random_frame(3, 150, blanks=0.1), prune="cost_complexity", alpha=alpha)
        grown = model.grown
        cost = grown.summary.impurity * grown.summary.weight / 150 + alpha
        cheapest = cost.copy()
        for node in reversed(range(len(grown))):
            if children := grown.children(node):
                cheapest[node] = min(cost[node], cheapest[children].sum())
        assert cost[model.tree.leaves()].sum() == approx(cheapest[0])
