"""Every split of one column at a node: its thresholds, or its groupings."""

from dataclasses import replace
from typing import Any

import msgspec
import numpy as np

from dtviz.charts.thresholds import threshold_figure
from dtviz.charts.views import Views
from dtviz.explain import arithmetic, words
from dtviz.explain.conditions import branch_label
from dtviz.learn.arrays import Ints
from dtviz.learn.data import Samples
from dtviz.learn.partition import Partition, partition_by
from dtviz.learn.split import Path, SplitKind
from dtviz.lesson import Choice, Model
from dtviz.lesson.choices import choice_of
from dtviz.stage.markup import render

PAGE = 60
MOST_BOXES = 300


def choosing(node: int, choice: Choice) -> dict[str, Any]:
    """The action of a button that overrules the algorithm at a node."""
    return {"do": "choose", "node": node, "choice": msgspec.to_builtins(choice)}


def page_size(model: Model, column: int) -> int:
    """Every grouping holds all its column's categories, so of very many, fewer make a page."""
    return max(2, min(PAGE, 200_000 // (len(model.encoded.features[column].labels) + 1)))


def thresholds(
    views: Views, node: int, column: int, editable: bool, at: int | None, best_only: bool
) -> dict[str, Any]:
    model = views.model
    splits = model.column_splits(node, column)
    if not len(splits):
        return {"html": render("remark.html", text="The size limits allow no threshold here.")}
    html = _all_splits("thresholds.html", views, node, column, editable, at, best_only=best_only)
    figure = threshold_figure(views.colours, model.samples(node), splits, at)
    if best_only:
        del figure["data"][0]["customdata"]  # which split a click asks for
    return {"html": html, "figure": figure}


def _all_splits(
    template: str,
    views: Views,
    node: int,
    column: int,
    editable: bool,
    at: int | None = None,
    **more: Any,
) -> str:
    model = views.model
    splits = model.column_splits(node, column)
    if at is None and len(splits) and splits.kind != SplitKind.MULTIWAY:
        at = int(splits.best.argmax())
    return render(
        template,
        key=f"{node}/{column}",
        name=model.encoded.features[column].name,
        count=len(splits),
        at=at,
        trial="" if at is None else trial(views, node, column, at, editable)["html"],
        listing="" if at is None else listing(model, node, column, at // page_size(model, column)),
        **more,
    )


def _present(model: Model, node: int, column: int) -> list[int]:
    values = model.data.x[column, model.samples(node).rows]
    return list(map(int, np.unique(values[~np.isnan(values)])))


def has_groupings(model: Model, node: int, column: int, editable: bool) -> bool:
    """Whether the column can be split in more than one way here."""
    listed = model.settings.categories != "multiway"
    return (listed or editable) and len(_present(model, node, column)) > 2


def groupings(views: Views, node: int, column: int, editable: bool, best_only: bool) -> str:
    model = views.model
    codes = _present(model, node, column)[:MOST_BOXES] if editable else []
    feature = model.encoded.features[column]
    boxes, action = (
        [feature.labels[code] for code in codes],
        choosing(node, Choice((), feature.name)),
    )
    return _all_splits(
        "groupings.html",
        views,
        node,
        column,
        editable,
        boxes=boxes,
        action=action,
        best_only=best_only,
    )


def listing(model: Model, node: int, column: int, page: int) -> str:
    splits, path = model.column_splits(node, column), model.grown.path(node)
    size = page_size(model, column)
    which = np.arange(len(splits))[page * size : (page + 1) * size]
    rows = [
        (
            index,
            branch_label(model, [*path, (split, 0)]),
            words.figure(splits.gains[index]),
            bool(splits.best[index]),
        )
        for index, split in zip(which.tolist(), splits.at(which), strict=True)
    ]
    pages = {"Earlier": page - 1, "Later": page + 1}
    turns = {label: to for label, to in pages.items() if 0 <= to * size < len(splits)}
    return render("listing.html", key=f"{node}/{column}", rows=rows, turns=turns, count=len(splits))


def trial(views: Views, node: int, column: int, index: int, editable: bool) -> dict[str, Any]:
    return trials(views, node, column, np.array([index]), editable)[0]


def trials(
    views: Views, node: int, column: int, which: Ints, editable: bool
) -> list[dict[str, Any]]:
    """The two sides and the gain of some of a column's splits, and where each is on the axis."""
    model, path = views.model, views.model.grown.path(node)
    splits, samples = model.column_splits(node, column).at(which), model.samples(node)
    if len(splits) > 1 and model.encoded.classes:
        samples = _merged(model, samples, column)
    partitions = (partition_by(model.data, model.settings, samples, split) for split in splits)
    return [_trial(views, node, path, partition, editable) for partition in partitions]


def _merged(model: Model, samples: Samples, column: int) -> Samples:
    """One sample for all that share a value and a class, since no split of it can part them."""
    _, values = np.unique(model.data.x[column, samples.rows], return_inverse=True)
    kinds = values * model.data.classes + model.data.y[samples.rows]
    _, first, kind = np.unique(kinds, return_index=True, return_inverse=True)
    return replace(samples[first], weights=np.bincount(kind, samples.weights).astype(float))


def _trial(
    views: Views, node: int, path: Path, partition: Partition, editable: bool
) -> dict[str, Any]:
    model, split = views.model, partition.split
    sides = [
        (
            branch_label(model, [*path, (split, side)]),
            arithmetic.branch_contents(model, partition.branches[side], views.with_rows, 3),
        )
        for side in (0, 1)
    ]
    features = model.encoded.features
    html = render(
        "trial.html",
        sides=sides,
        formula_line=arithmetic.gain_in_one_line(model, node, partition),
        buttons=[("Split here", choosing(node, choice_of(features, (), split)))]
        if editable
        else [],
    )
    return {"html": html, "at": None if split.parts_blanks else split.threshold}
