"""Error against alpha, and predicted against actual numbers."""

import math
from typing import Any

import numpy as np

from dtviz.charts.figure import Figure, Trace, axis, figure, padded
from dtviz.charts.measure import FONT
from dtviz.charts.palette import ACCENT, INK, SOFT_INK, tint
from dtviz.evaluate.curves import Point, is_balanced
from dtviz.evaluate.scores import Score
from dtviz.explain import words
from dtviz.explain.prediction import error_name, error_text, point_name
from dtviz.lesson import Model

MOST_DOTS = 2000
MARGIN = {"l": 76, "r": 18, "t": 8, "b": 50}


def _trace(x: list[Any], y: list[Any], mode: str, **more: Any) -> Trace:
    base = {
        "type": "scatter",
        "hoverinfo": "skip",
        "cliponaxis": False,
        "showlegend": "name" in more,
    }
    return base | {"x": x, "y": y, "mode": mode} | more


def _falling_log_axis(title: str, values: list[float]) -> dict[str, Any]:
    low, high = math.log10(min(values)), math.log10(max(values))
    air = (high - low) / 25 or 0.3
    steps = (1, 2, 5) if high - low < 3.5 else (1,)
    powers = range(math.floor(low), math.ceil(high) + 1, 1 + int(high - low) // 8)
    ticks = [step * 10.0**power for power in powers for step in steps]
    ticks = values if high - low < 1 and len(values) < 7 else ticks
    span = [high + air, low - air]
    text = [f"{tick:,g}" for tick in ticks]
    return axis(title, type="log", range=span, tickvals=ticks, ticktext=text)


def point_facts(model: Model, point: Point) -> list[str]:
    return [
        point_name(point),
        f"training {error_name(model)} {error_text(model, point.training)}",
        f"cross-validated {error_name(model)} {error_text(model, point.held_out or 0)}",
    ]


def error_curve(model: Model, points: list[Point], present: tuple[float, float] | None) -> Figure:
    """Trees grow from left to right. `present` is where the tree in use stands.

    A click gives the number of the nearest point.
    """
    x = [point.settings["alpha"] or 1 for point in points]
    training = _trace(
        x,
        [point.training for point in points],
        "lines+markers",
        name="Training error",
        line={"color": SOFT_INK, "width": 2, "dash": "dot"},
        marker={"size": 7, "symbol": "square"},
        hoverinfo="text",
        hovertext=["<br>".join(point_facts(model, point)) for point in points],
        customdata=list(range(len(points))),
    )
    held_out = _trace(
        x,
        [point.held_out for point in points],
        "lines+markers",
        name="Cross-validated error ± 1 standard error",
        line={"color": ACCENT, "width": 3},
        marker={"size": 9},
        error_y={"array": [p.margin for p in points], "color": tint(ACCENT, 0.45), "width": 3},
    )
    traces = [training, held_out]
    if present:
        ring = {"symbol": "circle-open", "size": 20, "color": INK, "line": {"width": 3}}
        traces += [_trace([present[0]], [present[1]], "markers", name="Your tree", marker=ring)]
    title = "Alpha (less pruning to the right)"
    measure = {"tickformat": ".1~%"} if model.encoded.classes else {}
    wrong = "Mean of each class's error" if is_balanced(model) else "Rows predicted wrongly"
    return figure(
        traces,
        xaxis=_falling_log_axis(title, sorted({*x, *(present or ())[:1]})),
        yaxis=axis(
            wrong if model.encoded.classes else "Root mean squared error",
            rangemode="tozero",
            automargin=True,
            **measure,
        ),
        margin=MARGIN | {"t": 40},
        hovermode="x",
        hoverdistance=-1,
        showlegend=True,
        legend={
            "orientation": "h",
            "x": 0,
            "y": 1.01,
            "yanchor": "bottom",
            "font": {"size": FONT},
            "itemclick": False,
            "itemdoubleclick": False,
        },
    )


def predicted_against_actual(model: Model, score: Score) -> Figure:
    """At most MOST_DOTS rows, drawn at random. Right answers lie on the diagonal."""
    drawn = np.random.default_rng(0).permutation(len(score.actual))[:MOST_DOTS]
    actual, predicted = score.actual[drawn], score.predicted[drawn]
    span = list(padded(np.concatenate([actual, predicted])))
    few = len(drawn) < 200
    dots = _trace(
        actual.tolist(),
        predicted.tolist(),
        "markers",
        marker={"color": ACCENT, "size": 10 if few else 6, "opacity": 0.7 if few else 0.35},
        hoverinfo="text",
        hovertext=[
            f"Row {row + 1:,}<br>actual {words.mean(model, a)}<br>predicted {words.mean(model, p)}"
            for row, a, p in zip(score.rows[drawn], actual, predicted, strict=True)
        ],
    )
    diagonal = _trace(span, span, "lines", line={"color": SOFT_INK, "width": 1.5, "dash": "dash"})
    return figure(
        [diagonal, dots],
        xaxis=axis(f"Actual {model.lesson.target}", range=span),
        yaxis=axis("Predicted", range=span, automargin=True),
        margin=MARGIN,
        hovermode="closest",
    )
