"""One column: its name, kind and order, and its profile."""

from collections.abc import Callable
from html import escape
from typing import Any

import streamlit as st

from dtviz.explain import words
from dtviz.tables import Profile, Table, edit, profile
from dtviz.ui import widgets
from dtviz.ui.pages.table.editor import after_requests, editor
from dtviz.ui.workspace import Workspace

KINDS = {"category": "Categories", "number": "Numbers", "date": "Dates"}
MOST_ORDERED = 1_000


def show(work: Workspace) -> None:
    table = work.lesson.table
    names, chosen = editor().names(table), editor().chosen(table)
    name = names[chosen]
    column = table.column(name)

    def change(how: Callable[..., Table], *args: Any) -> Callable[..., None]:
        return after_requests(editor().change_column, work, chosen, how, *args)

    with st.container(horizontal=True):
        widgets.select("Column", "column", chosen, names, editor().choose)
        rename = after_requests(editor().rename, work, chosen)
        widgets.bound(st.text_input, "Name", "column_name", name, rename)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        guess = "Automatic" if column.rules.kind else f"{KINDS[column.kind]} (auto)"
        widgets.select(
            "Kind",
            "column_kind",
            column.rules.kind or "",
            {"": guess} | KINDS,
            lambda kind: change(edit.set_kind)(kind or None),
        )
        delete = after_requests(editor().delete_column, work, chosen)
        st.button("Delete column", key=f"delete_{chosen}", on_click=delete)
    with st.container(key="column_tools", horizontal=True):
        first, last = next(iter(names)), next(reversed(names))
        st.button("Move left", on_click=change(edit.move_column, -1), disabled=chosen == first)
        st.button("Move right", on_click=change(edit.move_column, 1), disabled=chosen == last)
        st.button(
            "Make target",
            on_click=after_requests(_make_target, work, chosen),
            disabled=name == work.lesson.target and work.origin.guessed_target is None,
        )
    if column.kind == "category" and 1 < len(column.categories.categories) <= MOST_ORDERED:
        widgets.bound(
            st.multiselect,
            "Order of the categories",
            "column_order",
            [label for label in column.rules.order if label in column.categories.categories],
            change(edit.set_order),
            options=column.categories.categories.tolist(),
            placeholder="As they appear",
            help="Pick them from first to last. Any others follow as they appear.",
        )
    if edit.has_case_variants(table, name):
        widgets.say("Some values differ only in letter case, and are kept apart.", "note")
        st.button("Merge them", on_click=change(edit.merge_case))
    st.html(_histogram(profile(table, name)))


def _make_target(work: Workspace, column: str) -> None:
    if name := editor().names(work.lesson.table).get(column):
        work.pick_target(name)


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
