"""Where the player says that it is."""

from typing import Annotated

import msgspec
from msgspec.structs import replace

from dtviz.lesson import Screen
from dtviz.lesson.screen import Detail, View
from dtviz.ui.workspace import Workspace


class Place(msgspec.Struct):
    version: str  # which workspace, and which of its stages
    move: int
    step: Annotated[int, msgspec.Meta(ge=1)]
    detail: Detail
    view: View
    ask_first: bool
    pseudocode: bool
    axes: tuple[str, ...]


def placed(screen: Screen, place: Place) -> Screen:
    shared = set(Place.__struct_fields__) & set(Screen.__struct_fields__)
    return replace(screen, **{name: getattr(place, name) for name in shared})


def version_of(work: Workspace) -> str:
    return f"{work.token}/{work.version}"


def move(work: Workspace, place: Place) -> bool:
    """Follow the player, unless it speaks of an earlier tree. Says whether it spoke of this one."""
    current = place.version == version_of(work)
    if current and place.move >= work.moves and work.is_settled:
        work.screen, work.moves = placed(work.screen, place), place.move
    return current
