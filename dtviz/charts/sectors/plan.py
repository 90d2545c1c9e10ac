"""What the sunburst and the treemap share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property

from dtviz.charts.canvas import Box, Canvas
from dtviz.charts.figure import Trace, plain
from dtviz.charts.palette import INK, NEUTRAL, tint
from dtviz.charts.scene import DrawnNode, Scene
from dtviz.charts.sectors.bands import Bands
from dtviz.charts.sectors.lettering import label_of

DASH = "5px,4px"  # around a node that waits for its turn


class Plan(ABC):
    """The nodes of a picture, to be fitted into a box and then drawn."""

    def __init__(self, scene: Scene, window: list[DrawnNode], bands: Bands, opened: bool):
        self.scene, self.window, self.bands, self.opened = scene, window, bands, opened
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

    def shade(self, drawn: DrawnNode) -> tuple[str, str]:
        if drawn.state == "more":
            return tint(NEUTRAL, 0.2), INK
        return self.scene.colours.shade(self.scene.tree, drawn.node)

    def click(self, drawn: DrawnNode) -> int | str:
        """A step to go to, a node to open, or nothing to open, which closes."""
        if drawn.state in ("folded", "more"):
            return f"open:{drawn.node}"
        return "open:" if self.opened and not drawn.parent else drawn.node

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
