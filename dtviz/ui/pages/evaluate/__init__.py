"""The Evaluate page: how well the tree predicts, what size suits it, and its answers."""

from functools import partial

import streamlit as st

from dtviz.explain import words
from dtviz.learn.settings import OPTIONS
from dtviz.ui import widgets
from dtviz.ui.host import state
from dtviz.ui.host.component import page_style
from dtviz.ui.pages.evaluate import error_curves, predict_file, predict_row, score_cards
from dtviz.ui.sidebar import settings_panel
from dtviz.ui.workspace import Workspace

SECTIONS = {
    "Scores": score_cards.show,
    "Overfitting": error_curves.show_sizes,
    "Cross-validation": error_curves.show_alphas,
    "Predict a row": predict_row.show,
    "Predict a file": predict_file.show,
}
SHARES = (0.0, 0.1, 0.2, 0.25, 0.3, 0.4, 0.5)


def page() -> None:
    work = state.workspace()
    page_style("evaluate", __package__)
    section = state.get("evaluate_section", "Scores")
    with st.container(key="evaluate_bar", horizontal=True, vertical_alignment="center"):
        widgets.bound(
            st.segmented_control,
            "Section",
            "section",
            section,
            partial(state.put, "evaluate_section"),
            options=list(SECTIONS),
            required=True,
            label_visibility="collapsed",
        )
        st.space("stretch")
        if work.model:
            _test_share(work)
    if work.model:
        SECTIONS[section](work, work.model)


def _test_share(work: Workspace) -> None:
    share = work.lesson.settings.test_share
    widgets.select(
        OPTIONS["test_share"].label,
        "test_share",
        share,
        {each: words.percent(each) if each else "Off" for each in sorted({*SHARES, share})},
        lambda new: settings_panel.override(work, test_share=new),
        width=165,
    )
    with st.container(width=185):
        settings_panel.setting(work, "seed", key="test_seed")
