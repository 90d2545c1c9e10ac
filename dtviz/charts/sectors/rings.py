"""The sunburst: a ring for each level, ends that reach the rim, and their classes on it."""

import cmath
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import product

from dtviz.charts.figure import Trace
from dtviz.charts.measure import LEAST_FONT, text_width
from dtviz.charts.palette import INK, PAPER
from dtviz.charts.scene import DrawnNode
from dtviz.charts.sectors.bands import Cell
from dtviz.charts.sectors.canvas import BADGE, CLEAR, NEARBY, Canvas, Line, Paragraph, Shape
from dtviz.charts.sectors.lettering import Wording
from dtviz.charts.sectors.outlines import Outline, Rectangle
from dtviz.charts.sectors.plan import Plan
from dtviz.charts.sectors.wedge import Placed, Wedge, fit_label

TOP = -math.pi / 2  # Plotly's sectors go anticlockwise from here
GAP = 3  # between the ends and the rim
THIN_RIM = 9
LEAST_RING = 38  # holds two lines of text
FONTS = {0: (26, 20), 1: (19, 17), 2: (16,)}  # larger type to try, by the tree's depth


class Sunburst(Plan):
    def fit(self, box: Rectangle, beside_list: bool) -> list[DrawnNode]:
        self.centre, radius = box.centre, min(box.width, box.height) / 2 - 2
        if beside_list or not self._fit(radius, every_end=True):
            self._fit(radius - 2 * BADGE - 2)  # numbers will stand around the rim
        return [drawn for drawn in self.window if not self.placed[drawn.id]]

    def _fit(self, radius: float, every_end: bool = False) -> bool:
        """With `every_end`, it gives up at the first end whose label does not fit whole."""
        self.radius, self.depth = radius, max(drawn.level for drawn in self.window)
        self.rim = self.bands.thickness
        if radius < 4 * LEAST_RING + 25 and self.depth > 1:  # labels matter more than rows' numbers
            self.rim = min(self.rim, THIN_RIM)
        reach = radius - (self.rim + GAP if self.rim else 0)
        # The ends have the most to say, so their ring is the widest while the others can spare it.
        self.ring = min(reach / (self.depth + 1), max(reach / (self.depth + 1.9), LEAST_RING))
        if not self.depth:
            self.ring = reach
        self.wedges = {self.window[0].id: Wedge(0, self.ring, TOP, TOP - math.tau)}
        for drawn in self.window:
            start, whole = 0.0, self.sizes[drawn.id] or 1
            for child in drawn.children:
                end = start + self.sizes[child.id] / whole
                outer = (child.level + 1) * self.ring if child.children else reach
                wedge = self.wedges[drawn.id].part(start, end)
                self.wedges[child.id] = wedge._replace(inner=child.level * self.ring, outer=outer)
                start = end
        for font in FONTS.get(self.depth, ()):
            if self._letter(font, needed=self.window):
                return True
        return self._letter(LEAST_FONT, needed=self.ends if every_end else [])

    def _letter(self, font: float, needed: list[DrawnNode]) -> bool:
        """Puts a whole label in each wedge that can take one, unless a needed one cannot."""
        self.font, self.placed = font, dict[str, Placed | None]()
        for drawn in needed:
            self.placed[drawn.id] = self._first_fit(drawn, self._complete(drawn))
            if not self.placed[drawn.id]:
                return False
        for drawn in self.window:
            if drawn.id not in self.placed:
                self.placed[drawn.id] = self._first_fit(drawn, self._complete(drawn))
        return True

    def _partly(self, drawn: DrawnNode) -> Placed | None:
        fits = (self._first_fit(drawn, [wording]) for wording in self.labels[drawn.id].partial())
        return next(filter(None, fits), None)

    def _complete(self, drawn: DrawnNode) -> list[Wording]:
        label = self.labels[drawn.id]
        if drawn.parent and drawn.children and self.depth > 2:  # more would be clutter
            return label.complete()[-1:]
        if drawn.node or not drawn.children:
            return label.complete()
        # The first ring names the column too, so a long question can give way.
        question = Line(f"{label.question} {self.scene.marks(drawn)}".strip(), True)
        facts = tuple(map(Line, label.facts))
        asked = [(question, *facts), (question, facts[-1]), (question,)]
        return asked if self.font > LEAST_FONT else [*asked, facts, facts[-1:], (Line("All"),)]

    def _first_fit(self, drawn: DrawnNode, wordings: list[Wording]) -> Placed | None:
        wedge = self.wedges[drawn.id]
        return fit_label(tuple(wordings), self.font, wedge, self.on_stage, not drawn.children)

    def draw(self, canvas: Canvas, badges: Mapping[str, str]) -> list[Trace]:
        centre = self.centre
        for drawn in self.window:
            if placed := self.placed[drawn.id] or self._partly(drawn):
                lines, at, turn, curved = placed
                text = Paragraph(lines, centre + at, self.shades[drawn.id][1], self.font, turn=turn)
                canvas.text(text._replace(around=centre) if curved else text)
        ends = [drawn for drawn in self.ends if drawn.weight]
        self._lengthen(canvas, [drawn for drawn in ends if drawn.parent])
        self.bands.paint(canvas, ends, self._on_rim)
        self.mark(canvas, self._outline)
        self._badges(canvas, badges)
        return [self._rings(canvas), self._outer_ends(canvas)]

    def _outline(self, drawn: DrawnNode) -> Outline:
        wedge = self.wedges[drawn.id]
        if drawn is self.highest:  # it is often small, so its rim counts too
            wedge = wedge._replace(outer=self.radius + 1)
        return wedge.outline(self.centre)

    def _lengthen(self, canvas: Canvas, ends: list[DrawnNode]) -> None:
        """Plotly gives every node one ring. The ends go on from there to the rim."""
        for drawn in ends:
            outline = self.wedges[drawn.id].outline(self.centre)
            if drawn.state == "more":  # its tint would let the trace's own ring show through
                canvas.paint(Shape(outline, PAPER))
            canvas.paint(Shape(outline, self.shades[drawn.id][0], PAPER, 2))

    def _on_rim(self, drawn: DrawnNode, cell: Cell) -> tuple[Outline, complex, float]:
        wedge = self.wedges[drawn.id]
        air = min(1.25 / self.radius / (wedge.span or 1), 0.2) if drawn.parent else 0
        wedge = wedge.part(air, 1 - air).part(cell.start, cell.end)
        wedge = wedge._replace(inner=self.radius - self.rim, outer=self.radius)
        length = wedge.span * wedge.inner if self.rim > LEAST_FONT else 0
        return wedge.outline(self.centre), self.centre + wedge.middle, length

    def _badges(self, canvas: Canvas, badges: Mapping[str, str]) -> None:
        """An end's is outside the rim, on a line to it; any other is in its wedge, or close by."""
        ends = [drawn.id for drawn in self.ends if drawn.id in badges]
        radius = self.radius + BADGE + 3
        wanted = [self.wedges[id].angle for id in ends]
        moved = _apart(wanted, 2.2 * BADGE / radius)
        lines = {
            id: (self.centre + cmath.rect(self.radius, old), self.centre + cmath.rect(radius, new))
            for id, old, new in zip(ends, wanted, moved, strict=True)
        }
        inner = [id for id in badges if id not in lines]
        taken = _Taken(canvas.texts if inner else [])
        for id in inner:
            middle = self.wedges[id].middle
            spots = (middle + step for step in NEARBY if abs(middle + step) < self.radius - BADGE)
            at = next(filter(taken.is_free, (self.centre + spot for spot in spots)), None)
            lines[id] = self.centre + middle, at or self.centre + middle
            taken.add(lines[id][1])
        leaders: Outline = []
        for foot, head in lines.values():
            leaders += [("M", (foot,)), ("L", (head,))]
        canvas.paint(Shape(leaders, CLEAR, INK, 1.2))
        canvas.badges([(badges[id], head) for id, (_, head) in lines.items()])

    def _square(self, canvas: Canvas, radius: float) -> dict[str, list[float]]:
        return canvas.domain(Rectangle.around(self.centre, 2 * radius, 2 * radius))

    def _rings(self, canvas: Canvas) -> Trace:
        fills = [fill for fill, _ in self.shades.values()]
        line = {"color": PAPER, "width": [2 if drawn.children else 0 for drawn in self.window]}
        return self.trace("sunburst") | {
            "domain": self._square(canvas, self.ring * (self.depth + 1)),
            "rotation": 90,
            "leaf": {"opacity": 1},
            "marker": {"colors": fills, "line": line},
        }

    def _outer_ends(self, canvas: Canvas) -> Trace:
        """Unseen, so that an end answers the pointer all the way to the rim."""
        ends = self.ends[::-1]
        return {
            "type": "pie",
            "domain": self._square(canvas, self.radius),
            "values": [float(drawn.weight) for drawn in ends],
            "direction": "clockwise",
            "sort": False,
            "textinfo": "none",
            "hoverinfo": "text",
            "hovertext": [self.hovers[drawn.id] for drawn in ends],
            "customdata": list(map(self.click, ends)),
            "marker": {"colors": [CLEAR] * len(ends)},
        }


