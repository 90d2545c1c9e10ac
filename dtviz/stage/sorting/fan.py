"""A split made: the node's rows above, and where each went below."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dtviz.charts.palette import NEUTRAL
from dtviz.explain import words
from dtviz.explain.conditions import whole_condition
from dtviz.learn.split import SplitKind
from dtviz.stage.sorting.groups import DrawnGroup, NodeRows, label_of

MOST_ABREAST = 4  # more branches are listed one under another
MOST_LISTED = 16
NARROWEST, GAP = 0.22, 0.02  # of a branch's column, in widths of the panel


@dataclass(frozen=True)
class FanBranch:
    group: DrawnGroup
    node: int  # −1 for the other branches taken together
    rows: str = ""
    impurity: str = ""
    stops: bool = False
    width: float = 0.0  # of its column


@dataclass(frozen=True)
class Ribbon:
    colour: str
    top: float  # its left edge, at each end
    bottom: float
    width: float


@dataclass(frozen=True)
class Fan:
    branches: Sequence[FanBranch]
    abreast: bool
    scale: float  # the width of a bar of all the node's rows
    ribbons: Sequence[Ribbon]


def fan_of(rows: NodeRows) -> Fan:
    model, tree = rows.model, rows.model.grown
    split, children = tree.splits.at(rows.node), tree.children(rows.node)
    path, weights = tree.path(rows.node), tree.summary.weight[children]
    sides = rows.most_telling(tree.summary[children], MOST_LISTED)
    name = whole_condition if split.kind == SplitKind.THRESHOLD else label_of
    groups = [
        rows.group(
            name(model, [*path, (split, side)]),
            tree.summary[children[side]],
            rows.samples[:0] if rows.form == "bars" else model.samples(children[side]),
        )
        for side in sides
    ]
    rest = rows.rest(weights, sides)
    abreast = bool(model.encoded.classes) and len(groups) + len(rest) <= MOST_ABREAST
    scale, widths = _columns([g.share for g in groups]) if abreast else (1.0, [0.0] * len(groups))
    branches = [
        FanBranch(
            group,
            child,
            words.rows(model, tree.summary.weight[child]),
            words.figure(tree.summary.impurity[child]),
            tree.is_leaf(child) and child not in model.checks,  # or validation is yet to say
            width,
        )
        for group, child, width in zip(groups, (children[s] for s in sides), widths, strict=True)
    ]
    ribbons = _ribbons(rows, branches, scale) if abreast else []
    return Fan([*branches, *(FanBranch(group, -1) for group in rest)], abreast, scale, ribbons)


def _columns(shares: list[float]) -> tuple[float, list[float]]:
    """The largest scale at which each bar fits a column with room for words, and those columns."""
    room = 1 - GAP * (len(shares) - 1)
    scales = np.linspace(0.9, 0.1, 41)
    needs = np.maximum(np.outer(scales, shares), NARROWEST)
    first = int((needs.sum(axis=1) <= room).argmax())
    return float(scales[first]), (needs[first] * room / needs[first].sum()).tolist()


def _ribbons(rows: NodeRows, branches: list[FanBranch], scale: float) -> list[Ribbon]:
    """Between bars, one for each class in each branch. Between marks, one for each branch."""
    widths = np.array([branch.width for branch in branches])
    middles = (np.cumsum(widths + GAP) - GAP - widths / 2).tolist()
    if rows.form == "marks":
        scale, ribbons = 0.12, []
        top = (1 - scale) / 2
        for branch, middle in zip(branches, middles, strict=True):
            width = branch.group.share * scale
            ribbons.append(Ribbon(branch.group.finished or NEUTRAL, top, middle - width / 2, width))
            top += width
        return ribbons
    ribbons, tops, top = [], {}, (1 - scale) / 2
    for piece in rows.whole.pieces:
        tops[piece.code] = top
        top += piece.size * scale
    for branch, middle in zip(branches, middles, strict=True):
        bottom = middle - branch.group.share * scale / 2
        for piece in branch.group.pieces:
            width = piece.size * branch.group.share * scale
            ribbons.append(Ribbon(piece.colour, tops[piece.code], bottom, width))
            tops[piece.code] += width
            bottom += width
    return ribbons
