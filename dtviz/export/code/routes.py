"""Where `predict` sends a row, restated as demands on its columns, for the generated programs."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from dtviz.learn.data import UNSEEN
from dtviz.learn.split import NOWHERE, SHARED, Kind
from dtviz.learn.tree import Tree
from dtviz.lesson import Feature, Model

TIE = 1e-9  # class shares this close are equal, as in `leading`


@dataclass(frozen=True)
class Demand:
    """The values of one column that get somewhere."""

    codes: tuple[int, ...] | None = None  # categories, perhaps with UNSEEN; None for the rest
    low: float = -math.inf  # low < value <= high
    high: float = math.inf
    blank: float = 1.0  # the share of a blank that gets there

    @property
    def blank_only(self) -> bool:
        return self.codes == () or self.low >= self.high

    def __and__(self, other: "Demand") -> "Demand":
        """The values that meet both, and no blank."""
        codes = self.codes and tuple(sorted(set(self.codes) & set(other.codes or ())))
        return Demand(codes, max(self.low, other.low), min(self.high, other.high), blank=0.0)


@dataclass(frozen=True)
class Route:
    """A way from the root to a node."""

    node: int
    depth: int
    demands: Mapping[int, Demand]  # by column
    last: tuple[int, Demand] | None  # what the last step alone adds
    ends: bool  # the node answers
    stays: bool = False  # it answers though it is split, having no branch for these categories


def routes(model: Model) -> Iterator[Route]:
    """Parents first, in reading order."""
    tree = model.tree
    stack = [Route(0, 0, {}, None, tree.is_leaf(0))]
    while stack:
        route = stack.pop()
        yield route
        if not route.ends:
            stack += reversed(list(_onward(model, route)))


def _onward(model: Model, route: Route) -> Iterator[Route]:
    tree, test = model.tree, model.tree.splits.test(route.node)
    column, children = test.column, tree.children(route.node)
    before = route.demands.get(column) or _anything(model.features[column])
    codes: dict[int, list[int]] = defaultdict(list)
    if before.codes:
        branches = test.branches(np.array(before.codes, float)).tolist()
        for code, branch in zip(before.codes, branches, strict=True):
            codes[branch].append(code)

    def onto(node: int, step: Demand, stays: bool = False) -> Route:
        merged = replace(step, low=max(before.low, step.low), high=min(before.high, step.high))
        demands, ends = {**route.demands, column: merged}, stays or tree.is_leaf(node)
        return Route(node, route.depth + 1, demands, (column, step), ends, stays)

    weights = tree.summary.weight[children.start : children.stop]
    shares = (
        weights / weights.sum() if test.blank == SHARED else np.arange(len(weights)) == test.blank
    )
    for branch, child in enumerate(children):
        blank = before.blank * float(shares[branch])
        if test.kind != Kind.CUT:
            step = Demand(tuple(codes[branch]), blank=blank)
        elif branch:
            step = Demand(low=test.threshold, blank=blank)
        else:
            step = Demand(high=test.threshold, blank=blank)
        yield onto(child, step)
    if codes[NOWHERE]:
        yield onto(route.node, Demand(tuple(codes[NOWHERE]), blank=0.0), stays=True)


def _anything(feature: Feature) -> Demand:
    return Demand((*range(len(feature.labels)), UNSEEN) if feature.kind == "category" else None)


def blends(tree: Tree) -> bool:
    """Whether a blank may end in several leaves."""
    return any(tree.splits.blank[n] == SHARED for n, _ in tree.walk() if not tree.is_leaf(n))


def moment(feature: Feature, threshold: float) -> str:
    """The last microsecond that is not past a date's threshold, which may lie between two."""
    near = (round(threshold * 1e6) + np.arange(-128, 128)).astype("datetime64[us]")
    return full_moment(near[feature.encode(near) <= threshold][-1])  # type: ignore[arg-type]


def full_moment(value: np.datetime64) -> str:
    return np.datetime_as_string(value, "us").replace("T", " ")


def category_values(model: Model, feature: Feature) -> list[float] | list[str]:
    """What each category stands for: its text or, in a column that holds them, a number or date."""
    column = model.lesson.table.column(feature.name)
    if column.kind == "category":
        return list(feature.labels)
    codes, first = np.unique(column.categories.codes, return_index=True)
    values = np.asarray(column.values)[first[codes >= 0]][list(feature.codes)]
    return list(map(full_moment, values)) if column.kind == "date" else list(values.tolist())
