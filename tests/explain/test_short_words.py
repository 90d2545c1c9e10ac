import numpy as np
import pytest

from dtviz.charts.measure import text_width, wrap
from dtviz.explain import words
from dtviz.explain.conditions import EXACT, SHORT, condition, rule, whole_condition
from dtviz.explain.short_thresholds import short_threshold
from tests.helpers import model_of


def table(values, labels, times=100):
    return "x,y\n" + "".join(f"{x},{y}\n" for x, y in zip(values, labels, strict=True)) * times


def branches(model):
    return [whole_condition(model, model.tree.path(n)) for n in model.tree.children(0)]


@pytest.mark.parametrize(
    ("values", "labels", "said"),
    [
        ([1, 2, 3], "aab", ["x 1 or 2", "x = 3"]),
        ([0, 1, 2, 3, 4, 8], "aaabbb", ["x ≤ 2", "x ≥ 3"]),
        ([7.25, 26.2375, 26.35, 80], "aabb", ["x ≤ 26.3", "x > 26.3"]),
        ([7.25, 26.25, 26.2875, 80], "aabb", ["x ≤ 26.27", "x > 26.27"]),
        ([-0.75, -0.25, 0.125], "aab", ["x ≤ 0", "x > 0"]),
    ],
)
def test_a_label_is_a_whole_condition_in_few_digits(values, labels, said):
    assert branches(model_of(table(values, labels), preset="cart")) == said


def test_the_exact_threshold_stays_for_hover():
    model = model_of(table([7.25, 26.25, 26.2875, 80], "aabb"), preset="cart")
    assert condition(model, model.tree.path(1), EXACT).startswith("x ≤ 26.2687")


def test_a_book_s_threshold_is_left_as_printed():
    assert branches(model_of("iris", preset="cart"))[0].endswith("≤ 2.45")


def test_two_bounds_on_whole_numbers_are_a_range():
    model = model_of(table(range(9), "aaabbbaaa"), preset="cart")
    rules = [rule(model, model.tree.path(leaf), SHORT) for leaf in model.tree.leaves()]
    assert rules == [["x ≤ 2"], ["x 3 to 5"], ["x ≥ 6"]]


def test_a_short_threshold_parts_the_node_s_rows_alike():
    random = np.random.default_rng(1)
    values = (random.normal(size=300) * 10.0 ** random.integers(-4, 4, 300)).tolist()
    model = model_of(table(values, random.choice(["a", "b"], 300), 1), preset="cart")
    inner = [node for node, _ in model.tree.walk() if not model.tree.is_leaf(node)]
    assert len(inner) > 50
    for node in inner:
        path, here = model.tree.path(model.tree.children(node)[0]), model.samples(node).rows
        short, exact, x = short_threshold(model, path), path[-1][0].threshold, model.data.x[0, here]
        assert ((x <= short) == (x <= exact)).all()
        assert len(repr(short)) < len(repr(exact))


def test_a_class_called_0_is_never_bare_or_after_a_count():
    model = model_of("x,Survived / a,0 / a,0 / b,1")
    assert words.contents(model, model.tree, 0) == "Survived=0 in 2, Survived=1 in 1"
    named = model_of("x,Survived / a,0 / a,0 / b,1", class_names={0: "died", 1: "lived"})
    assert words.contents(named, named.tree, 0) == "2 died, 1 lived"
    assert words.rate_text(named, named.tree, 0) == "33% lived"


def test_shared_rows_are_rounded_and_small_weights_keep_their_digits():
    model = model_of("playtennis")
    said = [words.rows(model, weight) for weight in (1, 14, 316.73, 0.2)]
    assert said == ["1 row", "14 rows", "about 317 rows", "part of a row"]
    assert [words.weight(w) for w in (316.73, 1 / 14, 0.0000421)] == [
        "316.73",
        "0.0714",
        "0.0000421",
    ]
    assert [words.whole_percent(s) for s in (0, 0.001, 0.415, 0.999)] == [
        "0%",
        "<1%",
        "42%",
        ">99%",
    ]


@pytest.mark.parametrize(
    "text", ["MonthlyCharges ≤ 68.6", "bill_length_mm > 43", "纹理是清晰或者稍糊的西瓜", "x" * 40]
)
def test_wrapping_loses_nothing(text):
    lines = wrap(text, 70)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(map(text_width, lines)) <= 70
    assert not any(line.endswith(("≤", ">")) for line in lines)
