"""The Tree view. tests/browser/test_legible.py measures the same pictures in a browser."""

from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest

from dtviz.charts.evaluation_path import PathViews
from dtviz.charts.measure import text_width
from dtviz.charts.palette import SOFT_INK
from dtviz.charts.scene import CHANGED, MANUAL, TreeState
from dtviz.charts.tree.ribbons import THINNEST
from dtviz.charts.tree.shapes import Box, Text
from dtviz.charts.views import SIDE, WIDE, Views, tree_picture
from dtviz.evaluate.journey import journey
from dtviz.explain.headlines import highest_leaf
from dtviz.explain.steps import Step, Steps
from dtviz.lesson import Lesson, fit
from dtviz.lesson.choices import Choice
from dtviz.tables import EXAMPLES, read_table
from tests.helpers import AWKWARD, awkward_csv, model_of

PHONE = 330, 430


def finished(model, size, opened=None):
    views = Views(model)
    return views.picture("tree", views.state(Step("done")), size=size, opened=opened)


def said(picture):
    """The words of each node."""
    groups = (group for group in picture.drawing.groups if group.key)
    return {g.key: " ".join(s.text for s in g.shapes if isinstance(s, Text)) for g in groups}


def box_of(text):
    width = text_width(text.text, text.size, text.bold)
    left = text.x - width * {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
    return left, text.y - text.size / 2, left + width, text.y + text.size / 2, text.text


def assert_legible(picture, size):
    assert picture.size == size
    assert min(text.size for text in picture.drawing.texts) >= 14
    boxes = list(map(box_of, picture.drawing.texts))
    assert [b for b in boxes if min(b[:2]) < 0 or b[2] > size[0] or b[3] > size[1]] == []
    met = [
        (a, b)
        for a, b in combinations(boxes, 2)
        if a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
    ]
    assert met == []


@pytest.fixture(scope="module")
def large():
    random = np.random.default_rng(5)
    rows = zip(random.integers(0, 40, 900), *random.random((2, 900)).round(2), strict=True)
    lines = (f"k{k},{a},{b},{'yes' if a + random.normal() > b else 'no'}" for k, a, b in rows)
    return model_of("\n".join(["kind,a,b,y", *lines]), max_depth=4)


@pytest.mark.parametrize("key", EXAMPLES)
def test_no_text_of_an_example_overlaps_or_is_cut_off(key):
    views = Views(model_of(key))
    steps = Steps(views.model, views.order)
    for number in {1, 3, len(steps) // 2, len(steps) - 1, len(steps)} & {*range(1, len(steps) + 1)}:
        for size in (PHONE, SIDE, WIDE):
            assert_legible(views.picture("tree", views.state(steps.at(number)), size=size), size)


@pytest.mark.parametrize(
    ("name", "target"),
    [
        ("titanic.csv", "Survived"),
        ("telco-churn.csv", "Churn"),
        ("bank.csv", "y"),
        ("auto-mpg.csv", "mpg"),
    ],
)
def test_sixteen_leaves_of_a_real_table_are_all_in_sight(shared, name, target):
    table = read_table(shared / "real" / name)
    model = fit(Lesson.of(table, target, preset="cart", max_leaves=16))
    picture, leaves = finished(model, WIDE), model.tree.leaves()
    assert_legible(picture, WIDE)
    assert len(leaves) == 16 and not picture.opens
    for leaf in leaves:
        *_, rate, rows = said(picture)[str(leaf)].replace("± ", "±").split()
        assert rows == f"{model.tree.summary.weight[leaf]:,.0f}"
        assert rate.startswith("±") if model.tree.regression else rate.endswith("%")


def test_playtennis_is_the_book_s_tree_even_on_a_phone():
    assert sorted(said(finished(model_of("playtennis"), PHONE)).values()) == [
        "High No 100% 3 rows",
        "Normal Yes 100% 2 rows",
        "Outlook? 9 Yes, 5 No",
        "Overcast Yes 100% 4 rows",
        "Rain Wind? 3 Yes, 2 No",
        "Strong No 100% 2 rows",
        "Sunny Humidity? 2 Yes, 3 No",
        "Weak Yes 100% 3 rows",
    ]


def test_names_weights_and_the_cutoff_reach_the_labels():
    table = "x,n,y / a,60,0 / a,40,1 / b,95,0 / b,5,1"
    names = {0: "Stays", 1: "Leaves"}
    model = model_of(table, weights="n", class_names=names, positive="1", cutoff=0.3)
    words = said(finished(model, WIDE))
    assert (words["1"], words["2"]) == ("a Leaves 40% of 100 rows", "b Stays 95% of 100 rows")


def test_a_branch_is_as_wide_as_its_rows():
    model = model_of("penguins", preset="cart", max_leaves=6)
    groups = {group.key: group for group in finished(model, WIDE).drawing.groups}
    knots = {
        node: shape.height - 4
        for node, _ in model.tree.walk()
        for shape in groups[str(node)].shapes
        if isinstance(shape, Box) and shape.width == 4 and shape.radius
    }
    weight = model.tree.summary.weight
    assert len(knots) == 5
    assert knots == pytest.approx(
        {node: max(knots[0] * weight[node] / weight[0], THINNEST) for node in knots}
    )


@pytest.mark.parametrize("size", [PHONE, WIDE])
def test_opening_the_folds_leads_to_every_leaf(large, size):
    views = Views(large)
    done, opened, leaves = views.state(Step("done")), [None], set()
    assert "leaf" in {drawn.state for drawn in views.picture("tree", done, size=size).window}
    for node in opened:
        picture = views.picture("tree", done, size=size, opened=node)
        assert picture.size == size
        opened += [each for each in picture.opens if each not in opened]
        leaves |= {drawn.node for drawn in picture.window if drawn.state == "leaf"}
        for drawn in picture.window:
            if drawn.state == "folded":
                assert f"+ {len(large.tree.leaves(drawn.node))} leaves" in said(picture)[drawn.id]
        assert bool(picture.caption) == bool(picture.window[0].node)
    assert leaves == set(large.tree.leaves()) and len(leaves) > 100


def test_nodes_stay_put_while_the_tree_grows():
    views = Views(model_of("playtennis"))
    pictures = [views.picture("tree", views.state(Step(p))) for p in ("split", "done")]
    early, late = ([t for t in p.drawing.texts if t.text == "Overcast"] for p in pictures)
    assert len(early) == 1 and early == late


def test_a_practice_picture_hints_at_no_later_split():
    scene = Views(model_of("playtennis")).scene(TreeState(1, 0, 1))
    svg = tree_picture(scene, SIDE).svg
    assert "Sunny" in svg and not any(word in svg for word in ("Humidity", "Entropy", "data-node"))


def test_a_row_s_way_is_lit_and_the_rest_is_faint():
    model = model_of("playtennis")
    picture = PathViews(model).path(journey(model, 0, {}))
    lit = {text.text for text in picture.drawing.texts if text.colour != SOFT_INK}
    assert {"Sunny", "High"} <= lit and not {"Rain", "Overcast", "Normal"} & lit


def test_a_node_that_differs_from_the_pinned_tree_is_marked():
    model = model_of("playtennis")
    views = Views(model, np.arange(len(model.tree)) == 1)
    words = said(views.picture("tree", views.state(Step("done"))))
    assert [key for key, text in words.items() if CHANGED in text] == ["1"]


def test_the_user_s_text_stays_text():
    root = ElementTree.fromstring(finished(model_of(awkward_csv()), WIDE).svg)
    tags = {element.tag.partition("}")[2] for element in root.iter()}
    texts = {element.text for element in root.iter()}
    assert tags == {"svg", "g", "title", "rect", "path", "text"}
    assert {*AWKWARD, "<i>0</i>", "R&D?"} <= texts


def test_a_folded_tree_keeps_its_highest_leaf_in_sight(large):
    model = fit(replace(large.lesson, preset="cart", overrides={"min_rows_leaf": 20}))
    picture = finished(model, SIDE)
    assert picture.opens and highest_leaf(model) in [drawn.node for drawn in picture.window]


@pytest.mark.parametrize("size", [PHONE, SIDE, WIDE])
def test_long_names_wrap_whole(size):
    column = "How satisfied were you with the service at your last visit"
    values = ["Neither satisfied nor dissatisfied", "Extremely satisfied with everything"]
    model = model_of(f"{column},y / {values[0]},Will not come back / {values[1]},Will come back")
    picture = finished(model, size)
    assert_legible(picture, size)
    assert all(words in " ".join(said(picture).values()) for words in (column, *values))


def test_a_split_of_the_user_s_own_is_marked():
    lesson = replace(Lesson.example("playtennis"), choices=(Choice(column="Wind"),))
    words = said(finished(fit(lesson), WIDE))
    assert [key for key, text in words.items() if MANUAL in text] == ["0"]
