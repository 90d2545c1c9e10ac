"""The player's files."""

import posixpath
import re
from functools import cache
from importlib.resources import files
from pathlib import Path

STYLED = ("player", "sorting", "practice")  # folders
PUBLIC = {
    "stage/player/player.js": "createPlayer",
    "stage/player/figures.js": "applyTheme, drawFigure, drawPicture",
    "stage/practice/card.js": "showCard",
}

_IMPORT = re.compile(r'^import (\{[\w\s,]+\}) from "(.+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|const) (\w+))", re.MULTILINE)


def read(path: str) -> str:
    """A file, by its path in the package."""
    return files("dtviz").joinpath(path).read_text(encoding="utf-8")


@cache
def script() -> str:
    return join_modules(PUBLIC)


def join_modules(public: dict[str, str]) -> str:
    """Modules and their imports as one plain script, which defines the names given for each.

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
            source = _IMPORT.sub(imported, read(path))
            exports = ", ".join(found[2] for found in _EXPORT.finditer(source))
            body = _EXPORT.sub(r"\1", source)
            joined[name] = f"const {name} = (() => {{\n{body}return {{ {exports} }};\n}})();"
        return name

    named = [f"const {{ {names} }} = {scope(path)};" for path, names in public.items()]
    return "\n".join([*joined.values(), *named])


@cache
def style() -> str:
    paths = (
        f"stage/{folder}/{name}"
        for folder in STYLED
        for name in sorted(each.name for each in files(__package__).joinpath(folder).iterdir())
    )
    return "\n".join(read(path) for path in paths if path.endswith(".css"))


def plotly_path() -> Path:
    """plotly.js, from the plotly package: nothing is fetched from outside."""
    return Path(str(files("plotly") / "package_data" / "plotly.min.js"))
