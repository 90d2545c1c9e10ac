"""Our scripts and styles in Streamlit's page."""

import re
from functools import cache
from importlib.resources import files
from typing import Any

import streamlit as st

from dtviz.stage import assets

# Style sheets outside this folder name the parts of Streamlit's page by these words alone.
SELECTORS = {
    ":--main": '[data-testid="stMain"]',
    ":--sidebar": '[data-testid="stSidebar"]',
    ":--stack": '[data-testid="stVerticalBlock"]',
    ":--row": '[data-testid="stHorizontalBlock"]',
    ":--wrapper": '[data-testid="stLayoutWrapper"]',
    ":--element": '[data-testid="stElementContainer"]',
    ":--label": '[data-testid="stWidgetLabel"]',
    ":--stale": '[data-stale="true"]',
}


def web_file(name: str, package: str = "dtviz.ui.web") -> str:
    return files(package).joinpath(name).read_text(encoding="utf-8")


@cache
def style_sheet(name: str, package: str) -> str:
    return re.sub(r":--[\w-]+", lambda word: SELECTORS[word[0]], web_file(name, package))


def page_style(page: str, package: str) -> None:
    """Rules that hold only while this page is shown, from `{page}.css` in the package's folder."""
    st.html(f"<style>{style_sheet(f'{page}.css', package)}</style>")


@cache
def module(package: str, name: str, with_player: bool = False) -> Any:
    """A component that is the default export of an ES module in the package's folder.

    The browser fetches the module and its imports from `server.py`, once for each page load.
    `with_player` adds `player`, the functions of `stage.assets.script`, to its argument.
    """
    path = "/".join([*package.split(".")[1:], name])
    lines = [f'const main = await import(new URL("dtviz/modules/{path}", location.href));']
    if with_player:
        player = "player: { createPlayer, drawFigure, applyTheme }"
        lines += [assets.script(), f"export default (it) => main.default({{ ...it, {player} }});"]
    else:
        lines += ["export default main.default;"]
    return _register(re.sub(r"\W", "_", path), lines)


@cache
def component(name: str, with_player: bool = False, helpers: tuple[str, ...] = ()) -> Any:
    """A component from plain scripts in `ui/web/`, joined into one after `server.js`."""
    scripts = [web_file(f"{each}.js") for each in ("server", *helpers, name)]
    return _register(name, [assets.script(), *scripts] if with_player else scripts)


def _register(name: str, scripts: list[str]) -> Any:
    """Not isolated, since our styles come with the page: see `main.py`."""
    return st.components.v2.component(f"dtviz_{name}", js="\n".join(scripts), isolate_styles=False)
