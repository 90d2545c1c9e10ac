"""For two classes: a node and its branches on the impurity curve, where the gain is a height."""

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
LABEL_WIDTH = 90


def _line(x: list[float], y: list[float], **line: object) -> Trace:
    return {"type": "scatter", "mode": "lines", "x": x, "y": y, "line": line, "hoverinfo": "skip"}


def impurity_curve(model: Model, node: int, partition: Partition) -> Figure:
    shares = np.linspace(0, 1, 101)
    heights = model.settings.impurity(Counts([shares, 1 - shares]))
    scored, branches, path = partition.scored, partition.branches, model.grown.path(node)
    share, before = float(scored.value[0, 0] / scored.weight[0]), float(scored.impurity[0])

    # Branches with the same mix share a point and a label.
    points: dict[tuple[float, float], list[int]] = {}
    for side in np.flatnonzero(partition.shares)[:200].tolist():
        place = branches.value[side, 0] / branches.weight[side], branches.impurity[side]
        points.setdefault((round(place[0], 9), round(place[1], 9)), []).append(side)
    names = (
        words.listed(
            [branch_label(model, [*path, (partition.split, s)], SHORT) for s in sides], most=3
        )
        for sides in points.values()
    )
    labels = [wrap(name, LABEL_WIDTH) for name in names]
    crowded = len(points) > MOST_NAMED
    children = {
        "type": "scatter",
        "mode": "markers" if crowded else "markers+text",
        "x": [x for x, _ in points],
        "y": [y for _, y in points],
        "text": ["<br>".join(map(plain, lines)) for lines in labels],
        "textposition": [
            f"{'middle' if len(label) > 2 else 'top'} {'left' if x < share else 'right'}"
            for label, (x, _) in zip(labels, points, strict=True)
        ],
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
            f"Share of {words.class_name(model, 0)}", range=[-0.42, 1.42], tickvals=[0, 0.5, 1]
        ),
        yaxis=axis(words.lesson_terms(model).symbol, range=[-0.17 * top, 1.17 * top], nticks=4),
        annotations=[label],
        margin={"l": 52, "r": 6, "t": 2, "b": 44},
    )
