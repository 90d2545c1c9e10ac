"""The rows on two columns under a tree's regions, or on one column under its step function."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dtviz.charts import regions
from dtviz.charts.measure import text_width
from dtviz.charts.palette import Colours, class_path
from dtviz.explain import words
from dtviz.learn.arrays import Ints
from dtviz.learn.data import Samples
from dtviz.learn.tree import DecisionTree
from dtviz.lesson import Model
from dtviz.lesson.holdout import RowSet
from dtviz.ui.pages.evaluate.live import plot
from dtviz.ui.pages.evaluate.live.slots import render

RIGHT, TOP, BOTTOM = 470, 4, 426
MOST_TICKS, LONGEST_TICK = 8, 14


@dataclass(frozen=True)
class NodeRegion:
    """A node's region, in pixels."""

    node: int
    answer: float
    left: float
    right: float
    top: float
    bottom: float


@dataclass(frozen=True)
class Dots:
    markup: str
    order: Ints  # the row of each dot
    reached: Samples  # each row at every node of its way down the grown tree

    def outside(self, boxes: list[NodeRegion]) -> list[int]:
        """The dots whose rows take a branch that these regions do not show."""
        inside = self.reached.rows[np.isin(self.reached.nodes, [box.node for box in boxes])]
        return np.flatnonzero(~np.isin(self.order, inside)).tolist()


class Plane:
    def __init__(self, full: Model, colours: Colours, columns: Sequence[int]):
        self.model, self.colours = full, colours
        self.across, self.up = (regions.Axis.of(full, column) for column in columns)
        self.is_staircase = full.grown.regression and self.up.column == regions.TARGET
        self.y = plot.Scale(*self.up.span, BOTTOM, TOP)
        widest = max(
            (text_width(text) for _, text in _ticks(self.up, self.y, LONGEST_TICK)), default=0
        )
        self.x = plot.Scale(*self.across.span, round(36 + widest), RIGHT)

    def axes(self) -> str:
        length = max(4, 52 // min(len(self.across.feature.labels) or 4, MOST_TICKS))
        across, up = (words.clip(axis.feature.name, 40) for axis in (self.across, self.up))
        ticks = _ticks(self.across, self.x, length), _ticks(self.up, self.y, LONGEST_TICK)
        return plot.axes(self.x, self.y, *ticks, (across, up), grid=False)

    def dots(self, model: Model, rows: RowSet) -> Dots:
        """A row that counts for more is larger."""
        rows = rows[regions.sample(len(rows.numbers))]
        if not rows.count:
            return Dots("", np.zeros(0, np.intp), Samples.at_root(np.zeros(0, np.intp)))
        encoded = self.model.encoded
        table, y = encoded.x(rows.numbers), encoded.y[rows.numbers]

        def values(axis: regions.Axis, irrational: float) -> np.ndarray:
            own = y if axis.column == regions.TARGET else table[axis.column]
            jitter = 0.7 * (rows.numbers * irrational % 1 - 0.5) if axis.feature.labels else 0
            return np.asarray(np.clip(own + jitter, *axis.span))

        usual = 6 if len(y) <= 40 else 4.2 if len(y) <= 250 else 3.2
        sizes = usual * np.sqrt(rows.weights / rows.weights.mean()).clip(0.5, 3)
        xs, ys = self.x(values(self.across, 0.618034)), self.y(values(self.up, 0.414214))
        shapes = np.zeros(len(y), int) if self.model.grown.regression else y
        order = np.argsort(-np.bincount(shapes)[shapes], kind="stable")  # the rarest class on top
        order = order[~np.isnan(np.add(xs, ys))[order]]
        dots = [
            (xs[n], ys[n], sizes[n], class_path(shapes[n]), self.colours.of_answer(y[n]))
            for n in order
        ]
        steps = model.grown.descend(table, Samples.at_root(np.arange(len(y))))
        return Dots(render("dots.svg", dots=dots), order, Samples.join([here for here, _ in steps]))

    def carve(
        self, model: Model, tree: DecisionTree, splits: set[int]
    ) -> tuple[list[NodeRegion], bool]:
        """The regions, and whether they are a slice: other columns go the heaviest way."""
        boxes: list[NodeRegion] = []
        stack, is_slice = [(0, [self.across.span], [self.up.span])], False
        while stack:
            node, across, up = stack.pop()
            if node not in splits:
                answer = model.grown.predictions[node]
                boxes += [
                    NodeRegion(node, answer, *self.x(a), *self.y(u)[::-1])
                    for a in across
                    for u in up
                ]
            elif (split := tree.splits.at(node)).column in (self.across.column, self.up.column):
                for branch, child in enumerate(tree.children(node)):
                    own = self.across.narrowed(across, split, branch)
                    stack.append((child, own, self.up.narrowed(up, split, branch)))
            else:
                is_slice = True
                stack.append((max(tree.children(node), key=tree.summary.weight.item), across, up))
        return boxes, is_slice

    def draw(self, boxes: list[NodeRegion], earlier: Sequence[list[NodeRegion]]) -> dict[str, str]:
        """What lies under and over the dots. `earlier` are other samples', the table's first."""
        under = render(
            "boxes.svg",
            boxes=[(box, self.colours.of_answer(box.answer)) for box in boxes],
            changed=_changed(boxes, earlier[0]) if earlier and self.model.encoded.classes else [],
            is_staircase=self.is_staircase,
        )
        stairs = [self._stairs(own) for own in (*earlier, boxes)] if self.is_staircase else []
        return {"under": under, "over": render("stairs.svg", stairs=stairs)}

    def _stairs(self, boxes: list[NodeRegion]) -> str:
        boxes = sorted(boxes, key=lambda box: (box.left, box.right))
        xs = [edge for box in boxes for edge in (box.left, box.right)]
        return plot.line(xs, self.y(np.repeat([box.answer for box in boxes], 2)))


def _changed(boxes: list[NodeRegion], others: list[NodeRegion]) -> list[list[float]]:
    """The left, top, width and height of each overlap of two regions with different answers."""
    ours, theirs = (
        np.array([(b.left, b.top, b.right, b.bottom, b.answer) for b in each]).reshape(-1, 5)
        for each in (boxes, others)
    )
    corner = np.maximum(ours[:, None, :2], theirs[:, :2])
    size = np.minimum(ours[:, None, 2:4], theirs[:, 2:4]) - corner
    differs = (size > 0).all(axis=2) & (ours[:, None, 4] != theirs[:, 4])
    found: list[list[float]] = np.concatenate([corner, size], axis=2)[differs].round(1).tolist()
    return found


def _ticks(axis: regions.Axis, scale: plot.Scale, length: int) -> plot.Ticks:
    feature = axis.feature
    if labels := feature.labels:
        codes = range(0, len(labels), 1 + (len(labels) - 1) // MOST_TICKS)
        return [(code, words.clip(labels[code], length)) for code in codes]
    if feature.kind == "date" or feature.duration:
        return scale.ticks(lambda value: feature.text(value).split(" ")[0], 4)
    return scale.ticks(plot.plain_number, 8 if max(map(abs, axis.span)) < 1e5 else 4)
