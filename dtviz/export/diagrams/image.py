"""A view at one step as a picture that stands alone: every node, a title and a legend."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from dtviz.charts.figure import Figure, Size, plain
from dtviz.charts.palette import ACCENT, GRID, INK, PAPER, SOFT_INK, WASH
from dtviz.charts.scene import Scene
from dtviz.charts.tree.lettering import BOLD, FAMILY, height_of, printable, width_of, wrap
from dtviz.charts.tree.shapes import Text, paragraph
from dtviz.charts.tree.to_plotly import plotly_figure
from dtviz.charts.tree.to_svg import file_svg
from dtviz.charts.views import Picture, Views
from dtviz.errors import InputError
from dtviz.explain.steps import Steps
from dtviz.explain.words import clip
from dtviz.export.diagrams.design import Design, node_at
from dtviz.lesson import Model, Screen
from dtviz.stage.pictures import legend_of
from dtviz.stage.stage import Stage

MOST_NODES = 1000  # in a file
MOST_UNFOLDED = 200  # in a figure, which is for a screen
SLIDE = (1024, 576)  # a picture is at least this large, and its type is sized for it
AIR, TITLE, NOTE, LINE = 14, 26, 15, 22
DARK = {
    INK: "#eef0f6",
    SOFT_INK: "#aab2c5",
    ACCENT: "#a5a0ff",
    PAPER: "#181c27",
    WASH: "#232938",
    GRID: "#343b4d",
}
Run = tuple[str, str]  # some text and its colour


@dataclass(frozen=True)
class Slide:
    """A picture with words around it, laid out in `size` and then scaled to `pixels`."""

    picture: Picture
    corner: tuple[int, int]  # of the picture
    words: list[Text]
    size: Size
    design: Design

    @property
    def pixels(self) -> Size:
        return self.design.size or self.size

    @property
    def _colours(self) -> dict[str, str]:
        return DARK if self.design.theme == "dark" else {}

    def svg(self) -> str:
        """Empty for the views that only Plotly can draw."""
        if not (drawing := self.picture.drawing):
            return ""
        return file_svg(drawing, self.corner, self.words, self.size, self.pixels, self._colours)

    def figure(self) -> Figure:
        picture, (left, top) = self.picture, self.corner
        inner = plotly_figure(picture.drawing) if picture.drawing else picture.figure
        layout, (width, height) = inner["layout"], self.size
        right, bottom = width - left - picture.size[0], height - top - picture.size[1]
        around = {"l": left, "r": right, "t": top, "b": bottom}
        margin = {side: layout["margin"][side] + pixels for side, pixels in around.items()}
        notes = [_annotation(text, margin) for text in self.words]
        layout = layout | {
            "width": width,
            "height": height,
            "margin": margin,
            "font": layout["font"] | {"family": FAMILY},
            "annotations": [*layout.get("annotations", []), *notes],
        }
        figure: Figure = _recoloured(inner | {"layout": layout}, self._colours)
        return figure


def view_sheet(
    model: Model,
    view: str = "sunburst",
    step: int | None = None,
    screen: Screen | None = None,
    design: Design | None = None,
    part: Any = None,
    may_fold: bool = False,
) -> Slide:
    """`step` counts from 1 at the detail of `screen`; by default it is the last.

    `part` is the labels of the branches from the root to a subtree. With `may_fold`, a large
    tree is drawn as on the stage, and none is refused.
    """
    stage, screen, design = Stage(Views(model)), screen or Screen(), design or Design()
    views, steps = stage.views, stage.steps(screen.detail, screen.ask_first)
    if not (known := [each for each in views.available if each == view]):
        raise InputError(f"There is no view {view!r}. Use one of {', '.join(views.available)}.")
    if design.orientation and view != "tree":
        raise InputError("Only the Tree view has an orientation. Choose it, or leave that out.")
    state = views.state(steps.at(_number(step, steps)), eager=screen.detail == "split")
    scene = views.scene(state)
    top = 0 if part is None else node_at(scene, part)
    crowded = view != "regions" and _has_over(MOST_UNFOLDED if may_fold else MOST_NODES, scene, top)
    if crowded and not may_fold:
        raise InputError(
            f"A picture labels every node, and this one would have over {MOST_NODES:,}. "
            "Limit the tree's leaves or depth, or draw a part of it."
        )
    if view == "regions" and top:
        raise InputError("The Regions view is of the whole tree. Choose another to draw a part.")

    width, height = _unscaled(design.size or SLIDE)
    above = _bottom(_title(design.title, width))
    bounds = width - 2 * AIR, max(height - above - LINE - 2 * AIR, SLIDE[1] // 3)
    if crowded:
        return _framed(views.picture(known[0], state, None, bounds, top or None), design)
    picture = views.whole(known[0], state, bounds, top, design.orientation, stage.axes(screen))
    return _framed(picture, design)


def _number(step: object, steps: Steps) -> int:
    if step is None:
        return len(steps)
    if not isinstance(step, int | np.integer) or not 1 <= step <= len(steps):
        raise InputError(f"There is no step {step!r}. Use a whole number from 1 to {len(steps)}.")
    return int(step)


def _has_over(most: int, scene: Scene, top: int) -> bool:
    nodes = [top]
    for node in nodes:
        if scene.state(node) == "split":
            nodes += scene.tree.children(node)
        if len(nodes) > most:
            return True
    return False


def _unscaled(size: Size) -> Size:
    """The same shape at about a slide's size, so that more pixels mean larger type."""
    zoom = min(size[0] / SLIDE[0], size[1] / SLIDE[1])
    return (round(size[0] / zoom), round(size[1] / zoom)) if zoom > 1 else size


