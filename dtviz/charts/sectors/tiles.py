"""The treemap: boxes within boxes, with each end's classes along its foot."""

from collections.abc import Iterator, Mapping
from itertools import accumulate

from dtviz.charts.figure import Trace
from dtviz.charts.measure import LEAST_FONT
from dtviz.charts.palette import GRID, INK, PAPER, WASH
from dtviz.charts.scene import DrawnNode
from dtviz.charts.sectors.bands import Cell
from dtviz.charts.sectors.canvas import BADGE, CLEAR, NEARBY, Canvas, Line, Paragraph, Shape, extent
from dtviz.charts.sectors.lettering import Wording, foldings
from dtviz.charts.sectors.outlines import Outline, Rectangle, rectangle
from dtviz.charts.sectors.plan import Plan

HEADER, PAD = 24, 3
LEAST_SIDE = 14  # of what a header leaves for the boxes beneath it
FONTS = 20, 17, LEAST_FONT


def _tiled(box: Rectangle, sizes: list[float]) -> Iterator[Rectangle]:
    """Plotly's "binary" packing: halve the siblings by size, across the box's longer side."""
    if len(sizes) == 1:
        yield box
        return
    sums = [0, *accumulate(sizes)]
    half = sums[-1] / 2
    cut = next((i for i in range(1, len(sizes)) if sums[i] >= half), len(sizes) - 1)
    if cut > 1 and half - sums[cut - 1] < sums[cut] - half:
        cut -= 1
    share = sums[cut] / sums[-1] if sums[-1] else 1
    if box.width > box.height:
        edge = box.left + share * box.width
        first, second = box._replace(right=edge), box._replace(left=edge)
    else:
        edge = box.top + share * box.height
        first, second = box._replace(bottom=edge), box._replace(top=edge)
    yield from _tiled(first, sizes[:cut])
    yield from _tiled(second, sizes[cut:])


def _badge(at: complex) -> Rectangle:
    return Rectangle.around(at, 2 * BADGE, 2 * BADGE)


