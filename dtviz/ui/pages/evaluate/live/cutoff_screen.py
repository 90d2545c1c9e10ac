"""The cut-off: the leaves along their probabilities, the confusion matrix and the two curves."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from dtviz.charts.palette import class_colour, class_path
from dtviz.evaluate.cutoffs import Sweep, even_cutoff, ranked_leaves, reached, worth_offering
from dtviz.evaluate.rates import Rates
from dtviz.evaluate.scores import Score
from dtviz.explain import words
from dtviz.explain.conditions import SHORT, rule
from dtviz.explain.prediction import rate_workings
from dtviz.learn.arrays import Floats
from dtviz.lesson import Model
from dtviz.ui.pages.evaluate.live import plot
from dtviz.ui.pages.evaluate.live.slots import packed, render

STRIPS = {"wide": plot.Scale(0, 1, 86, 950), "narrow": plot.Scale(0, 1, 74, 310)}
CURVE_X, CURVE_Y = plot.Scale(0, 1, 62, 278), plot.Scale(0, 1, 186, 10)
MOST_LEAVES, MOST_POINTS, MOST_TERMS = 400, 400, 12


@dataclass(frozen=True)
class _Mark:
    """A leaf in the picture. Those of one probability and size share one."""

    rank: int
    probability: float
    y: float
    title: str


class CutoffScreen:
    """Nothing here depends on the cut-off in use, except that it is among those offered."""

    def __init__(self, model: Model, positive: int, score: Score, rows: str):
        self.model, self.positive, self.rows = model, positive, rows
        self.sweep, self.codes = Sweep.of(score, positive), (positive, 1 - positive)
        self.names = [words.clip(words.class_name(model, code), 16) for code in self.codes]
        self.leaves, self.probabilities = ranked_leaves(model.tree, positive)
        self.even = even_cutoff(model.tree, positive, self.sweep)
        self.usual = int(reached(self.probabilities, np.array(self.even)))
        given = [self.even] if model.lesson.cutoff is None else [self.even, model.lesson.cutoff]
        self.cutoffs = np.union1d(worth_offering(self.probabilities), given)

        weights = model.tree.summary.weight[self.leaves]
        sizes = np.log10(weights)
        self.up = plot.Scale(np.floor(sizes.min()) - 0.25, sizes.max() + 0.25, 168, 26)
        _, distinct = np.unique([self.probabilities, weights], axis=1, return_index=True)
        drawn = distinct[np.argsort(-weights[distinct], kind="stable")][:MOST_LEAVES]
        self.is_complete = len(drawn) == len(distinct)
        self.marks = [
            _Mark(rank, self.probabilities[rank], self.up(sizes[rank]), self._told(rank))
            for rank in drawn.tolist()
        ]

    def _told(self, rank: int) -> str:
        model, node = self.model, int(self.leaves[rank])
        conditions = " and ".join(rule(model, model.tree.path(node), SHORT)) or "Every row"
        share = words.class_amount(model, self.positive, words.percent(self.probabilities[rank]))
        weighted = " with class weights" if model.lesson.class_weights else ""
        rows = words.rows(model, model.tree.summary.weight[node])
        return f"{share}{weighted}, {rows}: {conditions}"

    def data(self) -> dict[str, Any]:
        """Cut-offs that part the leaves and the rows alike share a state."""
        cutoffs, sweep = self.cutoffs, self.sweep
        pairs = np.array([reached(self.probabilities, cutoffs), sweep.points(cutoffs)])
        _, firsts, which, counts = np.unique(
            -pairs.sum(axis=0), return_index=True, return_inverse=True, return_counts=True
        )
        states = pairs[:, firsts].T.tolist()
        curves = self._curves()
        stops = [
            {"cutoff": cutoff, "state": state, "text": f"{cutoff:.12g}"}
            for cutoff, state in zip(cutoffs.tolist(), which.tolist(), strict=True)
        ]
        boundaries = [
            {"stop": stop, "called": called}
            | {name: [xs[point], ys[point]] for name, (xs, ys) in curves.items()}
            for stop, (called, point) in zip((firsts + counts // 2).tolist(), states, strict=True)
        ]
        slots = map(self._state, *zip(*states, strict=True), boundaries)
        more = {"stops": stops, "boundaries": boundaries, "usual": self.usual}
        return packed(self._shell(curves), slots) | more

    def _curves(self) -> dict[str, tuple[list[float], list[float]]]:
        sweep = self.sweep
        if not sweep.has_curves:
            return {}
        return {
            "roc": (CURVE_X(sweep.false_positive_rates), CURVE_Y(sweep.recalls)),
            "precision": (CURVE_X(sweep.recalls), CURVE_Y(sweep.precisions)),
        }

    def _shell(self, curves: dict[str, tuple[list[float], list[float]]]) -> str:
        sweep, percents = self.sweep, CURVE_X.ticks(words.percent, 2)
        sizes = self._size_ticks()
        unit = "Rows" if self.model.rows.train.counted else "Weight"
        drawn = {}
        for name, (xs, ys) in curves.items():
            every = 1 + len(xs) // MOST_POINTS
            xs, ys = ([*values[:-1:every], values[-1]] for values in (xs, ys))
            dots = list(zip(xs, ys, strict=True))[name == "precision" :] if len(xs) <= 60 else []
            if name == "precision":  # each gain in recall is made at the precision that follows it
                xs, ys = np.repeat(xs, 2)[:-1].tolist(), np.repeat(ys, 2)[1:].tolist()
            titles = ("False positive rate", "Recall") if name == "roc" else ("Recall", "Precision")
            axes = plot.axes(CURVE_X, CURVE_Y, percents, percents, titles)
            drawn[name] = {"axes": axes, "line": plot.line(xs, ys), "dots": dots}
        return render(
            "cutoff.html",
            screen=self,
            sweep=sweep,
            looks=[(class_colour(code), class_path(code)) for code in self.codes],
            strips=STRIPS,
            axes={
                name: plot.axes(
                    x,
                    self.up,
                    x.ticks(plot.plain_number, int(x.end) // 60),
                    sizes,
                    ("", unit),
                    gap=14,
                )
                for name, x in STRIPS.items()
            },
            curves=drawn,
            x=CURVE_X,
            y=CURVE_Y,
            chance=CURVE_Y(sweep.positives / (sweep.positives + sweep.negatives)),
            sums=[_sum(*sweep.roc_strips), _sum(*sweep.precision_strips)] if curves else [],
        )

    def _size_ticks(self) -> plot.Ticks:
        low, high = self.up.low, self.up.high
        steps = (1, 2, 5) if high - low < 2 else (1,)
        powers = range(int(np.floor(low)), int(np.ceil(high)), 1 + int(high - low) // 5)
        sizes = (step * 10.0**power for power in powers for step in steps)
        return [(np.log10(size), f"{size:,g}") for size in sizes if low <= np.log10(size) <= high]

    def _state(self, called: int, point: int, places: dict[str, Any]) -> dict[str, str]:
        """With the first `called` leaves on the positive side."""
        moved = range(*sorted((called, self.usual)))
        matrix = self.sweep.matrix(point)
        workings = rate_workings(Rates.of_matrix(matrix, 0))
        return {
            "moved": render("headline.html", **self._moved(called, moved)),
            "matrix": render("matrix.html", names=self.names, counts=matrix, workings=workings),
        } | {
            name: render("point.svg", place=places[name])
            for name in ("roc", "precision")
            if name in places
        }

    def _moved(self, called: int, moved: range) -> dict[str, str]:
        if not moved:
            total = words.count(len(self.leaves), "leaf", "leaves")
            return {
                "title": "No leaf has changed sides",
                "remark": f"{called:,} of {total} {'answers' if called == 1 else 'answer'} "
                f"{self.names[0]}, as by majority. Drag the cut-off past a leaf.",
            }
        lowered, count = called > self.usual, words.count(len(moved), "leaf", "leaves")
        last = self._told(moved[-1] if lowered else moved[0])
        return {
            "title": f"{count} changed to {self.names[0 if lowered else 1]}",
            "remark": last if len(moved) == 1 else f"The last is {last}",
        }


def _sum(widths: Floats, heights: Floats) -> str:
    """An area as the sum of its strips."""
    strips = [pair for pair in zip(widths, heights, strict=True) if pair[0]]
    terms = [" × ".join(map(words.figure, pair)) for pair in strips[:MOST_TERMS]]
    if len(strips) > MOST_TERMS:
        terms.append(words.count(len(strips) - MOST_TERMS, "more strip"))
    return " + ".join(terms)
