"""The form on the stage in which a lecturer writes notes, a title and a notation."""

from typing import Any

import msgspec

from dtviz.explain.words import count
from dtviz.lesson import Model
from dtviz.lesson.authored import LONGEST_NOTE, LONGEST_TITLE, SYMBOLS, symbols
from dtviz.stage.markup import renderer
from dtviz.stage.stage import Stage
from dtviz.teach.step_notes import rewritten, set_aside, written_for
from dtviz.ui.workspace import Workspace

render = renderer(__package__)


class Written(msgspec.Struct):
    """Only what was changed in the form."""

    note: str | None = None  # on the step that the player reports
    others: dict[int, str] = {}  # by their index among the lesson's notes
    title: str | None = None
    notation: list[str] | None = None


def form(model: Model) -> str:
    """`author.js` adds the notes of the step at hand."""
    lesson = model.lesson
    return render(
        "author.html",
        lesson=lesson,
        waiting=[
            (index, written_for(note, lesson.target), note.text)
            for index, note in set_aside(model).items()
        ],
        known=SYMBOLS,
        chosen=symbols(lesson.notation),
        by_entropy=model.settings.criterion == "entropy",
        longest_title=LONGEST_TITLE,
        longest_note=LONGEST_NOTE,
    )


def reminder(model: Model) -> str:
    """Of the notes that this tree cannot show."""
    if not (waiting := len(set_aside(model))):
        return ""
    return f"{count(waiting, 'note has', 'notes have')} no step in this tree"


def write(work: Workspace, stage: Stage, written: Written) -> None:
    step = stage.steps(work.screen.detail, work.screen.ask_first).at(work.screen.step)
    texts = {} if written.note is None else {step: written.note}
    given: dict[str, Any] = {"title": written.title, "notation": written.notation}
    given = {name: value for name, value in given.items() if value is not None}
    notes = rewritten(stage.model, texts, written.others)
    work.change(work.lesson.authored(**given, step_notes=notes))
