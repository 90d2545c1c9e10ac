"""The offline lesson: the player and all that it can show, in one HTML file."""

import base64
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from urllib.parse import quote

from msgspec.structs import replace

from dtviz.charts.views import Views
from dtviz.explain.words import count
from dtviz.export.offline.bundle import check_size, packed
from dtviz.export.offline.crawl import details_of, gather, is_large
from dtviz.export.offline.practice import practice_part
from dtviz.export.typeface import font_face
from dtviz.learn.progress import Progress, quiet
from dtviz.learn.settings import PRESETS
from dtviz.lesson import Lesson, Model, Screen
from dtviz.stage import assets, markup, plotly_script
from dtviz.stage.panes import Part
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

ICON = "data:image/svg+xml," + quote(assets.read("ui/web/icon.svg"))

render = markup.renderer(__package__)


@dataclass(frozen=True)
class OnSite:
    """What a lesson needs to be one page of a site."""

    assets: dict[str, str]  # the address of each shared file, by its name
    title: str
    story: str = ""  # only an exercise has one, and it opens on its questions
    before: str | None = None  # where Back leads from the first step
    after: str | None = None  # and Next from the last


def is_example(table: Table) -> bool:
    """Whether a table is built in and unedited, so that its rows are no one's secret."""
    return example_of(table) is not None


def to_html(
    model: Model,
    screen: Screen | None = None,
    with_rows: bool | None = None,
    progress: Progress = quiet,
    site: OnSite | None = None,
) -> str:
    """It opens at step 0, with the view and detail of `screen`.

    Unless `with_rows` says otherwise, it holds the rows of a built-in example only.
    """
    if with_rows is None:
        with_rows = is_example(model.lesson.table)
    check_size(model)
    screen = replace(screen or Screen(), step=0)
    guide = _guide(model.lesson, screen)
    before, after = (site.before, site.after) if site else (None, None)
    notes = {}
    if guide:
        notes = guide.notes if after else guide.notes_ending("The next part is in the app.")
    stage = Stage(
        Views(model, with_rows=with_rows),
        guide=notes,
        toy=bool(guide) and screen.guide == TOY_GUIDE,
    )
    if screen.detail not in (details := details_of(stage)):
        screen = replace(screen, detail="phase")
    bundles = gather(stage, screen, progress)
    if practice := practice_part(model, with_rows):
        bundles.add("practice/run", practice)
    bundles.close()
    about = _about(model.lesson, with_rows)
    if is_large(stage):
        about += " The tree is large, so its smaller nodes are told in brief."
    opening = stage.opening(screen) | {
        "parts": {},  # the bundles have them, and know what else the file holds
        "fixedAxes": True,
        "beforeFirst": before and {"link": before},
        "afterLast": after and {"link": after},
        "slots": {"status": markup.render("status.html", news="", about=about, buttons=[])},
    }
    title, story = site.title if site else title_of(model.lesson, screen), site and site.story
    contents = {
        "opening": opening,
        "keys": bundles.keys,
        "identity": _identity(stage, title, about, practice),
        "section": "practise" if story else "lesson",
    }
    return render(
        "lesson.html",
        title=title,
        site=site,
        story=story,
        practice=practice is not None,
        shell=shell(details),
        contents=packed(encode(contents)),
        bundles=bundles.packed,
        icon=ICON,
        style=style,
        script=script,
        plotly=_plotly,
    )


def title_of(lesson: Lesson, screen: Screen) -> str:
    guide = _guide(lesson, screen)
    return lesson.title or (guide.title if guide else lesson.table.name)


def style() -> str:
    return font_face() + assets.style() + assets.read("export/offline/web/page.css")


@cache
def script() -> str:
    modules = assets.join_modules({"export/offline/web/page.js": "start"})
    return f'"use strict";\n{{\n{modules}\nstart();\n}}\n'


def _identity(stage: Stage, title: str, about: str, practice: Part | None) -> str:
    """What progress is kept by. It is made only of what the page shows, so it tells of no row."""
    splits = stage.model.grown.splits.column.tolist()
    answers = (
        [[r["low"] for r in q["ranges"][:1]] for q in practice["questions"]] if practice else []
    )
    return sha256(encode([title, about, splits, len(stage.steps()), answers])).hexdigest()[:20]


def _guide(lesson: Lesson, screen: Screen) -> Guide | None:
    """The guided lesson being followed, unless a change has made its notes untrue."""
    if not (guide := GUIDES.get(screen.guide or "")):
        return None
    own = guide.lesson()
    same = (
        own.table.fingerprint == lesson.table.fingerprint
        and own.keywords() == lesson.bare.keywords()
    )
    return guide if same else None


def _about(lesson: Lesson, with_rows: bool) -> str:
    rows = count(lesson.table.n_rows) + ("" if with_rows else ", not included")
    about = f"{lesson.table.name} ({rows}). Predicting {lesson.target}"
    return f"{about} with {PRESETS[lesson.preset].title}."


@cache
def _plotly() -> str:
    return base64.b64encode(plotly_script.compressed()).decode()
