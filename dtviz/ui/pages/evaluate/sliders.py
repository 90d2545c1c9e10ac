"""The Overfitting and Cut-off sections, and what their buttons do to the lesson."""

import secrets
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import streamlit as st

from dtviz.evaluate.overfitting import Cutback, size_curve
from dtviz.evaluate.subtrees import leaf_count
from dtviz.explain import words
from dtviz.lesson import Model
from dtviz.lesson.keywords import CUTOFF
from dtviz.ui.host import state
from dtviz.ui.host.component import page_style
from dtviz.ui.pages.evaluate import live
from dtviz.ui.pages.evaluate.error_curves import use_point, worked_out
from dtviz.ui.pages.evaluate.live.cutoff_screen import CutoffScreen
from dtviz.ui.pages.evaluate.live.overfit_screen import OverfitScreen, SampleTrees
from dtviz.ui.pages.evaluate.live.slots import mount
from dtviz.ui.pages.evaluate.parts import hold_out
from dtviz.ui.pages.evaluate.score_cards import main_score
from dtviz.ui.workspace import Workspace

MOST_RESAMPLES = 5  # the latest, and those that leave a trace


@dataclass
class _Watching:
    """One lesson's overfitting screen, and the resamples asked of it."""

    screen: OverfitScreen
    wanted: int = 0
    trials: list[SampleTrees] = field(default_factory=list)
    job: str = field(default_factory=secrets.token_hex)

    @property
    def shown(self) -> int:
        return self.trials[-1].number if self.trials else 0

    def stop(self) -> None:
        self.wanted = self.shown


def show_overfitting(work: Workspace, model: Model) -> None:
    page_style("live", live.__name__)
    if not (found := worked_out("sizes", model, None, size_curve)):
        return
    full, points = found
    axes = work.stage.axes(work.screen) if work.stage else None  # as chosen in the Regions view
    watching = state.kept(
        "evaluate_watch", (full, axes), lambda: _Watching(OverfitScreen(full, points, axes))
    )
    with st.container(key="evaluate_resampling"), state.watched(watching.stop, "stop_draw") as tell:
        if watching.wanted != watching.shown:
            trial = watching.screen.resample(watching.wanted, tell)
            watching.trials = [*watching.trials, trial][-MOST_RESAMPLES:]

    def act(asked: str, size: int) -> None:
        match asked:
            case "resample":
                watching.wanted += 1
            case "restore":
                watching.wanted, watching.trials = 0, []
            case "hold_out":
                hold_out(work)
            case "use" if size in range(len(points)):
                use_point(work, points[size])

    draw = partial(watching.screen.data, watching.trials)
    data = state.kept("evaluate_watched", (watching.job, watching.shown), draw)
    start, is_set = _nearest(model, points)
    job = f"{watching.job}/{start}"  # the slider goes to a tree that the sidebar sets
    mount("overfit", data | {"start": start, "isSet": is_set, "job": job}, act)


def _nearest(model: Model, points: list[Cutback]) -> tuple[int, bool]:
    """The point that is most like the tree in use, and whether it is that tree."""
    leaves = leaf_count(model.tree)
    size = min(range(len(points)), key=lambda size: abs(points[size].leaves - leaves))
    return size, points[size].is_set(model.settings)


def show_cutoff(work: Workspace, model: Model) -> None:
    page_style("live", live.__name__)
    lesson, positive = model.lesson, model.positive
    assert positive is not None

    def draw() -> tuple[CutoffScreen, dict[str, Any]]:
        part, score = main_score(model)
        screen = CutoffScreen(model, positive, score, words.rows(model, score.total, f"{part} row"))
        return screen, screen.data()

    def act(asked: str, value: tuple[float, int]) -> None:
        state.put("cutoff_turn", value[1])
        cutoff = CUTOFF.check(CUTOFF.label, value[0]) if asked == "cutoff" else None
        other = model.encoded.classes[1 - positive] if asked == "swap" else work.lesson.positive
        work.change(replace(work.lesson, cutoff=cutoff, positive=other))

    screen, data = state.kept("evaluate_cutoff", replace(lesson, cutoff=None), draw)
    if lesson.cutoff is not None and lesson.cutoff not in screen.cutoffs:  # typed in the sidebar
        state.put("evaluate_cutoff", None)
        screen, data = state.kept("evaluate_cutoff", replace(lesson, cutoff=None), draw)
    cutoff = screen.even if lesson.cutoff is None else lesson.cutoff
    mount("cutoff", data | {"cutoff": cutoff, "turn": state.get("cutoff_turn", 0)}, act)
