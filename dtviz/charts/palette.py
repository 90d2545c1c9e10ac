"""One colour for each class, the same in every view and in both themes."""

from colorsys import hls_to_rgb
from decimal import Decimal
from functools import cached_property
from math import ceil, floor, log10
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dtviz.learn.tree import DecisionTree
from dtviz.lesson import Model

# The light theme's colours. In a figure the player swaps each for the present theme's own.
INK, SOFT_INK, ACCENT = "#1b2130", "#566074", "#4f46e5"
PAPER, WASH, GRID = "#fefefe", "#eef0f6", "#d9dde6"
THEMED = {
    INK: "--ink",
    SOFT_INK: "--soft-ink",
    ACCENT: "--accent",
    PAPER: "--card",
    WASH: "--wash",
    GRID: "--line",
}
NEUTRAL = "#8b93a5"

# Okabe and Ito's colour-blind-safe set, then some of Paul Tol's.
CLASSES = [
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442"),
    *("#aa3377", "#999933", "#44aa99", "#6f4c9b", "#ee8866"),
]
SCALE = ["#482878", "#31688e", "#1f9e89", "#6ece58", "#fde725"]  # stops of viridis

# A shape for each class, by Plotly's name for it, as an SVG path about the origin of radius 1.
SHAPES = {
    "circle": "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0z",
    "square": "M-.88-.88h1.76v1.76h-1.76z",
    "triangle-up": "M0-1.05L1.1 .9H-1.1z",
    "diamond": "M0-1.15L1.15 0L0 1.15L-1.15 0z",
    "triangle-down": "M0 1.05L1.1-.9H-1.1z",
    "cross": "M-.38-1h.76v.62h.62v.76h-.62v.62h-.76v-.62h-.62v-.76h.62z",
    "star": "M0-1.15L.33-.38L1.15-.3L.53 .25L.71 1.05L0 .63L-.71 1.05L-.53 .25L-1.15-.3L-.33-.38z",
}
# How strong a mixed node's colour is. Up to the second, the theme's ink reads well on it.
LEAST_STRENGTH, MOST_STRENGTH = 0.12, 0.62


def class_symbol(code: int) -> str:
    return list(SHAPES)[code % len(SHAPES)]


def class_path(code: int) -> str:
    return SHAPES[class_symbol(code)]


def rgb(colour: str) -> tuple[int, int, int]:
    return int(colour[1:3], 16), int(colour[3:5], 16), int(colour[5:7], 16)


def _hex(channels: list[float]) -> str:
    return "#" + "".join(f"{round(channel):02x}" for channel in channels)


def class_colour(code: int) -> str:
    if code < len(CLASSES):
        return CLASSES[code]
    hue, lightness = code * 0.381966 % 1, (0.35, 0.5, 0.68)[code % 3]  # by the golden angle
    return _hex([255 * channel for channel in hls_to_rgb(hue, lightness, 0.6)])


def tint(colour: str, strength: float) -> str:
    """The colour with the page showing through, so that it suits light and dark."""
    return "rgba({},{},{},{})".format(*rgb(colour), strength)


def _luminance(colour: str) -> float:
    red, green, blue = ((channel / 255) ** 2.2 for channel in rgb(colour))
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def text_on(colour: str) -> str:
    """Black or white, whichever reads better."""
    return "#000000" if _luminance(colour) > 0.18 else "#ffffff"


def purity(value: NDArray[Any], code: int) -> float:
    """From 0, where a class has no more than an even share, to 1, where it is the only one."""
    total, even = float(value.sum()), 1 / len(value)
    if not total or len(value) == 1:
        return float(total > 0)
    return max(0.0, (float(value[code]) / total - even) / (1 - even))


def shade(value: NDArray[Any], code: int) -> tuple[str, str]:
    """The fill for a mix that predicts `code`, and its text's colour. Full only if it is pure."""
    colour, pure = class_colour(code), purity(value, code)
    if pure > 1 - 1e-9:
        return colour, text_on(colour)
    # A bright colour would drown a dark theme's light ink sooner.
    most = min(MOST_STRENGTH, 0.36 / max(_luminance(colour), 0.01) ** 0.5)
    return tint(colour, round(LEAST_STRENGTH + (most - LEAST_STRENGTH) * pure**1.3, 2)), INK


def pastel(value: NDArray[Any], code: int) -> tuple[str, str]:
    """As `shade`, but the same in both themes: a large tint on a dark page looks muddy."""
    colour, pure = class_colour(code), purity(value, code)
    if pure < 1 - 1e-9:
        most = 0.8 if _luminance(colour) > 0.25 else MOST_STRENGTH  # so that black reads on it
        strength = LEAST_STRENGTH + (most - LEAST_STRENGTH) * pure**1.3
        colour = _hex([246 + (channel - 246) * strength for channel in rgb(colour)])
    return colour, text_on(colour)


def round_ends(values: NDArray[Any]) -> tuple[float, float]:
    """Round numbers just outside some values. The exact ends would show two rows' own cells."""
    known = values[~np.isnan(values)]
    low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 1.0)
    if not (twentieth := high / 20 - low / 20):
        return low, high
    unit = Decimal(10) ** floor(log10(twentieth))
    return float(floor(Decimal(str(low)) / unit) * unit), float(
        ceil(Decimal(str(high)) / unit) * unit
    )


class Colours:
    """The colours of one model's answers."""

    def __init__(self, model: Model):
        self.model = model

    @cached_property
    def span(self) -> tuple[float, float]:
        """The ends of a numeric target's scale. Outliers would leave the rest one colour."""
        y = self.model.data.y
        return round_ends(np.quantile(y, [0.02, 0.98]) if len(y) > 200 else y)

    def position(self, value: float) -> float:
        """Where a number lies on the scale, from 0 to 1."""
        low, high = self.span
        return min(max((value - low) / (high - low), 0), 1) if high > low else 0.5

    def of_number(self, value: float) -> str:
        position = self.position(value)
        stops, channels = np.linspace(0, 1, len(SCALE)), np.array([rgb(c) for c in SCALE]).T
        return _hex([np.interp(position, stops, channel) for channel in channels])

    def of_answer(self, answer: float) -> str:
        return class_colour(int(answer)) if self.model.encoded.classes else self.of_number(answer)

    def of_many(self, answers: NDArray[Any]) -> dict[str, Any]:
        """The colours of a Plotly marker with many points."""
        if self.model.encoded.classes:
            return {"color": [class_colour(code) for code in answers.tolist()]}
        scale = [[i / (len(SCALE) - 1), colour] for i, colour in enumerate(SCALE)]
        low, high = self.span
        return {"color": answers.tolist(), "colorscale": scale, "cmin": low, "cmax": high}

    def of_node(self, tree: DecisionTree, node: int) -> str:
        return self.of_answer(tree.predictions[node])

    def shade(self, tree: DecisionTree, node: int) -> tuple[str, str]:
        """A node's fill and its text's colour: by purity or, in regression, by its mean."""
        if self.model.encoded.classes:
            return shade(tree.summary.value[node], int(tree.predictions[node]))
        colour = self.of_node(tree, node)
        return colour, text_on(colour)
