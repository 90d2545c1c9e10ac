"""The rows on two columns, and the rectangles that the splits carve out."""

from dataclasses import dataclass, replace
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from dtviz.charts.figure import Figure, Trace, feature_axis, figure, padded, spread_out
from dtviz.charts.palette import INK, SOFT_INK, Colours, class_symbol, purity, tint
from dtviz.charts.scene import MOST_NODES, DrawnNode, Scene
from dtviz.evaluate.importance import importance
from dtviz.explain import words
from dtviz.explain.conditions import SHORT, condition
from dtviz.learn.arrays import Floats, Ints
from dtviz.learn.data import Samples
from dtviz.learn.split import Split, SplitKind
from dtviz.lesson import Feature, Model, fit

MOST_POINTS = 600
DOT_SIZES = (40, 12), (200, 8), (np.inf, 6.5)  # up to so many rows, so many pixels
SYMBOL_SCALES = {"circle": 1, "square": 0.9}  # the others have less ink at the same size
MOST_CATEGORIES = 100
MOST_REGROWN = 2000  # rows; the best columns of a larger table hardly depend on a share of them
LEAST_SHARE = 0.01  # a smaller node is not carved further, unless it leads to the node at hand
TARGET = -1  # as an axis

Spans = list[tuple[float, float]]


def drawable(model: Model) -> list[int]:
    """The columns that can be an axis."""
    return [
        i
        for i, feature in enumerate(model.encoded.features)
        if len(feature.labels) <= MOST_CATEGORIES
    ]


def default_axes(model: Model) -> tuple[int, int]:
    """The first column tested, and the next best that spreads the rows out, or the target.

    So that holding rows out does not change them, they are in the table's order, and a small
    table's come from the tree that it grows with no test rows.
    """
    columns, lesson = drawable(model), model.lesson
    if len(columns) > 2 and len(model.rows.test.numbers) and lesson.table.n_rows <= MOST_REGROWN:
        overrides = {**lesson.overrides, "test_share": 0}
        model = fit(replace(lesson, overrides=overrides, test_rows=()))
    root = [] if model.tree.is_leaf(0) else [int(model.tree.splits.column[0])]
    tested = [column for column in dict.fromkeys([*root, *importance(model)]) if column in columns]
    across, *others = dict.fromkeys([*tested, *columns])
    spread = [column for column in tested[1:4] if len(model.data.ranks.distinct(column)) > 10]
    up = next(iter(spread + others), TARGET)
    return (up, across) if TARGET < up < across else (across, up)


_extremes: WeakKeyDictionary[Model, Floats] = WeakKeyDictionary()


def _extreme_values(model: Model) -> Floats:
    """The least and greatest value of each feature, and last of the target, in any set of rows."""
    if model not in _extremes:
        held = np.concatenate([model.rows.validation.numbers, model.rows.test.numbers])
        sets = (model.data.x, model.data.y), (model.encoded.x(held), model.encoded.y[held])
        _extremes[model] = np.array(
            [
                [*end.reduce(x, axis=1), end.reduce(y)]
                for x, y in sets
                for end in (np.fmin, np.fmax)
                if len(y)
            ],
            dtype=float,
        ).T
    return _extremes[model]


@dataclass(frozen=True)
class Axis:
    column: int
    feature: Feature
    values: Floats  # of all training rows
    extremes: Floats  # of held-out rows too, so that the axis stays put

    @staticmethod
    def of(model: Model, column: int) -> "Axis":
        extremes = _extreme_values(model)[column]
        if column != TARGET:
            return Axis(column, model.encoded.features[column], model.data.x[column], extremes)
        kind = "category" if model.encoded.classes else "number"
        target = Feature(model.lesson.target, kind, model.encoded.classes)  # type: ignore[arg-type]
        return Axis(column, target, model.data.y.astype(float), extremes)

    @cached_property
    def span(self) -> tuple[float, float]:
        labels = self.feature.labels
        return (-0.5, len(labels) - 0.5) if labels else padded(self.extremes)

    def narrowed(self, spans: Spans, split: Split, branch: int) -> Spans:
        """The part of some spans that takes a branch."""
        if split.column != self.column:
            return spans
        if split.kind == SplitKind.THRESHOLD:
            low, high = (split.threshold, np.inf) if branch else (-np.inf, split.threshold)
            parts = [(max(start, low), min(end, high)) for start, end in spans]
            return [(start, end) for start, end in parts if start < end]
        codes = np.array([code for start, end in spans for code in np.arange(start + 0.5, end)])
        codes = codes[split.branches(codes) == branch]
        runs = np.split(codes, np.flatnonzero(np.diff(codes) > 1) + 1)
        return [(run[0] - 0.5, run[-1] + 0.5) for run in runs if len(run)]

    def points(self, rows: Ints, shuffle: int) -> Floats:
        jitter = 0.7 * spread_out(len(rows) * shuffle)[::shuffle] if self.feature.labels else 0
        return self.values[rows] + jitter


