"""What the player is given to start from, by the page or by the size slider's route."""

from typing import Any

from dtviz.explain import words
from dtviz.learn.settings import PRESETS
from dtviz.lesson import Model
from dtviz.stage.markup import render
from dtviz.stage.stage import Stage
from dtviz.tables import EXAMPLES
from dtviz.teach.guides import GUIDES
from dtviz.ui.link import to_query
from dtviz.ui.pages.grow.author import form, reminder
from dtviz.ui.report import version_of
from dtviz.ui.size import LEAST_LEAVES, is_held_back
from dtviz.ui.workspace import Workspace


def opening(work: Workspace, stage: Stage) -> dict[str, Any]:
    guide = GUIDES.get(work.screen.guide or "")
    return stage.opening(work.screen) | {
        "token": work.token,
        "version": version_of(work),
        "link": to_query(work),
        "title": work.lesson.title,
        "form": form(stage.model),
        "afterLast": {"do": "next"} if guide and guide.goes_on else None,
        "beforeFirst": {"do": "back"} if guide and guide.previous else None,
        "size": None if guide else _size(work, stage.model),
        "guess": _guess(work),
        "slots": {
            "status": _status(work, asking=False),
            "status-asking": _status(work, asking=True),
            "tools": render("tools.html", pinned=work.pinned is not None),
            "pinned-head": render("pinned.html", title=_title(work.pinned)) if work.pinned else "",
        },
    }


def _size(work: Workspace, model: Model) -> dict[str, Any] | None:
    if not work.reach or work.reach.most <= LEAST_LEAVES:
        return None
    return {
        "value": min(model.settings.max_leaves or work.reach.most, work.reach.most),
        "least": LEAST_LEAVES,
        "most": work.reach.most,
        "text": _leaves(model),
    }


def _guess(work: Workspace) -> dict[str, Any] | None:
    lesson = work.lesson
    if lesson.target != work.origin.guessed_target:
        return None
    return {"target": lesson.target, "columns": list(lesson.table.kinds)}


def _leaves(model: Model) -> str:
    return words.count(len(model.tree.leaves()), "leaf", "leaves")


def _kept_small(model: Model) -> str:
    splits = "" if model.settings.categories == "multiway" else ", with two-way splits"
    return f"The tree is kept to {_leaves(model)}{splits}."


def _title(model: Model) -> str:
    lesson = model.lesson
    leaves = _leaves(model)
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
    if work.model and is_held_back(work.model):
        about = f"{about} {_kept_small(work.model)}"
    news = work.notices if asking else work.news
    if work.pinned and work.model and work.pinned.tree is work.model.tree:
        news = ["Pinned. Now change the method, a setting or the table, and compare."]
    reset = ("Reset to the algorithm", {"do": "reset"})
    return render(
        "status.html",
        news=" ".join(news),
        about=about,
        reminder=reminder(work.model) if work.model else "",
        unlinked=_unlinked(work),
        buttons=[reset] if work.lesson.choices else [],
        history={"undo": work.can_undo, "redo": work.can_redo},
    )


def _unlinked(work: Workspace) -> str:
    """What a copy of the address would leave behind."""
    if not work.example:
        return "this table"
    if work.lesson.step_notes:
        return "your notes"
    return "the pinned tree" if work.screen.pinned and work.screen.pinned.table else ""
