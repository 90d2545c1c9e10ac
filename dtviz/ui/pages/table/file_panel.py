"""The File panel: read the uploaded file another way."""

from functools import partial
from weakref import WeakKeyDictionary

import streamlit as st

from dtviz.ui import widgets
from dtviz.ui.host import state
from dtviz.ui.reading_options import reading_options
from dtviz.ui.uploads import read_again
from dtviz.ui.workspace import Origin, Workspace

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
    reading_options("reading", work.origin.reading, partial(read_again, work), table)
    if work.origin.reading:
        forget = partial(read_again, work, **dict.fromkeys(work.origin.reading))
        st.button("Go back to the guesses", on_click=state.attempt, args=(forget,))
