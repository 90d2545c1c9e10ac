"""What the sections share."""

from typing import Any

import streamlit as st

from dtviz.explain import words
from dtviz.stage.markup import renderer
from dtviz.ui import widgets
from dtviz.ui.host import state
from dtviz.ui.sidebar import settings_panel
from dtviz.ui.workspace import Workspace

USUAL_SHARE = 0.3

_render = renderer(__package__, percent=words.percent, number=words.weight, clip=words.clip)


def html(template: str, **values: Any) -> None:
    st.html(_render(template, **values))


def heading(title: str, about: str = "") -> None:
    html("heading.html", title=title, about=about)


def hold_out(work: Workspace) -> None:
    settings_panel.override(work, test_share=USUAL_SHARE)


def offer_test_share(work: Workspace, why: str) -> None:
    widgets.say(why, "note")
    st.button(
        f"Hold out {words.percent(USUAL_SHARE)} for testing",
        key="hold_out",
        type="primary",
        on_click=state.attempt,
        args=(hold_out, work),
        disabled=work.lesson.table.n_rows < 2,
    )
