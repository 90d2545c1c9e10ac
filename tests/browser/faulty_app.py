"""The app with a fault planted in a page, in a bare callback and in growing."""

import streamlit as st

from dtviz.ui import main, workspace
from dtviz.ui.host.server import app_options

fit = workspace.fit


def fail():
    raise RuntimeError("planted")


main.PAGES["Evaluate"] = fail
main.PAGES["Practise"] = lambda: st.button("Fail", on_click=fail)
workspace.fit = lambda lesson, *more: fail() if lesson.preset == "cart" else fit(lesson, *more)
app = st.App(main.main, **app_options())
