"""The cross-validated error curve. Picking a point applies its settings."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import streamlit as st

from dtviz.charts.evaluation import error_curve, point_facts
from dtviz.evaluate.cross_validation import FOLDS, alpha_curve
from dtviz.evaluate.curves import Point, best, curve_error, full_model, part_of, unrestrained
from dtviz.evaluate.subtrees import leaf_count
from dtviz.explain import words
from dtviz.explain.prediction import error_name, error_text, point_name
from dtviz.learn.progress import Progress
from dtviz.lesson import Model
from dtviz.ui import player, widgets
from dtviz.ui.host import state
from dtviz.ui.pages.evaluate.parts import heading, html
from dtviz.ui.pages.evaluate.score_cards import scores_of
from dtviz.ui.sidebar import settings_panel
from dtviz.ui.workspace import Workspace

HEIGHT = 520
FOLD_COUNTS = (3, 5, 10)

Kind = TypeVar("Kind", bound=Point)


def show_alphas(work: Workspace, model: Model) -> None:
    count = state.get("evaluate_folds", FOLDS)
    given = model.lesson.validation_rows or model.lesson.set_column  # these stay held out
    rows = words.count(model.rows.train.count + (0 if given else model.rows.validation.count))
    heading(
        "How hard should it be pruned?",
        f"Each point is the full tree pruned at one alpha, cross-validated on {rows}"
        f"{' (no test rows)' if model.rows.test.count else ''}. Click one to use that tree.",
    )
    found = worked_out("alphas", model, count, lambda full, tell: alpha_curve(full, count, tell))
    if not found:
        return
    _, points = found
    used = next((point for point in points if point.is_set(model.settings)), None)
    present = (used.settings["alpha"] or 1, used.held_out or 0) if used else None
    with _curve(work, model, points, present):
        lowest, simplest = best(points), best(points, margins=1)
        if lowest:
            _suggest(work, model, "Lowest cross-validated error", lowest, "use_lowest")
        if simplest and simplest is not lowest:
            _suggest(work, model, "Smallest within 1 standard error", simplest, "use_simplest")
        counts = {each: str(each) for each in FOLD_COUNTS}
        widgets.select("Folds", "folds", count, counts, partial(state.put, "evaluate_folds"))


def worked_out(
    name: str, model: Model, extra: object, make: Callable[[Model, Progress], list[Kind]]
) -> tuple[Model, list[Kind]] | None:
    """The full tree and its curve, kept while points are picked. None if the user stopped it."""
    lesson = unrestrained(model.lesson)
    job, stopped = (lesson, extra), f"evaluate_{name}_stopped"
    if state.get(stopped) == job:
        widgets.say("Stopped. Your tree is as it was.", "note")
        st.button("Start again", key="start_again", on_click=state.put, args=(stopped, None))
        return None

    def work_out() -> tuple[Model, list[Kind]]:
        with state.watched(partial(state.put, stopped, job), "stop_curve") as progress:
            grow = partial(full_model, model, part_of(progress, 0, 4))
            full = state.kept("evaluate_full", lesson, grow)
            return full, make(full, lambda share, doing: progress((1 + 3 * share) / 4, doing))

    with st.container(key="evaluate_progress"):  # always there, so that nothing below moves
        full, points = state.kept(f"evaluate_{name}", job, work_out)
    if (depth := points[-1].settings["max_depth"]) is not None:
        widgets.say(f"The full tree is too large to grow, so this stops at depth {depth}.", "note")
    return full, points


def use_point(work: Workspace, point: Point) -> None:
    settings_panel.override(work, **point.settings)


def _curve(
    work: Workspace,
    model: Model,
    points: list[Point],
    present: tuple[float, float] | None,
) -> st.delta_generator.DeltaGenerator:
    """The chart and the list of its points. Gives the column beside the chart."""

    def pick(number: int | None) -> None:
        if number is not None and number in range(len(points)):
            use_point(work, points[number])

    chart, side = st.columns([5, 2], gap="medium")
    with chart:
        told = ". ".join(", ".join(point_facts(model, point)) for point in points)
        player.figure(error_curve(model, points, present), told, "curve", HEIGHT, pick)
    with side:
        used = next((n for n, point in enumerate(points) if point.is_set(model.settings)), None)
        names = dict(enumerate(map(point_name, points)))
        widgets.select("Use a tree", "point", used, names, pick, index=None, placeholder="Choose")
        errors = [
            f"{part} {error_name(model)} {error_text(model, curve_error(model, score))}"
            for part, score in scores_of(model).items()
        ]
        leaves = words.count(leaf_count(model.tree), "leaf", "leaves")
        html("cards.html", cards=[("Your tree", leaves, words.capital(", ".join(errors)))])
    return side


def _suggest(work: Workspace, model: Model, title: str, point: Point, key: str) -> None:
    heading(title, f"{point_name(point)}: {error_text(model, point.held_out or 0)}")
    used = point.is_set(model.settings)
    st.button(
        "In use" if used else "Use this tree",
        key=key,
        on_click=state.attempt,
        args=(use_point, work, point),
        disabled=used,
    )
