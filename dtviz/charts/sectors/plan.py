"""What the sunburst and the treemap share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property

from dtviz.charts.figure import Trace, plain
from dtviz.charts.palette import INK, NEUTRAL, tint
from dtviz.charts.scene import DrawnNode, Scene, per_node
from dtviz.charts.sectors.bands import Bands
from dtviz.charts.sectors.canvas import Canvas
from dtviz.charts.sectors.lettering import label_of
from dtviz.charts.sectors.outlines import Box


@per_node
def _shade(scene: Scene, node: int) -> tuple[str, str]:
    return scene.colours.shade(scene.tree, node)


class Plan(ABC):
    """The nodes of a picture, to be fitted into a box and then drawn."""

    def __init__(self, scene: Scene, window: list[DrawnNode], bands: Bands, on_stage: bool):
        self.scene, self.window, self.bands, self.on_stage = scene, window, bands, on_stage
        self.labels = {drawn.id: label_of(scene, drawn) for drawn in window}

    @abstractmethod
    def fit(self, box: Box, beside_list: bool) -> list[DrawnNode]:
        """Lays the nodes out. Gives those whose label does not fit whole."""

    @abstractmethod
    def draw(self, canvas: Canvas, numbered: Sequence[DrawnNode]) -> list[Trace]: ...

    @cached_property
    def sizes(self) -> dict[str, float]:
        sizes: dict[str, float] = {}
        for drawn in reversed(self.window):
            below = [sizes[child.id] for child in drawn.children]
            sizes[drawn.id] = sum(below) if below else float(drawn.weight)
        return sizes

    @cached_property
    def ends(self) -> list[DrawnNode]:
        """The nodes with nothing drawn below them, in reading order."""
        ends, stack = [], self.window[:1]
        while stack:
            drawn = stack.pop()
            stack += reversed(drawn.children)
            if not drawn.children:
                ends.append(drawn)
        return ends

    @cached_property
    def hovers(self) -> dict[str, str]:
        return {drawn.id: self.scene.hover(drawn) for drawn in self.window}

    @cached_property
    def shades(self) -> dict[str, tuple[str, str]]:
        """Each node's fill, and the colour of its text."""
        more = tint(NEUTRAL, 0.2), INK
        return {
            d.id: more if d.state == "more" else _shade(self.scene, d.node) for d in self.window
        }

    def click(self, drawn: DrawnNode) -> int | str:
        return f"open:{drawn.node}" if drawn.opens else drawn.node

    def trace(self, kind: str) -> Trace:
        window = self.window
        return {
            "type": kind,
            "ids": [drawn.id for drawn in window],
            "parents": [drawn.parent.id if drawn.parent else "" for drawn in window],
            "labels": [plain(self.labels[drawn.id].condition) for drawn in window],
            # "total" would go blank when fractional weights round above their parent's.
            "branchvalues": "remainder",
            "values": [0 if drawn.children else float(drawn.weight) for drawn in window],
            "sort": False,
            "textinfo": "none",
            "hoverinfo": "text",
            "hovertext": list(self.hovers.values()),
            "customdata": list(map(self.click, window)),
        }
