"""A part of a ring, and where a label fits in it."""

import cmath
import math
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dtviz.charts.canvas import Outline, arc, circle
from dtviz.charts.measure import LINE, text_width
from dtviz.charts.sectors.lettering import Wording, foldings

AIR = 2  # pixels between a label and its wedge's edge
# Where a level label is tried, as shares of a wedge's angle and depth, the middle first.
_ALONG, _ACROSS = np.array(
    sorted(
        ((a, r) for a in np.linspace(0.1, 0.9, 17) for r in (0.5, 0.58, 0.42, 0.66)),
        key=lambda spot: abs(spot[0] - 0.5) + abs(spot[1] - 0.55) / 2,
    )
).T
_TURNED = np.array([0.5, 0.46, 0.54, 0.42, 0.58, 0.38, 0.63, 0.33, 0.68, 0.27, 0.75])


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
    degrees: float


@lru_cache(1 << 12)
def fit_label(wording: Wording, font: float, wedge: Wedge) -> Placed | None:
    """Level if it can be; else along the ring, or else along the radius."""
    depth = (wedge.outer - wedge.inner) * (1 if wedge.inner else 2)
    if min(depth, wedge.span * wedge.outer) < font:
        return None
    best: tuple[int, Placed] | None = None
    for lines in foldings(wording, font):
        widths = [text_width(text, font, bold) for text, bold in lines]
        if min(max(widths), (len(lines) - 0.3) * LINE * font) > depth:
            continue
        centres, turns, kinds = _poses(wedge)
        fits = _fitting(wedge, centres, turns, widths, font)
        if fits[first := int(fits.argmax())] and (best is None or kinds[first] < best[0]):
            degrees = math.degrees(cmath.phase(turns[first]))
            best = int(kinds[first]), Placed(lines, complex(centres[first]), degrees)
            if not best[0]:
                break
    return best[1] if best else None


@lru_cache(64)
def _poses(wedge: Wedge) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """Each pose's centre and direction, and its rank: level poses are 0 or, off the middle, 1."""
    if not wedge.inner:
        return np.zeros(1, complex), np.ones(1, complex), np.zeros(1, int)
    depth, outward = wedge.outer - wedge.inner, cmath.rect(1, wedge.angle)
    level = (wedge.inner + depth * _ACROSS) * np.exp(1j * (wedge.start - wedge.span * _ALONG))
    turned = (wedge.inner + depth * _TURNED) * outward
    along, radial = (turn if turn.real >= 0 else -turn for turn in (1j * outward, outward))
    counts = [len(level), len(turned), len(turned)]
    kinds = np.repeat([0, 2, 3], counts)
    kinds[: len(level)] = np.abs(_ALONG - 0.5) > 0.16
    return np.concatenate([level, turned, turned]), np.repeat([1, along, radial], counts), kinds


def _fitting(
    wedge: Wedge, centres: NDArray[Any], turns: NDArray[Any], widths: list[float], font: float
) -> NDArray[np.bool_]:
    """For each pose, whether every line is inside. Arrays are [pose, line], in the label's axes."""
    offsets = (np.arange(len(widths)) - (len(widths) - 1) / 2) * LINE * font
    middles = (centres / turns)[:, None] + 1j * offsets
    wide, high = np.array(widths) / 2 + AIR, 0.45 * font + AIR
    x, y = np.abs(middles.real), np.abs(middles.imag)
    inside = np.hypot(x + wide, y + high) <= wedge.outer
    inside &= np.hypot(np.maximum(x - wide, 0), np.maximum(y - high, 0)) >= wedge.inner
    if wedge.span < math.tau - 1e-6:
        normals = np.array([cmath.rect(1, wedge.start) * -1j, cmath.rect(1, wedge.end) * 1j])
        normals = (normals[:, None] / turns)[:, :, None]
        reach = wide * np.abs(normals.real) + high * np.abs(normals.imag)
        clear = (middles * normals.conj()).real >= reach
        inside &= clear.all(axis=0) if wedge.span <= math.pi else clear.any(axis=0)
    fits: NDArray[np.bool_] = inside.all(axis=1)
    return fits
