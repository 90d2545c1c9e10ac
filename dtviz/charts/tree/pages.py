"""The layout for a tree in so much bounds: whole where it fits, and else a page at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Literal

from dtviz.charts.figure import Size
from dtviz.charts.scene import DrawnNode
from dtviz.charts.tree import folding
from dtviz.charts.tree.captions import Captions
from dtviz.charts.tree.looks import SMALLEST, Layout, NodeLook
from dtviz.charts.tree.shapes import ShapeGroup
from dtviz.charts.tree.sideways import NARROW, Sideways, Spacing
from dtviz.charts.tree.upright import Upright

FEW_LEAVES = 4  # of a tree that a book might print
LINE_HEIGHT = 28  # about what a line of a folded tree takes
AIRY = [
    *(Spacing(17, line, 54, 90) for line in (240, 130)),
    Spacing(16, 130, 54, 80),
    *(Spacing(SMALLEST, line, 40, 80) for line in (130, 96)),
]
COMPACT = [
    Spacing(SMALLEST, line, trunk, bar, True, most)
    for trunk, bar, most in ((28, 70, None), (20, 36, None), (20, 36, 2))
    for line in (130, 96, 64, 190)
]
OUTLINES = [Spacing(16, 150, 20, 40, True), Spacing(SMALLEST, 60, 14, 36, True)]
GROWN = Spacing(16, 170, 48, 100)

Orientation = Literal["horizontal", "vertical"]


@dataclass(eq=False)
class Page:
    """One window of a tree, laid out. Its groups are kept, since most steps change few."""

    window: list[DrawnNode]
    layout: Layout
    anchor: int = 0  # the node that was opened to get here
    back: int | None = None  # the anchor of the page that it was opened from
    groups: dict[tuple[str, NodeLook, bool], ShapeGroup] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.layout.arrange()
        self.states = {s.node: s.state for s in self.window if s.state != "more"}


def is_small(captions: Captions, window: list[DrawnNode]) -> bool:
    leaves = sum(not drawn.children for drawn in window)
    return leaves <= FEW_LEAVES or captions.from_a_book


def upright(captions: Captions, window: list[DrawnNode], bounds: Size) -> Iterator[Layout]:
    """From the largest to the tightest."""
    for font, line in ((20, 190), (18, 150), (17, 120), (SMALLEST, 110), (SMALLEST, 60)):
        yield Upright(captions, window, bounds, font, line)


def sideways(captions: Captions, window: list[DrawnNode], bounds: Size) -> Iterator[Layout]:
    """From the largest to the tightest."""
    for spacing in [*AIRY, *COMPACT] if bounds[0] >= NARROW else OUTLINES:
        yield Sideways(captions, window, bounds, spacing)


def _folded(captions: Captions, window: list[DrawnNode], bounds: Size) -> Layout:
    return Sideways(captions, window, bounds, COMPACT[0] if bounds[0] >= NARROW else OUTLINES[-1])


def _fitting(layouts: Iterable[Layout], bounds: Size) -> Layout | None:
    return next((layout for layout in layouts if layout.size == bounds), None)


def unfolded(
    captions: Captions, window: list[DrawnNode], bounds: Size, orientation: Orientation | None
) -> Layout:
    """A layout that grows past `bounds` before it crowds anything."""
    if orientation == "vertical" or (not orientation and is_small(captions, window)):
        if layout := _fitting(upright(captions, window, bounds), bounds):
            return layout
        if orientation or sum(not drawn.children for drawn in window) <= 3 * FEW_LEAVES:
            return Upright(captions, window, bounds, 17, 150)
    airy = (Sideways(captions, window, bounds, spacing) for spacing in AIRY)
    if layout := _fitting(airy, bounds):
        return layout
    least = Sideways(captions, window, bounds, GROWN).needs[1]
    return Sideways(captions, window, (bounds[0], max(bounds[1], round(1.2 * least))), GROWN)


class Pages:
    def __init__(self, captions: Captions, bounds: Size):
        self.captions, self.bounds = captions, bounds
        self._parts: dict[int, Page] = {}

    def showing(self, node: int) -> Page:
        """The first page, opening from the root, that has a node and its children in sight."""
        if self._whole:
            return self._whole
        page = self._part(0, None)
        for each in self.captions.tree.lineage(node):
            if page.states.get(each, "folded") == "folded":
                page = self._part(each, page.anchor)
        return page

    def with_a_leaf(self) -> Page:
        page = self.showing(0)
        if "leaf" in page.states.values():
            return page
        return self.showing([*folding.to_nearest_leaf(self.captions, 0)][-1])

    @cached_property
    def _whole(self) -> Page | None:
        captions, bounds = self.captions, self.bounds
        if not (window := folding.whole(captions, 0, bounds[1] // 10)):
            return None
        booklike = upright(captions, window, bounds) if is_small(captions, window) else ()
        layout = _fitting(chain(booklike, sideways(captions, window, bounds)), bounds)
        return Page(window, layout) if layout else None

    def _part(self, anchor: int, back: int | None) -> Page:
        captions, bounds = self.captions, self.bounds
        if anchor not in self._parts:
            siblings = max(bounds[1] // LINE_HEIGHT * 3 // 5, 3)
            window = folding.part(
                captions, anchor, siblings, lambda w: _folded(captions, w, bounds).size == bounds
            )
            self._parts[anchor] = Page(window, _folded(captions, window, bounds), anchor, back)
        return self._parts[anchor]
