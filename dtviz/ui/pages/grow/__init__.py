"""The Grow page: the stage."""

from functools import partial
from typing import Any

from dtviz.explain import words
from dtviz.learn.settings import PRESETS
from dtviz.lesson import Model
from dtviz.stage.markup import render
from dtviz.stage.stage import Stage, shell
from dtviz.tables import EXAMPLES
from dtviz.teach.guides import GUIDES
from dtviz.ui import player
from dtviz.ui.host import state
from dtviz.ui.link import to_query
from dtviz.ui.pages.grow.actions import act
from dtviz.ui.report import version_of
from dtviz.ui.workspace import Workspace


def page() -> None:
    work = state.workspace()
    if work.stage and not work.problem:
        player.stage(_opening(work, work.stage), partial(act, work))


def _opening(work: Workspace, stage: Stage) -> dict[str, Any]:
    guide = GUIDES.get(work.screen.guide or "")
    return stage.opening(work.screen) | {
        "shell": shell(),
        "token": work.token,
        "version": version_of(work),
        "link": to_query(work),
        "guided": guide is not None,
        "afterLast": {"do": "next"} if guide and guide.next else None,
        "beforeFirst": {"do": "back"} if guide and guide.previous else None,
        "slots": {
            "status": _status(work, asking=False),
            "status-asking": _status(work, asking=True),
            "tools": render("tools.html", pinned=work.pinned is not None),
            "pinned-head": render("pinned.html", title=_title(work.pinned)) if work.pinned else "",
        },
    }


def _title(model: Model) -> str:
    lesson = model.lesson
    leaves = words.count(len(model.tree.leaves()), "leaf", "leaves")
    return (
        f"Pinned: {PRESETS[lesson.preset].title} on {words.clip(lesson.table.name, 24)}, {leaves}"
    )


def _status(work: Workspace, asking: bool) -> str:
    """While the class is asked to guess, it does not say how the tree changed."""
    table = work.lesson.table
    about = f"{table.name}: {words.count(table.n_rows)}, {words.count(len(table.kinds), 'column')}."
    if work.origin.example:
        source = EXAMPLES[work.origin.example].source
        about += f" Source: {source}{'' if work.example else ', edited'}."
    if work.model and (held := work.model.rows.test.count + work.model.rows.validation.count):
        about = f"{about} {words.count(held)} held out; the tree grows on the rest."
    news = work.notices if asking else work.news
    if work.pinned and work.pinned is work.model:
        news = ["Pinned. Now change the method, a setting or the table, and compare."]
    reset = ("Reset to the algorithm", {"do": "reset"})
    return render(
        "status.html",
        news=" ".join(news),
        about=about,
        unlinked=_unlinked(work),
        buttons=[reset] if work.lesson.choices else [],
        history={"undo": work.can_undo, "redo": work.can_redo},
    )


def _unlinked(work: Workspace) -> str:
    """What a copy of the address would leave behind."""
    if not work.example:
        return "this table"
    return "the pinned tree" if work.screen.pinned and work.screen.pinned.table else ""
