"""The sunburst and the treemap, where size means rows and colour means purity."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from dtviz.charts.canvas import Box, Canvas
from dtviz.charts.figure import Figure, Size
from dtviz.charts.scene import DrawLimits, DrawnNode, Scene
from dtviz.charts.sectors.bands import Bands
from dtviz.charts.sectors.leaf_list import LeafList, Notes
from dtviz.charts.sectors.plan import Plan
from dtviz.charts.sectors.rings import Sunburst
from dtviz.charts.sectors.tiles import Treemap

LIST_WIDTH, GUTTER = 470, 18
MOST_NOTES = 0.3  # of a narrow picture's height
# Tried in turn, until the list or the notes fit.
BESIDE_LIST = [DrawLimits(8, ends, ends=ends) for ends in (12, 10, 9, 8, 7, 6, 4, 3)]
ABOVE_NOTES = [
    DrawLimits(levels=5, siblings=12, ends=12),
    DrawLimits(levels=4, siblings=8, least_share=0.04, ends=8),
    DrawLimits(levels=3, siblings=6, least_share=0.06, ends=6),
    DrawLimits(levels=2, siblings=4, ends=4),
]

Planner = Callable[[list[DrawnNode]], Plan]


@dataclass(frozen=True)
class Drawing:
    figure: Figure
    window: list[DrawnNode]
    size: Size

    @property
    def opens(self) -> tuple[int, ...]:
        """The nodes that a click can open."""
        return tuple(drawn.node for drawn in self.window if drawn.state in ("folded", "more"))


def draw(
    view: str,
    scene: Scene,
    size: Size,
    with_rows: bool = True,
    opened: int | None = None,
    whole: bool = False,
) -> Drawing:
    """`opened` is a folded node to draw from. A `whole` picture folds nothing and grows to fit."""
    bands = Bands(scene, with_rows)

    def planner(window: list[DrawnNode]) -> Plan:
        return (Treemap if view == "treemap" else Sunburst)(
            scene, window, bands, opened is not None
        )

    if whole:
        return _whole(scene, planner, size, opened)
    if size[0] >= LIST_WIDTH + GUTTER + 0.75 * size[1]:
        for limits in BESIDE_LIST:
            window = scene.window(limits, opened)
            if (listed := LeafList(scene, window, LIST_WIDTH)).height <= size[1]:
                break
        return _beside_list(planner(window), listed, (size[0], max(size[1], int(listed.height))))
    return _above_notes(scene, planner, size, opened)


def _whole(scene: Scene, planner: Planner, size: Size, opened: int | None) -> Drawing:
    count = len(scene.tree)
    window = scene.window(DrawLimits(count + 1, count, ends=count, nodes=count), opened)
    listed = LeafList(scene, window, max(LIST_WIDTH, min(size[0] - size[1] - GUTTER, 640)))
    rings = max(drawn.level for drawn in window) + 2
    side = max(size[1], math.ceil(listed.height) + 8, min(130 * rings, 1000))
    width = max(size[0], side + GUTTER + int(listed.width))
    return _beside_list(planner(window), listed, (width, side))


def _beside_list(plan: Plan, listed: LeafList, size: Size) -> Drawing:
    canvas, edge = Canvas(size), size[0] - listed.width - 2
    plan.fit(Box(0, 0, edge - GUTTER, size[1]), beside_list=True)
    traces = plan.draw(canvas, listed.ends)
    listed.draw(canvas, Box(edge, 0, size[0] - 2, size[1]))
    return Drawing(canvas.figure(traces), plan.window, size)


def _above_notes(scene: Scene, planner: Planner, size: Size, opened: int | None) -> Drawing:
    width, height = size
    tried = None
    for limits in ABOVE_NOTES:
        window = scene.window(limits, opened)
        if tried != (tried := [(drawn.id, drawn.state) for drawn in window]):
            plan = planner(window)
            numbered, notes, kept = _with_notes(plan, size)
            if notes.height <= kept:
                break
    canvas = Canvas((width, max(height, math.ceil(height - kept + notes.height))))
    traces = plan.draw(canvas, numbered)
    notes.draw(canvas, Box(0, height - kept, width, height))
    return Drawing(canvas.figure(traces), plan.window, canvas.size)


def _with_notes(plan: Plan, size: Size) -> tuple[list[DrawnNode], Notes, float]:
    """Keeps ever more of the height for notes, until they fit or would take too much."""
    kept, most = 0.0, MOST_NOTES * size[1]
    while True:
        numbered = plan.fit(Box(0, 0, size[0], size[1] - kept), beside_list=False)
        notes = Notes([plan.labels[drawn.id] for drawn in numbered], size[0] - 4)
        if notes.height <= kept or notes.height > most:
            return numbered, notes, kept
        kept = notes.height
