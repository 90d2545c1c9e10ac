"""The headline figures, the mistakes, and the columns that the tree relies on."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import streamlit as st

from dtviz.charts.evaluation import MOST_DOTS, predicted_against_actual
from dtviz.evaluate.confusion import FEW_CLASSES, MOST_CLASSES, confusion, mistakes
from dtviz.evaluate.cutoffs import Sweep, only_answer, parting_cutoff
from dtviz.evaluate.importance import importance
from dtviz.evaluate.rates import Rates
from dtviz.evaluate.scores import Part, Score, scores
from dtviz.explain import words
from dtviz.explain.prediction import answer, class_workings, rate_workings, shown_class
from dtviz.lesson import Model
from dtviz.ui import player, widgets
from dtviz.ui.host import state
from dtviz.ui.pages.evaluate.parts import heading, html, offer_test_share
from dtviz.ui.workspace import Workspace

MOST_MISTAKES = 10
FLATTERED = {
    "training": "These are training figures: the tree has seen these rows, so they flatter it.",
    "validation": "These are validation figures: rows that choose a tree's size flatter it.",
}

Card = tuple[str, str, str]  # a name, its figure and a remark


def scores_of(model: Model) -> dict[Part, Score]:
    return state.kept("evaluate_scores", model, lambda: scores(model))


def main_score(model: Model) -> tuple[Part, Score]:
    """Validation rows that pruned the tree flatter it too, but less than the training rows do."""
    return next(iter(scores_of(model).items()))


def show(work: Workspace, model: Model) -> None:
    (part, score), *others = scores_of(model).items()
    _remedy(work, model)
    figure_cards(model, part, score, [_headline(model, *other) for other in others])
    if part in FLATTERED:
        with st.container(horizontal=True, vertical_alignment="center"):
            offer_test_share(work, FLATTERED[part])
    with errors(model, part, score):
        _importance(model)


def figure_cards(model: Model, part: str, score: Score, more: Sequence[Card] = ()) -> None:
    """All the figures of some rows, which `part` names."""
    rates = _rate_cards(model, score) if score.classes else []
    html("scores.html", leading=[*_cards(model, part, score), *more], rates=rates)


def errors(model: Model, part: str, score: Score) -> st.delta_generator.DeltaGenerator:
    """Where the tree goes wrong. Gives the column beside that."""
    rows = words.rows(model, score.total, f"{part} row")
    many = len(score.classes) > FEW_CLASSES  # then the matrix takes the page's whole width
    top = st.container()
    left, right = st.columns([3, 2], gap="medium")
    with top if many else left:
        if score.classes:
            _matrix(model, score, rows, many)
        else:
            _scatter(model, score, rows)
    if many:
        with left:
            _mistakes(model, score, rows)
    if len(score.classes) > 2:
        with right:
            _by_class(model, score)
    return right


def _remedy(work: Workspace, model: Model) -> None:
    """For a tree that answers one class everywhere, however fine its accuracy."""
    if (code := only_answer(model)) is None:
        return
    lesson, name = work.lesson, words.clip(words.class_name(model, code), 40)
    cutoff = parting_cutoff(model, scores_of(model)["training"])
    remedies = {}
    if cutoff is not None:
        remedies[f"Set the cut-off to {cutoff:.12g}"] = replace(lesson, cutoff=cutoff)
    if lesson.class_weights != "balanced" and np.ptp(model.tree.summary.value[0]):
        remedies["Balance the classes"] = replace(lesson, class_weights="balanced", cutoff=None)
    said = f"This tree answers {name} for every row, so it finds no other class."
    if model.tree.is_leaf(0):
        said += " It is one leaf: lift a limit, or prune less."
    with st.container(horizontal=True, vertical_alignment="center", key="remedy"):
        widgets.say(said, "note")
        for label, mended in remedies.items():
            st.button(label, on_click=state.attempt, args=(work.change, mended))


def _figure(score: Score, value: float) -> str:
    return words.percent(value) if score.classes else words.figure(value)


def _headline(model: Model, part: str, score: Score) -> Card:
    figure = _figure(score, score.headline)
    if score.regression:
        return f"{part.title()} RMSE", figure, "root mean squared error"
    right = f"{words.row_number(model, score.right)} of {words.rows(model, score.total)} right"
    return f"{part.title()} accuracy", figure, right if score.scored.counted else "by weight"


def _cards(model: Model, part: str, score: Score) -> list[Card]:
    """The baseline stands beside the figure it is for."""
    if score.classes:
        name = words.clip(words.class_name(model, int(score.guess)), 40)
        guess = f"always {name}, the training majority"
    else:
        guess = f"always the mean, {answer(model, score.guess)}"
    baseline = f"Baseline on {part} rows", _figure(score, score.baseline), guess
    cards = [_headline(model, part, score), baseline]
    if score.regression:
        fit = "–" if score.r_squared is None else words.figure(score.r_squared)
        cards += [
            (f"{part.title()} MAE", words.figure(score.absolute_error), "mean absolute error"),
            (f"{part.title()} R²", fit, "variance explained"),
        ]
    return cards


def _rate_cards(model: Model, score: Score) -> list[Card]:
    positive = model.positive
    *own, balanced = rate_workings(Rates.of(score, positive))
    of = (
        ", class mean"
        if positive is None
        else f" of {words.clip(words.class_name(model, positive), 16)}"
    )
    cards = [*((name + of, figure, working) for name, figure, working in own), balanced]
    if positive is not None and (sweep := Sweep.of(score, positive)).has_curves:
        precision = f"average precision {words.figure(sweep.average_precision)}"
        cards.append(("ROC area", words.figure(sweep.roc_area), precision))
    return cards


def _by_class(model: Model, score: Score) -> None:
    rates = Rates.of(score, None)
    shares = rates.precisions, rates.recalls, rates.f1s
    rows = [
        (
            shown_class(model, score.classes[code]),
            zip([own[code] for own in shares], class_workings(rates, code), strict=True),
        )
        for code in rates.mentioned[:MOST_CLASSES]
    ]
    more = len(rates.mentioned) > MOST_CLASSES
    heading("Each class", f"The first {MOST_CLASSES}. The means above take all." if more else "")
    html("by_class.html", rows=rows)


def _matrix(model: Model, score: Score, rows: str, many: bool) -> None:
    matrix = confusion(score)
    names = [shown_class(model, score.classes[code]) for code in matrix.classes]
    if matrix.others:
        names.append(f"{matrix.others:,} others")
    heading("Confusion matrix", f"{words.capital(rows)}. Right answers lie on the diagonal.")
    html(
        "confusion.html",
        names=names,
        upright=len(names) * (max(map(len, names)) + 2) > (100 if many else 45),
        rows=zip(names, matrix.counts.tolist(), matrix.right.tolist(), matrix.recalls, strict=True),
        size="many" if many else "few" if len(names) <= 4 else "some",
    )


def _mistakes(model: Model, score: Score, rows: str) -> None:
    worst = mistakes(score, MOST_MISTAKES)
    heading("Commonest mistakes", f"Among {rows}." if worst else f"None among {rows}.")
    names = [words.clip(shown_class(model, label), 40) for label in score.classes]
    bars = [
        (f"{names[actual]} taken for {names[predicted]}", count, words.weight(count))
        for actual, predicted, count in worst
    ]
    if bars:
        html("ranking.html", bars=bars, kind="mistakes")


def _scatter(model: Model, score: Score, rows: str) -> None:
    drawn = f"{MOST_DOTS:,} drawn at random from " if len(score.actual) > MOST_DOTS else ""
    about = f"{drawn}{rows}. Exact answers lie on the dashed line."
    heading("Predicted against actual", about)
    figure = predicted_against_actual(model, score)
    player.figure(figure, f"Predicted against actual: {about}", "scatter", 350)


def _importance(model: Model) -> None:
    shares = state.kept("evaluate_importance", model, lambda: importance(model))
    about = f"Share of the tree's {words.lesson_terms(model).gain} on the training rows."
    heading("Column importance", about if shares else "The tree is one leaf: it tests no column.")
    if not shares:
        return
    bars = [
        (model.encoded.features[c].name, share, words.percent(share)) for c, share in shares.items()
    ]
    unused = [
        words.clip(f.name, 24) for c, f in enumerate(model.encoded.features) if c not in shares
    ]
    html("ranking.html", bars=bars, kind="importance", unused=words.listed(unused, most=6))
