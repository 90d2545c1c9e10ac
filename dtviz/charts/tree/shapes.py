"""A drawing as plain shapes and texts, in pixels from the top left."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from dtviz.charts.palette import INK
from dtviz.charts.tree.lettering import LEADING, Lines

CLEAR = "rgba(0,0,0,0)"  # unlike "none", it can be clicked

Anchor = Literal["start", "middle", "end"]
Point = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str = "none"
    radius: float = 0
    stroke: str = "none"
    stroke_width: float = 1
    dashed: bool = False


class Curve(NamedTuple):
    path: str  # SVG's absolute M, L, Q, C and Z, which Plotly reads too
    fill: str = "none"
    stroke: str = "none"
    stroke_width: float = 1
    dashed: bool = False


class Text(NamedTuple):
    x: float
    y: float  # the middle of the line
    text: str
    size: float
    colour: str = INK
    anchor: Anchor = "start"
    bold: bool = False


Shape = Box | Curve | Text


@dataclass(eq=False)
class ShapeGroup:
    """The shapes of one node, or of the heading."""

    shapes: list[Shape]
    key: str = ""
    node: int | None = None  # a click goes to its step
    opens: int | None = None  # a click draws the part of the tree where this node is open
    tooltip: Lines = ()
    markup: str = ""  # kept once made, since many steps share a group


@dataclass(frozen=True)
class Drawing:
    size: tuple[int, int]
    groups: list[ShapeGroup]  # the last is on top

    @property
    def texts(self) -> list[Text]:
        return [s for group in self.groups for s in group.shapes if isinstance(s, Text)]


def path(*parts: str | Point) -> str:
    """Commands and their points, as in path("M", (0, 0), "L", (5, 5))."""
    return "".join(p if isinstance(p, str) else f"{p[0]:.1f},{p[1]:.1f} " for p in parts).rstrip()


def disc(
    x: float, y: float, radius: float, fill: str, stroke: str = "none", width: float = 1
) -> Box:
    return Box(x - radius, y - radius, 2 * radius, 2 * radius, fill, radius, stroke, width)


def paragraph(
    x: float,
    top: float,
    lines: Lines,
    size: float,
    colour: str = INK,
    anchor: Anchor = "start",
    bold: bool = False,
) -> Iterator[Text]:
    for index, line in enumerate(lines):
        yield Text(x, top + (index + 0.5) * size * LEADING, line, size, colour, anchor, bold)
