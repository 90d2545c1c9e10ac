"""The app's typeface, which Streamlit ships. Exports embed it, so this imports none of the app."""

from importlib.metadata import distribution
from pathlib import Path


def font_file() -> Path | None:
    folder = Path(str(distribution("streamlit").locate_file("streamlit/static/static/media")))
    return next(folder.glob("SourceSansVF-Upright*.woff2"), None)
