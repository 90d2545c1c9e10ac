"""A numeric candidate's column: how the node's rows lie along it, and where the cut falls."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dtviz.charts.palette import class_colour, round_ends
from dtviz.explain import words
from dtviz.explain.distribution import (
    FEWEST_IN_BIN,
    bin_of,
    edges_around,
    in_full_bins,
    place,
    private_bins,
    spacing,
    usual_span,
)
from dtviz.learn.arrays import Floats
from dtviz.learn.split import Split
from dtviz.lesson import Feature
from dtviz.stage.sorting.groups import FEWEST_BINS, NodeRows, Piece

BINS, BINS_OF_MARKS = 30, 18
TALLEST_PILE = 3  # of marks; a taller one would not fit, so bars are drawn
HEIGHT = 40  # of the bars, in the units of their paths


@dataclass(frozen=True)
class Spread:
    ends: tuple[str, str]
    cut: float  # from 0 to 1
    bins: int
    paths: Sequence[tuple[str, str]] = ()  # a colour, and its bars as an SVG path
    marks: Sequence[Piece] = ()  # each at its place, and its level in the pile


def spread_of(rows: NodeRows, split: Split) -> Spread | None:
    model = rows.model
    feature = model.encoded.features[split.column]
    if feature.kind == "category" or split.parts_blanks:
        return None
    values = model.data.x[split.column, rows.samples.rows]
    samples, values = rows.samples[~np.isnan(values)], values[~np.isnan(values)]
    bins = BINS if rows.with_rows else private_bins(len(values), BINS)
    if not len(values) or bins < FEWEST_BINS:
        return None
    few = rows.with_rows and rows.form in ("marks", "dots") and (samples.weights <= 1).all()
    if rows.with_rows:
        span = usual_span(values)
    else:
        span = round_ends(np.array(usual_span(values, FEWEST_IN_BIN)))
    span = min(span[0], split.threshold), max(span[1], split.threshold)
    edges = edges_around(split.threshold, span, BINS_OF_MARKS if few else bins, spacing(values))
    which, count, y = bin_of(values, edges), len(edges) - 1, model.data.y[samples.rows]
    ends = _ends(feature, span, values)
    cut = float(place(np.array([split.threshold]), (edges[0], edges[-1]))[0])

    if few and np.bincount(which).max() <= TALLEST_PILE:
        numbers, levels, marks = model.rows.train.numbers[samples.rows], [0] * count, []
        for i in np.argsort(y, kind="stable").tolist():
            code, at = int(y[i]) if model.encoded.classes else -1, int(which[i])
            colour, where = rows.colours.of_answer(y[i]), ((at + 0.5) / count, levels[at])
            marks.append(Piece(colour, code, "", samples.weights[i], int(numbers[i]), where))
            levels[at] += 1
        return Spread(ends, cut, count, marks=marks)

    drawn = samples.weights if rows.with_rows else samples.weights * in_full_bins(which)
    totals = np.bincount(which, drawn, count).astype(float)
    if not totals.any():
        return None
    if model.encoded.classes:
        cells = np.bincount(y * count + which, drawn, model.data.classes * count)
        codes = words.classes_in(model, rows.summary.value)[::-1]  # the rarest on the baseline
        layers = [(class_colour(c), cells[c * count : (c + 1) * count]) for c in codes]
    else:
        # Each side takes the colour of its mean, as its strip does.
        sides = model.partition(rows.node, split).branches
        above = edges[:-1] >= split.threshold
        layers = [(rows.colour_of(sides[side]), totals * (above == side)) for side in (0, 1)]
    paths, floor, scale = [], np.zeros(count), HEIGHT / totals.max()
    for colour, weights in layers:
        paths.append((colour, bars_path(weights * scale, floor)))
        floor = floor + weights * scale
    return Spread(ends, cut, count, paths)


def bars_path(heights: Floats, floors: Floats) -> str:
    """Upright strokes, one unit apart."""
    return "".join(
        f"M{at} {floor:.3g}v{max(height, 0.6):.3g}"
        for at, (height, floor) in enumerate(zip(heights.tolist(), floors.tolist(), strict=True))
        if height
    )


def _ends(feature: Feature, span: tuple[float, float], values: Floats) -> tuple[str, str]:
    """An end says so if its bin also holds the few values beyond it."""

    def text(value: float) -> str:
        if feature.kind == "date":
            return feature.text(value)[:10]
        return feature.text(value) if feature.duration else short(value)

    low, high = map(text, span)
    return (
        f"≤{low}" if values.min() < span[0] else low,
        f"{high}+" if values.max() > span[1] else high,
    )


def short(value: float) -> str:
    """For the end of an axis."""
    return f"{value:,.0f}" if 9999 <= abs(value) < 1e9 else f"{value:.4g}"
