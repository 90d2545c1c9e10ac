"""The Evaluate page: how well the tree predicts, what size suits it, and its answers."""

from functools import partial

import streamlit as st

from dtviz.explain import words
from dtviz.learn.settings import OPTIONS
from dtviz.lesson import Model
from dtviz.ui import widgets
from dtviz.ui.host import state
from dtviz.ui.host.component import page_style
from dtviz.ui.pages.evaluate import error_curves, predict_file, predict_row, score_cards, sliders
from dtviz.ui.sidebar import settings_panel
from dtviz.ui.workspace import Workspace

SECTIONS = {
    "Scores": score_cards.show,
    "Cut-off": sliders.show_cutoff,
    "Overfitting": sliders.show_overfitting,
    "Cross-validation": error_curves.show_alphas,
    "Predict a row": predict_row.show,
    "Predict a file": predict_file.show,
}
SHARES = (0.0, 0.1, 0.2, 0.25, 0.3, 0.4, 0.5)


def page() -> None:
    work = state.workspace()
    page_style("evaluate", __package__)
    two_classes = work.model is not None and work.model.positive is not None
    offered = [
        name for name, show in SECTIONS.items() if two_classes or show != sliders.show_cutoff
    ]
    if not (section := state.get("evaluate_section")):
        section = st.query_params.get("section", "").capitalize()  # a link may name one
        state.put("evaluate_section", section)
    section = section if section in offered else offered[0]
    with st.container(key="evaluate_bar", horizontal=True, vertical_alignment="center"):
        widgets.bound(
            st.segmented_control,
            "Section",
            "section",
            section,
            partial(state.put, "evaluate_section"),
            options=offered,
            required=True,
            label_visibility="collapsed",
        )
        st.space("stretch")
        if work.model:
            with st.container(horizontal=True, vertical_alignment="center", width="content"):
                _test_share(work, work.model)
    if work.model:
        SECTIONS[section](work, work.model)


def _test_share(work: Workspace, model: Model) -> None:
    share, lesson = work.lesson.settings.test_share, work.lesson
    if model.rows.test.count and (lesson.test_rows or not share):
        widgets.say(f"{words.count(model.rows.test.count, 'test row')}, as given")
        return
    widgets.select(
        OPTIONS["test_share"].label,
        "test_share",
        share,
        {each: words.percent(each) if each else "Off" for each in sorted({*SHARES, share})},
        lambda new: settings_panel.override(work, test_share=new),
        width=160,
    )
    with st.container(width=160):
        settings_panel.setting(work, "seed", key="test_seed")
