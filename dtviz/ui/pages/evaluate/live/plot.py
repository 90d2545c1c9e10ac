"""Axes for the pictures that are drawn as SVG."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from dtviz.ui.pages.evaluate.live.slots import render

Ticks = Sequence[tuple[float, str]]


@dataclass(frozen=True)
class Scale:
    """From values to pixels."""

    low: float
    high: float
    start: float
    end: float

    def __call__(self, values: Any) -> Any:
        span = self.high / 2 - self.low / 2  # halves, since the whole can overflow
        share = (np.asarray(values) / 2 - self.low / 2) / span if span else np.zeros_like(values)
        return np.round(self.start + share * (self.end - self.start), 1).tolist()

    def ticks(self, text: Callable[[float], str], most: int = 6) -> Ticks:
        """At round numbers."""
        if not (rough := self.high / most - self.low / most):
            return [(self.low, text(self.low))]
        unit = 10.0 ** math.floor(math.log10(rough))
        step = next(unit * each for each in (1, 2, 5, 10) if unit * each >= rough)
        numbers = range(math.ceil(self.low / step), math.floor(self.high / step + 1e-9) + 1)
        return [(number * step, text(float(f"{number * step:.12g}"))) for number in numbers]


def plain_number(value: float) -> str:
    return f"{value:,.10g}"


def axes(
    x: Scale,
    y: Scale,
    across: Ticks,
    up: Ticks,
    titles: tuple[str, str],
    grid: bool = True,
    gap: int = 6,
) -> str:
    """`gap` is the pixels between the upright axis and its numbers."""
    return render("axes.svg", x=x, y=y, across=across, up=up, titles=titles, grid=grid, gap=gap)


def line(xs: Sequence[float], ys: Sequence[float]) -> str:
    """The points of a polyline."""
    return " ".join(f"{x:g},{y:g}" for x, y in zip(xs, ys, strict=True))
