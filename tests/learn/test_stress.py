"""Awkward shapes, in bounded memory, and input just past each limit."""

import tracemalloc
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import dtviz
from dtviz.learn import frontier, route
from dtviz.lesson import fit
from tests.learn.support import model_of, random_frame


@pytest.fixture(autouse=True)
def memory_cap():
    tracemalloc.start()
    yield
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 200e6


def assert_learns(frame, **settings):
    tree = dtviz.grow(frame, "y", keep="all", **settings)
    assert (tree.predict(frame) == frame["y"]).all()
    return tree


def test_a_chain_deeper_than_pythons_stack():
    tracemalloc.stop()  # it would slow the many small steps tenfold
    frame = pd.DataFrame({"x": np.arange(1100.0), "y": np.arange(1100) % 2})
    tree = assert_learns(frame, preset="cart", prune="cost_complexity", alpha=0)
    assert "depth 1099" in repr(tree)


def test_two_thousand_columns():
    tracemalloc.stop()
    x = np.random.default_rng(0).normal(size=(60, 1999))
    tree = assert_learns(pd.DataFrame(x).assign(y=x[:, 1500] > 0))
    assert tree.to_dict()["root"]["column"] == "1500"


@pytest.mark.parametrize("preset", ["id3", "cart"])
def test_a_column_of_very_many_categories(preset):
    codes = np.arange(10_000).repeat(2)
    assert_learns(pd.DataFrame({"x": [f"c{c}" for c in codes], "y": codes % 3}), preset=preset)


def test_mostly_blanks_lose_no_weight():
    tree = model_of(random_frame(0, 400, blanks=0.6)).tree
    assert tree.summary.weight[tree.splits.child_count == 0].sum() == approx(400)


def test_huge_tiny_and_constant_columns():
    x = np.random.default_rng(0).normal(size=(3, 100))
    frame = pd.DataFrame({"same": 7.0, "huge": x[0] * 1e307, "tiny": x[1] * 1e-310, "y": x[2] > 0})
    assert_learns(frame)


def test_a_hundred_classes():
    x = np.random.default_rng(0).random((2, 5000))
    frame = pd.DataFrame({"a": x[0], "b": x[1], "y": (x * 10).astype(int).T @ [10, 1]})
    assert_learns(frame, task="classification")


@pytest.mark.parametrize(
    ("module", "limit", "remedy"),
    [
        (frontier, "MAX_NODES", "Set a depth limit"),
        (frontier, "MAX_COUNTS", "Keep a sample"),
        (route, "MAX_SAMPLES", "send blanks to the best side"),
    ],
)
def test_too_much_work_is_refused_with_a_remedy(monkeypatch, module, limit, remedy):
    monkeypatch.setattr(module, limit, 150)
    with pytest.raises(dtviz.InputError, match=remedy):
        model_of(random_frame(0, 100, blanks=0.5))


@pytest.mark.parametrize(
    ("y", "task", "message"),
    [
        (np.arange(101), "classification", "101 classes"),
        ([1e151, 1.0], "regression", "too large"),
        ([1e-151, 0.0], "regression", "too small"),
    ],
)
def test_a_target_past_its_limit(y, task, message):
    with pytest.raises(dtviz.InputError, match=message):
        model_of(pd.DataFrame({"x": 1.0, "y": y}), task=task)


def test_too_many_pieces_are_foreseen_and_a_tree_that_fits_is_unchanged(monkeypatch):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(3000, 8))
    frame = pd.DataFrame(x).mask(rng.random(x.shape) < 0.3).assign(y=x.sum(axis=1) > 0)
    lesson, depths = model_of(frame, max_depth=0).lesson, []
    lesson = replace(lesson, overrides={"criterion": "gini"})
    whole = fit(lesson).tree
    pieces = [len(here) for here, _ in whole.descend(*_root(lesson), training=True)]

    monkeypatch.setattr(route, "MAX_SAMPLES", 3 * max(pieces))
    assert np.array_equal(fit(lesson).tree.gain, whole.gain)
    monkeypatch.setattr(route, "MAX_SAMPLES", max(pieces) // 2)
    with pytest.raises(dtviz.InputError, match="pieces of rows"):
        fit(lesson, lambda _, doing: depths.append(doing))
    assert len(set(depths)) < np.argmax(np.array(pieces) > max(pieces) // 2)


def _root(lesson):
    data = fit(replace(lesson, overrides={"max_depth": 0})).data
    return data.x, data.at_root()
