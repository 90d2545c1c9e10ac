"""What the sunburst and the treemap share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import cached_property

from dtviz.charts.figure import Trace, plain
from dtviz.charts.palette import ACCENT, INK, NEUTRAL, PAPER, SOFT_INK, pastel, tint
from dtviz.charts.scene import DrawnNode, Scene, per_node
from dtviz.charts.sectors.bands import Bands
from dtviz.charts.sectors.canvas import CLEAR, Canvas, Shape
from dtviz.charts.sectors.lettering import label_of
from dtviz.charts.sectors.outlines import Outline, Rectangle
from dtviz.explain.headlines import highest_leaf


@per_node
def _shade(scene: Scene, node: int) -> tuple[str, str]:
    tree = scene.tree
    if tree.regression:
        return scene.colours.shade(tree, node)
    return pastel(tree.summary.value[node], int(tree.predictions[node]))


@per_node
def _highest_leaf(scene: Scene, _root: int) -> int | None:
    return highest_leaf(scene.model)


@per_node
def _largest_leaf(scene: Scene, node: int) -> int:
    return max(scene.tree.leaves(node), key=lambda leaf: scene.tree.summary.weight[leaf])


def with_a_leaf(scene: Scene, window: list[DrawnNode]) -> list[DrawnNode]:
    """A finished tree never shows only folded parts: one gives up its highest or largest leaf.

    The nodes between are left out, as there may be dozens.
    """
    folded = [drawn for drawn in window if drawn.state == "folded"]
    has_leaf = any(drawn.state == "leaf" and drawn.weight for drawn in window)
    if scene.tree_state.focus >= 0 or has_leaf or not folded:
        return window
    highest = _highest_leaf(scene, 0) or 0
    way = scene.tree.lineage(highest)
    part = max(folded, key=lambda drawn: (drawn.node in way, drawn.weight))
    leaf = highest if part.node in way else _largest_leaf(scene, part.node)
    weight, level = scene.tree.summary.weight[leaf], part.level + 1
    rest = DrawnNode(part.node, f"{part.id}+", part, level, "more", part.weight - weight)
    rest.hidden = scene.leaves_below(part.node) - 1
    part.state = "split"
    part.children = [DrawnNode(leaf, str(leaf), part, level, "leaf", weight), rest]
    return window + part.children


class Plan(ABC):
    """The nodes of a picture, to be fitted into a box and then drawn."""

    def __init__(self, scene: Scene, window: list[DrawnNode], bands: Bands, on_stage: bool):
        self.scene, self.window, self.bands, self.on_stage = scene, window, bands, on_stage
        self.labels = {drawn.id: label_of(scene, drawn) for drawn in window}

    @abstractmethod
    def fit(self, box: Rectangle, beside_list: bool) -> list[DrawnNode]:
        """Lays the nodes out. Gives those whose label does not fit whole."""

    @abstractmethod
    def draw(self, canvas: Canvas, badges: Mapping[str, str]) -> list[Trace]:
        """`badges` has the number or letter for some nodes, by their ids."""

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

    @cached_property
    def highest(self) -> DrawnNode | None:
        """At the last step, the leaf with the highest rate or mean, if it is drawn."""
        node = _highest_leaf(self.scene, 0) if self.scene.tree_state.focus < 0 else None
        return next((end for end in self.ends if (end.node, end.state) == (node, "leaf")), None)

    def mark(self, canvas: Canvas, outline: Callable[[DrawnNode], Outline]) -> None:
        """Outlines the nodes that wait, the node at hand and the highest leaf."""
        for drawn in self.ends:
            if drawn.weight and drawn.state == "open" and not self.scene.at_hand(drawn):
                canvas.paint(Shape(outline(drawn), CLEAR, SOFT_INK, 1.2, dashed=True))
        for drawn in self.window:
            if drawn is self.highest or self.scene.at_hand(drawn):
                canvas.paint(Shape(outline(drawn), CLEAR, PAPER, 6))  # sets it off in both themes
                colour = ACCENT if drawn is self.highest else INK
                canvas.paint(Shape(outline(drawn), CLEAR, colour, 3))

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
