"""Controls that overrule the guesses made in reading a file, from the fields of `Reading`."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, get_args, get_origin

import msgspec
import streamlit as st

from dtviz.errors import InputError
from dtviz.tables import Reading, Table
from dtviz.tables.values.cells import MISSING
from dtviz.ui import widgets
from dtviz.ui.uploads import UnreadWorkbook, open_table
from dtviz.ui.workspace import Unread, Workspace


@st.dialog("Read it another way", width="medium")
def retry(work: Workspace, unread: Unread, given: dict[str, Any]) -> None:
    """The same options for a refused file. `given` lasts as long as the dialog."""
    widgets.say(f"“{unread.name}”: {unread.why}")
    sheets = unread.sheets if isinstance(unread, UnreadWorkbook) else ()
    reading_options("retry", given, given.update, sheets=sheets)
    if st.button("Read it", type="primary"):
        try:
            options = {name: value for name, value in given.items() if value is not None}
            open_table(work, unread.name, unread.file, options)
        except InputError as error:
            widgets.say(str(error), "problem")
        else:
            st.rerun()


def reading_options(
    prefix: str,
    given: Mapping[str, Any],
    change: Callable[..., None],
    table: Table | None = None,
    unused: tuple[str, ...] = (),
    sheets: tuple[str, ...] = (),
) -> None:
    """`change` gets keywords, with None to guess again. `table` tells what was guessed."""
    sheets = table.sheets if table else sheets
    if table or sheets:
        unused += ("encoding", "separator") if sheets else ("sheet",)
    with st.container(key=f"{prefix}_options", horizontal=True, vertical_alignment="bottom"):
        for field in msgspec.structs.fields(Reading):
            if field.name not in ("kinds", *unused):  # a column's kind is set with the column
                key = f"{prefix}_{field.name}"
                _control(field, key, given.get(field.name), change, table, sheets)


def _control(
    field: msgspec.structs.FieldInfo,
    key: str,
    given: Any,
    change: Callable[..., None],
    table: Table | None,
    sheets: tuple[str, ...],
) -> None:
    name = field.name
    optional, about = get_args(field.type)
    kind = get_args(optional)[0]
    used = getattr(table.reading, name) if table else None
    choices: dict[Any, str] = {value: f"1{value}5" for value in get_args(kind)}
    if kind is bool:
        choices = {True: "Yes", False: "No"}
    elif name == "sheet":
        choices = {sheet: sheet for sheet in sheets}
    known = given is None and used is not None
    guess = f"Auto: {choices.get(used, used)}" if known else "Auto"

    def apply(value: Any) -> None:
        # Another sheet has its own header row.
        others = {"header": None} if name == "sheet" else {}
        change(**others, **{name: None if value in ("", []) else value})

    label, look = about.title, {"help": about.description, "width": 152}
    if get_origin(kind) is tuple:
        markers = list(given or ())
        offered = list(dict.fromkeys([*markers, *MISSING]))
        look |= {"options": offered, "accept_new_options": True, "width": "stretch"}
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
