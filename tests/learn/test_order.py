"""The orders of growth, and the leaf limit that they spend."""

from dataclasses import replace

import pytest

from dtviz.learn.order import schedule
from dtviz.learn.tree import Stop
from tests.learn.support import model_of, random_frame

FRAME = random_frame(0, 150)
ORDERS = ["depth_first", "breadth_first", "best_first"]


def order_of(name):
    model = model_of(FRAME, preset="cart", order=name)
    return model.tree, schedule(model.tree, model.settings)[0]


def test_depth_first_is_reading_order():
    tree, order = order_of("depth_first")
    assert order == [node for node, _ in tree.walk()]


def test_breadth_first_goes_level_by_level():
    tree, order = order_of("breadth_first")
    assert order == [node for node, _ in sorted(tree.walk(), key=lambda pair: pair[1])]


def test_best_first_takes_the_open_node_that_gains_most():
    tree, order = order_of("best_first")
    worth, waiting = tree.gain * tree.summary.weight, {0}
    for node in order:
        if not tree.is_leaf(node):
            assert worth[node] >= max(worth[n] for n in waiting if not tree.is_leaf(n)) - 1e-8
        waiting.remove(node)
        waiting.update(tree.children(node))
    assert not waiting


@pytest.mark.parametrize("preset", ["id3", "cart"])
@pytest.mark.parametrize("order", ORDERS)
def test_a_leaf_limit_gives_the_start_of_the_unlimited_growth(order, preset):
    whole = model_of(FRAME, preset=preset, order=order)
    for limit in (1, 2, 3, 7, 20):
        nodes, denied = schedule(whole.tree, replace(whole.settings, max_leaves=limit))
        expected = [whole.tree.path(n) for n in nodes if whole.tree.is_leaf(n) or n in denied]
        tree = model_of(FRAME, preset=preset, order=order, max_leaves=limit).tree
        assert sorted(str(tree.path(n)) for n in tree.leaves()) == sorted(map(str, expected))
        assert len(expected) == limit if preset == "cart" else len(expected) <= limit
        assert Stop.LEAF_LIMIT in tree.stop[tree.leaves()]
