"""A screen as a shell with slots, and the markup that fills them in each state."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from dtviz.explain import words
from dtviz.stage.markup import renderer
from dtviz.ui.host import state
from dtviz.ui.host.component import module

render = renderer(__package__, percent=words.percent, number=words.weight, figure=words.figure)


def packed(shell: str, states: Iterable[Mapping[str, str]], **constant: str) -> dict[str, Any]:
    """Markup that several states share is sent once."""
    parts: dict[str, int] = {}
    numbered = [
        {
            slot: parts.setdefault(markup, len(parts))
            for slot, markup in (constant | {**own}).items()
        }
        for own in states
    ]
    return {"shell": shell, "parts": list(parts), "states": numbered}


def mount(name: str, data: dict[str, Any], act: Callable[[str, Any], object]) -> None:
    """Shows `{name}.js`. `act` gets what the user asked for, and its value."""
    key = f"live_{name}"

    def acted() -> None:
        if asked := state.get(key, {}).get("action"):
            state.attempt(act, asked["do"], asked.get("value"))

    module(__package__, f"{name}.js")(data=data, key=key, on_action_change=acted)
