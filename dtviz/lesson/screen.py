"""How a lesson is being looked at. The player, links and saved files all take these fields."""

from typing import Annotated, Any, Literal

import msgspec

from dtviz.tables import Sheet

Detail = Literal["split", "phase", "candidate"]
View = Literal["sunburst", "treemap", "tree", "regions"]
Tab = Literal["working", "thresholds", "groupings", "curve", "rows", "importance"]


class Controls(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What the player changes by itself."""

    step: Annotated[int, msgspec.Meta(ge=0)] = 0  # 0 shows the table and the question
    detail: Detail = "phase"
    view: View = "sunburst"
    ask_first: bool = False  # a step before each choice, with the gains hidden
    pseudocode: bool = False  # shown in place of the tab
    axes: tuple[str, ...] = ()  # the columns of the regions view; by default, the most used
    candidate: str | None = None  # the column whose working is shown; by default, the step's own
    tab: Tab = "working"
    compare: bool = True  # a pinned tree is shown in place of the numbers
    unfolded: bool = False  # the working has each branch's line, besides its results
    enlarged: bool | None = None  # the tree takes the whole width; by default, as it needs to


class Pinned(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The lesson of a tree that is kept for comparison."""

    settings: dict[str, Any]  # the keywords of `Lesson.of`, which checks them
    table: Sheet | None = None  # only if the table has been edited since


class Screen(Controls, frozen=True):
    guide: str | None = None  # the key of the guided lesson being followed
    pinned: Pinned | None = None


def controls_of(source: Controls) -> dict[str, Any]:
    return {name: getattr(source, name) for name in Controls.__struct_fields__}
