"""The cells. The grid is our own: st.data_editor drops quick edits and a paste's extra columns."""

from typing import Any

import numpy as np

from dtviz.errors import InputError
from dtviz.explain import words
from dtviz.lesson import Lesson
from dtviz.lesson.given_rows import given_rows
from dtviz.tables import Profile, Table, profile
from dtviz.tables.limits import MAX_EDITABLE_ROWS
from dtviz.tables.profile import BARS
from dtviz.tables.values.cells import texts_of
from dtviz.ui import widgets
from dtviz.ui.host.component import component
from dtviz.ui.pages.table.editor import editor, take_requests
from dtviz.ui.pages.table.remarks import remarks
from dtviz.ui.workspace import Workspace

PREVIEW_ROWS = 200
COLUMNS_AT_ONCE = 40


def show(work: Workspace) -> None:
    table = work.lesson.table
    editable = table.n_rows <= MAX_EDITABLE_ROWS
    chosen = editor().chosen(table) if editor().panel == "column" else None
    typed, lesson = editor().marks_of(table).typed, work.lesson
    uses = {lesson.weight_column: "weights", lesson.set_column: "sets", lesson.target: "target"}

    def described(column: str, name: str) -> dict[str, Any]:
        cells = texts_of(table.column(name).cells(None if editable else np.arange(PREVIEW_ROWS)))
        typed_here = {row: text for (other, row), text in typed.items() if other == column}
        return {
            "id": column,
            "name": name,
            "cells": cells,
            "remarks": remarks(table.column(name), cells, typed_here),
            "target": name == lesson.target,
            "use": uses.get(name),
            "chosen": column == chosen,
            **_heading(profile(table, name)),
        }

    start = _first_shown(table)
    shown = list(editor().names(table).items())[start : start + COLUMNS_AT_ONCE]
    columns = [described(column, name) for column, name in shown]
    component("grid")(
        data={
            "columns": columns,
            "sets": _sets(lesson, len(columns[0]["cells"])),
            "editable": editable,
            "done": editor().done,
        },
        key="grid",
        on_requests_change=take_requests,
    )


def _sets(lesson: Lesson, shown: int) -> dict[int, str]:
    """The given rows among those shown, each with the name of its set."""
    try:
        held = given_rows(lesson.table, lesson.validation_rows, lesson.test_rows, lesson.set_column)
    except InputError:  # the page says why
        return {}
    named = zip(("validation", "test"), held, strict=True)
    return {int(row): name for name, rows in named for row in rows[rows < shown]}


def pager(work: Workspace) -> None:
    table = work.lesson.table
    ids = list(editor().names(table))
    if len(ids) > COLUMNS_AT_ONCE:
        widgets.select(
            "Columns shown",
            "table_pager",
            _first_shown(table),
            {
                start: f"Columns {start + 1:,} to {min(start + COLUMNS_AT_ONCE, len(ids)):,}"
                for start in range(0, len(ids), COLUMNS_AT_ONCE)
            },
            lambda start: editor().choose(ids[start]),
            label_visibility="collapsed",
            width=230,
        )


def _first_shown(table: Table) -> int:
    position = list(editor().names(table)).index(editor().chosen(table))
    return position // COLUMNS_AT_ONCE * COLUMNS_AT_ONCE


def _heading(found: Profile) -> dict[str, Any]:
    # The bar for all other categories would dwarf the rest, so it sets no scale.
    own = found.counts[:-1] if found.kind == "category" and found.distinct > BARS else found.counts
    tallest = max(own, default=0) or 1
    return {
        "kind": found.kind,
        "facts": words.count(found.distinct, "value")
        + (f", {found.blanks:,} blank" if found.blanks else ""),
        "bars": [
            [min(count / tallest, 1), f"{label}: {words.count(count)}"]
            for label, count in zip(found.labels, found.counts, strict=True)
        ],
    }
