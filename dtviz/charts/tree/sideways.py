"""The tree on its side: a line for each leaf, which ends in a row of a table.

Children fork from the end of their parent's label. Where that would be too wide, a parent is
stacked: it takes a line of its own, and its children hang below it as in an outline.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from dtviz.charts.figure import Size
from dtviz.charts.palette import ACCENT, GRID, NEUTRAL, SOFT_INK, tint
from dtviz.charts.scene import DrawnNode
from dtviz.charts.tree import ribbons
from dtviz.charts.tree.captions import Band, Captions
from dtviz.charts.tree.leaf_table import LeafTable
from dtviz.charts.tree.lettering import height_of, width_of, wrap
from dtviz.charts.tree.looks import BADGE, NodeLook, badge
from dtviz.charts.tree.ribbons import Port
from dtviz.charts.tree.shapes import CLEAR, Box, Shape, disc, paragraph

MARGIN, AIR = 5, 2
NARROW = 640  # below this width every parent is stacked
LONGEST_PITCH, LONGEST_STRETCH = 54, 64


class Spacing(NamedTuple):
    font: int
    line: int  # the width at which a parent's label wraps
    trunk: int  # the thickness of all the rows
    bar: int  # the length of a leaf's bar
    compact: bool = False  # a leaf's label is in its line, not above it; parents may be stacked
    most: int | None = None  # categories that a label names, if fewer than usual


class Sideways:
    def __init__(self, captions: Captions, window: list[DrawnNode], bounds: Size, spacing: Spacing):
        font, line, trunk, bar, compact, most = spacing
        self.captions, self.window, self.font, self.line = captions, window, font, line
        self.compact = compact
        self.table = LeafTable(captions, window, font, bar, bounds[0])
        self.widths = ribbons.widths(window, trunk)
        self.texts = {drawn.id: captions.condition(drawn, most) for drawn in window}
        self.labels = {id: wrap(text, line, font) for id, text in self.texts.items()}
        self.reserve = 2 * BADGE + 4 if captions.marked else 0
        narrow = compact and bounds[0] < NARROW
        self.stacked = {drawn.id for drawn in window if drawn.children and narrow}
        free = bounds[0] - self.table.width - MARGIN
        reach, farthest = self._across(0)
        while compact and reach > free and (parent := self._widest_above(farthest)):
            self.stacked.add(parent.id)
            reach, farthest = self._across(0)
        self.table.x = max(free, reach)
        self._wrap_to_table()
        self.needs = reach + self.table.width + MARGIN, self._down(0)
        self.size = (
            max(bounds[0], math.ceil(self.needs[0])),
            max(bounds[1], math.ceil(self.needs[1])),
        )

    def _forks(self, drawn: DrawnNode) -> bool:
        return bool(drawn.children) and drawn.id not in self.stacked

    def _in_line(self, drawn: DrawnNode) -> bool:
        return self.compact and not self._forks(drawn)

    def _radius(self, drawn: DrawnNode) -> float:
        return max(self.widths[drawn.id] / 2 + 1.5, 5)

    def _across(self, stretch: float) -> tuple[float, DrawnNode]:
        """Sets where each label starts and each knot is. Gives the farthest reach, and whose."""
        self.starts, self.knots = dict[str, float](), dict[str, float]()
        reach, farthest = 0.0, self.window[0]
        for drawn in self.window:
            parent, x = drawn.parent, float(MARGIN + 4)
            if parent:
                bend = 14 + 0.6 * self.widths[parent.id] + stretch
                hang = self.widths[parent.id] / 2 + 6
                x = self.knots[parent.id] + (bend if self._forks(parent) else hang)
            self.knots[drawn.id] = x + width_of(self.labels[drawn.id], self.font) + 5
            hangs = parent and not self._forks(parent)
            if drawn.id in self.stacked or (hangs and not drawn.children):
                self.knots[drawn.id] = x + self._radius(drawn)
                x += 2 * self._radius(drawn) + 4
            self.starts[drawn.id] = x
            least = wrap(self.texts[drawn.id], self.line, self.font)
            end = x + width_of(least, self.font) + 8 + self.reserve
            if end > reach:
                reach, farthest = end, drawn
        return reach, farthest

    def _widest_above(self, drawn: DrawnNode) -> DrawnNode | None:
        """The parent that saves most by being stacked. A thick branch is better left to fork."""
        above = []
        while drawn.parent:
            drawn = drawn.parent
            above.append(drawn)
        return max(
            filter(self._forks, above),
            key=lambda s: self.knots[s.id] - self.starts[s.id] - 2 * self.widths[s.id],
            default=None,
        )

    def _wrap_to_table(self) -> None:
        for drawn in self.window:
            if not self._forks(drawn):
                # A parent needs its row of the table only while it waits to be split.
                spans = drawn.children and self.captions.final
                end = self.table.x + (self.table.width if spans else 0)
                free = end - self.starts[drawn.id] - 7 - self.reserve
                self.labels[drawn.id] = wrap(self.texts[drawn.id], math.ceil(free), self.font)

    def _down(self, pitch: float) -> float:
        """Sets each node's height, with lines at least `pitch` apart. Gives the bottom."""
        self.y = dict[str, float]()
        floor = self.table.heading_height + MARGIN  # of all that is set
        last, row_floor = -math.inf, floor  # the middle and the bottom of the table's last row
        stack: list[tuple[DrawnNode, float | None]] = [(self.window[0], None)]
        while stack:
            drawn, ceiling = stack.pop()
            if self._forks(drawn) and ceiling is None:
                stack += [(drawn, floor), *((child, None) for child in reversed(drawn.children))]
                continue
            label, below = height_of(self.labels[drawn.id], self.font), self.widths[drawn.id] / 2
            above, row = label + below + 1, self.table.row_height(drawn) / 2
            if ceiling is not None:
                first, final = (self.y[drawn.children[end].id] for end in (0, -1))
                y = max((first + final) / 2, ceiling + above)
            else:
                if self.compact:
                    air = AIR * min(len(self.labels[drawn.id]) - 1, 1)
                    above = below = max(label / 2 + air, self._radius(drawn))
                    row = above if drawn.children and self.captions.final else row
                stack += [(child, None) for child in reversed(drawn.children)]
                y = max(floor + above, row_floor + row, last + pitch)
            self.y[drawn.id], last = y, max(last, y)
            floor, row_floor = max(floor, y + below + AIR), max(row_floor, y + row + 1)
        return max(floor, row_floor) + MARGIN

    def arrange(self) -> None:
        height, low, high = self.size[1], 0.0, float(LONGEST_PITCH)
        forks = {self.window[0].id: 0}
        for drawn in self.window:
            forks |= {child.id: forks[drawn.id] + self._forks(drawn) for child in drawn.children}
        # Spare width goes to the bends, but not so much that a label would wrap again.
        spare = [
            (self.table.x - self.starts[id] - width_of(label, self.font) - 10 - self.reserve) / n
            for id, label in self.labels.items()
            if (n := forks[id])
        ]
        self._across(max(min([LONGEST_STRETCH, *spare]), 0))
        for _ in range(7):
            middle = (low + high) / 2
            low, high = (middle, high) if self._down(middle) <= height else (low, middle)
        self.top = (height - self._down(low)) / 2
        self.y = {id: y + self.top for id, y in self.y.items()}
        self.corner = float(MARGIN), self.top + MARGIN + self.table.heading_height / 2 - 3
        self.outlets: dict[str, Port] = {}
        for drawn in self.window:
            x, y, width = self.knots[drawn.id], self.y[drawn.id], self.widths[drawn.id]
            port = Port(x, y, width) if self._forks(drawn) else Port(y, x, -width)
            self.outlets |= ribbons.outlets(drawn, port)

    def heading(self) -> Iterator[Shape]:
        return self.table.heading(self.top + MARGIN)

    def draw(self, drawn: DrawnNode, look: NodeLook) -> Iterator[Shape]:
        id, label, font = drawn.id, self.labels[drawn.id], self.font
        x, y, knot, width = self.starts[id], self.y[id], self.knots[id], self.widths[id]
        in_line, ends = self._in_line(drawn), look.state != "split"
        wide, tall = width_of(label, font), height_of(label, font)
        top = y - tall / 2 if in_line else y - width / 2 - 1 - tall
        if ends:  # so that a click anywhere on its line counts
            yield Box(x, y - 10, self.table.x + self.table.width - x, 20, CLEAR)
        if look.at_hand:
            yield Box(x - 3, top - 1, wide + 6, tall + 2, tint(ACCENT, 0.18), 5)
        bands = [(NEUTRAL, 0.0, 1.0)] if drawn.state == "more" else self.captions.bands(drawn.node)
        if in_line:
            arrival = x - 4 if ends else knot
            yield from self._branch(drawn, arrival, arrival, bands, look.strength)
        else:
            yield from self._branch(drawn, x, self.table.x if ends else knot, bands, look.strength)
        colour = ACCENT if look.at_hand else look.ink
        yield from paragraph(x, top, label, font, colour, bold=look.on_way)
        if ends:
            resumes = x + wide + 4 + (self.reserve if look.mark else 0)
            if in_line and resumes + 6 < self.table.x:
                port = Port(resumes, y, width)
                yield from ribbons.straight(port, self.table.x, bands, look.strength)
            yield from self.table.row(drawn, look, y)
        else:
            ink = ACCENT if look.at_hand else GRID if look.faint else SOFT_INK
            bar = Box(knot - 2, y - width / 2 - 2, 4, width + 4, ink, 2)
            yield disc(knot, y, self._radius(drawn), ink) if in_line else bar
        if self._forks(drawn) and not ends:
            yield from badge(knot + 6, y, look.mark)
        else:
            yield from badge(x + wide + BADGE + 4, top + tall / 2 - 1, look.mark)

    def _branch(
        self, drawn: DrawnNode, arrival: float, stop: float, bands: list[Band], strength: float
    ) -> Iterator[Shape]:
        """It is level from `arrival` to `stop`."""
        end = Port(arrival, self.y[drawn.id], self.widths[drawn.id])
        if not drawn.parent:
            yield from ribbons.straight(end, stop, bands, strength)
        elif self._forks(drawn.parent):
            yield from ribbons.bend(self.outlets[drawn.id], end, stop, bands, strength)
        else:
            yield from ribbons.elbow(self.outlets[drawn.id], end, stop, bands, strength)
