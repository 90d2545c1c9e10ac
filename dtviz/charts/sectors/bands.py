"""What is inside each end of a picture: its classes' shares or, in a small table, its rows."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from dtviz.charts.measure import LEAST_FONT, text_width
from dtviz.charts.palette import PAPER, class_colour, text_on
from dtviz.charts.scene import DrawnNode, Scene, per_node
from dtviz.charts.sectors.canvas import Canvas, Line, Paragraph, Shape
from dtviz.charts.sectors.lettering import FEW_ROWS
from dtviz.charts.sectors.outlines import Outline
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


@per_node
def class_cells(scene: Scene, node: int) -> list[Cell]:
    """The rated class comes first, so that its share is read from one edge."""
    if scene.tree.regression:
        return []
    value = scene.tree.summary.value[node]
    first = words.rated_class(scene.model, scene.tree, node)
    codes = sorted(np.flatnonzero(value).tolist(), key=lambda code: code != first)
    return _cells(value[codes].tolist(), list(map(class_colour, codes)), [None] * len(codes))


@per_node
def _row_cells(scene: Scene, node: int) -> list[Cell]:
    model, data = scene.model, scene.model.data
    depths = scene.tree.descend(data.x, data.at_root(), training=True)
    here = Samples.join([reached[reached.nodes == node] for reached, _ in depths])
    y = data.y[here.rows]
    here = here[np.argsort(-y if model.positive else y, kind="stable")]
    colours = [scene.colours.of_answer(answer) for answer in data.y[here.rows]]
    return _cells(here.weights.tolist(), colours, model.rows.train.numbers[here.rows].tolist())


class Bands:
    def __init__(self, scene: Scene, with_rows: bool):
        self.scene, rows = scene, len(scene.model.data.y)
        self.by_row = with_rows and rows <= FEW_ROWS
        self.numbered = with_rows and rows <= NUMBERED_ROWS
        self.has_numbers = False  # whether `paint` found space for any
        self.thickness = 20 if self.numbered else 13
        if scene.tree.regression and not self.by_row:
            self.thickness = 0

    def cells(self, drawn: DrawnNode) -> list[Cell]:
        if drawn.state == "more":
            return []
        return (_row_cells if self.by_row else class_cells)(self.scene, drawn.node)

    def paint(
        self,
        canvas: Canvas,
        ends: Sequence[DrawnNode],
        locate: Callable[[DrawnNode, Cell], tuple[Outline, complex, float]],
    ) -> None:
        """`locate` gives a cell's outline, its middle, and the length that a number can take."""
        by_colour: defaultdict[str, Outline] = defaultdict(list)
        for drawn in ends:
            for cell in self.cells(drawn):
                outline, middle, length = locate(drawn, cell)
                if cell.row is None:
                    by_colour[cell.colour] += outline
                    continue
                canvas.paint(Shape(outline, cell.colour, PAPER, 1.5, data=("row", cell.row)))
                number = str(cell.row + 1)
                if self.numbered and text_width(number, LEAST_FONT) + 6 < length:
                    canvas.text(Paragraph([Line(number)], middle, text_on(cell.colour)))
                    self.has_numbers = True
        for colour, outline in by_colour.items():
            canvas.paint(Shape(outline, colour))
