"""The Practise page: work the tree out by hand, or set an exercise."""

from functools import partial

import streamlit as st

from dtviz.explain import words
from dtviz.lesson import Model
from dtviz.teach.practice import Practice
from dtviz.ui import player, widgets
from dtviz.ui.host import state
from dtviz.ui.host.component import component, page_style
from dtviz.ui.pages.practise import printing_form as exercises
from dtviz.ui.pages.practise import quiz, quiz_tree

SECTIONS = ("Work it out", "Exercises and worksheets")
HEIGHT, GAP = 604, 10  # what a 720-pixel screen leaves


def page() -> None:
    work = state.workspace()
    page_style("practise")
    section, go = state.get("practise_part", SECTIONS[0]), partial(state.put, "practise_part")
    bar = st.container(key="practise_bar", horizontal=True, vertical_alignment="center")
    with bar:
        widgets.bound(
            st.segmented_control,
            "Section",
            "practise_section",
            section,
            go,
            options=SECTIONS,
            required=True,
            label_visibility="collapsed",
        )
        st.space("stretch")
    if section == SECTIONS[1]:
        exercises.show(work, partial(go, SECTIONS[0]))
    elif work.model:
        run = _run(work.model)
        with bar:
            _controls(run)
        _practice(run)


def _run(model: Model) -> Practice:
    work = state.workspace()
    run = state.kept("practice", model, partial(Practice, model))
    if not run.moves:  # after a reload, the tab has them
        for move in work.practised:
            run.play(*move)
    work.practised = run.moves
    return run


def _start_again() -> None:
    state.put("practice", None)
    state.workspace().practised = []


def _controls(run: Practice) -> None:
    if total := run.score.total:
        answered = words.count(total.total(), "question")
        with st.container(width="content"):
            widgets.say(f"{total['first']} of {answered} right first time")
    if run.question:
        st.button("Finish", key="finish", on_click=run.play, args=("finish",), disabled=not total)
    st.button(
        "Start again",
        key="again",
        on_click=_start_again,
        type="secondary" if run.question else "primary",
    )


def _practice(run: Practice) -> None:
    def acted() -> None:
        action = state.get("quiz", {}).get("action")
        # A second Enter may arrive after the first has moved on.
        if action and action.get("number") == run.number:
            run.play(str(action.get("do")), str(action.get("text", "")))

    left, right = st.columns([47, 53], gap="xsmall")
    with left:
        data = quiz.card(run) | {"height": HEIGHT}
        component("practise", True)(data=data, key="quiz", on_action_change=acted)
    with right:
        scene = quiz_tree.scene_of(run)
        if run.question is None:
            player.picture(quiz_tree.whole(scene), "practice_result", HEIGHT)
            return
        above = min(max(19 * len(run.model.data.y) + 36, 180), 304)
        st.html(quiz.render("evidence.html", html=quiz.evidence(run.question), height=above))
        below = HEIGHT - above - GAP
        picture = quiz_tree.low(scene, below)
        player.figure(picture.figure, picture.description, "practice_tree", below)
