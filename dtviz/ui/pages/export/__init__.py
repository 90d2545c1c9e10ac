"""The Export page: the offline lesson, the saved lesson, the tree as text, and pictures."""

import hashlib
from functools import partial

import msgspec
import streamlit as st

from dtviz.errors import InputError
from dtviz.export.formats import FORMATS, Format
from dtviz.export.offline import lesson_page as offline
from dtviz.export.offline.bundle import check_size
from dtviz.lesson import Model, saved
from dtviz.ui import widgets
from dtviz.ui.host import state
from dtviz.ui.host.component import page_style
from dtviz.ui.pages.export import picture
from dtviz.ui.pages.grow import author
from dtviz.ui.workspace import Workspace

PREVIEW_LINES, PREVIEW_WIDTH = 200, 400
FIRST = "Offline lesson"
MADE = "export_made_value"
MOVE_NOTES = "To move a note to another step, press N on the Grow page."


def page() -> None:
    work = state.workspace()
    page_style("export", __package__)
    sections = {FIRST: _lesson, "Rules and code": _text, "Picture": picture.show}
    section = widgets.remembered(
        st.segmented_control,
        "Section",
        "export_section",
        FIRST,
        options=[*sections, "Save"],
        required=True,
        label_visibility="collapsed",
    )
    if section == "Save":  # the work can be saved even while it gives no tree
        _save(work)
    elif work.model:
        sections[section](work, work.model)


def _heading(title: str, about: str) -> None:
    """Our own words only: nothing is escaped."""
    st.html(f'<div class="ex-heading"><h2>{title}</h2><p>{about}</p></div>')


def _download(label: str, data: bytes, name: str, mime: str) -> None:
    size = f"{len(data) / 1e6:.1f} MB" if len(data) >= 1e6 else f"{-(-len(data) // 1000)} kB"
    widgets.download(f"{label} ({size})", "export_download", data, name, mime, type="primary")


def _lesson(work: Workspace, model: Model) -> None:
    with st.container(key="export_card"):
        _heading(
            "One file for the whole class",
            "The Grow page as an HTML file, with every step, every view and each candidate's "
            "working, your title, notes and notation, and questions to practise on. It opens in a "
            "browser, with no dtviz and no network. It starts at step 0, in the view and detail "
            "that you last used, and the tree in it cannot be changed.",
        )
        try:
            check_size(model)
        except InputError as error:
            widgets.say(str(error), "note")
            return
        table = model.lesson.table
        # A choice is for one table, so that an example's does not carry over to the user's own.
        key, default = f"export_rows_{table.fingerprint}", offline.is_example(table)
        with_rows = widgets.remembered(st.toggle, "Include the table's rows", key, default)
        widgets.say(offline.WITH_ROWS if with_rows else offline.WITHOUT_ROWS, "note")
        if waiting := author.reminder(model):
            widgets.say(f"{waiting}, and will be left out. {MOVE_NOTES}", "note")
        _make_lesson(work, model, with_rows)


def _make_lesson(work: Workspace, model: Model, with_rows: bool) -> None:
    lesson, screen = model.lesson, msgspec.structs.replace(work.screen, step=1)
    recipe = [lesson.table.name, lesson.table.fingerprint, lesson.keywords(), screen, with_rows]
    # As text it outlasts a restart of the server, and the lesson is then made again unasked.
    wanted = hashlib.sha256(msgspec.json.encode(recipe, order="sorted")).hexdigest()
    made = state.get(MADE) == wanted
    # The button stays, so that the keyboard's focus does, with the download next in line.
    asked = st.button("Make the lesson", key="export_make", type="secondary" if made else "primary")
    if not (asked or made):
        return

    def make() -> bytes:
        state.put(MADE, "")  # or work that was stopped or refused would start again
        with state.watched(lambda: None, "export_stop") as progress:
            return offline.to_html(model, screen, with_rows, progress).encode()

    data = state.kept("export_lesson", wanted, make)
    state.put(MADE, wanted)
    if not made:
        st.rerun()  # the tab is told what to remember at the start of a run
    name = f"{work.file_stem}-lesson{'' if with_rows else '-no-rows'}.html"
    _download("Download the lesson", data, name, "text/html")


def _save(work: Workspace) -> None:
    with st.container(key="export_card"):
        _heading(
            "Come back to this screen",
            "The table, the settings, your own splits and notes, and the step that you are on. "
            "To open the file, upload it in the sidebar, as you would a table.",
        )
        widgets.say(offline.WITH_ROWS, "note")
        now = (work.lesson, work.screen)
        data = state.kept("export_saved", now, lambda: saved.save(*now))
        _download("Save", data, work.file_stem + saved.EXTENSION, "application/json")


def _text(work: Workspace, model: Model) -> None:
    key = widgets.remembered(
        st.pills,
        "Format",
        "export_format",
        "rules",
        options=list(FORMATS),
        format_func=lambda key: FORMATS[key].title,
        required=True,
        label_visibility="collapsed",
    )
    form = FORMATS[key]
    write, leave = partial(_write, form, model), partial(state.put, "export_section_value", FIRST)
    data, preview, whole = state.waited("export_text", (model, key), write, "Writing", leave)
    with st.container(horizontal=True, vertical_alignment="center"):
        _download("Download", data, f"{work.file_stem}-{key}{form.extension}", form.mime)
        widgets.say(form.description + ("" if whole else " Only its start is shown here."))
    st.code(preview, form.language, height=470 if preview.count("\n") > 18 else "content")


def _write(form: Format, model: Model) -> tuple[bytes, str, bool]:
    """The file, a preview, and whether that is all of it."""
    text = form.write(model)
    lines = text.split("\n", PREVIEW_LINES)[:PREVIEW_LINES]
    preview = "\n".join(
        line if len(line) <= PREVIEW_WIDTH else f"{line[:PREVIEW_WIDTH]}…" for line in lines
    )
    return text.encode(form.encoding, "backslashreplace"), preview, preview == text
