"""The entry point for `streamlit run app.py`, which must find `st.App` called right here."""

import streamlit as st

from dtviz.ui.host.server import MIDDLEWARE, ROUTES
from dtviz.ui.main import main

app = st.App(main, routes=ROUTES, middleware=MIDDLEWARE)
