"""What all figures share."""

import html
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from dtviz.charts.measure import FONT, LEAST_FONT, least_width, wrap
from dtviz.charts.palette import GRID, INK, PAPER, SOFT_INK, round_ends
from dtviz.learn.arrays import Floats
from dtviz.lesson import Feature

Figure = dict[str, Any]
Trace = dict[str, Any]

# Figures are laid out for this size in pixels. The player scales their type with the real size.
WIDTH, HEIGHT = 470, 450
Size = tuple[int, int]
STAGE: Size = WIDTH, HEIGHT
AXIS_LENGTH, TICK_WIDTH = 330, 110  # pixels that an axis has at least, and a tick at most
FAMILY = '"Source Sans", "Source Sans Pro", system-ui, sans-serif'


def plain(text: str) -> str:
    """The user's text, so that Plotly shows it as typed: no tags, templates or TeX."""
    return html.escape(text, quote=False).replace("%", "&#37;").replace("$", "&#36;")


def figure(traces: Sequence[Trace], **layout: Any) -> Figure:
    base = {
        "margin": {"l": 2, "r": 2, "t": 2, "b": 2},
        "paper_bgcolor": PAPER,
        "plot_bgcolor": PAPER,
        "font": {"family": FAMILY, "size": FONT, "color": INK},
        "hoverlabel": {
            "bgcolor": PAPER,
            "bordercolor": SOFT_INK,
            "align": "left",
            "font": {"family": FAMILY, "size": FONT, "color": INK},
        },
        "showlegend": False,
        "dragmode": False,
    }
    return {"data": list(traces), "layout": base | layout}


def in_lines(text: str, width: float, size: float = FONT) -> str:
    return "<br>".join(map(plain, wrap(text, width, size)))


def axis(title: str = "", **more: Any) -> dict[str, Any]:
    return {
        "title": {"text": in_lines(title, AXIS_LENGTH), "standoff": 4, "font": {"size": FONT}},
        "tickfont": {"size": FONT - 1, "color": SOFT_INK},
        "gridcolor": GRID,
        "linecolor": GRID,
        "zeroline": False,
        "fixedrange": True,
        "type": "linear",
    } | more


def _category_ticks(labels: Sequence[str], upright: bool) -> dict[str, Any]:
    """Side by side if their words fit; else stacked like lines, and as many as do not touch."""
    size, slot = LEAST_FONT, AXIS_LENGTH / max(len(labels), 1)
    level = not upright and all(least_width(label, size) < slot - 6 for label in labels)
    width = slot - 6 if level else TICK_WIDTH
    lines = max((len(wrap(label, width, size)) for label in labels), default=1)
    codes = list(range(0, len(labels), 1 if level else math.ceil(1.3 * size * lines / slot) or 1))
    return {
        "tickvals": codes,
        "ticktext": [in_lines(labels[code], width, size) for code in codes],
        "tickangle": 0 if level or upright else -90,
    }


def feature_axis(
    feature: Feature, low: float, high: float, upright: bool = False, **more: Any
) -> dict[str, Any]:
    """An axis for a column's encoded values, with its own words on the ticks."""
    ticks: dict[str, Any] = {"nticks": 6}
    if feature.kind == "category":
        ticks = _category_ticks(feature.labels, upright)
    elif feature.kind == "date":
        unit = 86_400 if high - low > 4 * 86_400 else 1
        dates = (np.linspace(low, high, 7)[1::2] // unit * unit).tolist()
        ticks = {"tickvals": dates, "ticktext": list(map(feature.text, dates))}
    return axis(feature.name, range=[low, high], **ticks, **more)


def padded(values: Floats) -> tuple[float, float]:
    """The span of some values, with a little air at each end."""
    low, high = round_ends(values)
    air = (high / 25 - low / 25) or abs(high) / 25 or 0.5
    return max(low - air, -1.7e308), min(high + air, 1.7e308)


def spread_out(count: int) -> Floats:
    """Offsets within ±0.5 that look random but are even, to part points that would coincide."""
    return np.arange(count) * 0.618034 % 1 - 0.5
