"""What is inside each end of a picture: its classes' shares or, in a small table, its rows."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from dtviz.charts.canvas import Canvas, Line, Outline
from dtviz.charts.measure import LEAST_FONT, text_width
from dtviz.charts.palette import PAPER, class_colour, text_on
from dtviz.charts.scene import DrawnNode, Scene
from dtviz.charts.sectors.lettering import FEW_ROWS
from dtviz.explain import words
from dtviz.learn.data import Samples

NUMBERED_ROWS = 30  # up to here, each row's cell bears its number


class Cell(NamedTuple):
    """A stretch of an end's band, which runs from 0 to 1."""

    start: float
    end: float
    colour: str
    row: int | None = None  # of the table, from 0


def _cells(weights: Sequence[float], colours: list[str], rows: Sequence[int | None]) -> list[Cell]:
    edges = (np.cumsum([0, *weights]) / (sum(weights) or 1)).tolist()
    return list(map(Cell, edges, edges[1:], colours, rows))


def class_cells(scene: Scene, drawn: DrawnNode) -> list[Cell]:
    """The rated class comes first, so that its share is read from one edge."""
    if scene.tree.regression or drawn.state == "more":
        return []
    value = scene.tree.summary.value[drawn.node]
    first = words.rated_class(scene.model, scene.tree, drawn.node)
    codes = sorted(np.flatnonzero(value).tolist(), key=lambda code: code != first)
    return _cells(value[codes].tolist(), list(map(class_colour, codes)), [None] * len(codes))


class Bands:
    def __init__(self, scene: Scene, with_rows: bool):
        self.scene, data = scene, scene.model.data
        self._samples: Samples | None = None
        self.numbered = with_rows and len(data.y) <= NUMBERED_ROWS
        if with_rows and len(data.y) <= FEW_ROWS:
            depths = scene.tree.descend(data.x, data.at_root(), training=True)
            self._samples = Samples.join([reached for reached, _ in depths])
        self.thickness = 22 if self.numbered else 13
        if scene.tree.regression and self._samples is None:
            self.thickness = 0

    def cells(self, drawn: DrawnNode) -> list[Cell]:
        if self._samples is None or drawn.state == "more":
            return class_cells(self.scene, drawn)
        model, here = self.scene.model, self._samples[self._samples.nodes == drawn.node]
        y = model.data.y[here.rows]
        here = here[np.argsort(-y if model.positive else y, kind="stable")]
        colours = [self.scene.colours.of_answer(answer) for answer in model.data.y[here.rows]]
        return _cells(here.weights.tolist(), colours, model.rows.train.numbers[here.rows].tolist())

    def paint(
        self,
        canvas: Canvas,
        ends: Sequence[DrawnNode],
        locate: Callable[[DrawnNode, Cell], tuple[Outline, complex, float]],
    ) -> None:
        """`locate` gives a cell's outline, its middle and its length."""
        by_colour: defaultdict[str, Outline] = defaultdict(list)
        for drawn in ends:
            for cell in self.cells(drawn):
                outline, middle, length = locate(drawn, cell)
                if cell.row is None:
                    by_colour[cell.colour] += outline
                    continue
                canvas.paint(outline, cell.colour, PAPER, 1.5, name=f"row:{cell.row}")
                number = str(cell.row + 1)
                if self.numbered and text_width(number, LEAST_FONT) + 6 < length:
                    canvas.text([Line(number)], middle, text_on(cell.colour))
        for colour, outline in by_colour.items():
            canvas.paint(outline, colour)
