"""What the sections share."""

from functools import partial
from typing import Any

import streamlit as st
from jinja2 import Environment, PackageLoader, StrictUndefined

from dtviz.explain import words
from dtviz.ui import settings_panel, state, widgets
from dtviz.ui.workspace import Workspace

USUAL_SHARE = 0.3

_templates = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined
)
_templates.filters |= {"percent": words.percent, "number": words.weight, "clip": words.clip}


def html(template: str, **values: Any) -> None:
    st.html(_templates.get_template(template).render(values))


def heading(title: str, about: str = "") -> None:
    html("heading.html", title=title, about=about)


def offer_test_share(work: Workspace, why: str) -> None:
    hold_out = partial(settings_panel.override, work, test_share=USUAL_SHARE)
    widgets.say(why, "note")
    st.button(
        f"Hold out {words.percent(USUAL_SHARE)} for testing",
        key="hold_out",
        type="primary",
        on_click=state.attempt,
        args=(hold_out,),
        disabled=work.lesson.table.n_rows < 2,
    )
