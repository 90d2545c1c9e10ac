"""The Export page's pictures."""

import base64
import json
from functools import cache, partial
from itertools import islice
from typing import Any

import msgspec
import streamlit as st

from dtviz.charts.views import VIEWS
from dtviz.errors import InputError
from dtviz.explain.conditions import whole_condition
from dtviz.export.diagrams import image_file, typeset
from dtviz.export.diagrams.design import LONGEST_TITLE, ORIENTATIONS, THEMES, Design, renamed
from dtviz.export.diagrams.image import Slide, view_sheet
from dtviz.export.typeface import font_face
from dtviz.lesson import Model
from dtviz.lesson.keywords import LESSON_OPTIONS
from dtviz.stage.stage import encode
from dtviz.ui import widgets
from dtviz.ui.host import state
from dtviz.ui.host.component import web_file
from dtviz.ui.workspace import Workspace

MOST_PARTS = 200
PDF = "export_pdf"


@cache
def _image() -> Any:
    font = f"const FONT_FACE = {json.dumps(font_face())};"
    scripts = [image_file.script(), font, *map(web_file, ("server.js", "image.js"))]
    return st.components.v2.component("dtviz_image", js="\n".join(scripts), isolate_styles=False)


def show(work: Workspace, model: Model) -> None:
    controls, preview = st.columns([1, 2.4])
    with controls:
        view, step, part = _subject(work, model)
        names, look = _look(model, view)
    with preview:
        try:
            design = Design.of(**look)
            slide = state.kept(
                "export_sheet",
                (model, names, view, step, work.screen, design, part),
                lambda: view_sheet(renamed(model, names), view, step, work.screen, design, part),
            )
        except InputError as error:
            widgets.say(str(error), "problem")
            return
        _preview(slide, f"{work.file_stem}-{view}-{step}")


def _subject(work: Workspace, model: Model) -> tuple[str, int, tuple[str, ...]]:
    assert work.stage
    screen, available = work.screen, work.stage.views.available
    steps = len(work.stage.steps(screen.detail, screen.ask_first))
    seen = f"{work.version}_{screen.view}_{screen.step}_{steps}"  # a new one resets the choice
    left, right = st.columns(2)
    view = left.selectbox(
        "View",
        available,
        available.index(screen.view) if screen.view in available else 0,
        format_func=VIEWS.__getitem__,
        key=f"export_view_{seen}",
    )
    first = screen.step if 1 < screen.step < steps else steps
    step = right.number_input(f"Step, of {steps:,}", 1, steps, first, key=f"export_step_{seen}")
    part = st.selectbox(
        "Part",
        state.kept("export_parts", model, partial(_parts, model)),
        format_func=lambda labels: " › ".join(labels) or "The whole tree",
        key=f"export_part_{work.version}",
        disabled=view == "regions",
    )
    return view, step, () if view == "regions" else part


def _parts(model: Model) -> list[tuple[str, ...]]:
    """The labels on the way to each of the splits that are nearest to the root."""
    tree = model.tree
    parts: list[tuple[int, tuple[str, ...]]] = [(0, ())]
    for node, labels in parts:
        splits = (child for child in tree.children(node) if not tree.is_leaf(child))
        for child in islice(splits, MOST_PARTS - len(parts)):
            parts.append((child, (*labels, whole_condition(model, tree.path(child)))))
    return [labels for _, labels in parts]


def _look(model: Model, view: str) -> tuple[str | None, dict[str, Any]]:
    """The class names, and the keywords of a `Design`."""
    title = widgets.remembered(st.text_input, "Title", "export_title", "", max_chars=LONGEST_TITLE)
    names, about = "", LESSON_OPTIONS["class_names"]
    if classes := model.encoded.classes:
        # Names are for one target, so that they do not carry over to another.
        key = f"export_names_{model.lesson.table.fingerprint}_{model.lesson.target}"
        example = ", ".join(f"{label}=…" for label in classes[:2])
        names = widgets.remembered(st.text_input, about.label, key, "", placeholder=example)
    left, right = st.columns(2)
    with left:
        turned = _choice("Orientation", ("automatic", *ORIENTATIONS), disabled=view != "tree")
    with right:
        theme = _choice("Theme", THEMES)
    size = widgets.remembered(
        st.text_input, "Size in pixels", "export_size", "", placeholder="To fit, or as in 1280x720"
    )
    orientation = turned if view == "tree" and turned in ORIENTATIONS else None
    look = {"title": title, "orientation": orientation, "size": size.strip() or None}
    return names.strip() or None, look | {"theme": theme}


def _choice(label: str, options: tuple[str, ...], **more: Any) -> Any:
    more |= {"options": options, "format_func": str.capitalize}
    return widgets.remembered(st.selectbox, label, f"export_{label.lower()}", options[0], **more)


def _preview(slide: Slide, name: str) -> None:
    svg = slide.svg()

    def make_pdf(drawn: str) -> None:
        state.put(PDF, base64.b64encode(typeset.to_pdf(svg or drawn, slide.pixels)).decode())

    def asked() -> None:
        """Only a browser can draw a Plotly figure, and only Python can write a PDF."""
        if drawn := state.get("export_image", {}).get("drawn"):
            state.attempt(make_pdf, str(drawn["svg"]))

    try:
        png = image_file.png_size(slide)
    except InputError as error:
        png = None
        widgets.say(str(error), "note")
    data = {
        "svg": svg,
        "figure": None if svg else slide.figure(),
        "pixels": slide.pixels,
        "png": png,
        "pdf": state.get(PDF),
        "name": name,
        "description": slide.picture.description,
    }
    state.put(PDF, None)
    _image()(data=msgspec.json.decode(encode(data)), key="export_image", on_drawn_change=asked)
