"""What the exported pages and pictures share: their templates, and the app's typeface."""

import base64
from functools import cache
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

FONT_NOTICE = "Source Sans 3, (c) 2023 Adobe, under the SIL Open Font License 1.1"

_templates = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(template: str, **values: Any) -> str:
    return _templates.get_template(template).render(values)


def source(name: str) -> str:
    return (files(__package__) / "templates" / name).read_text(encoding="utf-8")


@cache
def font_face() -> str:
    """CSS that embeds Streamlit's copy, unchanged, since the figures are laid out for it."""
    folder = Path(str(distribution("streamlit").locate_file("streamlit/static/static/media")))
    if not (font := next(folder.glob("SourceSansVF-Upright*.woff2"), None)):
        return ""
    url = f"data:font/woff2;base64,{base64.b64encode(font.read_bytes()).decode()}"
    face = f'font-family: "Source Sans"; font-weight: 200 900; src: url({url})'
    return f"/* {FONT_NOTICE} */\n@font-face {{ {face} }}\n"
