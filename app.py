"""The entry point for `streamlit run app.py`, which must find `st.App` called right here."""

import streamlit as st

from dtviz.ui.host.server import APP_OPTIONS
from dtviz.ui.main import main

app = st.App(main, **APP_OPTIONS)
