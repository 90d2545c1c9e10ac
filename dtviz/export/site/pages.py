"""A site's files: a page for each lesson, the index, and the assets that they share."""

import gzip
from collections.abc import Callable, Iterator, Sequence
from hashlib import sha256
from typing import Any

from markupsafe import Markup

from dtviz.charts.views import Picture, Views
from dtviz.explain.steps import Step
from dtviz.explain.words import count
from dtviz.export.offline import lesson_page
from dtviz.export.offline.lesson_page import ICON, OnSite, to_html
from dtviz.export.site import thumbnails
from dtviz.export.site.contents import SitePage, file_of
from dtviz.learn.progress import Progress, quiet
from dtviz.learn.settings import PRESETS
from dtviz.lesson import Lesson, fit
from dtviz.stage import markup, plotly_script
from dtviz.tables import EXAMPLES

TITLE = "How a decision tree grows"
INDEX = "index.html"
ASSETS: dict[str, Callable[[], bytes]] = {
    "style.css": lambda: lesson_page.style().encode(),
    "player.js": lambda: lesson_page.script().encode(),
    "plotly.js": lambda: gzip.decompress(plotly_script.compressed()),
}
HERO = (480, 330)  # pixels
LAST_STEP = 10**9 - 1  # a link to a step past the end opens the last

render = markup.renderer(__package__)


def names_of(pages: Sequence[SitePage]) -> list[str]:
    """Those of `site_files`, known before any work is done."""
    return [INDEX, *(f"assets/{name}" for name in ASSETS), *(page.file for page in pages)]


def site_files(
    pages: Sequence[SitePage], title: str = TITLE, progress: Progress = quiet
) -> dict[str, bytes]:
    """By their paths in the site's folder. Every link is relative."""
    files, addresses = {}, {}
    for name, content in ASSETS.items():
        files[f"assets/{name}"] = data = content()
        # A browser must not play new pages with the player that it has cached.
        addresses[name] = f"assets/{name}?v={sha256(data).hexdigest()[:8]}"
    for number, page in enumerate(pages):
        progress(number / len(pages), page.title)
        before = page.before and f"{file_of(page.section, page.before)}#step={LAST_STEP}"
        after = page.after and f"{file_of(page.section, page.after)}#step=0"
        heading = f"{page.label}: {page.title}" if page.label else page.title
        site = OnSite(addresses, heading, page.story, before, after)
        files[page.file] = to_html(page.model, page.screen, page.with_rows, site=site).encode()
    return files | {INDEX: _index(pages, title, addresses).encode(errors="replace")}


def _index(pages: Sequence[SitePage], title: str, addresses: dict[str, str]) -> str:
    cards: dict[str, list[dict[str, Any]]] = {}
    for page in pages:
        if not page.before:
            cards.setdefault(page.section, []).append(_card(page, list(_parts(page, pages))))
    return render(
        "index.html",
        title=title,
        cards=cards,
        first=pages[0],
        hero=_hero(),
        icon=ICON,
        style=addresses["style.css"],
    )


def _hero() -> Picture:
    views = Views(fit(Lesson.example("playtennis")))
    return views.picture("tree", views.state(Step("done")), size=HERO)


def _parts(first: SitePage, pages: Sequence[SitePage]) -> Iterator[SitePage]:
    """The later parts of a guided lesson."""
    for page in pages:
        if (page.section, page.key) == (first.section, first.after):
            yield page
            yield from _parts(page, pages)


def _card(page: SitePage, parts: list[SitePage]) -> dict[str, Any]:
    model = page.model
    if page.section == "exercise":  # its tree is the answer
        picture = render("rows.svg", **thumbnails.rows(model))
    elif page.section == "guided":
        largest = max((part.model for part in (page, *parts)), key=lambda m: len(m.tree.leaves()))
        picture = render("tree.svg", **thumbnails.tree(largest))
    else:
        picture = render("sunburst.svg", arcs=thumbnails.sunburst(model))
    facts = [count(model.lesson.table.n_rows)]
    if page.section in ("saved", "example"):
        facts.append(PRESETS[model.lesson.preset].title)
    source = EXAMPLES[page.key].source if page.section == "example" else ""
    return {
        "page": page,
        "parts": parts,
        "source": source,
        "picture": Markup(picture),
        "facts": facts,
    }
