"""The player's files."""

from functools import cache
from importlib.resources import files
from pathlib import Path

SCRIPTS = ("figures.js", "keys.js", "pane.js", "player.js")
STYLES = ("player.css", "panel.css")


def _joined(names: tuple[str, ...]) -> str:
    folder = files(__package__) / "player"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


@cache
def script() -> str:
    """Plain JavaScript that defines `createPlayer`, `drawFigure` and `applyTheme`."""
    return _joined(SCRIPTS)


@cache
def style() -> str:
    return _joined(STYLES)


def plotly_path() -> Path:
    """plotly.js, from the plotly package: nothing is fetched from outside."""
    return Path(str(files("plotly") / "package_data" / "plotly.min.js"))
