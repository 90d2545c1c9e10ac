"""The tree as books draw it: questions in boxes, from the top down."""

import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from dtviz.charts.figure import Size
from dtviz.charts.palette import ACCENT, GRID, INK, PAPER, SOFT_INK, WASH, tint
from dtviz.charts.scene import DrawnNode, State
from dtviz.charts.tree import ribbons
from dtviz.charts.tree.captions import Captions
from dtviz.charts.tree.lettering import Lines, height_of, width_of, wrap
from dtviz.charts.tree.looks import SMALLEST, NodeLook, badge
from dtviz.charts.tree.ribbons import Port
from dtviz.charts.tree.shapes import Box, Shape, paragraph

MARGIN, APART, PAD = 10, 8, 6
RUN, LONGEST_RUN = 18, 84  # of a branch's bend
STEM = 7  # between a branch's words and its box


class BoxText(NamedTuple):
    head: Lines
    body: Lines
    width: float
    height: float


class Upright:
    """Subtrees are pushed together until their outlines touch, after Reingold and Tilford."""

    def __init__(
        self, captions: Captions, window: list[DrawnNode], bounds: Size, font: int, line: int
    ):
        self.captions, self.window, self.font, self.line = captions, window, font, line
        self.small = max(font - 2, SMALLEST)
        self.wording = cache(self._wording)
        self.labels = {s.id: wrap(captions.branch(s), line, self.small) for s in window}
        levels = max(drawn.level for drawn in window) + 1
        self.boxes, self.above = [0.0] * levels, [0.0] * levels
        self.spans: dict[str, float] = {}
        for drawn in window:
            label, level = self.labels[drawn.id], drawn.level
            states: list[State] = ["open", drawn.state]
            if drawn.state == "split" and drawn.node in captions.prunable:
                states.append("leaf")
            wordings = [self.wording(drawn.node, state) for state in states]
            self.spans[drawn.id] = max(
                width_of(label, self.small) + 4, *(w.width for w in wordings)
            )
            self.boxes[level] = max(self.boxes[level], *(w.height for w in wordings))
            if label:
                self.above[level] = max(self.above[level], height_of(label, self.small) + STEM)
        self.x = self._pack()
        left = min(self.x[id] - span / 2 for id, span in self.spans.items())
        right = max(self.x[id] + span / 2 for id, span in self.spans.items())
        # A long way across needs a longer way down, or the branches would lie flat.
        self.run = max(RUN, min((right - left) / 27, 2 * LONGEST_RUN))
        height = sum(self.boxes) + sum(self.above) + self.run * (levels - 1)
        self.needs = right - left + 2 * MARGIN, height + 2 * MARGIN
        self.size = (
            max(bounds[0], math.ceil(self.needs[0])),
            max(bounds[1], math.ceil(self.needs[1])),
        )

    def _wording(self, node: int, state: State) -> BoxText:
        captions, line, small = self.captions, self.line, self.small
        rows, counts = captions.rows(node), captions.contents(node)
        if state == "leaf":
            title, rate = captions.answer(node), captions.certainty(node)
            both = f"{rate}, {rows}" if captions.tree.regression else f"{rate} of {rows}"
            body: Lines = (both,)
            if not rate or width_of(both, small) > line:
                body = (*wrap(rate, line, small), *wrap(rows, line, small))
        else:
            title = captions.question(node) if state == "split" else ""
            brief = width_of(counts, small) > max(line, 100) or captions.tree.regression
            body = wrap(rows, max(line, 100), small) if brief else (counts,)
        head = wrap(title, max(line, 100) if state == "split" else line, self.font)
        width = max(width_of(head, self.font), width_of(body, small), 24) + 2 * PAD
        height = height_of(head, self.font) + height_of(body, small) + 2 * PAD - 2
        return BoxText(head, body, width, height if head else height + 10)

    def _pack(self) -> dict[str, float]:
        """Each node's centre, from the top node's."""
        outlines: dict[str, list[tuple[float, float]]] = {}  # left and right, level by level
        offsets = {self.window[0].id: 0.0}
        for drawn in reversed(self.window):
            joined: list[tuple[float, float]] = []
            centres = []
            for child in drawn.children:
                own = outlines.pop(child.id)
                shared = list(zip(joined, own, strict=False))
                at = max((old[1] - new[0] + APART for old, new in shared), default=0)
                both = [(old[0], new[1] + at) for old, new in shared]
                joined = (
                    both + joined[len(both) :] + [(a + at, b + at) for a, b in own[len(both) :]]
                )
                centres.append(at)
            middle = (centres[0] + centres[-1]) / 2 if centres else 0
            for index, child in enumerate(drawn.children):
                inner = 0 < index < len(centres) - 1 and not child.children
                if inner:  # a leaf between two subtrees need not hug the left one
                    half = self.spans[child.id] / 2 + APART
                    most = centres[index + 1] - self.spans[drawn.children[index + 1].id] / 2 - half
                    even = (centres[index - 1] + centres[index + 1]) / 2
                    centres[index] = max(centres[index], min(even, most))
                offsets[child.id] = centres[index] - middle
            half = self.spans[drawn.id] / 2
            outlines[drawn.id] = [(-half, half), *((a - middle, b - middle) for a, b in joined)]
        for drawn in self.window[1:]:
            assert drawn.parent
            offsets[drawn.id] += offsets[drawn.parent.id]
        return offsets

    def arrange(self) -> None:
        (width, height), gaps = self.size, len(self.boxes) - 1
        spans, centres = self.spans, self.x
        between = max(centres.values()) - min(centres.values())
        more = max(min((height - self.needs[1]) / (gaps or 1), LONGEST_RUN - self.run), 0)
        stretch = 1 + min((width - self.needs[0]) / (between or 1), more / self.run, 0.7)
        left = min(stretch * centres[id] - span / 2 for id, span in spans.items())
        right = max(stretch * centres[id] + span / 2 for id, span in spans.items())
        self.x = {id: stretch * x + (width - left - right) / 2 for id, x in centres.items()}
        y, self.tops = MARGIN + (height - self.needs[1] - more * gaps) / 2, []
        for tallest, above in zip(self.boxes, self.above, strict=True):
            self.tops.append(y + above)
            y += above + tallest + self.run + more
        self.widths = ribbons.widths(self.window, min(16 + (self.run + more) / 4, 40))
        self.starts: dict[str, Port] = {}
        for drawn in self.window:
            if drawn.children:
                box = self.wording(drawn.node, "split")
                port = Port(
                    self.tops[drawn.level] + box.height, self.x[drawn.id], self.widths[drawn.id]
                )
                self.starts |= ribbons.outlets(drawn, port)

    def heading(self) -> Iterator[Shape]:
        yield from ()

    def draw(self, drawn: DrawnNode, look: NodeLook) -> Iterator[Shape]:
        x, top, label = self.x[drawn.id], self.tops[drawn.level], self.labels[drawn.id]
        if drawn.parent:
            end = Port(top - self.above[drawn.level], x, self.widths[drawn.id])
            bands = self.captions.bands(drawn.node)
            yield from ribbons.bend(self.starts[drawn.id], end, top, bands, look.strength, True)
        if label:
            width, height = width_of(label, self.small) + 4, height_of(label, self.small)
            width = max(width, self.widths[drawn.id] + 2)
            yield Box(x - width / 2, top - STEM - height, width, height, PAPER)
            yield from paragraph(
                x, top - STEM - height, label, self.small, look.ink, "middle", True
            )
        yield from self._box(drawn.node, look, x, top)

    def _box(self, node: int, look: NodeLook, x: float, top: float) -> Iterator[Shape]:
        head, body, width, height = self.wording(node, look.state)
        box = Box(x - width / 2, top, width, height, radius=7)
        if look.at_hand:
            yield Box(box.x - 4, top - 4, width + 8, height + 8, PAPER, 10, ACCENT, 3)
        ink, soft = look.ink, SOFT_INK
        if look.state == "leaf":
            colour = self.captions.colour(node)
            fill, ink = self.captions.colours.shade(self.captions.tree, node)
            if look.faint or not self.captions.tree.summary.weight[node]:
                fill, ink = tint(colour, 0.1), look.ink
            soft = ink
            yield box._replace(
                fill=fill, stroke=tint(colour, 0.3) if look.faint else colour, stroke_width=2
            )
        elif look.state == "open":
            soft = INK
            yield box._replace(fill=PAPER, stroke=SOFT_INK, dashed=True)
            bands = self.captions.bands(node)
            yield from ribbons.mix(
                box.x + PAD, top + height - PAD - 7, width - 2 * PAD, 7, bands, 1
            )
        else:
            yield box._replace(fill=WASH, stroke=GRID if look.faint else SOFT_INK)
        y = top + PAD - 1
        yield from paragraph(x, y, head, self.font, ink, "middle", True)
        yield from paragraph(x, y + height_of(head, self.font), body, self.small, soft, "middle")
        yield from badge(box.x + width - 1, top + 1, look.mark)