@dataclass(frozen=True)
class Region:
    drawn: DrawnNode
    across: Spans
    up: Spans


def _carve(scene: Scene, x: Axis, y: Axis) -> tuple[list[Region], list[int]]:
    """The regions, and the branches followed where the tree tests a column that is not drawn."""
    tree, on_way = scene.tree, set(scene.lineage)
    waiting, regions, followed = [(0, [x.span], [y.span])], list[Region](), []
    while waiting:
        # The way to the node at hand first, then the largest, while they fit.
        waiting.sort(key=lambda item: (item[0] in on_way, tree.summary.weight[item[0]]))
        node, across, up = waiting.pop()
        state, children = scene.state(node), tree.children(node)
        small = (
            tree.summary.weight[node] < LEAST_SHARE * tree.summary.weight[0] and node not in on_way
        )
        if state == "split" and (small or len(regions) + len(waiting) + len(children) > MOST_NODES):
            state = "folded"
        if state != "split":
            drawn = DrawnNode(node, str(node), None, 0, state, tree.summary.weight[node])
            regions.append(Region(drawn, across, up))
            continue
        split = tree.splits.at(node)
        if split.column not in (x.column, y.column):
            followed.append(max(children, key=lambda c: (c in on_way, tree.summary.weight[c])))
            waiting.append((followed[-1], across, up))
            continue
        for branch, child in enumerate(children):
            spans = x.narrowed(across, split, branch), y.narrowed(up, split, branch)
            if all(spans):
                waiting.append((child, *spans))
    return sorted(regions, key=lambda region: scene.at_hand(region.drawn)), followed


def regions(
    scene: Scene, axes: tuple[int, int], with_rows: bool
) -> tuple[Figure, str, list[DrawnNode]]:
    """The figure, a caption that says what it shows, and the nodes in it."""
    model, tree = scene.model, scene.tree
    x, y = (Axis.of(model, column) for column in axes)
    carved, followed = _carve(scene, x, y)
    boxes = [(r.drawn, a, u) for r in carved for a in r.across for u in r.up][-4 * MOST_NODES :]
    window = [drawn for drawn, _, _ in boxes]
    line = {
        "color": [INK if scene.at_hand(drawn) else SOFT_INK for drawn in window],
        "width": [3 if scene.at_hand(d) else 0 if d.state == "open" else 1 for d in window],
    }
    traces: list[Trace] = [
        {
            "type": "bar",
            "x": [start / 2 + end / 2 for _, (start, end), _ in boxes],
            "width": [end - start for _, (start, end), _ in boxes],
            "base": [start for _, _, (start, _) in boxes],
            "y": [end - start for _, _, (start, end) in boxes],
            "marker": {"color": [_fill(scene, drawn) for drawn in window], "line": line},
            "hoverinfo": "text",
            "hovertext": [scene.hover(drawn) for drawn in window],
            "customdata": [drawn.node for drawn in window],
        }
    ]
    if waiting := [(across, up) for drawn, across, up in boxes if drawn.state == "open"]:
        traces.append(_dashed(waiting))
    remarks = []
    if with_rows:
        traces += _points(scene, x, y, [region.drawn.node for region in carved])
        if len(model.data.y) > MOST_POINTS:
            remarks.append(f"A sample of {MOST_POINTS} rows.")
        if np.isnan(x.values).any() or np.isnan(y.values).any():
            remarks.append("Blanks are not drawn.")
    if y.column == TARGET and tree.regression:
        traces.append(_step_function(scene, carved))
    if followed:
        followed.sort(key=lambda node: (node not in scene.lineage, -tree.summary.weight[node]))
        taken = dict.fromkeys(condition(model, scene.path(node), SHORT) for node in followed)
        remarks.insert(
            0,
            "The tree tests other columns too. This slice follows "
            f"{words.listed(list(taken), most=2)}; other rows are faint.",
        )
    layout = {
        "xaxis": feature_axis(x.feature, *x.span, showgrid=False, automargin=True),
        "yaxis": feature_axis(y.feature, *y.span, upright=True, showgrid=False, automargin=True),
        "margin": {"l": 58, "r": 6, "t": 4, "b": 46},
    }
    return (
        figure(traces, hovermode="closest", **layout),
        " ".join(remarks),
        [r.drawn for r in carved],
    )


