"""Text and outlines at exact pixels of a Plotly figure.

Plotly would shrink a label without limit, or hide it. Here each is measured and put where it fits.
"""

import cmath
import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from dtviz.charts.figure import Figure, Size, Trace, figure, plain
from dtviz.charts.measure import LEAST_FONT, LINE, text_width, wrap
from dtviz.charts.palette import INK, PAPER

CLEAR = "rgba(0,0,0,0)"
ON_PAPER: dict[str, Any] = {"xref": "paper", "yref": "paper"}
BADGE = 10.5  # its radius

# A point is x + yj, in pixels from the top left. An outline is a list of SVG commands with points.
Outline = list[tuple[str, tuple[complex, ...]]]


class Line(NamedTuple):
    text: str
    bold: bool = False


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def around(centre: complex, width: float, height: float) -> "Box":
        x, y = centre.real, centre.imag
        return Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> complex:
        return complex(self.left + self.right, self.top + self.bottom) / 2

    def inset(self, by: float) -> "Box":
        across, down = min(by, self.width / 3), min(by, self.height / 3)
        return Box(self.left + across, self.top + down, self.right - across, self.bottom - down)

    def meets(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


def wrapped(lines: Iterable[Line], width: float, font: float = LEAST_FONT) -> tuple[Line, ...]:
    return tuple(Line(part, bold) for text, bold in lines for part in wrap(text, width, font, bold))


def extent(lines: Sequence[Line], font: float = LEAST_FONT) -> tuple[float, float]:
    widest = max((text_width(text, font, bold) for text, bold in lines), default=0)
    return widest, LINE * font * len(lines)


def rectangle(box: Box) -> Outline:
    left, top, right, bottom = box
    corners = complex(right, top), complex(right, bottom), complex(left, bottom)
    return [("M", (complex(left, top),)), *(("L", (corner,)) for corner in corners), ("Z", ())]


def arc(centre: complex, radius: float, start: float, end: float, command: str = "M") -> Outline:
    """In Bézier curves, as Plotly's paths have no arcs."""
    count = max(1, math.ceil(abs(end - start) / (math.pi / 2) - 1e-9))
    turn = (end - start) / count
    handle = 4j / 3 * math.tan(turn / 4)
    points = [cmath.rect(radius, start + i * turn) for i in range(count + 1)]
    return [(command, (centre + points[0],))] + [
        ("C", (centre + a * (1 + handle), centre + b * (1 - handle), centre + b))
        for a, b in pairwise(points)
    ]


def circle(centre: complex, radius: float) -> Outline:
    return [*arc(centre, radius, 0, math.tau), ("Z", ())]


class Canvas:
    def __init__(self, size: Size):
        self.size = size
        self.texts: list[dict[str, Any]] = []
        self.shapes: list[dict[str, Any]] = []

    def _paper(self, point: complex) -> tuple[float, float]:
        return round(point.real / self.size[0], 4), round(1 - point.imag / self.size[1], 4)

    def domain(self, box: Box) -> dict[str, list[float]]:
        left, top = self._paper(complex(box.left, box.top))
        right, bottom = self._paper(complex(box.right, box.bottom))
        return {"x": [left, right], "y": [bottom, top]}

    def text(
        self,
        lines: Sequence[Line],
        at: complex,
        colour: str = INK,
        font: float = LEAST_FONT,
        anchor: str = "center",
        angle: float = 0,
    ) -> None:
        """`at` is halfway down the lines, at their left, center or right."""
        if not lines:
            return
        x, y = self._paper(at)
        marked = (
            f'<span style="font-weight:600">{plain(text)}</span>' if bold else plain(text)
            for text, bold in lines
        )
        self.texts.append(
            ON_PAPER
            | {"text": "<br>".join(marked), "font": {"color": colour, "size": font}}
            | {"x": x, "y": y, "xanchor": anchor, "yanchor": "middle", "align": anchor}
            | {"textangle": round(angle, 1), "showarrow": False, "borderpad": 0}
        )

    def paint(
        self,
        outline: Outline,
        fill: str = CLEAR,
        edge: str = PAPER,
        width: float = 0,
        dash: str = "",
        **more: Any,
    ) -> None:
        if not outline:
            return
        path = "".join(
            command + " ".join("{:.4f},{:.4f}".format(*self._paper(point)) for point in points)
            for command, points in outline
        )
        line = {"color": edge, "width": width} | ({"dash": dash} if dash else {})
        shape = {"type": "path", "path": path, "fillcolor": fill, "line": line}
        self.shapes.append(ON_PAPER | shape | more)

    def badges(self, numbers: Sequence[tuple[int, complex]]) -> None:
        """The numbers that tie parts of a picture to the lines of its list."""
        self.paint([step for _, at in numbers for step in circle(at, BADGE)], INK, PAPER, 1)
        for number, at in numbers:
            self.text([Line(str(number), True)], at, PAPER)

    def figure(self, traces: Sequence[Trace], **layout: Any) -> Figure:
        return figure(
            traces,
            width=self.size[0],
            height=self.size[1],
            margin={"l": 0, "r": 0, "t": 0, "b": 0},
            annotations=self.texts,
            shapes=self.shapes,
            **layout,
        )
