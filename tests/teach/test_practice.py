import pytest

from dtviz.explain import words
from dtviz.teach.coursework import Coursework
from dtviz.teach.practice import Practice
from dtviz.teach.questions.asking import questions_of
from tests.helpers import model_of


def right_answer(run, tie=0):
    question = run.question
    if not question.options:
        return words.figure(question.value)
    return str([each.low for each in question.ranges if each.tone == "right"][tie])


def answer(run, *texts):
    for text in texts:
        run.answer(text)
    return run.feedback


@pytest.mark.parametrize("tie", [0, -1])
@pytest.mark.parametrize(
    ("key", "settings"),
    [
        *(
            (key, {"preset": preset})
            for key in ("golf", "restaurant", "xor")
            for preset in ("id3", "binary", "c45", "cart")
        ),
        ("playtennis", {"criterion": "error"}),
        ("playtennis", {"log_base": "e", "min_gain": 0.3}),
        ("restaurant", {"max_leaves": 6}),
        ("hours_played", {}),
        ("hours_played", {"preset": "cart"}),
        ("penguins", {"preset": "c45", "max_depth": 2}),
        ("x,y / 1,1e-9 / 2,1e-9 / 3,3e-9 / 4,3e-9", {"task": "regression"}),
        ("watermelon", {"prune": "reduced_error", "validation_rows": [4, 5, 8, 9, 11, 12, 13]}),
        ("watermelon", {"prune": "pre_pruning", "validation_rows": [4, 5, 8, 9, 11, 12, 13]}),
        ("hours_played", {"prune": "reduced_error"}),
        ("golf", {"preset": "cart", "prune": "cost_complexity", "alpha": 0.06}),
        ("playtennis", {"class_weights": "balanced", "cutoff": 0.3, "max_depth": 1}),
        ("x,y / 1,a / 1,b", {}),
        ("x,y / 1,a", {}),
    ],
)
def test_a_run_with_a_wrong_answer_before_each_right_one(key, settings, tie):
    run = Practice(model_of(key, **settings))
    while question := run.question:
        assert question.worked.title
        if not question.options:
            assert answer(run, "-7777").hint == question.hint
        assert answer(run, right_answer(run, tie)).tone == "right"
    assert run.score.total.total() == run.number - 1 > 0
    assert run.done == len(run.order.nodes)
    assert len(run.model.grown.leaves()) <= settings.get("max_leaves", 99)


def test_a_hint_then_the_working_then_the_next_question():
    run = Practice(model_of("playtennis"))
    assert answer(run, "what?", "0.9").tone == "note"  # neither is an attempt
    assert answer(run, "0.3").hint and not run.feedback.worked
    assert answer(run, "0.4").worked.formulas[0].result == "0.940 bits"
    assert answer(run, "") is None
    assert "cut 0.24675 short" in answer(run, "0,246").text
    assert "entropy left" in answer(run, "0.911").text and not run.feedback.hint
    answer(run, "0.029")
    assert run.score.total == {"shown": 1, "first": 1, "later": 1}
    assert run.score.mistakes == {"The remaining entropy given as the gain": 1}


def test_the_tree_follows_the_other_side_of_a_tie():
    run = Practice(model_of("xor"))
    assert "B ties with A" in answer(run, "1", "0", "0", "b").text
    assert run.model.grown.splits.column[0] == 1
    assert answer(run, "1").tone == "right"
    assert run.question.prompt == "What is the information gain of A, in bits?"


def test_a_wrong_choice_is_told_why_it_is_ruled_out():
    run = Practice(model_of("playtennis", preset="c45"))
    while run.question.kind != "choice":
        run.answer(right_answer(run))
    assert answer(run, "9").tone == "note"
    assert "below the average" in answer(run, "Wind").text


def test_many_columns_are_cut_to_the_strongest_and_a_wide_split_is_given():
    run = Practice(model_of("restaurant"))
    choice = next(q for q in questions_of(run.model) if q.kind == "choice")
    assert len(choice.options) == 7 and choice.options[int(choice.value) - 1] == "Patrons"
    rows = " / ".join(f"r{i},{'ab'[i % 2]},{'ny'[i % 3 == 0]}" for i in range(20))
    run = Practice(model_of(f"id,x,y / {rows}", keep="all"))
    run.answer(right_answer(run))
    assert run.question.prompt == "What is the information gain of x, in bits?"


def test_manual_choices_are_left_out():
    run = Practice(model_of("playtennis", choices=[{"column": "Wind"}]))
    assert not run.model.grown.manual.any()


def test_a_wrong_answer_counts_at_once_and_only_once():
    run = Practice(model_of("playtennis"))
    first = answer(run, "0.94", "0.5")
    assert answer(run, "0.50") == first and not run.revealed
    run.finish()
    assert run.score.total == {"first": 1, "wrong": 1}


def test_each_table_and_method_keeps_its_own_run():
    coursework, moves = Coursework(), [("answer", "0.94")]
    coursework.keep(model_of("playtennis").lesson, moves)
    coursework.keep(cart := model_of("playtennis", preset="cart").lesson, [])
    assert coursework.moves(cart) == []
    assert coursework.moves(model_of("playtennis", choices=[{"column": "Wind"}]).lesson) == moves
