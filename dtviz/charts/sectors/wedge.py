"""A part of a ring, and where a label fits in it."""

import cmath
import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from dtviz.charts.measure import text_width
from dtviz.charts.sectors.canvas import LEADING
from dtviz.charts.sectors.lettering import Wording, foldings
from dtviz.charts.sectors.outlines import Outline, arc, circle

AIR = 2  # pixels between a label and its wedge's edge
LONGEST_CURVE = 2.5  # radians; a longer line would turn upside down
SLIDE = 0.8  # how much of its free angle a curved label may move by, to lie more level
# Where a straight label is tried, as shares of a wedge's angle and depth, the middle first.
LEVEL_SPOTS = [(a, r) for a in (0.5, 0.42, 0.58, 0.33, 0.67) for r in (0.52, 0.6)]
TURNED_SPOTS = 0.5, 0.45, 0.56, 0.39, 0.63, 0.32, 0.72


class Wedge(NamedTuple):
    """Angles are clockwise from three o'clock, as on a screen, and `start` is the greater."""

    inner: float
    outer: float
    start: float
    end: float

    @property
    def span(self) -> float:
        return self.start - self.end

    @property
    def depth(self) -> float:
        return self.outer - self.inner if self.inner else 2 * self.outer

    @property
    def angle(self) -> float:
        return (self.start + self.end) / 2

    @property
    def middle(self) -> complex:
        return cmath.rect((self.inner + self.outer) / 2, self.angle) if self.inner else 0

    def part(self, start: float, end: float) -> "Wedge":
        return self._replace(start=self.start - start * self.span, end=self.start - end * self.span)

    def outline(self, centre: complex) -> Outline:
        if not self.inner:
            return circle(centre, self.outer)
        outside = arc(centre, self.outer, self.start, self.end)
        return [*outside, *arc(centre, self.inner, self.end, self.start, "L"), ("Z", ())]


class Placed(NamedTuple):
    lines: Wording
    at: complex  # from the centre
    turn: complex = 1
    curved: bool = False


@lru_cache(1 << 12)
def fit_label(
    wordings: tuple[Wording, ...], font: float, wedge: Wedge, may_curve: bool, level_first: bool
) -> Placed | None:
    """The first wording that fits, in the fewest lines: level, along the ring or the radius."""
    if min(wedge.depth, wedge.span * wedge.outer) < font:
        return None
    area = wedge.span * (wedge.outer**2 - wedge.inner**2) / 2
    wordings = tuple(each for each in wordings if _ink(each, font) < area)
    along = _curved if may_curve else _tangent
    # Each way of writing, and how many lines it may add by wrapping.
    ways = [(along, 3), (_level, 2), (_radial, 2), (_level, 6)]
    if wedge.span * abs(wedge.middle) < wedge.depth:
        ways.insert(0, (_radial, 1))
    if not wedge.inner:
        ways = [(_level, 6)]
    elif level_first or not may_curve:
        ways.insert(0, (_level, 2))
    for way, added in dict.fromkeys(ways):
        for wording in wordings:
            most = sum(bool(text) for text, _ in wording) + added
            for lines in foldings(wording, font):
                if len(lines) > most:
                    break
                if placed := way(lines, font, wedge):
                    return placed
    return None


def _curved(lines: Wording, font: float, wedge: Wedge) -> Placed | None:
    if _height(lines, font) > min(wedge.depth, 1.2 * wedge.span * abs(wedge.middle)):
        return None
    # Clockwise over the top or anticlockwise beneath, whichever leaves the letters more upright.
    for side in (1, -1) if math.sin(wedge.angle) <= 0 else (-1, 1):
        span = max(
            2 * (half_width + AIR) / (abs(wedge.middle) - side * down)
            for down, half_width in _rows(lines, font)
        )
        if 0 < span <= min(wedge.span, LONGEST_CURVE):
            spare = SLIDE * (wedge.span - span) / 2
            to_level = math.remainder(-side * math.pi / 2 - wedge.angle, math.tau)
            outward = cmath.rect(1, wedge.angle + max(-spare, min(to_level, spare)))
            if side * outward.imag < 0.35:
                return Placed(lines, abs(wedge.middle) * outward, side * 1j * outward, curved=True)
    return None


def _level(lines: Wording, font: float, wedge: Wedge) -> Placed | None:
    spots = LEVEL_SPOTS if wedge.inner else [(0, 0)]
    centres = (
        cmath.rect(wedge.inner + wedge.depth * r, wedge.start - wedge.span * a) for a, r in spots
    )
    return _straight(lines, font, wedge, centres, 1)


def _tangent(lines: Wording, font: float, wedge: Wedge) -> Placed | None:
    return _straight(lines, font, wedge, _spoke(wedge), cmath.rect(1, wedge.angle) * 1j)


def _radial(lines: Wording, font: float, wedge: Wedge) -> Placed | None:
    return _straight(lines, font, wedge, _spoke(wedge), cmath.rect(1, wedge.angle))


def _spoke(wedge: Wedge) -> Iterator[complex]:
    return (cmath.rect(wedge.inner + wedge.depth * share, wedge.angle) for share in TURNED_SPOTS)


def _ink(lines: Wording, font: float) -> float:
    """The least area that some lines need, however they are folded."""
    return sum(2 * (half_width + AIR) for _, half_width in _rows(lines, font)) * LEADING * font


def _height(lines: Wording, font: float) -> float:
    return ((len(lines) - 1) * LEADING + 0.9) * font + 2 * AIR


@lru_cache(1 << 12)
def _rows(lines: Wording, font: float) -> list[tuple[float, float]]:
    """How far each line is below the label's middle, and half its width."""
    return [
        ((index - (len(lines) - 1) / 2) * LEADING * font, text_width(text, font, bold) / 2)
        for index, (text, bold) in enumerate(lines)
    ]


def _straight(
    lines: Wording, font: float, wedge: Wedge, centres: Iterator[complex], turn: complex
) -> Placed | None:
    """At the first centre where every line is inside. The sums are in the label's own axes."""
    rows, high = _rows(lines, font), 0.45 * font + AIR
    if min(2 * max(half for _, half in rows), _height(lines, font)) > wedge.depth:
        return None
    turn = turn if turn.real >= 0 else -turn
    normals = cmath.rect(1, wedge.start) * -1j / turn, cmath.rect(1, wedge.end) * 1j / turn
    edges = [(n.real, n.imag, abs(n.real), high * abs(n.imag)) for n in normals]
    inner, outer, span = wedge.inner, wedge.outer, wedge.span
    may_cross = 0 if span <= math.pi else 1 if span <= math.tau - 1e-6 else 2  # of its two edges

    def inside(x: float, y: float, wide: float) -> bool:
        crossed = 0
        for across, down, lean, rise in edges:
            crossed += x * across + y * down < wide * lean + rise
        x, y = abs(x), abs(y)
        return (
            crossed <= may_cross
            and math.hypot(x + wide, y + high) <= outer
            and math.hypot(max(x - wide, 0), max(y - high, 0)) >= inner
        )

    for centre in centres:
        middle = centre / turn
        for down, half_width in rows:
            if not inside(middle.real, middle.imag + down, half_width + AIR):
                break
        else:
            return Placed(lines, centre, turn)
    return None