def _framed(picture: Picture, design: Design) -> Slide:
    width = picture.size[0] + 2 * AIR
    title, notes = _title(design.title, width), list(_notes(picture, width))
    above = _bottom(title) + AIR
    below = above + picture.size[1]
    height = below + _bottom(notes) + AIR
    size = width, height
    if design.size:  # margins make up the shape that was asked for
        shape = design.size[0] / design.size[1]
        size = max(width, round(height * shape)), max(height, round(width / shape))
    left, top = (size[0] - width) // 2, (size[1] - height) // 2
    words = [text._replace(x=text.x + left, y=text.y + top) for text in title]
    words += [text._replace(x=text.x + left, y=text.y + top + below) for text in notes]
    return Slide(picture, (left + AIR, top + above), words, size, design)


def _bottom(texts: list[Text]) -> int:
    return math.ceil(max((t.y + height_of((t.text,), t.size) / 2 for t in texts), default=0))


def _title(title: str, width: int) -> list[Text]:
    return list(paragraph(AIR + 4, AIR, wrap(title, width - 3 * AIR, TITLE), TITLE, bold=True))


def _notes(picture: Picture, width: int) -> Iterator[Text]:
    """The legend, which Plotly lacks for a sunburst or a treemap, and then the caption."""
    x, y = AIR + 4.0, LINE * 0.6
    for entry in _entries(picture):
        if x > AIR + 4 and x + sum(width_of(text, NOTE) + 3 for text, _ in entry) > width - AIR:
            x, y = AIR + 4, y + LINE
        for text, colour in entry:
            yield Text(x, y, text, NOTE, colour)
            x += width_of(text, NOTE) + (0 if text == "■" else 3)
        x += NOTE
    yield from paragraph(AIR + 4, y + LINE / 2, wrap(picture.caption, width - 3 * AIR, NOTE), NOTE)


def _entries(picture: Picture) -> Iterator[list[Run]]:
    def said(text: str) -> Run:
        return printable(clip(text, 60)), INK

    legend = legend_of(picture)
    for colour, name in legend["classes"]:
        yield [("■", colour), said(name)]
    if legend["more"]:
        yield [said(f"and {legend['more']} more")]
    if legend["scale"]:
        colours, (low, high) = legend["scale"]
        yield [said(f"{legend['target']}:"), said(low), *(("■", c) for c in colours), said(high)]
    if picture.drawing:
        yield [("Branch width: rows", SOFT_INK)]
    if legend["waiting"]:
        yield [("Dashed: waiting", SOFT_INK)]
    for sign, meaning in legend["keys"]:
        yield [said(f"{sign} {meaning}")]


def _annotation(text: Text, margin: dict[str, int]) -> dict[str, Any]:
    return {
        "text": plain(text.text),
        "font": {"size": text.size, "color": text.colour, "weight": BOLD if text.bold else 400},
        "showarrow": False,
        "borderpad": 0,
        "xref": "paper",
        "yref": "paper",
        "x": 0,
        "y": 1,
        "xanchor": "left",
        "yanchor": "middle",
        "xshift": text.x - margin["l"],
        "yshift": margin["t"] - text.y,
    }


def _recoloured(value: Any, colours: dict[str, str], key: str = "") -> Any:
    if not colours:
        return value
    if isinstance(value, dict):
        return {name: _recoloured(item, colours, name) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_recoloured(item, colours, key) for item in value]
    is_colour = key.endswith(("color", "colors")) and isinstance(value, str)
    return colours.get(value, value) if is_colour else value
