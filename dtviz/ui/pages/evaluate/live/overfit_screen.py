"""Watch it overfit: the tree, its regions and its errors, at every depth."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from dtviz.charts import regions
from dtviz.charts.palette import Colours, class_colour, class_path
from dtviz.evaluate.curves import Point, best
from dtviz.evaluate.overfitting import Cutback, curve_like, disagreements, resampled, unseen_rows
from dtviz.explain import words
from dtviz.explain.prediction import error_name, error_text, point_name
from dtviz.learn.progress import Progress
from dtviz.lesson import Model
from dtviz.ui.pages.evaluate.live import plot
from dtviz.ui.pages.evaluate.live.plane import NodeRegion, Plane
from dtviz.ui.pages.evaluate.live.silhouette import Silhouettes, heaviest_splits, key
from dtviz.ui.pages.evaluate.live.slots import packed, render

LEFT, RIGHT, TOP, BOTTOM = 66, 460, 10, 150  # of the curves; the slider's style has the first two
MOST_CLASSES, MOST_TICKS, AXES_DEPTH = 4, 14, 3


@dataclass(frozen=True)
class SampleTrees:
    """The trees of one sample of rows, at each place of the slider."""

    number: int  # 0 for the table's own training rows
    model: Model
    points: Sequence[Cutback]
    splits: list[set[int]]
    carved: list[tuple[list[NodeRegion], bool]]


class OverfitScreen:
    def __init__(self, full: Model, points: Sequence[Cutback], axes: Sequence[int] | None = None):
        self.full, self.points, self.colours = full, points, Colours(full)
        self.part, self.unseen = unseen_rows(full)
        self.plane = None
        if regions.drawable(full):
            self.plane = Plane(full, self.colours, axes or _telling_axes(full, points))
        self.original = self._trial(0, full, points)

    def resample(self, number: int, progress: Progress) -> SampleTrees:
        model = resampled(self.full, number, progress)
        return self._trial(number, model, curve_like(self.points, model, progress))

    def _trial(self, number: int, model: Model, points: Sequence[Cutback]) -> SampleTrees:
        splits = [heaviest_splits(point.tree) for point in points]
        carved = [
            self.plane.carve(model, point.tree, own) if self.plane else ([], False)
            for point, own in zip(points, splits, strict=True)
        ]
        return SampleTrees(number, model, points, splits, carved)

    def data(self, resamples: Sequence[SampleTrees]) -> dict[str, Any]:
        """The last resample is shown, over faint traces of the samples before it."""
        *earlier, trial = self.original, *resamples
        plane, unseen = self.plane, self.part if self.unseen.count else None
        curves, silhouettes = _Curves(trial, earlier), Silhouettes(Colours(trial.model))
        remarks = self._changes(trial) if earlier else self._verdicts()

        def state(size: int) -> dict[str, str]:
            point, (boxes, is_slice) = trial.points[size], trial.carved[size]
            caption = render("captions.html", screen=self, is_slice=is_slice, is_resample=earlier)
            drawn = plane.draw(boxes, [each.carved[size][0] for each in earlier]) if plane else {}
            title = point_name(point) + (f", on resample {trial.number}" if earlier else "")
            return drawn | {
                "headline": render("headline.html", title=title, remark=remarks[size]),
                "tree": silhouettes.draw(point.tree, trial.splits[size]),
                "tree-caption": key(point.tree, trial.splits[size]),
                "caption": caption,
                **curves.at(size),
            }

        shell = render("overfit.html", unseen=unseen, plane=plane, legend=self._legend())
        rows = {"training": trial.model.rows.train, "test": self.unseen}
        dots = {part: plane.dots(trial.model, own) for part, own in rows.items()} if plane else {}
        faint = [
            {part: own.outside(boxes) if is_slice else [] for part, own in dots.items()}
            for boxes, is_slice in trial.carved
        ]
        names = [point_name(point) for point in trial.points]
        return packed(
            shell,
            map(state, range(len(self.points))),
            axes=plane.axes() if plane else "",
            **{part: own.markup for part, own in dots.items()},
            curves=curves.whole(),
            back=render("button.html", do="restore", text="Original rows")
            if earlier
            else render("button.html", do="use", text="Use this tree"),
        ) | {"places": curves.xs, "names": names, "faint": faint}

    def _legend(self) -> list[tuple[str, str, str]]:
        full = self.full
        if self.plane and self.plane.is_staircase:
            return []
        if full.grown.regression:
            target = words.clip(full.lesson.target, 9)
            return [
                (f"{target} {plot.plain_number(end)}", self.colours.of_number(end), class_path(0))
                for end in self.colours.span
            ]
        codes = words.classes_in(full, full.grown.summary.value[0])[:MOST_CLASSES]
        length = 36 // len(codes)
        return [
            (words.clip(words.class_name(full, code), length), class_colour(code), class_path(code))
            for code in codes
        ]

    def _verdicts(self) -> list[str]:
        lowest = best(self.points)
        return [_verdict(self.full, point, lowest) for point in self.points]

    def _changes(self, trial: SampleTrees) -> list[str]:
        full = self.full
        part, compared = (
            (self.part, self.unseen) if self.unseen.count else ("training", full.rows.train)
        )
        said = (
            "Its {1} answers move by {0} (root mean square)."
            if full.grown.regression
            else "{0} of its {1} answers change."
        )
        return [
            "Grown on rows drawn again, with replacement. "
            + said.format(error_text(full, apart), part)
            for apart in disagreements(full, self.points, trial.points, compared)
        ]


def _telling_axes(full: Model, points: Sequence[Cutback]) -> list[int]:
    """Those of a small tree: a large one spends most of its splits on columns of noise."""
    small = replace(full, tree=points[: AXES_DEPTH + 1][-1].tree)
    # In the table's order, so that x lies across; the target is always up.
    return sorted(regions.default_axes(small), key=lambda c: (c == regions.TARGET, c))


def _verdict(full: Model, point: Point, lowest: Point | None) -> str:
    if lowest is None or lowest.held_out is None or point.held_out is None:
        return "Training error flatters a tree. It takes unseen rows to show overfitting."
    name = f"{unseen_rows(full)[0]} {error_name(full)}"
    error, least = (error_text(full, each) for each in (point.held_out, lowest.held_out))
    if point is lowest:
        return f"The lowest {name}, {least}. Picking a size by it flatters that figure."
    if point.held_out <= lowest.held_out + lowest.margin:
        return f"About as good as the lowest {name}, {least}: within one standard error."
    if point.leaves < lowest.leaves:
        return f"Underfit: too simple. A deeper tree cuts the {name} to {least}."
    return f"Overfit: the extra leaves fit noise. The {name} has risen from {least} to {error}."


class _Curves:
    """Depth runs across, one place for each place of the slider beneath."""

    def __init__(self, trial: SampleTrees, earlier: Sequence[SampleTrees]):
        self.model, self.points, self.earlier = trial.model, trial.points, earlier
        points = [point for each in (trial, *earlier) for point in each.points]
        highest = max(max(point.training, point.held_out or 0) for point in points)
        self.x = plot.Scale(0, len(self.points) - 1, LEFT, RIGHT)
        self.y = plot.Scale(0, highest or 1, BOTTOM, TOP)
        self.xs = self.x(np.arange(len(self.points), dtype=float))
        self.training, self.test = self._heights(self.points)

    def _heights(self, points: Sequence[Point]) -> tuple[list[float], list[float]]:
        test = [point.held_out for point in points if point.held_out is not None]
        return self.y([point.training for point in points]), self.y(test)

    def _lines(self, end: int) -> dict[str, str]:
        xs, training, test = self.xs[:end], self.training[:end], self.test[:end]
        return {
            "training": plot.line(xs, training),
            "test": plot.line(xs, test) if test else "",
            "gap": plot.line(xs + xs[::-1], test + training[::-1]) if test else "",
        }

    def whole(self) -> str:
        is_share = not self.model.grown.regression
        up = self.y.ticks(words.percent if is_share else lambda value: f"{value:.3g}", 5)
        original = self.earlier[0].points if self.earlier else self.points
        across = [(size, str(point.depth)) for size, point in enumerate(original)]
        across[-1] = across[-1][0], "all"
        across = across[::-1][:: 1 + (len(across) - 1) // MOST_TICKS]
        others = [self._heights(each.points)[1] for each in self.earlier]
        return plot.axes(
            self.x, self.y, across, up, ("", words.capital(error_name(self.model)))
        ) + render(
            "curves.svg",
            lines=self._lines(len(self.points)),
            others=[plot.line(self.xs, heights) for heights in others if heights],
        )

    def at(self, size: int) -> dict[str, str]:
        point = self.points[size]
        cursor = render(
            "cursor.svg",
            lines=self._lines(size + 1),
            x=self.xs[size],
            y=self.y,
            training=self.training[size],
            test=self.test[size] if self.test else None,
        )
        errors = render(
            "errors.html",
            part=unseen_rows(self.model)[0],
            name="RMSE" if self.model.grown.regression else "error",
            training=error_text(self.model, point.training),
            test=None if point.held_out is None else error_text(self.model, point.held_out),
        )
        return {"cursor": cursor, "errors": errors}
