"""How a lesson is being looked at."""

from typing import Annotated, Literal

import msgspec

Detail = Literal["split", "phase", "candidate"]
View = Literal["sunburst", "treemap", "tree", "regions"]


class Screen(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    step: Annotated[int, msgspec.Meta(ge=1)] = 1
    detail: Detail = "phase"
    view: View = "sunburst"
    ask_first: bool = False  # a step before each choice, with the gains hidden
    pseudocode: bool = False
    axes: tuple[str, ...] = ()  # the columns of the regions view; by default, the most used
    guide: str | None = None  # the key of the guided lesson being followed
