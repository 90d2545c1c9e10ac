"""The app's typeface, for exported pages and pictures."""

import base64
from functools import cache

from dtviz.ui.host.font import font_file

FONT_NOTICE = "Source Sans 3, (c) 2023 Adobe, under the SIL Open Font License 1.1"


@cache
def font_face() -> str:
    """CSS that embeds Streamlit's copy, unchanged, since the figures are laid out for it."""
    if not (font := font_file()):
        return ""
    url = f"data:font/woff2;base64,{base64.b64encode(font.read_bytes()).decode()}"
    face = f'font-family: "Source Sans"; font-weight: 200 900; src: url({url})'
    return f"/* {FONT_NOTICE} */\n@font-face {{ {face} }}\n"
