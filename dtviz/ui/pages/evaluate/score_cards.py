"""The headline figures, the mistakes, and the columns that the tree relies on."""

import streamlit as st

from dtviz.charts.evaluation import MOST_DOTS, predicted_against_actual
from dtviz.evaluate.confusion import FEW_CLASSES, confusion, mistakes
from dtviz.evaluate.importance import importance
from dtviz.evaluate.scores import Part, Score, scores
from dtviz.explain import words
from dtviz.explain.prediction import answer
from dtviz.lesson import Model
from dtviz.ui import player
from dtviz.ui.host import state
from dtviz.ui.pages.evaluate.parts import heading, html, offer_test_share
from dtviz.ui.workspace import Workspace

MOST_MISTAKES = 10


def scores_of(model: Model) -> dict[Part, Score]:
    return state.kept("evaluate_scores", model, lambda: scores(model))


def show(work: Workspace, model: Model) -> None:
    parts = scores_of(model)
    part: Part = "test" if "test" in parts else "training"
    score = parts[part]
    html("cards.html", cards=_cards(model, parts, part))
    if part == "training":
        with st.container(horizontal=True, vertical_alignment="center"):
            offer_test_share(
                work,
                "These are training figures: the tree has seen these rows, so they flatter it.",
            )

    rows = words.count(score.count, f"{part} row")
    many = len(model.encoded.classes) > FEW_CLASSES  # then the matrix takes the page's whole width
    top = st.container()
    left, right = st.columns([3, 2], gap="medium")
    with top if many else left:
        if model.encoded.classes:
            _matrix(model, score, rows, many)
        else:
            _scatter(model, score, rows)
    if many:
        with left:
            _mistakes(model, score, rows)
    with right:
        _importance(model)


def _cards(model: Model, parts: dict[Part, Score], main: Part) -> list[tuple[str, str, str]]:
    """Each is a name, a figure and a remark. The baseline stands beside the figure it is for."""

    def figure(value: float) -> str:
        return words.percent(value) if model.encoded.classes else words.figure(value)

    def card(part: Part) -> tuple[str, str, str]:
        score, rows = parts[part], words.count(parts[part].total)
        if model.encoded.classes:
            return (
                f"{part.title()} accuracy",
                figure(score.headline),
                f"{words.weight(score.right)} of {rows} right",
            )
        return f"{part.title()} RMSE", figure(score.headline), "root mean squared error"

    score = parts[main]
    guess = answer(model, score.guess)
    guess = (
        f"always {guess}, the training majority"
        if model.encoded.classes
        else f"always the mean, {guess}"
    )
    cards = [card(main), (f"Baseline on {main} rows", figure(score.baseline), guess)]
    if not model.encoded.classes:
        fit = "–" if score.r_squared is None else words.figure(score.r_squared)
        cards += [
            (f"{main.title()} MAE", words.figure(score.absolute_error), "mean absolute error"),
            (f"{main.title()} R²", fit, "variance explained"),
        ]
    return cards + [card(part) for part in parts if part != main]


def _matrix(model: Model, score: Score, rows: str, many: bool) -> None:
    matrix = confusion(score)
    names = [model.encoded.classes[code] for code in matrix.classes]
    if matrix.others:
        names.append(f"{matrix.others:,} others")
    heading("Confusion matrix", f"{rows}. Right answers lie on the diagonal.")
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
    bars = [
        (
            f"{answer(model, actual)} taken for {answer(model, predicted)}",
            count,
            words.weight(count),
        )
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
    about = f"Share of the tree's {words.terms(model.settings).gain} on the training rows."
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
