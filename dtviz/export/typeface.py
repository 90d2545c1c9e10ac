"""The app's typeface, for exported pages and pictures."""

import base64
from functools import cache
from importlib.resources import files

NAME = "Source Sans"
FONT_NOTICE = "Source Sans 3, (c) 2023 Adobe, under the SIL Open Font License 1.1"
FONT_FILE = files("dtviz.export") / "fonts" / "SourceSansVF-Upright.woff2"


@cache
def font_face() -> str:
    """CSS that embeds it, unchanged, since the figures are laid out for it."""
    url = f"data:font/woff2;base64,{base64.b64encode(FONT_FILE.read_bytes()).decode()}"
    face = f'font-family: "{NAME}"; font-weight: 200 900; src: url({url})'
    return f"/* {FONT_NOTICE} */\n@font-face {{ {face} }}\n"
