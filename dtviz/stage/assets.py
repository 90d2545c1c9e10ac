"""The player's files."""

import posixpath
import re
from functools import cache
from importlib.resources import files
from pathlib import Path

STYLED = ("player", "sorting")  # folders
PUBLIC = {
    "player/player.js": "createPlayer",
    "player/figures.js": "applyTheme, drawFigure, drawPicture",
}

_IMPORT = re.compile(r'^import (\{[\w\s,]+\}) from "(.+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|const) (\w+))", re.MULTILINE)


def _read(path: str) -> str:
    return files(__package__).joinpath(path).read_text(encoding="utf-8")


@cache
def script() -> str:
    """The player's modules as one plain script, which defines the names in `PUBLIC`.

    A single HTML file has nowhere to import from. Each module keeps a scope of its own, and may
    use only `import { a, b } from "./c.js";`, `export function` and `export const`.
    """
    joined: dict[str, str] = {}

    def scope(path: str) -> str:
        def imported(line: re.Match[str]) -> str:
            other = posixpath.normpath(posixpath.join(posixpath.dirname(path), line[2]))
            return f"const {line[1]} = {scope(other)};"

        name = re.sub(r"\W", "_", path)
        if name not in joined:
            source = _IMPORT.sub(imported, _read(path))
            exports = ", ".join(found[2] for found in _EXPORT.finditer(source))
            body = _EXPORT.sub(r"\1", source)
            joined[name] = f"const {name} = (() => {{\n{body}return {{ {exports} }};\n}})();"
        return name

    public = [f"const {{ {names} }} = {scope(path)};" for path, names in PUBLIC.items()]
    return "\n".join([*joined.values(), *public])


@cache
def style() -> str:
    paths = (
        f"{folder}/{name}"
        for folder in STYLED
        for name in sorted(each.name for each in files(__package__).joinpath(folder).iterdir())
    )
    return "\n".join(_read(path) for path in paths if path.endswith(".css"))


def plotly_path() -> Path:
    """plotly.js, from the plotly package: nothing is fetched from outside."""
    return Path(str(files("plotly") / "package_data" / "plotly.min.js"))
