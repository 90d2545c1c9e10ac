"""For two classes: a node and its branches on the impurity curve, where the gain is a height."""

from typing import Any

import numpy as np

from dtviz.charts.figure import Figure, Trace, axis, figure, plain
from dtviz.charts.measure import FONT, wrap
from dtviz.charts.palette import ACCENT, INK, PAPER, SOFT_INK
from dtviz.explain import words
from dtviz.explain.conditions import SHORT, branch_label
from dtviz.learn.groups import Counts
from dtviz.learn.partition import Partition
from dtviz.lesson import Model

MOST_NAMED = 5
LABEL_WIDTH = 100
MARGIN = 0.42  # on each side of the curve, as a share of its width
LINE = 0.14  # a line of a label, as a share of the curve's height


def _line(x: list[float], y: list[float], **line: object) -> Trace:
    return {"type": "scatter", "mode": "lines", "x": x, "y": y, "line": line, "hoverinfo": "skip"}


def _beside_curve(
    points: list[tuple[float, float]], labels: list[tuple[str, ...]], top: float
) -> list[dict[str, Any]]:
    """Each label stands in the nearer margin, clear of the curve, on a line to its dot.

    Where they would not all fit, they are left to hovering.
    """
    if len(points) > MOST_NAMED:
        return []
    notes = []
    for side, edge in (("left", 0.01 - MARGIN), ("right", 0.99 + MARGIN)):
        here = [
            (y, x, lines)
            for (x, y), lines in zip(points, labels, strict=True)
            if (x <= 0.5) == (side == "left")
        ]
        ceiling, needed = 1.17 * top, LINE * top * sum(len(lines) for _, _, lines in here)
        if needed > 1.34 * top:
            return []
        for y, x, lines in sorted(here, reverse=True):
            height = LINE * top * len(lines)
            start = min(ceiling, max(y + height / 2, needed - 0.17 * top))
            ceiling, needed = start - height, needed - height
            notes.append(
                {"text": "<br>".join(map(plain, lines)), "font": {"color": INK, "size": FONT}}
                | {"x": x, "y": y, "ax": edge, "ay": start - height / 2}
                | {"axref": "x", "ayref": "y", "xanchor": side, "align": side, "bgcolor": PAPER}
                | {"arrowcolor": SOFT_INK, "arrowwidth": 1, "arrowhead": 0, "borderpad": 0}
            )
    return notes


def impurity_curve(model: Model, node: int, partition: Partition) -> Figure:
    shares = np.linspace(0, 1, 101)
    heights = model.settings.impurity(Counts([shares, 1 - shares]))
    scored, branches, path = partition.scored, partition.branches, model.grown.path(node)
    code = model.positive or 0  # the class whose rate is given everywhere else
    share, before = float(scored.value[0, code] / scored.weight[0]), float(scored.impurity[0])

    # Branches with the same mix share a point and a label.
    points: dict[tuple[float, float], list[int]] = {}
    for side in np.flatnonzero(partition.shares)[:200].tolist():
        place = branches.value[side, code] / branches.weight[side], branches.impurity[side]
        points.setdefault((round(place[0], 9), round(place[1], 9)), []).append(side)
    names = (
        words.listed(
            [branch_label(model, [*path, (partition.split, s)], SHORT) for s in sides], most=3
        )
        for sides in points.values()
    )
    labels = [wrap(name, LABEL_WIDTH) for name in names]
    children = {
        "type": "scatter",
        "mode": "markers",
        "x": [x for x, _ in points],
        "y": [y for _, y in points],
        "text": ["<br>".join(map(plain, lines)) for lines in labels],
        "marker": {
            "color": SOFT_INK,
            "size": [8 + 12 * partition.shares[sides].sum() ** 0.5 for sides in points.values()],
            "opacity": 1,
        },
        "cliponaxis": False,
        "hoverinfo": "text",
    }
    drop = words.lesson_terms(model).short_gain
    drop += "" if partition.known_share == 1 else " on known rows"
    ends = {
        "type": "scatter",
        "mode": "markers",
        "x": [share, share],
        "y": [before, partition.after],
        "marker": {"color": [INK, PAPER], "size": 11, "line": {"color": INK, "width": 2}},
        "cliponaxis": False,
        "hoverinfo": "skip",
    }
    spokes = [
        _line([x, share], [y, partition.after], color=SOFT_INK, width=1, dash="dot")
        for x, y in points
    ]
    curve = _line(shares.tolist(), heights.tolist(), color=SOFT_INK, width=2)
    gain = _line([share, share], [before, partition.after], color=ACCENT, width=5)
    top = float(heights.max())
    # Every dot lies on the curve, so the middle of the arch is always free.
    label = {
        "text": f"<b>{drop} {words.figure(before - partition.after)}</b>",
        "font": {"color": ACCENT, "size": FONT},
        "bgcolor": PAPER,
        "x": share,
        "y": partition.after,
        "standoff": 7,
        "axref": "x",
        "ayref": "y",
        "ax": 0.5,
        "ay": partition.after - 0.3 * top if partition.after > 0.4 * top else -0.09 * top,
        "arrowcolor": ACCENT,
        "arrowwidth": 1,
        "arrowhead": 0,
    }
    return figure(
        [curve, *spokes[: 2 * MOST_NAMED], gain, children, ends],
        xaxis=axis(
            f"Share of {words.class_name(model, code)}",
            range=[-MARGIN, 1 + MARGIN],
            tickvals=[0, 0.5, 1],
        ),
        yaxis=axis(words.lesson_terms(model).symbol, range=[-0.17 * top, 1.17 * top], nticks=4),
        annotations=[label, *_beside_curve(list(points), labels, top)],
        margin={"l": 52, "r": 6, "t": 2, "b": 44},
    )