def _fill(scene: Scene, drawn: DrawnNode) -> str:
    """Stronger where it is purer, but pale enough for the dots to stand out."""
    tree, pure = scene.tree, 1.0
    if not tree.regression:
        pure = purity(tree.summary.value[drawn.node], int(tree.predictions[drawn.node]))
    return tint(scene.colours.of_node(tree, drawn.node), round(0.1 + 0.26 * pure**2, 2))


def _dashed(boxes: list[tuple[tuple[float, float], tuple[float, float]]]) -> Trace:
    return {
        "type": "scatter",
        "mode": "lines",
        "x": [x for (left, right), _ in boxes for x in (left, right, right, left, left, None)],
        "y": [y for _, (low, high) in boxes for y in (low, low, high, high, low, None)],
        "line": {"color": SOFT_INK, "width": 1, "dash": "5px,4px"},
        "hoverinfo": "skip",
    }


def sample(count: int) -> Ints:
    """At most MOST_POINTS of so many rows, the same ones every time."""
    return np.sort(np.random.default_rng(0).choice(count, min(count, MOST_POINTS), replace=False))


def dots(colours: Colours, rows: Ints, x: Floats, y: Floats, **marker: object) -> Trace:
    """Training rows in their target's colour, and their class's shape."""
    targets, encoded = colours.model.data.y[rows], colours.model.encoded
    size = next(size for most, size in DOT_SIZES if len(encoded.y) <= most)
    if encoded.classes:
        symbols = list(map(class_symbol, targets.tolist()))
        marker |= {"symbol": symbols, "size": [size * SYMBOL_SCALES.get(s, 1.25) for s in symbols]}
    edge = {"color": SOFT_INK, "width": 0.5}
    return {
        "type": "scatter",
        "mode": "markers",
        "x": x.tolist(),
        "y": y.tolist(),
        "marker": colours.of_many(targets) | {"size": size, "line": edge} | marker,
        "hoverinfo": "skip",
    }


def _points(scene: Scene, x: Axis, y: Axis, nodes: list[int]) -> list[Trace]:
    rows = sample(len(scene.model.data.y))
    steps = scene.tree.descend(scene.model.data.x, Samples.at_root(rows))
    reached = Samples.join([reached for reached, _ in steps])
    inside = np.isin(rows, reached.rows[np.isin(reached.nodes, nodes)])
    across, up = x.points(rows, 1), y.points(rows, 7)
    known = ~np.isnan(across + up)
    return [
        dots(scene.colours, rows[part], across[part], up[part], opacity=opacity)
        for part, opacity in ((known & ~inside, 0.35), (known & inside, 1))
    ]


def _step_function(scene: Scene, carved: list[Region]) -> Trace:
    means = scene.tree.predictions
    steps = sorted((span, float(means[r.drawn.node])) for r in carved for span in r.across)
    return {
        "type": "scatter",
        "mode": "lines",
        "x": [edge for span, _ in steps for edge in span],
        "y": [mean for _, mean in steps for _ in (0, 1)],
        "line": {"color": INK, "width": 3},
        "hoverinfo": "skip",
    }
