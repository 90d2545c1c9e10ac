"""Overrule the guesses made in reading a file. The controls come from the fields of `Reading`."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, get_args, get_origin
from weakref import WeakKeyDictionary

import msgspec
import streamlit as st

from dtviz.errors import InputError
from dtviz.tables import Reading, Table
from dtviz.ui import state, widgets
from dtviz.ui.files import open_table, read_again
from dtviz.ui.workspace import Origin, Unread, Workspace

_unedited: WeakKeyDictionary[Origin, str] = WeakKeyDictionary()


def notice(work: Workspace) -> None:
    """Only this page edits a table, so it is as the file gave it when the page first sees it."""
    _unedited.setdefault(work.origin, work.lesson.table.fingerprint)


def show(work: Workspace) -> None:
    table = work.lesson.table
    if work.origin.file is None:
        widgets.say(
            "Upload a file or paste a table, and every guess made in reading it can be overruled "
            "here. The file itself is not kept over a reload."
        )
        return
    if _unedited[work.origin] != table.fingerprint:
        widgets.say(
            "A change here reads the file again, without your edits. Undo brings them back.", "note"
        )
    unused = ("encoding", "separator") if table.sheets else ("sheet",)
    _controls(work.origin.reading, partial(read_again, work), table, unused)
    if work.origin.reading:
        forget = partial(read_again, work, **dict.fromkeys(work.origin.reading))
        st.button("Go back to the guesses", on_click=state.attempt, args=(forget,))


@st.dialog("Read it another way", width="medium")
def retry(work: Workspace, unread: Unread, given: dict[str, Any]) -> None:
    """The same options for a refused file. `given` lasts as long as the dialog."""
    widgets.say(f"“{unread.name}”: {unread.why}")
    _controls(given, given.update)
    if st.button("Read it", type="primary"):
        try:
            options = {name: value for name, value in given.items() if value is not None}
            open_table(work, unread.name, unread.file, options)
        except InputError as error:
            widgets.say(str(error), "problem")
        else:
            st.rerun()


def _controls(
    given: Mapping[str, Any],
    change: Callable[..., None],
    table: Table | None = None,
    unused: tuple[str, ...] = (),
) -> None:
    prefix = "reading" if table else "retry"
    with st.container(key=f"{prefix}_options", horizontal=True, vertical_alignment="bottom"):
        for field in msgspec.structs.fields(Reading):
            if field.name not in ("kinds", *unused):  # a column's kind is set with the column
                _control(field, f"{prefix}_{field.name}", given.get(field.name), change, table)


def _control(
    field: msgspec.structs.FieldInfo,
    key: str,
    given: Any,
    change: Callable[..., None],
    table: Table | None,
) -> None:
    name = field.name
    optional, about = get_args(field.type)
    kind = get_args(optional)[0]
    used = getattr(table.reading, name) if table else None
    choices: dict[Any, str] = {value: f"1{value}5" for value in get_args(kind)}
    if kind is bool:
        choices = {True: "Yes", False: "No"}
    elif name == "sheet" and table:
        choices = {sheet: sheet for sheet in table.sheets}
    known = given is None and used is not None
    guess = f"Auto: {choices.get(used, used)}" if known else "Auto"

    def apply(value: Any) -> None:
        # Another sheet has its own header row.
        others = {"header": None} if name == "sheet" else {}
        change(**others, **{name: None if value in ("", []) else value})

    label, look = about.title, {"help": about.description, "width": 152}
    if get_origin(kind) is tuple:
        markers = list(given or ())
        look |= {"options": markers, "accept_new_options": True, "width": "stretch"}
        widgets.bound(
            st.multiselect, label, key, markers, apply, placeholder="?, NA, n/a, NaN…", **look
        )
    elif choices:
        widgets.select(
            label, key, "" if given is None else given, {"": guess} | choices, apply, **look
        )
    elif kind is int:
        number = partial(st.number_input, value=None, min_value=0, step=1)
        widgets.bound(number, label, key, given, apply, placeholder=guess, **look)
    else:
        widgets.bound(st.text_input, label, key, given or "", apply, placeholder=guess, **look)
