"""The Streamlit app. `main.py` lists the pages, and `state.py` owns the session."""
