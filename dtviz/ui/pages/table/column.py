"""One column: its name, kind and order, and its profile."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

import streamlit as st

from dtviz.explain import words
from dtviz.tables import Profile, Table, edit, profile
from dtviz.ui import widgets
from dtviz.ui.host import state
from dtviz.ui.pages.table.desk import desk
from dtviz.ui.workspace import Workspace

KINDS = {"category": "Categories", "number": "Numbers", "date": "Dates"}
MOST_ORDERED = 1_000


def add(work: Workspace) -> None:
    work.change_table(table := edit.add_column(work.lesson.table))
    desk().open(table, list(table.columns)[-1])


def show(work: Workspace) -> None:
    table = work.lesson.table
    name = desk().column(table)
    column = table.column(name)

    def change(how: Callable[..., Table], *args: Any) -> None:
        # By place, since a rename may arrive in the same run.
        now = work.lesson.table
        work.change_table(how(now, desk().column(now), *args))

    with st.container(horizontal=True):
        names = dict(enumerate(table.columns))
        widgets.select("Column", "column", desk().place, names, partial(setattr, desk(), "place"))
        widgets.bound(st.text_input, "Name", "column_name", name, partial(_rename, work, name))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        guess = "Automatic" if column.rules.kind else f"{KINDS[column.kind]} (auto)"
        widgets.select(
            "Kind",
            "column_kind",
            column.rules.kind or "",
            {"": guess} | KINDS,
            lambda kind: change(edit.set_kind, kind or None),
        )
        st.button("Delete column", on_click=state.attempt, args=(change, edit.delete_column))
    if column.kind == "category" and 1 < len(column.categories.categories) <= MOST_ORDERED:
        widgets.bound(
            st.multiselect,
            "Order of the categories",
            "column_order",
            list(column.rules.order),
            partial(change, edit.set_order),
            options=column.categories.categories.tolist(),
            placeholder="As they appear",
            help="Pick them from first to last. Any others follow as they appear.",
        )
    if edit.has_case_variants(table, name):
        widgets.say("Some values differ only in letter case, and are kept apart.", "note")
        st.button("Merge them", on_click=state.attempt, args=(change, edit.merge_case))
    st.html(_histogram(profile(table, name)))


def _rename(work: Workspace, old: str, typed: str) -> None:
    before = work.lesson.table
    table = edit.rename_column(before, old, typed)
    work.change_table(table, dict(zip(before.columns, table.columns, strict=True)))


def _histogram(found: Profile) -> str:
    tallest = max(found.counts, default=0) or 1
    bars = "".join(
        f'<span title="{escape(label)}">{escape(label)}</span>'
        f'<span><i style="width: {count / tallest:.1%}"></i></span><b>{count:,}</b>'
        for label, count in zip(found.labels, found.counts, strict=True)
    )
    facts = (
        f"{words.count(found.distinct, 'different value')}, {words.count(found.blanks, 'blank')}"
    )
    return f'<div class="tb-profile"><p>{facts}</p>{bars}</div>'
