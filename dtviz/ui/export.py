"""The Export page: the offline lesson, the saved lesson, the tree as text, and pictures."""

import re
from functools import cache, partial
from typing import Any

import msgspec
import streamlit as st

from dtviz.charts.views import VIEWS
from dtviz.errors import InputError
from dtviz.export import image_file, offline, saved
from dtviz.export.formats import FORMATS, Format
from dtviz.export.image import view_figure
from dtviz.export.offline_parts import check_size
from dtviz.lesson import Model
from dtviz.stage.stage import encode
from dtviz.ui import state, widgets
from dtviz.ui.component import web_file
from dtviz.ui.workspace import Workspace

PREVIEW_LINES, PREVIEW_WIDTH = 200, 400


def page() -> None:
    work = state.workspace()
    st.html(f"<style>{web_file('export.css')}</style>")
    sections = {"Offline lesson": _lesson, "Rules and code": _text, "Picture": _picture}
    section = _remembered(
        st.segmented_control,
        "Section",
        "section",
        "Offline lesson",
        options=[*sections, "Save"],
        required=True,
        label_visibility="collapsed",
    )
    if section == "Save":  # the work can be saved even while it gives no tree
        _save(work)
    elif work.model:
        sections[section](work, work.model)


def _remembered(widget: Any, label: str, name: str, default: Any, **more: Any) -> Any:
    """A widget whose value outlasts a visit to another page."""
    value = state.get(f"export_{name}_kept", default)
    keep = partial(state.put, f"export_{name}_kept")
    widgets.bound(widget, label, f"export_{name}", value, keep, **more)
    return value


def _heading(title: str, about: str) -> None:
    """Our own words only: nothing is escaped."""
    st.html(f'<div class="ex-heading"><h2>{title}</h2><p>{about}</p></div>')


def _stem(work: Workspace) -> str:
    """The table's name, fit for a file."""
    name = re.sub(r"(\.dtviz)?\.[A-Za-z]\w{1,6}$", "", work.lesson.table.name)
    return "-".join(re.findall(r"\w+", name))[:60] or "tree"


def _download(label: str, data: bytes, name: str, mime: str) -> None:
    size = f"{len(data) / 1e6:.1f} MB" if len(data) >= 1e6 else f"{-(-len(data) // 1000)} kB"
    st.download_button(
        f"{label} ({size})",
        data,
        name,
        mime,
        key="export_download",
        on_click="ignore",
        type="primary",
    )


def _lesson(work: Workspace, model: Model) -> None:
    with st.container(key="export_card"):
        _heading(
            "One file for the whole class",
            "The Grow page as an HTML file, with every step, every view and each candidate's "
            "working. It opens in a browser, with no dtviz and no network. It starts at step 1, in "
            "the view and detail that you last used, and the tree in it cannot be changed.",
        )
        try:
            check_size(model)
        except InputError as error:
            widgets.say(str(error), "note")
            return
        with_rows = _remembered(st.toggle, "Include the table's rows", "rows", True)
        widgets.say(offline.WITH_ROWS if with_rows else offline.WITHOUT_ROWS, "note")
        wanted = (model, msgspec.structs.replace(work.screen, step=1), with_rows)
        made_for, data = state.get("export_lesson", (None, b""))
        if made_for != wanted:
            slot = st.empty()
            if not slot.button("Make the lesson", key="export_make", type="primary"):
                return
            slot.empty()
            with state.watched(lambda: None, "export_stop") as progress:
                data = offline.to_html(*wanted, progress).encode()
            state.put("export_lesson", (wanted, data))
        name = f"{_stem(work)}-lesson{'-no-rows' * (not with_rows)}.html"
        _download("Download the lesson", data, name, "text/html")


def _save(work: Workspace) -> None:
    with st.container(key="export_card"):
        _heading(
            "Come back to this screen",
            "The table, the settings, your own splits and the step that you are on. To open the "
            "file, upload it in the sidebar, as you would a table.",
        )
        widgets.say(offline.WITH_ROWS, "note")
        now = (work.lesson, work.screen)
        data = state.kept("export_saved", now, lambda: saved.save(*now))
        _download("Save", data, _stem(work) + saved.EXTENSION, "application/json")


def _text(work: Workspace, model: Model) -> None:
    key = _remembered(
        st.pills,
        "Format",
        "format",
        "rules",
        options=list(FORMATS),
        format_func=lambda key: FORMATS[key].title,
        required=True,
        label_visibility="collapsed",
    )
    form = FORMATS[key]
    with st.spinner("Writing…"):
        data, preview, whole = state.kept("export_text", (model, key), lambda: _write(form, model))
    with st.container(horizontal=True, vertical_alignment="center"):
        _download("Download", data, f"{_stem(work)}-{key}{form.extension}", form.mime)
        widgets.say(form.description + " Only its start is shown here." * (not whole))
    st.code(preview, form.language, height=470 if preview.count("\n") > 18 else "content")


def _write(form: Format, model: Model) -> tuple[bytes, str, bool]:
    """The file, a preview, and whether that is all of it."""
    text = form.write(model)
    lines = text.split("\n", PREVIEW_LINES)[:PREVIEW_LINES]
    preview = "\n".join(line[:PREVIEW_WIDTH] + "…" * (len(line) > PREVIEW_WIDTH) for line in lines)
    return text.encode(form.encoding, "backslashreplace"), preview, preview == text


@cache
def _image() -> Any:
    scripts = [image_file.script(), web_file("server.js"), web_file("image.js")]
    return st.components.v2.component("dtviz_image", js="\n".join(scripts), isolate_styles=False)


def _picture(work: Workspace, model: Model) -> None:
    assert work.stage
    screen, available = work.screen, work.stage.views.available
    steps = len(work.stage.steps(screen.detail, screen.ask_first))
    place = f"{work.version}_{screen.view}_{screen.step}_{steps}"  # a new one resets the choice
    controls, preview = st.columns([1, 3.4])
    with controls:
        view = st.selectbox(
            "View",
            available,
            available.index(screen.view) if screen.view in available else 0,
            format_func=VIEWS.__getitem__,
            key=f"export_view_{place}",
        )
        step = st.number_input(
            f"Step, of {steps:,}",
            1,
            steps,
            screen.step if 1 < screen.step < steps else steps,
            key=f"export_step_{place}",
        )
        widgets.say("PNG looks the same everywhere. SVG stays sharp at any size and can be edited.")
    data = {
        "figure": view_figure(model, view, step, screen),
        "name": f"{_stem(work)}-{view}-{step}",
        "description": f"The {view} view at step {step}",
    }
    with preview:
        _image()(data=msgspec.json.decode(encode(data)), key="export_image")
