"""Brings an open page back to life when its connection returns, perhaps to a new session.

It also tells a waiting download that Python has seen all that the page sent before it.
"""

import streamlit as st

from dtviz.ui.host import state
from dtviz.ui.host.component import module


def watch() -> None:
    """At the end of a run, so that the page is given all that the run has remembered."""

    def take_back() -> None:
        if back := state.get("connection", {}).get("back"):
            state.put("woken", back["woken"])
            for key, value in back["remembered"].items():
                if key.endswith(state.REMEMBERED):
                    st.session_state.setdefault(key, value)

    remembered = {
        key: value
        for key, value in st.session_state.items()
        if str(key).endswith(state.REMEMBERED) and isinstance(value, str | int | float)
    }
    data = {
        "remembered": remembered,
        "restored": state.has_workspace(),
        "woken": state.get("woken", 0),
        "asked": state.get("connection", {}).get("asked", 0),
    }
    module(__package__, "web/connection.js")(
        data=data,
        key="connection",
        height=0,
        on_back_change=take_back,
        on_asked_change=lambda: None,
    )
    take_back()  # a new session's first run has no callbacks