class _Taken:
    """Points along the lines of text, and at badges, that a badge keeps clear of."""

    REACH, FROM_TEXT = 2 * BADGE + 1, BADGE + LEAST_FONT / 2

    def __init__(self, texts: Iterable[Paragraph]):
        self._squares: defaultdict[tuple[int, int], list[tuple[complex, float]]] = defaultdict(list)
        for text in texts:
            for (said, bold), middle in text.middles():
                half = max(text_width(said, text.font, bold) - text.font, 0) / 2
                steps = math.ceil(half / 8) or 1
                for step in range(-steps, steps + 1):
                    along = text.turn * half * step / steps
                    if text.around is None:
                        self.add(middle + along, self.FROM_TEXT)
                    else:
                        spoke = middle - text.around
                        self.add(text.around + spoke * cmath.exp(along / spoke), self.FROM_TEXT)

    def _square(self, point: complex) -> tuple[int, int]:
        return int(point.real // self.REACH), int(point.imag // self.REACH)

    def add(self, point: complex, reach: float = REACH) -> None:
        self._squares[self._square(point)].append((point, reach))

    def is_free(self, point: complex) -> bool:
        x, y = self._square(point)
        around = product((x - 1, x, x + 1), (y - 1, y, y + 1))
        return all(abs(point - at) >= reach for key in around for at, reach in self._squares[key])


def _apart(angles: list[float], least: float) -> list[float]:
    """Falling angles, moved as little as keeps them `least` apart within one turn."""
    runs: list[
        tuple[float, int]
    ] = []  # the middle of each run of touching neighbours, and its size
    for angle in angles:
        middle, count = angle, 1
        while runs and runs[-1][0] - middle < least * (runs[-1][1] + count) / 2:
            before, size = runs.pop()
            middle, count = (before * size + middle * count) / (size + count), size + count
        half = least * count / 2
        runs.append((min(max(middle, TOP - math.tau + half), TOP - half), count))
    spread = [
        middle + least * ((count - 1) / 2 - i) for middle, count in runs for i in range(count)
    ]
    for i in reversed(range(len(spread) - 1)):
        spread[i] = max(spread[i], spread[i + 1] + least)
    return spread
