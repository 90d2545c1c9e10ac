"""Our Streamlit components, from the scripts in `web/`."""

from functools import cache
from importlib.resources import files
from typing import Any

import streamlit as st

from dtviz.stage import assets


def web_file(name: str) -> str:
    return (files("dtviz.ui") / "web" / name).read_text(encoding="utf-8")


def page_style(page: str) -> None:
    """Rules that hold only while this page is shown."""
    st.html(f"<style>{web_file(f'{page}.css')}</style>")


@cache
def component(name: str, with_player: bool = False, helpers: tuple[str, ...] = ()) -> Any:
    """Registered once, on first use. The player's styles come with the page: see `main.py`."""
    scripts = [assets.script()] * with_player + [
        web_file(f"{each}.js") for each in ("server", *helpers, name)
    ]
    return st.components.v2.component(f"dtviz_{name}", js="\n".join(scripts), isolate_styles=False)
