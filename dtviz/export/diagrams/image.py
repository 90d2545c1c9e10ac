"""A view at one step as a figure that stands alone, with its legend."""

import textwrap
from collections.abc import Iterator

import numpy as np

from dtviz.charts.figure import FONT, Figure, plain, text_width
from dtviz.charts.palette import INK, SOFT_INK
from dtviz.charts.views import Picture, Views
from dtviz.errors import InputError
from dtviz.explain.steps import Steps
from dtviz.explain.words import clip
from dtviz.lesson import Model, Screen
from dtviz.stage.pictures import legend_of
from dtviz.stage.stage import Stage

LINE, AIR, GAP = 21, 8, "\N{EM SPACE}"
# Larger than the stage's, since a picture cannot be hovered over or opened.
SLIDE, DISC = (960, 520), (680, 680)
# Slide programs ignore an embedded font. Calibri's letters are about as wide.
FAMILY = '"Source Sans", "Source Sans 3", "Source Sans Pro", Calibri, Carlito, sans-serif'


def view_figure(
    model: Model, view: str = "sunburst", step: int | None = None, screen: Screen | None = None
) -> Figure:
    """`step` counts from 1 at the detail of `screen`. By default it is the last."""
    size = DISC if view == "sunburst" else SLIDE
    stage, screen = Stage(Views(model, size=size)), screen or Screen()
    views, steps = stage.views, stage.steps(screen.detail, screen.ask_first)
    if not (known := [each for each in views.available if each == view]):
        raise InputError(f"There is no view {view!r}. Use one of {', '.join(views.available)}.")
    moment = views.moment(steps.at(_number(step, steps)), eager=screen.detail == "split")
    return _with_legend(views.picture(known[0], moment, stage.axes(screen)))


def _number(step: object, steps: Steps) -> int:
    if step is None:
        return len(steps)
    if not isinstance(step, int | np.integer) or not 1 <= step <= len(steps):
        raise InputError(f"There is no step {step!r}. Use a whole number from 1 to {len(steps)}.")
    return int(step)


def _with_legend(picture: Picture) -> Figure:
    """The legend is written under the plot, as Plotly has none for a sunburst or a treemap."""
    lines, layout = _legend_lines(picture), picture.figure["layout"]
    margin = {side: size + AIR for side, size in layout["margin"].items()}
    height = LINE * len(lines)
    anchor = {"xref": "paper", "yref": "paper", "x": 0.5, "y": 0, "yanchor": "top"}
    legend = [
        anchor
        | {
            "text": line,
            "showarrow": False,
            "xshift": (margin["r"] - margin["l"]) / 2,
            "yshift": AIR / 2 - margin["b"] - LINE * index,
            "font": {"size": FONT - 1},
        }
        for index, line in enumerate(lines)
    ]
    return picture.figure | {
        "layout": layout
        | {
            "width": picture.size[0] + 2 * AIR,
            "height": picture.size[1] + 2 * AIR + height,
            "margin": margin | {"b": margin["b"] + height},
            "font": layout["font"] | {"family": FAMILY},
            "annotations": [*layout.get("annotations", []), *legend],
        }
    }


def _legend_lines(picture: Picture) -> list[str]:
    lines, used, widest = list[str](), float("inf"), picture.size[0]
    for markup, text in _entries(picture):
        width = text_width(text) + 2 * FONT
        if used + width > widest:
            lines, used = [*lines, markup], width
        else:
            lines[-1], used = lines[-1] + GAP + markup, used + width
    return lines + [
        _inked(plain(line), SOFT_INK) for line in textwrap.wrap(picture.caption, widest // 7)
    ]


def _entries(picture: Picture) -> Iterator[tuple[str, str]]:
    """Each entry as Plotly's markup, and as text of about that width."""
    legend = legend_of(picture)
    signs = [("■", colour, clip(name, 22)) for colour, name in legend["classes"]]
    if legend["more"]:
        signs.append(("", INK, f"and {legend['more']} more"))
    if legend["scale"]:
        colours, (low, high) = legend["scale"]
        start = f"{clip(legend['target'], 18)}: {low}"
        ramp = "".join(_inked("■", colour) for colour in colours)
        yield f"{plain(start)} {ramp} {plain(high)}", f"{start} WWWWW {high}"
    if legend["waiting"]:
        signs.append(("▨", SOFT_INK, "waiting"))
    signs += [(sign, INK, says) for sign, says in legend["keys"]]
    yield from ((f"{_inked(sign, colour)} {plain(text)}", text) for sign, colour, text in signs)


def _inked(markup: str, colour: str) -> str:
    return f'<span style="color:{colour}">{markup}</span>'
