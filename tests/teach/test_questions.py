"""The questions as data, against answers worked by hand."""

import json
from collections import Counter
from itertools import pairwise

import msgspec
import pytest

from dtviz.teach.questions.asking import questions_of
from tests.helpers import model_of
from tests.teach.by_hand import gain, rows_of, splits


def asked(model, kind):
    return [question for question in questions_of(model) if question.kind == kind]


def chosen(question):
    return question.options[int(question.value) - 1]


@pytest.mark.parametrize(
    ("key", "settings"),
    [("golf", {"preset": "c45"}), ("iris", {"preset": "cart"}), ("hours_played", {})],
)
def test_json_is_enough_to_mark_an_answer(key, settings):
    data = json.loads(
        json.dumps(msgspec.to_builtins(list(questions_of(model_of(key, **settings)))))
    )
    assert len(data) > 5
    for question in data:
        held = [r for r in question["ranges"] if r["low"] <= question["value"] <= r["high"]]
        assert held[0]["tone"] == "right"
        assert question["prompt"] and question["hint"] and question["worked"]["title"]
        spans = sorted((r["low"], r["high"]) for r in question["ranges"])
        assert all(one[1] <= other[0] for one, other in pairwise(spans))


@pytest.mark.parametrize("settings", [{}, {"preset": "c45"}, {"preset": "cart"}])
def test_a_table_of_counts_asks_the_same_as_its_repeated_rows(settings):
    counts = {"p,1,a": 5, "p,2,b": 2, "p,4,a": 1, "q,1,b": 4, "q,3,a": 3, "r,4,b": 6, "r,2,a": 1}
    counted = " / ".join(f"{n},{row}" for row, n in counts.items())
    repeated = " / ".join(Counter(counts).elements())
    ours = list(questions_of(model_of(f"n,x,z,y / {counted}", weights="n", **settings)))
    theirs = list(questions_of(model_of(f"x,z,y / {repeated}", **settings)))
    assert len(ours) > 8 and "Counts as" in ours[0].evidence[0].heads
    for one, other in zip(ours, theirs, strict=True):
        for name in ("where", "prompt", "options", "ranges", "hint", "worked"):
            assert getattr(one, name) == getattr(other, name)


def test_a_threshold_is_asked_before_anything_names_it():
    model = model_of("x,y / 1,a / 2,a / 4,a / 7,b / 8,a / 9,b / 12,b / 13,b")
    best = max(splits(rows_of(model), "x"), key=lambda parts: gain(parts, "y"))
    middle = (best[0][-1]["x"] + best[1][0]["x"]) / 2
    first, question, *_ = questions_of(model)
    assert question.mark(middle).tone == "right"
    assert question.mark(middle + 0.2).mistake == "A threshold misplaced"
    assert question.mark(1.5).mistake == "A weaker threshold"
    assert question.mark(99) is None
    assert str(middle) not in repr([first, question.prompt, question.board, question.hint])


def test_a_leaf_and_a_new_row():
    model = model_of("playtennis", max_depth=1)
    leaves = {question.where.split()[2]: chosen(question) for question in asked(model, "leaf")}
    assert leaves == {"Sunny": "No", "Overcast": "Yes", "Rain": "Yes"}
    model = model_of("playtennis")
    (question,) = asked(model, "row")
    row = dict(zip(question.evidence[0].heads, question.evidence[0].rows[0], strict=True))
    assert not rows_of(model, **row)
    stays_in = {"Sunny": row["Humidity"] == "High", "Rain": row["Wind"] == "Strong"}
    assert chosen(question) == ("No" if stays_in[row["Outlook"]] else "Yes")


def test_a_leaf_of_numbers_predicts_their_mean():
    model = model_of("x,y / p,10 / p,13 / p,15 / q,40 / q,41", task="regression")
    question = asked(model, "leaf")[0]
    assert [getattr(question.mark(n), "tone", None) for n in (12.67, 12.7, 15)] == [
        "right",
        "right",
        None,
    ]


def test_whether_to_prune():
    grown = "x,y / p,a / p,a / q,b / q,b / q,b"
    for held_out, answer in (
        ("p,b / q,b", "Prune it to a leaf"),
        ("p,a / q,b", "Keep the subtree"),
    ):
        model = model_of(f"{grown} / {held_out}", prune="reduced_error", validation_rows=[6, 7])
        (question,) = asked(model, "prune")
        assert chosen(question) == answer
        assert [row[1] for row in question.evidence[0].rows] == ["b", "a", "b"]
    model = model_of(f"{grown} / p,b / q,b", prune="pre_pruning", validation_rows=[6, 7])
    assert [chosen(question) for question in asked(model, "prune")] == ["Leave it a leaf"]
