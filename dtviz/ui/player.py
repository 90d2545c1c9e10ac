"""The stage, and single figures, as Streamlit elements."""

from collections.abc import Callable
from typing import Any

import msgspec

from dtviz.charts.figure import Figure
from dtviz.charts.palette import THEMED
from dtviz.charts.views import Picture
from dtviz.stage.pictures import picture_part
from dtviz.stage.stage import encode
from dtviz.ui.host import state
from dtviz.ui.host.component import component


def stage(opening: dict[str, Any], on_action: Callable[[dict[str, Any]], object]) -> None:
    def acted() -> None:
        if action := state.get("stage", {}).get("action"):
            state.attempt(on_action, action)

    component("stage", True)(
        data=msgspec.json.decode(encode(opening)), key="stage", on_action_change=acted
    )


def picture(drawn: Picture, key: str, height: int = 420) -> None:
    """A view of a tree with its legend: see `charts.views.Views.picture`."""
    _figure(picture_part(drawn, clickable=False), key, height, None)


def figure(
    drawn: Figure,
    description: str,
    key: str,
    height: int = 320,
    on_pick: Callable[[Any], object] | None = None,
) -> None:
    """Any figure of ours. `on_pick` gets the `customdata` of a point that is clicked."""
    _figure({"figure": drawn, "description": description}, key, height, on_pick)


def _figure(
    part: dict[str, Any], key: str, height: int, on_pick: Callable[[Any], object] | None
) -> None:
    def picked() -> None:
        if on_pick and (pick := state.get(key, {}).get("picked")):
            state.attempt(on_pick, pick["value"])

    data = part | {"height": height, "themed": THEMED, "clickable": on_pick is not None}
    component("figure", True)(
        data=msgspec.json.decode(encode(data)), key=key, on_picked_change=picked
    )
