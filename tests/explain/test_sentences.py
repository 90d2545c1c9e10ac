import pytest

from dtviz.explain import pruning, sentences, words
from dtviz.explain.conditions import rule
from dtviz.explain.steps import Step
from dtviz.teach.questions.evidence import where
from tests.helpers import model_of


def say(model, phase, node=0):
    return sentences.sentence(model, Step(phase, node))


def test_the_book_s_root():
    model = model_of("playtennis")
    assert say(model, "node") == "9 Yes, 5 No, so the entropy is 0.940 bits."
    assert say(model, "compare") == "Outlook gains the most, 0.247 bits."


def test_a_tie_is_named_with_its_rule():
    said = say(model_of("a,b,y / 0,0,n / 0,0,n / 1,1,y / 1,1,y"), "compare")
    assert "a ≤ 0.5 and b ≤ 0.5 tie at 1.000 bits" in said
    assert said.endswith("so a ≤ 0.5 wins.")


def test_xor_splits_or_stops_at_zero_gain_and_says_so():
    assert say(model_of("xor"), "compare").startswith("both gains are 0.")
    assert "stop at zero gain" in say(model_of("xor", preset="binary"), "leaf")


def test_identical_rows_give_the_reason_and_the_class_tie():
    assert say(model_of("x,y / 1,a / 1,b"), "leaf") == (
        "no column tells these rows apart, so it is a leaf that predicts a. "
        "a and b tie, and the first class wins."
    )


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"max_depth": 0}, "the depth limit of 0 is reached"),
        ({"min_rows_split": 20}, "a split needs at least 20 rows"),
        ({"min_gain": 0.5}, "0.247 on 100% of the rows, counts for less than the 0.5 needed"),
        ({"max_leaves": 2}, "the limit of 2 leaves"),
        ({"min_rows_leaf": 7, "ignore": ["Humidity"]}, "every column is ruled out"),
        ({"choices": [{}]}, "you stopped here, giving up 0.247 bits"),
    ],
)
def test_every_leaf_gives_its_reason(settings, reason):
    assert reason in say(model_of("playtennis", **settings), "leaf")


def test_a_manual_split_says_what_it_gave_up():
    said = say(model_of("playtennis", choices=[{"column": "Wind"}]), "split")
    assert said == "your split on Wind gains 0.048 bits, giving up 0.199 against Outlook."


def test_giving_up_is_in_the_measure_that_decides():
    ratio = {"choose": "gain_ratio"}
    said = say(model_of("playtennis", choices=[{"column": "Humidity"}], **ratio), "split")
    assert said.endswith("has a gain ratio of 0.152, giving up 0.005 against Outlook.")
    assert "a gain ratio of 0.156" in say(model_of("playtennis", choices=[{}], **ratio), "leaf")


def test_a_threshold_keeps_every_digit_that_matters():
    assert "t ≤ 1700000001," in say(model_of("t,y / 1700000001,a / 1700000002,b"), "split")


def test_bounds_on_one_column_are_merged():
    model = model_of("Fare,y / 10,a / 12,b / 16,b / 20,a / 22,a")
    rules = [rule(model, model.tree.path(leaf)) for leaf in model.tree.leaves()]
    assert rules == [["Fare ≤ 11"], ["Fare is over 11, up to 18"], ["Fare > 18"]]


def test_a_rule_says_where_the_blanks_went():
    model = model_of("x,y / 1,a / 2,a / 8,b / 9,b / ?,a", preset="cart")
    assert [rule(model, model.tree.path(n)) for n in (1, 2)] == [["x ≤ 5 or blank"], ["x > 5"]]


def test_a_pruning_step_gives_the_comparison():
    model = model_of("playtennis", preset="c45")
    # Two pure leaves of 3 and 2 rows: 3(1 − 0.25^(1/3)) + 2(1 − 0.25^(1/2)).
    assert "and 2.110 as a subtree, so the subtree stays" in pruning.weighing(model, model.cuts[0])


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.0625, "0.063"),
        (-0.0, "0.000"),
        (0.00049, "0.00049"),
        (1e-18, "1.000e-18"),
        (1234.5, "1,234.500"),
    ],
)
def test_figures(value, text):
    assert words.figure(value) == text


def test_the_ending_scores_the_held_out_rows_too():
    given = {"validation_rows": [4, 5, 8, 9, 11, 12, 13], "choices": [{"column": "脐部"}]}
    said = sentences.ending(model_of("watermelon", **given))
    assert said.endswith("10 of its 10 training rows right, and 3 of 7 validation rows.")
    said = sentences.ending(model_of("x,y / 1,0.5 / 2,1.5 / 3,3.5", test_rows=[3]))
    assert said.endswith("by 0.000 on average, and on test rows by 2.000.")


def test_weights_that_sum_to_one_are_not_called_one_row():
    model = model_of("x,w,y / 1,0.125,a / 2,0.375,b / 3,0.5,a", weights="w", max_depth=0)
    assert sentences.ending(model).endswith("By weight, it gets 62.5% of its training rows right.")
    assert where(model, model.tree, 0) == "The root (weight 1)"
    assert words.rows(model, 0.125) == "weight 0.125"
