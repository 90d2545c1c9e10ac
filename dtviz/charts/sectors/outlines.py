"""Boxes, arcs and circles."""

import cmath
import math
from itertools import pairwise
from typing import NamedTuple

# A point is x + yj, in pixels from the top left. An outline is a list of SVG commands with points.
Outline = list[tuple[str, tuple[complex, ...]]]


class Rectangle(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def around(centre: complex, width: float, height: float) -> "Rectangle":
        x, y = centre.real, centre.imag
        return Rectangle(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> complex:
        return complex(self.left + self.right, self.top + self.bottom) / 2

    def inset(self, by: float) -> "Rectangle":
        across, down = min(by, self.width / 3), min(by, self.height / 3)
        return Rectangle(
            self.left + across, self.top + down, self.right - across, self.bottom - down
        )

    def nearest(self, point: complex) -> complex:
        x, y = max(point.real, self.left), max(point.imag, self.top)
        return complex(min(x, self.right), min(y, self.bottom))

    def holds(self, point: complex) -> bool:
        return self.left <= point.real <= self.right and self.top <= point.imag <= self.bottom

    def meets(self, other: "Rectangle") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


def rectangle(box: Rectangle) -> Outline:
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
