"""Any view of a model at any step."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from dtviz.charts import regions, sectors
from dtviz.charts.figure import STAGE, Figure, Size
from dtviz.charts.palette import Colours
from dtviz.charts.scene import DrawnNode, Scene, TreeState
from dtviz.charts.tree.captions import Captions
from dtviz.charts.tree.pages import Orientation
from dtviz.charts.tree.painter import Painter, Painting, paint_so_far, paint_whole
from dtviz.charts.tree.shapes import Drawing
from dtviz.charts.tree.to_svg import stage_svg
from dtviz.explain.steps import Order, Step
from dtviz.learn.arrays import Bools
from dtviz.lesson import Model
from dtviz.lesson.screen import View

VIEWS: dict[View, str] = {
    "sunburst": "Sunburst",
    "treemap": "Treemap",
    "tree": "Tree",
    "regions": "Regions",
}
# The pixels that the stage lays a picture out for: beside the candidates, or across the body.
SIDE, WIDE = (450, 500), (980, 500)
SIZES: dict[str, Size] = {"side": SIDE, "wide": WIDE}


@dataclass(frozen=True)
class Picture:
    """Either a Plotly `figure` or, for the Tree view, a `drawing` and an empty figure."""

    figure: Figure
    scene: Scene
    window: list[DrawnNode]
    caption: str = ""
    size: Size = STAGE  # the pixels that it is laid out for
    drawing: Drawing | None = None
    opens: tuple[int, ...] = ()  # the values of `opened` that a click in it can ask for
    overlay: str = ""  # SVG to lay over the figure
    keys: tuple[tuple[str, str], ...] = ()  # its own signs, and what they mean

    @property
    def svg(self) -> str:
        return stage_svg(self.drawing) if self.drawing else ""

    @property
    def description(self) -> str:
        return f"{self.caption} {self.scene.describe(self.window)}".strip()


class Views:
    """`differs` marks nodes as changed. Without `with_rows`, no single row is drawn.

    `size` is the pixels that the pictures are laid out for; more of them show more.
    """

    def __init__(
        self, model: Model, differs: Bools | None = None, with_rows: bool = True, size: Size = STAGE
    ):
        self.model, self.differs, self.with_rows, self.size = model, differs, with_rows, size
        self.order, self.colours = Order(model), Colours(model)
        self.painter = Painter(self.colours, marked=differs is not None)

    @cached_property
    def available(self) -> list[View]:
        return [view for view in VIEWS if view != "regions" or regions.drawable(self.model)]

    @cached_property
    def default_axes(self) -> tuple[int, int]:
        return regions.default_axes(self.model)

    def axes(self, state: TreeState) -> tuple[int, int]:
        """The regions' default axes. They name the best columns, so a guessing class waits."""
        if not state.asking:
            return self.default_axes
        known = [column for column, rank in self._first_splits.items() if rank < state.settled]
        if set(self.default_axes) <= set(known):
            return self.default_axes
        across, up, *_ = dict.fromkeys([*known, *regions.drawable(self.model), regions.TARGET])
        return across, up

    @cached_property
    def _first_splits(self) -> dict[int, int]:
        """The rank of the first node to split on each drawable column, earliest first."""
        splits, nodes = self.model.grown.splits, self.order.nodes
        tested = np.where(splits.child_count[nodes] > 0, splits.column[nodes], -1)
        columns, ranks = np.unique(tested, return_index=True)
        drawable = set(regions.drawable(self.model))
        firsts = sorted(zip(ranks.tolist(), columns.tolist(), strict=True))
        return {column: rank for rank, column in firsts if column in drawable}

    def state(self, step: Step, eager: bool = False, ask: bool = False) -> TreeState:
        state = TreeState.of(self.model, self.order, step, eager)
        if not (ask and step.growing):
            return state
        asking = replace(state, asking=True)
        other_axes = "regions" in self.available and self.axes(asking) != self.default_axes
        # Where asking changes nothing, the pictures are shared.
        return asking if other_axes or self.differs is not None else state

    def scene(self, state: TreeState) -> Scene:
        return Scene(self.colours, self.order, state, self.differs)

    def picture(
        self,
        view: View,
        state: TreeState,
        axes: tuple[int, int] | None = None,
        size: Size | None = None,
        opened: int | None = None,
        beside_rules: bool = False,
    ) -> Picture:
        """`opened` is a folded node that the user asked to see inside.

        `beside_rules` says that the last step lists the numbered rules next to the picture.
        """
        scene, size = self.scene(state), size or self.size
        if view == "regions" and view in self.available:
            figure, caption, window = regions.regions(
                scene, axes or self.axes(state), self.with_rows
            )
            return Picture(figure, scene, window, caption, size)
        if view == "tree":
            return painted(scene, self.painter.paint(scene, size, opened))
        beside_rules = beside_rules and state.focus < 0
        drawn = sectors.draw(view, scene, size, self.with_rows, opened, beside_rules=beside_rules)
        picture = Picture(drawn.figure, scene, drawn.window, size=drawn.size, opens=drawn.opens)
        return replace(picture, overlay=drawn.overlay, keys=drawn.keys)

    def whole(
        self,
        view: View,
        state: TreeState,
        size: Size,
        top: int = 0,
        orientation: Orientation | None = None,
        axes: tuple[int, int] | None = None,
    ) -> Picture:
        """Every node from `top` down, with nothing folded. It grows past `size` to fit."""
        scene = self.scene(state)
        if view == "regions":
            return self.picture(view, state, axes, size)
        if view == "tree":
            return painted(scene, paint_whole(scene, size, top, orientation))
        drawing = sectors.draw(view, scene, size, self.with_rows, top or None, whole=True)
        caption = Captions(self.colours, scene.tree).part(top)
        return Picture(drawing.figure, scene, drawing.window, caption, drawing.size)


def painted(scene: Scene, painting: Painting) -> Picture:
    drawing = painting.drawing
    opens = tuple(group.opens for group in drawing.groups if group.opens is not None)
    return Picture({}, scene, painting.window, painting.caption, drawing.size, drawing, opens)


def tree_picture(scene: Scene, size: Size) -> Picture:
    """The Tree view, with no hint of the splits that are to come."""
    return painted(scene, paint_so_far(scene, size))