class Treemap(Plan):
    def fit(self, box: Rectangle, beside_list: bool) -> list[DrawnNode]:
        self.box = box.inset(2)
        self.placed: dict[str, tuple[Wording, Rectangle, float]] = {}
        # Where headers do not fit, or leave no space, the ends carry their whole rules instead.
        self.headed = self._tile(HEADER, PAD)
        unheaded = [d for d in self.window if self.headed and d.children and not self._head(d)]
        if not self.headed or (unheaded and beside_list):
            self.headed, self.placed, unheaded = False, {}, []
            self._tile(0, 0)
        return unheaded + [drawn for drawn in self.ends if not self._letter(drawn, beside_list)]

    def _tile(self, header: float, pad: float) -> bool:
        self.boxes = {self.window[0].id: self.box}
        for drawn in (drawn for drawn in self.window if drawn.children):
            left, top, right, bottom = self.boxes[drawn.id]
            inside = Rectangle(left + pad, top + header, right - pad, bottom - pad)
            if header and min(inside.width, inside.height) < LEAST_SIDE:
                return False
            tiles = _tiled(inside, [self.sizes[child.id] for child in drawn.children])
            self.boxes.update(zip((child.id for child in drawn.children), tiles, strict=True))
        return True

    def _head(self, drawn: DrawnNode) -> bool:
        label, box = self.labels[drawn.id], self.boxes[drawn.id]
        facts = " · ".join(label.facts)
        for text in (
            f"{label.condition}: {facts}",
            f"{label.condition}: {label.facts[0]}",
            label.condition,
        ):
            width, height = extent(lines := (Line(text, True),))
            if width <= box.width - 12:
                centre = complex(box.left + 6 + width / 2, box.top + HEADER / 2 + 1)
                self.placed[drawn.id] = lines, Rectangle.around(centre, width, height), LEAST_FONT
                return True
        return False

    def _foot(self, drawn: DrawnNode) -> Rectangle:
        box = self.boxes[drawn.id].inset(1.5)
        return box._replace(top=box.bottom - min(self.bands.thickness, box.height / 3))

    def _letter(self, drawn: DrawnNode, beside_list: bool) -> bool:
        """Labels an end, and says whether it was in full."""
        label = self.labels[drawn.id]
        complete = label.complete()
        if not self.headed and drawn.state != "more":
            said = self.scene.conditions(drawn.node)
            fuller = (*(Line(condition, True) for condition in said), *complete[0][1:])
            complete = [fuller, *complete]
        box = self.boxes[drawn.id].inset(4)._replace(bottom=self._foot(drawn).top)
        tries = [(complete[0], font) for font in FONTS[:-1] if len(self.ends) <= 6]
        tries += [(wording, LEAST_FONT) for wording in (*complete, *label.partial())]
        for wording, font in tries:
            whole = wording in complete
            # Its number needs the top left corner.
            spaces = [box]
            if beside_list or not whole:
                spaces = [box._replace(top=box.top + 22), box._replace(left=box.left + 24)]
            for lines in foldings(wording, font):
                width, height = extent(lines, font)
                for space in spaces:
                    if width <= space.width and height <= space.height:
                        self.placed[drawn.id] = (
                            lines,
                            Rectangle.around(space.centre, width, height),
                            font,
                        )
                        return whole
        return False

    def draw(self, canvas: Canvas, badges: Mapping[str, str]) -> list[Trace]:
        for drawn in self.window:
            if drawn.id in self.placed:
                lines, box, font = self.placed[drawn.id]
                ink = INK if drawn.children else self.shades[drawn.id][1]
                canvas.text(Paragraph(lines, box.centre, ink, font))
        ends = [drawn for drawn in self.ends if drawn.weight]
        if self.bands.thickness:
            feet = (self._foot(drawn) for drawn in ends)
            backs = (rectangle(foot._replace(top=foot.top - 2)) for foot in feet if foot.height > 4)
            canvas.paint(Shape([step for back in backs for step in back], PAPER))
        self.bands.paint(canvas, ends, self._on_foot)
        self.mark(canvas, lambda drawn: rectangle(self.boxes[drawn.id].inset(1)))
        self._badges(canvas, badges)
        return [self._boxes(canvas)]

    def _on_foot(self, drawn: DrawnNode, cell: Cell) -> tuple[Outline, complex, float]:
        foot = self._foot(drawn)
        left, right = (foot.left + share * foot.width for share in cell[:2])
        box = foot._replace(left=left, right=right)
        return rectangle(box), box.centre, box.width if box.height >= 18 else 0

    def _badges(self, canvas: Canvas, badges: Mapping[str, str]) -> None:
        """Each is in its box's corner or, if that is taken or too small, close by."""
        taken = [box for _, box, _ in self.placed.values()]
        leaders: Outline = []
        spots, within = [], self.box.inset(BADGE - 2)
        for drawn in sorted((d for d in self.window if d.id in badges), key=lambda d: -d.weight):
            box = self.boxes[drawn.id]
            reach = complex(min(BADGE + 4, box.width / 2), min(BADGE + 4, box.height / 2))
            wanted = within.nearest(complex(box.left, box.top) + reach)
            free = (
                at
                for limit in (box, within)
                for at in (wanted + step for step in NEARBY)
                if limit.holds(at) and within.holds(at) and not any(map(_badge(at).meets, taken))
            )
            at = next(free, wanted)
            if not box.holds(at):
                leaders += [("M", (wanted,)), ("L", (at,))]
            taken.append(_badge(at))
            spots.append((badges[drawn.id], at))
        canvas.paint(Shape(leaders, CLEAR, INK, 1.2))
        canvas.badges(spots)

    def _boxes(self, canvas: Canvas) -> Trace:
        def fill(drawn: DrawnNode) -> str:
            if not drawn.children:
                return self.shades[drawn.id][0]
            return PAPER if drawn.level % 2 or not self.headed else WASH

        header, pad = (HEADER, PAD) if self.headed else (0, 0)
        line = {
            "color": [GRID if drawn.children else PAPER for drawn in self.window],
            "width": [1.5 if drawn.children else 3 for drawn in self.window],
        }
        return self.trace("treemap") | {
            "domain": canvas.domain(self.box),
            "tiling": {"packing": "binary", "pad": 0},
            "pathbar": {"visible": False},
            "labels": [" "] * len(self.window),  # a header would show its own, whatever `textinfo`
            "marker": {
                "colors": list(map(fill, self.window)),
                "line": line,
                "pad": {"t": header, "l": pad, "r": pad, "b": pad},
            },
        }
