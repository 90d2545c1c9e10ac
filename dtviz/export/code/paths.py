"""Where `predict` sends a row, as conditions on its columns, for the rules and programs."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from dtviz.learn.data import UNSEEN
from dtviz.learn.split import NOWHERE, SHARED, SplitKind
from dtviz.learn.tree import DecisionTree
from dtviz.lesson import Feature, Model

TIE = 1e-9  # class shares this close are equal, as in `leading`


@dataclass(frozen=True)
class Condition:
    """The values of one column that get somewhere."""

    codes: tuple[int, ...] | None = None  # categories, perhaps with UNSEEN; None for the rest
    low: float = -math.inf  # low < value <= high
    high: float = math.inf
    blank: float = 1.0  # the share of a blank that gets there

    @property
    def blank_only(self) -> bool:
        return self.codes == () or self.low >= self.high

    def __and__(self, other: "Condition") -> "Condition":
        """The values that meet both, and no blank."""
        codes = self.codes and tuple(sorted(set(self.codes) & set(other.codes or ())))
        return Condition(codes, max(self.low, other.low), min(self.high, other.high), blank=0.0)


@dataclass(frozen=True)
class NodePath:
    """A way from the root to a node."""

    node: int
    depth: int
    conditions: Mapping[int, Condition]  # by column
    last: tuple[int, Condition] | None  # what the last step alone adds
    ends: bool  # the node answers
    stays: bool = False  # it answers though it is split, having no branch for these categories


def node_paths(model: Model) -> Iterator[NodePath]:
    """Parents first, in reading order."""
    tree = model.tree
    stack = [NodePath(0, 0, {}, None, tree.is_leaf(0))]
    while stack:
        path = stack.pop()
        yield path
        if not path.ends:
            stack += reversed(list(_children(model, path)))


def _children(model: Model, path: NodePath) -> Iterator[NodePath]:
    tree, split = model.tree, model.tree.splits.at(path.node)
    column, children = split.column, tree.children(path.node)
    before = path.conditions.get(column) or _anything(model.encoded.features[column])
    codes: dict[int, list[int]] = defaultdict(list)
    if before.codes:
        branches = split.branches(np.array(before.codes, float)).tolist()
        for code, branch in zip(before.codes, branches, strict=True):
            codes[branch].append(code)

    def onto(node: int, step: Condition, stays: bool = False) -> NodePath:
        merged = replace(step, low=max(before.low, step.low), high=min(before.high, step.high))
        conditions, ends = {**path.conditions, column: merged}, stays or tree.is_leaf(node)
        return NodePath(node, path.depth + 1, conditions, (column, step), ends, stays)

    weights = tree.summary.weight[children.start : children.stop]
    shares = (
        weights / weights.sum() if split.blank == SHARED else np.arange(len(weights)) == split.blank
    )
    for branch, child in enumerate(children):
        blank = before.blank * float(shares[branch])
        if split.kind != SplitKind.THRESHOLD:
            step = Condition(tuple(codes[branch]), blank=blank)
        elif branch:
            step = Condition(low=split.threshold, blank=blank)
        else:
            step = Condition(high=split.threshold, blank=blank)
        yield onto(child, step)
    if codes[NOWHERE]:
        yield onto(path.node, Condition(tuple(codes[NOWHERE]), blank=0.0), stays=True)


def _anything(feature: Feature) -> Condition:
    return Condition((*range(len(feature.labels)), UNSEEN) if feature.kind == "category" else None)


def blends(tree: DecisionTree) -> bool:
    """Whether a blank may end in several leaves."""
    return any(tree.splits.blank[n] == SHARED for n, _ in tree.walk() if not tree.is_leaf(n))


def last_timestamp(feature: Feature, threshold: float) -> str:
    """The last microsecond that is not past a date's threshold, which may lie between two."""
    near = (round(threshold * 1e6) + np.arange(-128, 128)).astype("datetime64[us]")
    return full_timestamp(near[feature.encode(near) <= threshold][-1])  # type: ignore[arg-type]


def full_timestamp(value: np.datetime64) -> str:
    return np.datetime_as_string(value, "us").replace("T", " ")


def category_values(model: Model, feature: Feature) -> list[float] | list[str]:
    """What each category stands for: its text or, in a column that holds them, a number or date."""
    column = model.lesson.table.column(feature.name)
    if column.kind == "category":
        return list(feature.labels)
    codes, first = np.unique(column.categories.codes, return_index=True)
    values = np.asarray(column.values)[first[codes >= 0]][list(feature.codes)]
    return list(map(full_timestamp, values)) if column.kind == "date" else list(values.tolist())
