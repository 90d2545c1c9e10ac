"""The offline lesson: the player and all that it can show, in one HTML file."""

from functools import cache

from msgspec.structs import replace

from dtviz.charts.views import Views
from dtviz.explain.words import count
from dtviz.export.offline.bundle import check_size, gather, packed
from dtviz.export.typeface import font_face
from dtviz.learn.progress import Progress, quiet
from dtviz.learn.settings import PRESETS
from dtviz.lesson import Lesson, Model, Screen
from dtviz.stage import assets, markup
from dtviz.stage.stage import TOY_GUIDE, Stage, encode, shell
from dtviz.tables import Table
from dtviz.tables.examples import example_of
from dtviz.teach.guides import GUIDES, Guide

EXTENSIONS = (".html", ".htm")
WITH_ROWS = "The file contains the table's rows: anyone who gets it can read them."
WITHOUT_ROWS = (
    "The file lists and plots no rows. It still holds the names of the table and its columns, "
    "the categories, the thresholds, the counts or means of each node and each candidate's "
    "branches, and histograms whose bins hold at least five rows. Where a node has few rows, "
    "those can give a row away."
)

render = markup.renderer(__package__)


def is_example(table: Table) -> bool:
    """Whether a table is built in and unedited, so that its rows are no one's secret."""
    return example_of(table) is not None


def to_html(
    model: Model,
    screen: Screen | None = None,
    with_rows: bool | None = None,
    progress: Progress = quiet,
) -> str:
    """It opens at step 0, with the view and detail of `screen`.

    Unless `with_rows` says otherwise, it holds the rows of a built-in example only.
    """
    if with_rows is None:
        with_rows = is_example(model.lesson.table)
    check_size(model)
    screen = replace(screen or Screen(), step=0)
    guide = _guide(model.lesson, screen)
    # In a file, Next cannot lead on to another tree.
    notes = guide.notes_ending("The next part is in the app.") if guide else {}
    stage = Stage(
        Views(model, with_rows=with_rows),
        guide=notes,
        toy=bool(guide) and screen.guide == TOY_GUIDE,
    )
    bundles = gather(stage, screen, progress)
    about = _about(model.lesson, with_rows)
    opening = stage.opening(screen) | {
        "parts": {},  # the bundles have them, and know what else the file holds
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
        script=assets.script(),
    )


def _guide(lesson: Lesson, screen: Screen) -> Guide | None:
    """The guided lesson being followed, unless a change has made its notes untrue."""
    if not (guide := GUIDES.get(screen.guide or "")):
        return None
    own = guide.lesson()
    same = own.table.fingerprint == lesson.table.fingerprint and own.keywords() == lesson.keywords()
    return guide if same else None


def _about(lesson: Lesson, with_rows: bool) -> str:
    rows = count(lesson.table.n_rows) + ("" if with_rows else ", not included")
    about = f"{lesson.table.name} ({rows}). Predicting {lesson.target}"
    return f"{about} with {PRESETS[lesson.preset].title}."


@cache
def _plotly() -> str:
    return packed(assets.plotly_path().read_bytes())
