"""The entry point for `streamlit run app.py`, which must find `st.App` called right here."""

import streamlit as st

from dtviz.ui.host.server import app_options
from dtviz.ui.main import main

app = st.App(main, **app_options())
