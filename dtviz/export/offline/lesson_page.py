"""The offline lesson: the player and all that it can show, in one HTML file."""

import re
from functools import cache

from msgspec.structs import replace

from dtviz.charts.views import Views
from dtviz.explain.words import count
from dtviz.export.offline.bundle import check_size, gather, packed
from dtviz.export.pages import font_face, render, source
from dtviz.learn.grow import Progress, quiet
from dtviz.learn.settings import PRESETS
from dtviz.lesson import Lesson, Model, Screen
from dtviz.stage import assets, markup
from dtviz.stage.stage import Stage, encode, shell
from dtviz.teach.guides import GUIDES, Guide

WITH_ROWS = "The file contains the table's rows: anyone who gets it can read them."
WITHOUT_ROWS = (
    "The file lists and plots no rows. It still holds the names of the table and its columns, "
    "the categories, thresholds and ranges, and each node's counts or means. Where a node has "
    "few rows, those can give a row away."
)


def to_html(
    model: Model, screen: Screen | None = None, with_rows: bool = True, progress: Progress = quiet
) -> str:
    """It opens at step 1, with the view and detail of `screen`."""
    check_size(model)
    screen = replace(screen or Screen(), step=1)
    guide = _guide(model.lesson, screen)
    stage = Stage(Views(model, with_rows=with_rows), guide=_notes(guide) if guide else {})
    bundles = gather(stage, screen, progress)
    about = _about(model.lesson, with_rows)
    opening = stage.opening(screen) | {
        "fixedAxes": True,
        "guided": guide is not None,
        "slots": {"status": markup.render("status.html", news="", about=about, buttons=[])},
    }
    return render(
        "lesson.html",
        title=guide.title if guide else f"{model.lesson.table.name}: growing a decision tree",
        style=font_face() + assets.style(),
        shell=shell(),
        plotly=_plotly(),
        contents=packed(encode({"opening": opening, "keys": bundles.keys})),
        bundles=bundles.packed,
        script=assets.script() + source("lesson.js"),
    )


def _guide(lesson: Lesson, screen: Screen) -> Guide | None:
    """The guided lesson being followed, unless a change has made its notes untrue."""
    if not (guide := GUIDES.get(screen.guide or "")):
        return None
    own = guide.lesson()
    same = own.table.fingerprint == lesson.table.fingerprint and own.keywords() == lesson.keywords()
    return guide if same else None


def _notes(guide: Guide) -> dict[int, str]:
    """In a file, Next cannot lead on to another tree."""
    onward = re.compile(r"Press Next to .*")
    return {n: onward.sub("The next part is in the app.", note) for n, note in guide.notes.items()}


def _about(lesson: Lesson, with_rows: bool) -> str:
    rows = count(lesson.table.n_rows) + ", not included" * (not with_rows)
    about = f"{lesson.table.name} ({rows}). Predicting {lesson.target}"
    return f"{about} with {PRESETS[lesson.preset].title}."


@cache
def _plotly() -> str:
    return packed(assets.plotly_path().read_bytes())
