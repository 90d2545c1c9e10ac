"""The lines beside or beneath a picture, for what its sectors are too small to say."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from string import ascii_uppercase

from dtviz.charts.measure import LEAST_FONT, text_width, wrap
from dtviz.charts.palette import GRID, SOFT_INK, WASH
from dtviz.charts.scene import DrawnNode, Scene
from dtviz.charts.sectors.bands import Cell, class_cells
from dtviz.charts.sectors.canvas import (
    BADGE,
    LEADING,
    Canvas,
    Line,
    Paragraph,
    Shape,
    extent,
    wrapped,
)
from dtviz.charts.sectors.lettering import SectorLabel, outcome_of
from dtviz.charts.sectors.outlines import Outline, Rectangle, rectangle
from dtviz.explain import words

INDENT = 2 * BADGE + 8
PITCH = LEADING * LEAST_FONT


def ranked_ends(scene: Scene, window: Sequence[DrawnNode]) -> list[DrawnNode]:
    return sorted(
        (drawn for drawn in window if not drawn.children),
        key=lambda end: (end.state == "more", words.leaf_rank(scene.model, scene.tree, end.node)),
    )


def numbered(ends: Sequence[DrawnNode]) -> dict[str, str]:
    return {drawn.id: str(number) for number, drawn in enumerate(ends, 1)}


def _letters(index: int) -> str:
    """A to Z, then AA."""
    before, last = divmod(index, 26)
    return (_letters(before - 1) if before else "") + ascii_uppercase[last]


class Notes:
    """Beneath a picture: the labels that did not fit in it. Letters tell them from the rules."""

    def __init__(self, labels: Mapping[str, SectorLabel], width: float, columns: int = 1):
        self.badges = {id: _letters(index) for index, id in enumerate(labels)}
        notes, self._pitch = [], width / columns
        for id, label in labels.items():
            facts = [] if label.question else label.facts
            between = " · " if label.folded else " "  # "Age ≤ 9 + 3 leaves" would read as a sum
            said = between.join(filter(None, [label.condition, label.outcome]))
            lines = wrapped([Line(" · ".join([said, *facts]))], self._pitch - INDENT - 4)
            notes.append((self.badges[id], lines))
        each = math.ceil(len(notes) / columns) or 1
        self._columns = [notes[start : start + each] for start in range(0, len(notes), each)]
        heights = (sum(extent(lines)[1] + 6 for _, lines in column) for column in self._columns)
        self.height = max(heights, default=0)

    def draw(self, canvas: Canvas, box: Rectangle) -> None:
        if not self._columns:
            return
        last = INDENT + max(extent(lines)[0] for _, lines in self._columns[-1])
        left = box.centre.real - (self._pitch * (len(self._columns) - 1) + last) / 2
        badges = []
        for column in self._columns:
            top = box.top + 3
            for letter, lines in column:
                height = extent(lines)[1]
                badges.append((letter, complex(left + BADGE, top + PITCH / 2)))
                canvas.text(
                    Paragraph(lines, complex(left + INDENT, top + height / 2), anchor="left")
                )
                top += height + 6
            left += self._pitch
        canvas.badges(badges)


def _packed(conditions: list[str], width: float) -> tuple[Line, ...]:
    """Lines that end between conditions, unless that takes more of them."""
    lines = conditions[:1]
    for condition in conditions[1:]:
        if text_width(joined := f"{lines[-1]} · {condition}", LEAST_FONT) <= width:
            lines[-1] = joined
        else:
            lines.append(condition)
    whole = wrapped(map(Line, lines), width)
    running = wrap(" · ".join(conditions), width, LEAST_FONT)
    return whole if len(whole) <= len(running) else tuple(map(Line, running))


class LeafList:
    """Beside a wide picture: every end with its prediction, rate, rows and rule, in rank."""

    def __init__(self, scene: Scene, ends: Sequence[DrawnNode], width: float):
        self.scene, self.ends, self.width = scene, ends, width
        self._rules = [_packed(self._rule(drawn), width - INDENT) for drawn in self.ends]
        self._outcomes = [wrapped([self._outcome(drawn)], 0.36 * width) for drawn in self.ends]
        self._heads = self._headings()
        self._head_height = max(extent(lines)[1] for lines in self._heads) + 3
        self.height = self._head_height + sum(
            PITCH * (len(outcome) + len(lines)) + 6
            for outcome, lines in zip(self._outcomes, self._rules, strict=True)
        )

    def _rule(self, drawn: DrawnNode) -> list[str]:
        """The conditions on the columns that are tested within the picture."""
        if drawn.state == "more" or not drawn.parent:
            return []
        top = drawn.parent
        while top.parent:
            top = top.parent
        return self.scene.conditions(drawn.node, top.node)

    def _outcome(self, drawn: DrawnNode) -> Line:
        said = outcome_of(self.scene, drawn) or "waiting"
        return Line(f"{said} {self.scene.marks(drawn)}".strip(), drawn.state == "leaf")

    def _headings(self) -> list[tuple[Line, ...]]:
        model = self.scene.model
        if self.scene.tree.regression:
            measure = f"Mean {model.lesson.target} ± SD"
        elif model.positive is None:
            measure = "Share of the class predicted"
        else:
            measure = f"Share of {words.class_of_target(model, model.positive)}"
        rows = "Rows" if model.rows.train.counted else "Weight"
        return [(Line("Predicts"),), wrapped([Line(measure)], 0.4 * self.width), (Line(rows),)]

    def _measure(self, drawn: DrawnNode) -> tuple[list[Cell], str]:
        """A bar, and the figure after it."""
        model, tree, colours = self.scene.model, self.scene.tree, self.scene.colours
        if not tree.regression:
            rate = words.whole_percent(words.rate(model, tree, drawn.node))
            return class_cells(self.scene, drawn.node), rate
        mean = float(tree.predictions[drawn.node])
        bar = Cell(0, max(colours.position(mean), 0.02), colours.of_number(mean))
        return [bar], words.rate_text(model, tree, drawn.node)

    def draw(self, canvas: Canvas, box: Rectangle, first_number: int) -> None:
        spare = min((box.height - self.height) / len(self.ends), 18)
        top = box.centre.imag - (self.height + spare * len(self.ends)) / 2
        left = box.left + INDENT
        bar_left = left + max(96, *(extent(lines)[0] + 12 for lines in self._outcomes))
        bar_width = min(170, box.right - 165 - bar_left)
        columns = (left, "left"), (bar_left, "left"), (box.right, "right")
        for lines, (x, anchor) in zip(self._heads, columns, strict=True):
            at = complex(x, top + self._head_height / 2 - 1)
            canvas.text(Paragraph(lines, at, SOFT_INK, anchor=anchor))
        top += self._head_height
        fills: defaultdict[str, Outline] = defaultdict(list, {WASH: []})
        badges = []
        for number, (drawn, outcome, lines) in enumerate(
            zip(self.ends, self._outcomes, self._rules, strict=True), first_number
        ):
            fills[GRID] += rectangle(Rectangle(box.left, top - 0.5, box.right, top + 0.5))
            top += 4 + spare / 2
            y, height = top + PITCH / 2, PITCH * (len(outcome) + len(lines))
            badges.append((str(number), complex(box.left + BADGE, y + 1)))
            canvas.text(
                Paragraph([*outcome, *lines], complex(left, top + height / 2), anchor="left")
            )
            click = "open" if drawn.opens else "node", drawn.node
            canvas.paint(Shape(rectangle(box._replace(top=top, bottom=top + height)), data=click))
            top += height + 2 + spare / 2
            if drawn.state == "more":
                continue
            rows = Line(self._size(drawn))
            canvas.text(Paragraph([rows], complex(box.right, y), anchor="right"))
            if drawn.weight:
                cells, said = self._measure(drawn)
                after = complex(bar_left + bar_width + 7, y)
                canvas.text(Paragraph([Line(said, True)], after, anchor="left"))
                for start, end, colour, _ in (Cell(0, 1, WASH), *cells):
                    across = bar_left + start * bar_width, bar_left + end * bar_width
                    fills[colour] += rectangle(Rectangle(across[0], y - 5.5, across[1], y + 5.5))
        for colour, outline in fills.items():
            canvas.paint(Shape(outline, colour))
        canvas.badges(badges)

    def _size(self, drawn: DrawnNode) -> str:
        share = words.whole_percent(drawn.weight / self.scene.tree.summary.weight[0])
        model = self.scene.model
        about = "≈ " if words.is_rounded(model, drawn.weight) else ""
        return f"{about}{words.row_number(model, drawn.weight)} ({share})"
