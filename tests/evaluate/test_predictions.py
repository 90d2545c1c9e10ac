import csv
import io

import numpy as np
import pytest

from dtviz.charts.evaluation_path import PathViews
from dtviz.errors import InputError
from dtviz.evaluate.journey import completed, journey
from dtviz.evaluate.new_rows import predict_rows, read_rows
from dtviz.explain.prediction import MOST_LINES, answer, lines, verdict
from dtviz.lesson import Lesson, fit
from tests.evaluate.tables import grown, noisy

COLOURS = "colour,y\nred,yes\nred,yes\nblue,no\n"


def told(model, row=None, **typed):
    trip = journey(model, row, typed)
    return answer(model, trip.predicted), [line.text for line in lines(model, trip)]


@pytest.fixture(scope="module")
def tennis():
    return fit(Lesson.example("playtennis"))


def test_a_picked_row_and_a_change_to_it(tennis):
    assert told(tennis, 0) == (
        "No",
        [
            "Outlook is Sunny.",
            "Humidity is High.",
            "This leaf answers No, from 3 training rows (3 No).",
        ],
    )
    assert told(tennis, 0, Humidity="normal")[0] == "Yes"


@pytest.mark.parametrize("preset", ["id3", "binary", "cart"])
def test_an_unseen_category_gets_the_nodes_own_answer(preset):
    said, (line,) = told(grown(COLOURS, preset=preset), colour="green")
    assert said == "yes" and "“green”, which was never seen" in line


def test_the_start_of_one_category_stands_for_it():
    model = grown("k,y\nfemale,a\nmale,b\nmales,a\nNairobi,b\nA10,a\n")
    typed = ["fem", " FE", "male", "green", "", "NA", "A1"]
    assert [completed(model, "k", text) for text in typed] == ["female", "female", *typed[2:]]
    with pytest.raises(InputError, match="“ma” is the start of “male” and “males”"):
        completed(model, "k", "ma")


def test_the_threshold_shown_is_the_one_used():
    said, (line, _) = told(grown("x,y\n0.1,a\n0.7,b\n"), x="0.4")
    assert (said, line) == ("a", "x is 0.4, which is ≤\N{NO-BREAK SPACE}0.4.")


def test_typing_follows_the_tables_habits_and_refuses_words():
    model = grown("w;y\n1,5;no\n2,5;no\n10,5;yes\n")
    assert [told(model, w=text)[0] for text in ("6,4", "6,600", "6.6")] == ["no", "yes", "yes"]
    with pytest.raises(InputError, match="“heavy” is not a number"):
        told(model, w="heavy")


def test_a_shared_blank_lights_every_path_and_blends_them(tennis):
    trip = journey(tennis, 0, {"Outlook": ""})
    assert list(trip.ends.values()) == pytest.approx([5 / 14, 5 / 14, 4 / 14])
    assert verdict(tennis, trip).endswith("64.3% Yes, 35.7% No.")
    assert [line.branch for line in lines(tennis, trip) if line.branch] == [
        "Outlook = Sunny (35.7%)",
        "Outlook = Rain (35.7%)",
        "Outlook = Overcast (28.6%)",
    ]


def test_a_blank_takes_the_best_side():
    said, (line, _) = told(grown("x,y\n1,a\n2,a\n3,a\n8,b\n,b\n", preset="cart"), x="")
    assert (said, line) == ("b", "x is blank, and blanks here take the branch “> 5.5”.")


@pytest.mark.parametrize("preset", ["id3", "c45", "cart"])
def test_a_row_typed_in_full_is_predicted_as_the_tables_own(preset):
    model = grown(noisy(blanks=0.15), preset=preset, test_share=0.3)
    tree, views = model.tree, PathViews(model)
    expected = tree.decide(tree.predict(model.encoded.x(model.rows.test.numbers)))
    assert len(expected) > 25
    for row, predicted in zip(model.rows.test.numbers[:25], expected[:25], strict=True):
        texts = journey(model, row, {}).texts
        trip = journey(model, None, dict(zip("abck", texts, strict=True)))
        assert trip.predicted == predicted and sum(trip.ends.values()) == pytest.approx(1)
        assert len(lines(model, trip)) == min(len(trip.reached), MOST_LINES)
        assert next(iter(trip.ends)) in [shown.node for shown in views.path(trip).window]


def downloaded(model, text):
    predicted = predict_rows(model, read_rows("new.csv", text.encode()))
    return predicted, list(csv.reader(io.StringIO(predicted.csv().decode("utf-8-sig"))))


def test_a_file_keeps_its_columns_and_is_safe_in_a_spreadsheet():
    model = grown(COLOURS.replace("no", "=1+1"))
    predicted, rows = downloaded(
        model, "id,Probability,colour,price\n007,@x,blue,$1.50\n008,b,green,$2\n009,c,,$3\n"
    )
    assert rows == [
        ["id", "Probability", "colour", "price", "Predicted y", "Probability 2"],
        ["007", "'@x", "blue", "$1.50", "'=1+1", "1"],
        ["008", "b", "green", "$2", "yes", "0.666667"],
        ["009", "c", "", "$3", "yes", "0.666667"],
    ]
    assert (predicted.blanks, predicted.unseen) == (1, {"colour": 1})


def test_cells_come_back_as_written_but_are_read_as_the_tables_were():
    text = "colour,code\nBLUE,NA\nblue,ab\n?,AB\nred,ab\n"
    predicted, rows = downloaded(grown(COLOURS), text)
    assert [",".join(row[:2]) for row in rows] == text.split()
    assert [row[2] for row in rows[1:]] == ["no", "no", "yes", "yes"]
    assert (predicted.blanks, predicted.unseen) == (1, {})


def test_a_file_of_one_row_and_a_numeric_target():
    _, rows = downloaded(grown("x,y\n1,0.5\n2,0.5\n3,7.25\n"), "x\n9\n")
    assert rows == [["x", "Predicted y"], ["9", "7.25"]]


def test_a_file_without_a_needed_column_is_refused():
    with pytest.raises(InputError, match="no column “colour”"):
        downloaded(grown(COLOURS), "shade,n\nred,1\n")


def test_a_branch_without_training_rows_answers_as_its_parent():
    model = grown("a,b,y\np,u,no\np,u,no\np,v,yes\nq,w,yes\nq,u,yes\nq,u,yes\nq,u,yes\n")
    said, (*_, last) = told(model, a="p", b="w")
    assert said == "no" and last.startswith("No training row came this way")
    assert np.allclose(journey(model, None, {"a": "p", "b": "w"}).answers, [2 / 3, 1 / 3])
