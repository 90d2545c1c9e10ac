"""The entry point for `streamlit run app.py`, which must find `st.App` called right here."""

import streamlit as st

from dtviz.ui.main import main
from dtviz.ui.server import MIDDLEWARE, ROUTES

app = st.App(main, routes=ROUTES, middleware=MIDDLEWARE)
