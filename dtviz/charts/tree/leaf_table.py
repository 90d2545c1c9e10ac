"""The table at the ends of a tree's lines: each one's prediction, rate and rows."""

from collections.abc import Iterator

from dtviz.charts.palette import ACCENT, GRID, PAPER, SOFT_INK, WASH, tint
from dtviz.charts.scene import DrawnNode
from dtviz.charts.tree import ribbons
from dtviz.charts.tree.captions import Captions
from dtviz.charts.tree.lettering import Lines, height_of, printable, width_of, wrap
from dtviz.charts.tree.looks import SMALLEST, NodeLook
from dtviz.charts.tree.shapes import Box, Shape, Text, disc, paragraph

GAP, PAD, BAR_HEIGHT = 9, 6, 14
WAITING, UNTOLD = "?", "+ more"


class LeafTable:
    """The layout sets `x`, where the table starts."""

    x: float

    def __init__(
        self, captions: Captions, window: list[DrawnNode], font: int, bar: int, picture_width: int
    ):
        self.captions, self.font = captions, font
        self.line = min(picture_width // 5, 200)
        nodes = [drawn.node for drawn in window if drawn.state != "more"]
        said = [lines for drawn in window for lines in self._sayings(drawn)]
        widest = max((width_of(lines, font) for lines in said), default=0)
        self.pill = max(widest + 2 * PAD, width_of("Predicts", SMALLEST))
        self.bar = 0 if self.pill + bar > picture_width / 4 else bar
        self.rate, self.rows = (
            width_of((least, *(captions.facts(node)[column] for node in nodes)), font)
            for column, least in enumerate(("100%", captions.counted))
        )
        self.rates = self.rate + (self.bar + GAP - 3 if self.bar else 0)
        self.rated: Lines = (printable(captions.rated),)
        if width_of(self.rated, SMALLEST) > self.rates:  # it overhangs the predictions, a line up
            self.rated = (*wrap(captions.rated, round(self.rates + self.pill), SMALLEST), "rate")
        self.width = self.pill + self.rates + self.rows + 2 * GAP + 2
        self.heading_height = height_of(self.rated, SMALLEST) + 4

    def _sayings(self, drawn: DrawnNode) -> Iterator[Lines]:
        """All that a node's pill may ever say."""
        if drawn.state == "leaf" or drawn.node in self.captions.prunable:
            yield wrap(self.captions.answer(drawn.node), self.line, self.font)
        if drawn.state == "folded":
            yield (self.captions.holds(drawn.node),)
        if drawn.state in ("folded", "more"):
            yield (UNTOLD,)

    def row_height(self, drawn: DrawnNode) -> float:
        return height_of(max(self._sayings(drawn), key=len, default=("",)), self.font) + 3

    def heading(self, top: float) -> Iterator[Shape]:
        left, y = self.x + self.pill + GAP, top + self.heading_height - 4 - SMALLEST * 0.58
        yield Text(self.x + self.pill / 2, y, "Predicts", SMALLEST, SOFT_INK, "middle")
        yield from paragraph(left + self.rates, top, self.rated, SMALLEST, SOFT_INK, "end")
        yield Text(self.x + self.width - 2, y, self.captions.counted, SMALLEST, SOFT_INK, "end")

    def row(self, drawn: DrawnNode, look: NodeLook, y: float) -> Iterator[Shape]:
        node, captions, font = drawn.node, self.captions, self.font
        fill, ink, stroke = PAPER, SOFT_INK, SOFT_INK
        lines: Lines = (WAITING,)
        if look.state == "leaf":
            lines = wrap(captions.answer(node), self.line, font)
            (fill, ink), stroke = look.answer_colours(captions.colour(node)), "none"
        elif look.state != "open":
            lines, fill, ink, stroke = (look.holds or UNTOLD,), WASH, ACCENT, GRID
        height = height_of(lines, font) + 3
        top = y - height / 2
        if look.at_hand:
            yield Box(
                self.x - 1, top - 1, self.width + 4, height + 2, tint(ACCENT, 0.14), 6, ACCENT, 2
            )
        yield Box(self.x, top, self.pill, height, fill, 5, stroke, 1, look.state == "open")
        yield from paragraph(self.x + self.pill / 2, top + 1.5, lines, font, ink, "middle", True)
        rate, rows = captions.facts(node)
        left = self.x + self.pill + GAP
        if look.state == "more":
            rows = captions.row_number(drawn.weight)
        elif rate:
            yield from self._bar(node, left, y, 0.2 if look.faint else 1) if self.bar else ()
            yield Text(left + self.rates, y, rate, font, look.ink, "end", True)
        ink = look.ink if look.at_hand else SOFT_INK
        yield Text(self.x + self.width - 2, y, rows, font, ink, "end", look.at_hand)

    def _bar(self, node: int, x: float, y: float, strength: float) -> Iterator[Shape]:
        captions, width = self.captions, self.bar
        if not captions.tree.regression:
            bands = captions.bands(node)
            yield from ribbons.mix(x, y - BAR_HEIGHT / 2, width, BAR_HEIGHT, bands, strength)
            return
        start, mean, end = (x + 4 + share * (width - 8) for share in captions.interval(node))
        colour = captions.colour(node)
        yield Box(x, y - 1, width, 2, GRID)
        yield Box(start, y - 4, end - start, 8, tint(colour, 0.45 * strength), 4)
        yield disc(mean, y, 5, tint(colour, strength), SOFT_INK)
