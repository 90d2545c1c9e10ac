"""The Practise page: work the tree out by hand, or set an exercise."""

from functools import partial

import streamlit as st

from dtviz.lesson import Model
from dtviz.stage.practice import card, partial_tree
from dtviz.teach.practice import Practice
from dtviz.ui import player, widgets
from dtviz.ui.host import state
from dtviz.ui.host.component import component, page_style
from dtviz.ui.pages.practise import exercise_form

SECTIONS = {"run": "Work it out", "exercises": "Exercises and worksheets"}
HEIGHT, GAP = 604, 10  # what a 720-pixel screen leaves
TREE_WIDTH, TREE_FRAME = 490, 44  # pixels inside the tree's card, and for its edges and legend


def page() -> None:
    work = state.workspace()
    page_style("practise", __package__)
    section, go = work.coursework.section, partial(setattr, work.coursework, "section")
    bar = st.container(key="practise_bar", horizontal=True, vertical_alignment="center")
    with bar:
        widgets.bound(
            st.segmented_control,
            "Section",
            "practise_section",
            section,
            go,
            options=list(SECTIONS),
            format_func=SECTIONS.get,
            required=True,
            label_visibility="collapsed",
        )
        st.space("stretch")
    if section == "exercises":
        exercise_form.show(work, partial(go, "run"))
    elif work.model:
        run = _run(work.model)
        with bar:
            _controls(work.model, run)
        _practice(run)


def _run(model: Model) -> Practice:
    coursework = state.workspace().coursework
    run = state.kept("practice", model, lambda: Practice(model, coursework.moves(model.lesson)))
    coursework.keep(model.lesson, run.moves)
    return run


def _start_again(model: Model) -> None:
    state.put("practice", None)
    state.workspace().coursework.keep(model.lesson, [])


def _controls(model: Model, run: Practice) -> None:
    if total := run.score.total:
        with st.container(width="content"):
            widgets.say(f"{total['first']} of {total.total()} right first time")
    if run.question:
        st.button("Finish", key="finish", on_click=run.play, args=("finish",), disabled=not total)
    st.button(
        "Start again",
        key="again",
        on_click=_start_again,
        args=(model,),
        type="secondary" if run.question else "primary",
    )


def _practice(run: Practice) -> None:
    def acted() -> None:
        action = state.get("question", {}).get("action")
        # A second Enter may arrive after the first has moved on, or brought up the working.
        if action and (action.get("number"), action.get("revealed")) == (run.number, run.revealed):
            run.play(str(action.get("do")), str(action.get("text", "")))

    left, right = st.columns([47, 53], gap="xsmall")
    with left:
        data = card.card(run) | {"height": HEIGHT}
        component("practise", True)(data=data, key="question", on_action_change=acted)
    with right:
        if run.question is None:
            _tree(run, "practice_result", HEIGHT)
            return
        above = min(max(19 * len(run.model.data.y) + 36, 180), 304)
        st.html(card.evidence(run, run.question, above))
        _tree(run, "practice_tree", HEIGHT - above - GAP)


def _tree(run: Practice, key: str, height: int) -> None:
    player.picture(partial_tree.picture(run, (TREE_WIDTH, height - TREE_FRAME)), key, height)
