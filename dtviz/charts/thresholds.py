"""A numeric column at one node: its rows above, and every threshold's gain below."""

from typing import Any

import numpy as np

from dtviz.charts.figure import Figure, Trace, axis, feature_axis, figure, padded, plain, spread_out
from dtviz.charts.measure import wrap
from dtviz.charts.palette import ACCENT, INK, PAPER, Colours, class_colour
from dtviz.charts.regions import MOST_POINTS, dots
from dtviz.explain import words
from dtviz.learn.arrays import Floats, Ints
from dtviz.learn.candidates import ColumnSplits
from dtviz.learn.data import Samples

MOST_MARKS = 150
BINS = 60
MOST_LINES = 4  # of the lanes' names; past that, the legend names their colours and shapes
NAME_WIDTH = 190
TITLE_WIDTH = 90


def marks(curve: ColumnSplits) -> Ints:
    """The thresholds to draw. Of very many, the best in each stretch, so every peak is real."""
    if len(curve) <= MOST_MARKS:
        return np.arange(len(curve))
    places = (curve.lows / 2 - curve.lows[0] / 2) / (curve.lows[-1] / 2 - curve.lows[0] / 2)
    stretch = ((places + np.linspace(0, 1, len(curve))) / 2 * (MOST_MARKS - 1)).astype(int)
    order = np.lexsort((-curve.gains, stretch))
    peaks = order[np.flatnonzero(np.diff(stretch[order], prepend=-1))]
    return np.union1d(peaks, [curve.best.argmax()])


def threshold_figure(
    colours: Colours, samples: Samples, curve: ColumnSplits, at: int | None = None
) -> Figure:
    """Each point of the curve carries its threshold's number. A line marks `at`, or the best."""
    model = colours.model
    values = model.data.x[curve.column, samples.rows]
    samples, values = samples[~np.isnan(values)], values[~np.isnan(values)]
    span = padded(values)
    drawn = marks(curve)
    places = np.minimum([split.threshold for split in curve.at(drawn)], span[1])
    gains, best = curve.gains[drawn], curve.best[drawn]
    above, rows_axis = (_dots if len(values) <= MOST_POINTS else _bins)(colours, samples, values)
    # Names of two lines need more of the height.
    wraps = rows_axis.get("showticklabels") and "<br>" in "".join(rows_axis.get("ticktext", ()))
    between = 0.36 if wraps else 0.51
    gain: Trace = {
        "type": "scatter",
        "mode": "lines+markers",
        "x": places.tolist(),
        "y": gains.tolist(),
        "customdata": drawn.tolist(),
        "line": {"color": ACCENT, "width": 2},
        "marker": {
            "color": [INK if top else ACCENT for top in best],
            "size": [11 if top else 7 if len(drawn) < 40 else 0.1 for top in best],
            "line": {"color": PAPER, "width": 0},
            "opacity": 1,
        },
        "cliponaxis": False,
        "hoverinfo": "none",
    }
    (marked,) = curve.at(np.array([curve.best.argmax() if at is None else at]))
    symbol = words.lesson_terms(model).gain_symbol
    cut = min(marked.threshold, span[1])
    line = {"color": INK, "width": 1.5, "dash": "dot"}
    return figure(
        [gain, *({**trace, "yaxis": "y2", "hoverinfo": "skip"} for trace in above)],
        xaxis=feature_axis(model.encoded.features[curve.column], *span) | {"title": {"text": ""}},
        yaxis=axis(
            symbol, domain=[0, between - 0.04], rangemode="tozero", nticks=3, automargin=True
        ),
        yaxis2=rows_axis | {"domain": [between + 0.04, 1], "anchor": "x", "automargin": True},
        shapes=[
            {"type": "line", "x0": cut, "x1": cut, "yref": "paper", "y0": 0, "y1": 1, "line": line}
        ],
        margin={"l": 56, "r": 10, "t": 4, "b": 22},
        barmode="stack",
        hovermode="x",
        hoverdistance=-1,
    )


def _dots(colours: Colours, samples: Samples, values: Floats) -> tuple[list[Trace], dict[str, Any]]:
    model, y = colours.model, colours.model.data.y[samples.rows]
    if not model.encoded.classes:
        target = axis(nticks=3)
        target["title"]["text"] = "<br>".join(map(plain, wrap(model.lesson.target, TITLE_WIDTH)))
        return [dots(colours, samples.rows, values, y)], target
    present, lane = np.unique(y, return_inverse=True)
    names = [wrap(words.class_name(model, code), NAME_WIDTH) for code in present]
    said = ["<br>".join(map(plain, lines)) for lines in names]
    ticks: dict[str, Any] = {"tickvals": list(range(len(names))), "ticktext": said}
    fit = len(names) * max(map(len, names)) <= MOST_LINES
    lanes = axis(range=[len(names) - 0.4, -0.6], showticklabels=fit, **ticks)
    return [dots(colours, samples.rows, values, lane + 0.55 * spread_out(len(y)))], lanes


def _bins(colours: Colours, samples: Samples, values: Floats) -> tuple[list[Trace], dict[str, Any]]:
    model, y = colours.model, colours.model.data.y[samples.rows]
    edges = np.linspace(values.min() / 2, values.max() / 2, BINS + 1) * 2
    bins = np.minimum(np.searchsorted(edges, values, "right") - 1, BINS - 1)
    bars = {
        "type": "bar",
        "x": (edges[:-1] / 2 + edges[1:] / 2).tolist(),
        "width": float(edges[1] - edges[0]),
    }
    if model.encoded.classes:
        traces = [
            bars
            | {
                "y": np.bincount(bins, samples.weights * (y == code), BINS).tolist(),
                "marker": {"color": class_colour(code), "line": {"width": 0}},
            }
            for code in np.unique(y).tolist()
        ]
    else:
        rows = np.bincount(bins, samples.weights, BINS)
        means = np.bincount(bins, samples.weights * y, BINS) / np.maximum(rows, 1e-300)
        traces = [bars | {"y": rows.tolist(), "marker": colours.of_many(means)}]
    return traces, axis("Rows", nticks=3)
