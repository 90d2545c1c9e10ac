"""What the overfitting and cut-off screens are given to show, on awkward tables too."""

import json
import re

import pytest

from dtviz.evaluate.curves import full_model
from dtviz.evaluate.overfitting import size_curve
from dtviz.evaluate.scores import scores
from dtviz.learn.progress import quiet
from dtviz.lesson import Lesson, fit
from dtviz.ui.pages.evaluate.live.cutoff_screen import CutoffScreen
from dtviz.ui.pages.evaluate.live.overfit_screen import OverfitScreen
from tests.evaluate.tables import grown, noisy

MODELS = {
    "shared blanks": lambda: grown(noisy(80, blanks=0.2), test_share=0.3),
    "regression": lambda: grown(noisy(60, regression=True, blanks=0.1), test_share=0.3),
    "counts": lambda: fit(Lesson.example("xyz_counts")),
    "weights": lambda: grown("x,w,y\n1,.1,a\n2,.3,b\n3,.2,a\n4,.4,b\n", weights="w"),
    "one leaf": lambda: grown("x,y\n1,a\n1,b\n"),
    "no column": lambda: grown("y\na\nb\n"),
    "dates": lambda: grown("x,y\n2020-01-01,a\n2021-03-04,b\n2022-01-09,a\n"),
    "markup": lambda: grown("<i>x,z,y\n<i>p,1,<i>a\nq,2,b\nr,1,b\n"),
    "validation rows": lambda: grown(noisy(40), validation_rows=[2, 3]),
    "given rows": lambda: grown(noisy(40), test_rows=[1], validation_rows=[2, 3]),
}


def overfitting(model):
    full = full_model(model)
    return OverfitScreen(full, size_curve(full))


@pytest.mark.parametrize("name", MODELS)
def test_every_state_is_drawn_with_real_numbers_and_the_users_text_as_text(name):
    model = MODELS[name]()
    screen = overfitting(model)
    sent = [screen.data([]), screen.data([screen.resample(1, quiet)])]
    assert [len(data["states"]) for data in sent] == [len(screen.points)] * 2
    if model.positive is not None:
        score = next(iter(scores(model).values()))
        sent.append(CutoffScreen(model, model.positive, score, "rows").data())
    assert not re.search(r"\b(nan|inf)\b|<i>", json.dumps(sent, allow_nan=False))


def test_rows_that_leave_the_slice_are_faint():
    model = fit(Lesson.example("playtennis"))  # the slice is the 5 sunny days of 14
    names = [feature.name for feature in model.encoded.features]
    axes = names.index("Humidity"), names.index("Wind")
    faint = OverfitScreen(model, size_curve(model), axes).data([])["faint"]
    assert [len(state["training"]) for state in faint] == [0, 9, 9]


def test_a_size_is_called_overfit_only_beyond_a_standard_error():
    data = overfitting(
        fit(Lesson.of(Lesson.example("moons").table, preset="cart", test_share=0.5))
    ).data([])
    said = [data["parts"][state["headline"]] for state in data["states"]]
    for depth, verdict in {
        0: "Underfit",
        2: "The lowest",
        3: "About as good",
        7: "Overfit",
    }.items():
        assert verdict in said[depth]
