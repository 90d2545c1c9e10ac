"""Each mistake is made on purpose, by hand, on more than one table."""

import math
import statistics
from functools import partial

import pytest

from dtviz.teach.questions.asking import questions_at
from tests.helpers import model_of
from tests.teach.by_hand import entropy, gain, gini, groups, remaining, rows_of, shares


def named(model, node, column, value, decimals=3, kind="gain"):
    kind = kind if column else "impurity"
    index = model.lesson.columns.index(column) if column else -1
    question = next(q for q in questions_at(model, node) if (q.kind, q.column) == (kind, index))
    found = question.mark(round(value, decimals))
    assert found is None or found.tone == "wrong"
    return found and found.mistake


def unweighted(parts, target):
    whole = [row for part in parts for row in part]
    return entropy(whole, target) - statistics.mean(entropy(part, target) for part in parts)


def from_rough_shares(rows, target):
    return -sum(round(p, 1) * math.log2(round(p, 1)) for p in shares(rows, target))


GAIN_MISTAKES = [
    ("Another log base", partial(gain, impurity=partial(entropy, base=math.e))),
    ("Another log base", partial(gain, impurity=partial(entropy, base=10))),
    ("Branches not weighted", unweighted),
    ("The remaining entropy given as the gain", remaining),
    ("A lost sign", lambda parts, target: -gain(parts, target)),
    ("Gini impurity for entropy", partial(gain, impurity=gini)),
]


@pytest.mark.parametrize(("name", "make"), GAIN_MISTAKES)
@pytest.mark.parametrize(
    ("key", "column"), [("playtennis", "Outlook"), ("restaurant", "Pat"), ("watermelon", "纹理")]
)
def test_a_mistake_in_a_gain(key, column, name, make):
    model = model_of(key)
    column = next(own for own in model.lesson.columns if own.startswith(column))
    value = make(groups(rows_of(model), column), model.lesson.target)
    assert named(model, 0, column, value, 4) == name


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("Another log base", partial(entropy, base=10)),
        ("A lost sign", lambda rows, target: -entropy(rows, target)),
        ("Gini impurity for entropy", gini),
        ("Rounding too early", from_rough_shares),
    ],
)
@pytest.mark.parametrize("key", ["playtennis", "contact_lenses"])
def test_a_mistake_in_an_impurity(key, name, make):
    model = model_of(key, preset="id3")
    assert named(model, 0, None, make(rows_of(model), model.lesson.target)) == name


@pytest.mark.parametrize(("key", "column"), [("playtennis", "Humidity"), ("watermelon", "根蒂")])
def test_the_whole_table_in_place_of_the_nodes_rows(key, column):
    model = model_of(key)
    rows, target = rows_of(model), model.lesson.target
    assert named(model, 1, None, entropy(rows, target)) == "The whole table used"
    assert named(model, 1, column, gain(groups(rows, column), target)) == "The whole table used"


@pytest.mark.parametrize(("key", "column"), [("playtennis", "Outlook"), ("watermelon", "纹理")])
def test_a_gain_from_rounded_entropies(key, column):
    model = model_of(key)
    parts, target = groups(rows_of(model), column), model.lesson.target
    value = gain(parts, target, lambda rows, target: round(entropy(rows, target), 1))
    assert named(model, 0, column, value) == "Rounding too early"


def test_mistakes_in_regression_and_in_a_ratio():
    model = model_of("hours_played")
    hours = [row["Hours Played"] for row in rows_of(model)]
    assert named(model, 0, None, statistics.stdev(hours)) == "Dividing by n − 1"
    assert named(model, 0, None, statistics.pvariance(hours)) == "Variance for standard deviation"
    model = model_of("playtennis", choose="gain_ratio")
    assert named(model, 0, "Outlook", 0.247, kind="ratio") == "The gain given as the ratio"


def test_a_number_with_two_sources_or_none_is_not_named():
    model = model_of("playtennis")
    assert named(model, 0, "Outlook", 0.5) is None
    assert named(model, 1, "Humidity", 0) is None  # the entropy left, or a guess
    # Wind's gain in nats is 0.033, and with Gini 0.031.
    assert named(model, 0, "Wind", 0.03, 2) is None
    assert named(model, 0, "Wind", 0.033) == "Another log base"


@pytest.mark.parametrize(
    "known", ["p,a / p,a / p,a / p,b / q,b / q,b / q,b", "p,a / p,a / q,b / q,b / r,a / r,b / r,b"]
)
def test_a_gain_that_forgets_the_blanks(known):
    value = gain(groups(rows_of(model_of(f"x,y / {known}")), "x"), "y")
    model = model_of(f"x,y / {known} / ?,a / ?,a / ?,b")
    assert named(model, 0, "x", value, 4) == "Blanks left out of the gain"


def test_forgotten_blanks_are_not_taken_for_rounding():
    """Here both give 0.214."""
    assert named(model_of("golf"), 0, "Outlook", 0.214) is None
