"""Branches as wide as their rows, in a band for each class."""

from collections.abc import Iterator
from typing import NamedTuple

from dtviz.charts.palette import tint
from dtviz.charts.scene import DrawnNode
from dtviz.charts.tree.captions import Band
from dtviz.charts.tree.shapes import Box, Curve, Point, path

THINNEST = 2.0


class Port(NamedTuple):
    """Where a branch leaves or arrives. It flows in the direction of `along`."""

    along: float
    across: float
    width: float

    def at(self, share: float) -> float:
        return self.across + (share - 0.5) * self.width


def widths(window: list[DrawnNode], widest: float) -> dict[str, float]:
    total = window[0].weight or 1
    return {drawn.id: max(widest * drawn.weight / total, THINNEST) for drawn in window}


def outlets(parent: DrawnNode, port: Port) -> dict[str, Port]:
    """The children's branches leave side by side, in their order, so that none crosses another."""
    total, passed, ports = sum(child.weight for child in parent.children) or 1, 0.0, {}
    for child in parent.children:
        share = child.weight / total
        width = max(share * abs(port.width), THINNEST)
        ports[child.id] = Port(port.along, port.at(passed + share / 2), width)
        passed += share
    return ports


def _visible(bands: list[Band], width: float) -> list[Band]:
    """Without the bands that are too thin to see."""
    return [band for band in bands if (band[2] - band[1]) * width >= 0.15] or bands


def bend(
    start: Port, end: Port, stop: float, bands: list[Band], strength: float, upright: bool = False
) -> Iterator[Curve]:
    """An S from one port to the other, then straight on as far as `stop`."""
    run, rise = end.along - start.along, end.across - start.across

    def point(along: float, across: float) -> Point:
        return (across, along) if upright else (along, across)

    def edge(share: float) -> list[Point]:
        # The outer edge turns later, or a steep branch would look thinner than it is.
        steepness = rise / (abs(rise) + run)
        turn = start.along + run / 2 - 1.5 * steepness * (share - 0.5) * end.width
        a, b = start.at(share), end.at(share)
        corners = (start.along, a), (turn, a), (turn, b), (end.along, b), (stop, b)
        return [point(*corner) for corner in corners]

    for colour, first, last in _visible(bands, end.width):
        out, back = edge(first), edge(last)
        outline = path("M", out[0], "C", *out[1:4], "L", out[4], "L", back[4], "L", back[3])
        yield Curve(outline + path("C", *back[2::-1], "Z"), tint(colour, strength))


def straight(start: Port, stop: float, bands: list[Band], strength: float) -> Iterator[Box]:
    for colour, first, last in _visible(bands, start.width) if stop > start.along else ():
        length, width = stop - start.along, (last - first) * start.width
        yield Box(start.along, start.at(first), length, width, tint(colour, strength))


def elbow(
    start: Port, end: Port, stop: float, bands: list[Band], strength: float
) -> Iterator[Curve]:
    """Down from `start`, then round a corner and to the right as far as `stop`."""
    right, top = start.across + end.width / 2 + 6, end.at(0) - 6
    for colour, first, last in _visible(bands, end.width):
        share = (first + last) / 2
        x, y = start.across + (0.5 - share) * end.width, end.at(share)
        corner = ("L", (x, max(top, start.along)), "Q", (x, y), (right, y))
        line = path("M", (x, start.along), *corner, "L", (max(stop, right), y))
        yield Curve(line, "none", tint(colour, strength), (last - first) * end.width)


def mix(
    x: float, y: float, width: float, height: float, bands: list[Band], strength: float
) -> Iterator[Box]:
    """The bands side by side, as a bar."""
    for colour, first, last in _visible(bands, width):
        yield Box(x + first * width, y, (last - first) * width, height, tint(colour, strength))
