"""Pick a row or type one, and follow it down the tree."""

from dataclasses import dataclass, field, replace
from functools import partial

import streamlit as st

from dtviz.charts.evaluation_path import PathViews
from dtviz.charts.palette import text_on
from dtviz.errors import InputError
from dtviz.evaluate.journey import Journey, completed, journey
from dtviz.explain import prediction, words
from dtviz.lesson import Feature, Model
from dtviz.tables import Table
from dtviz.ui import player, widgets
from dtviz.ui.host import state
from dtviz.ui.host.component import module
from dtviz.ui.pages.evaluate.parts import html
from dtviz.ui.workspace import Workspace

HEIGHT, PICTURE = 590, (440, 540)  # the picture is the card less its legend
FEW_FIELDS = 8  # if the tree tests more columns, only those on the row's way are asked for
MOST_FIELDS = 30
MOST_OPTIONS = 1000  # any other category can still be typed


@dataclass(frozen=True)
class Asked:
    """A row of the table, or a blank one, with some cells typed over."""

    table: Table
    row: int | None = 0
    typed: dict[str, str] = field(default_factory=dict)


def show(work: Workspace, model: Model) -> None:
    asked, trip = _asked(model)
    told = prediction.lines(model, trip)
    views = state.kept("evaluate_views", model, lambda: PathViews(model))
    form, reasons, picture = st.columns([4, 6, 9])
    with form, st.container(key="evaluate_form", gap="xsmall"):
        _form(model, asked, trip, told)
    with reasons:
        colour = views.colours.of_answer(trip.predicted)
        html(
            "journey.html",
            target=model.lesson.target,
            answer=prediction.answer(model, trip.predicted),
            colours=(colour, text_on(colour)),
            verdict=prediction.verdict(model, trip),
            truth=_truth(model, asked),
            lines=told,
            untold=len(trip.reached) - len(told),
        )
    with picture:
        player.picture(views.path(trip, PICTURE), "path", HEIGHT)


def _asked(model: Model) -> tuple[Asked, Journey]:
    """What was last asked, unless the table or a column's kind has changed since."""
    fresh = Asked(model.lesson.table)
    asked = state.get("evaluate_asked", fresh)
    asked = asked if asked.table is fresh.table else fresh
    try:
        return asked, journey(model, asked.row, asked.typed)
    except InputError:
        return fresh, journey(model, fresh.row, fresh.typed)


def _ask(model: Model, asked: Asked) -> None:
    journey(model, asked.row, asked.typed)  # refuses a cell that cannot be read
    state.put("evaluate_asked", asked)


def _form(model: Model, asked: Asked, trip: Journey, told: list[prediction.NodeVisit]) -> None:
    table, tree = asked.table, model.tree
    widgets.bound(
        partial(st.number_input, value=None),
        "Row of the table",
        "row",
        None if asked.row is None else asked.row + 1,
        lambda number: _ask(model, Asked(table, number - 1 if number else None)),
        min_value=1,
        max_value=table.n_rows,
        step=1,
        placeholder="None",
    )
    st.button(
        "Start from blanks",
        key="blank_row",
        on_click=state.attempt,
        args=(_ask, model, Asked(table, None)),
        width="stretch",
    )
    columns = model.used_columns
    if len(columns) > FEW_FIELDS:
        widgets.say("Only the columns on this row's way:")
        splits = (
            int(tree.splits.column[line.node]) for line in told if not tree.is_leaf(line.node)
        )
        columns = list(dict.fromkeys(splits))[:MOST_FIELDS]
    _fields(model, [(model.encoded.features[column], trip.texts[column]) for column in columns])


def _fields(model: Model, cells: list[tuple[Feature, str]]) -> None:
    """Fields of our own, since Streamlit's list drops what was typed when Tab is pressed."""

    def type_over(name: str, text: str) -> None:
        asked, _ = _asked(model)
        _ask(model, replace(asked, typed=asked.typed | {name: completed(model, name, text)}))

    def typed() -> None:
        for edit in state.get("cells", {}).get("typed") or ():
            if edit["number"] > state.get("cells_done", 0):
                if any(feature.name == edit["name"] for feature in model.encoded.features):
                    state.attempt(type_over, edit["name"], edit["text"])
                # Last, since the next edit can cut this run short at any use of the state.
                state.put("cells_done", edit["number"])

    fields = [
        {"name": feature.name, "text": text, "categories": feature.labels[:MOST_OPTIONS]}
        for feature, text in cells
    ]
    data = {"fields": fields, "done": state.get("cells_done", 0)}
    module(__package__, "row_fields.js")(data=data, key="cells", on_typed_change=typed)


def _truth(model: Model, asked: Asked) -> str:
    """What the table says about the row, and whether the tree has seen it."""
    if asked.row is None or asked.typed:
        return "A row of your own."
    parts = {
        "training": model.rows.train.numbers,
        "validation": model.rows.validation.numbers,
        "test": model.rows.test.numbers,
    }
    part = next((name for name, rows in parts.items() if asked.row in rows), None)
    row, target = f"Row {asked.row + 1:,}", words.clip(model.lesson.target, 40)
    if part is None:
        return f"{row} has no {target} in the table."
    actual = prediction.answer(model, model.encoded.y[asked.row])
    return f"{row} is a {part} row. Its {target} is {actual}."
