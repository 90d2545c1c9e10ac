"""The app's typeface, for exported pages and pictures."""

import base64
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

NAME = "Source Sans"
FONT_NOTICE = "Source Sans 3, (c) 2023 Adobe, under the SIL Open Font License 1.1"


def font_file() -> Path | None:
    """Streamlit ships it."""
    folder = Path(str(distribution("streamlit").locate_file("streamlit/static/static/media")))
    return next(folder.glob("SourceSansVF-Upright*.woff2"), None)


@cache
def font_face() -> str:
    """CSS that embeds Streamlit's copy, unchanged, since the figures are laid out for it."""
    if not (font := font_file()):
        return ""
    url = f"data:font/woff2;base64,{base64.b64encode(font.read_bytes()).decode()}"
    face = f'font-family: "{NAME}"; font-weight: 200 900; src: url({url})'
    return f"/* {FONT_NOTICE} */\n@font-face {{ {face} }}\n"
