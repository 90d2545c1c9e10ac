"""The cells. The grid numbers its requests, and repeats each until it is told that it was done.

st.data_editor drops quick edits and the extra columns of a paste, so the grid is our own.
"""

from contextlib import suppress
from functools import partial
from typing import Any, Literal

import msgspec
import numpy as np

from dtviz.errors import InputError
from dtviz.explain import words
from dtviz.tables import Profile, Table, edit, profile, read_text
from dtviz.tables.limits import MAX_EDITABLE_ROWS
from dtviz.tables.profile import BARS
from dtviz.tables.values.cells import texts_of
from dtviz.ui import widgets
from dtviz.ui.host import state
from dtviz.ui.host.component import component
from dtviz.ui.pages.table.desk import Desk, desk
from dtviz.ui.workspace import Workspace

PREVIEW_ROWS = 200
COLUMNS_AT_ONCE = 40


class Request(msgspec.Struct):
    number: int
    table: str
    do: Literal["set", "paste", "delete", "undo", "open"]
    row: int = 0
    column: str = ""
    text: str = ""


def show(work: Workspace) -> None:
    table = work.lesson.table
    start = _first_shown(table)
    editable = table.n_rows <= MAX_EDITABLE_ROWS
    rows = None if editable else np.arange(PREVIEW_ROWS)
    chosen = desk().column(table) if desk().panel == "column" else None
    columns = [
        {
            "name": name,
            "cells": texts_of(table.column(name).cells(rows)),
            "target": name == work.lesson.target,
            "chosen": name == chosen,
            **_heading(profile(table, name)),
        }
        for name in list(table.columns)[start : start + COLUMNS_AT_ONCE]
    ]
    component("grid")(
        data={"table": table.name, "columns": columns, "editable": editable, "done": desk().done},
        key="grid",
        on_requests_change=partial(take, "grid"),
    )


def pager(work: Workspace) -> None:
    table = work.lesson.table
    if (total := len(table.columns)) > COLUMNS_AT_ONCE:
        widgets.select(
            "Columns shown",
            "table_pager",
            _first_shown(table),
            {
                start: f"Columns {start + 1:,} to {min(start + COLUMNS_AT_ONCE, total):,}"
                for start in range(0, total, COLUMNS_AT_ONCE)
            },
            partial(setattr, desk(), "place"),
            label_visibility="collapsed",
            width=230,
        )


def _first_shown(table: Table) -> int:
    return min(desk().place, len(table.columns) - 1) // COLUMNS_AT_ONCE * COLUMNS_AT_ONCE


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


def take(key: str) -> None:
    """Carry out the requests that this component has brought, each only once."""
    work, at = state.workspace(), desk()
    requests = msgspec.convert(state.get(key, {}).get("requests") or [], list[Request])
    for request in requests:
        if request.number > at.done:
            if request.table == work.lesson.table.name:
                state.attempt(_carry_out, work, at, request)
            at.done = request.number


def _carry_out(work: Workspace, at: Desk, request: Request) -> None:
    table = work.lesson.table
    match request.do:
        case "undo":
            work.undo()
        case "open":
            at.open(table, request.column)
        case "delete":
            work.change_table(edit.delete_row(table, request.row))
        case "set":
            work.change_table(edit.set_cell(table, request.row, request.column, request.text))
        case "paste":
            table.column(request.column)
            place = list(table.columns).index(request.column)
            if (request.row, place) == (0, 0) and (whole := _with_headings(table, request.text)):
                work.start_table(whole)
            else:
                work.change_table(edit.paste_block(table, request.text, request.row, place))


def _with_headings(table: Table, text: str) -> Table | None:
    """A block with column names, pasted into an untouched new table, is a table of its own."""
    if table.fingerprint == edit.blank_table().fingerprint and "\t" in text:
        with suppress(InputError):
            pasted = read_text(text, table.name)
            # A few rows of nothing but words do not show whether the first one is names.
            plain = pasted.n_rows >= 6 or set(pasted.kinds.values()) != {"category"}
            return pasted if pasted.reading.header and plain else None
    return None
