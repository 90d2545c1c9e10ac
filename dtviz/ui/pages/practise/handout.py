"""Worksheets and quizzes to download, on the exercise or on the current table."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from dtviz.errors import InputError
from dtviz.export.quiz.content import Variant
from dtviz.export.quiz.formats import QUIZ_FORMATS
from dtviz.export.worksheet.content import Worksheet
from dtviz.export.worksheet.printing import sheets_of, write_sheets
from dtviz.learn.progress import Progress
from dtviz.teach.class_set import MOST_SHEETS, ClassSet
from dtviz.teach.exercises import Exercise, Recipe
from dtviz.ui import widgets
from dtviz.ui.host import state
from dtviz.ui.workspace import Workspace

SOURCES = {"exercise": "This exercise", "table": "The current table"}
FORMATS = {"html": "HTML, to print", "tex": "LaTeX"} | {
    key: each.title for key, each in QUIZ_FORMATS.items()
}
COUNTS = {
    "exercise": "Each has its own table, from this seed and those after it.",
    "table": "One has the whole table. Several each draw some of its rows.",
}


def show(work: Workspace, recipe: Recipe, exercise: Exercise | None) -> None:
    """`exercise` is that of the recipe's own seed, if it has one."""
    st.html('<h2 class="pr-title">Hand it out</h2>')
    source = _kept(st.radio, "On", "sheet_source", options=list(SOURCES), format_func=SOURCES.get)
    format = _kept(st.radio, "As", "sheet_format", options=list(FORMATS), format_func=FORMATS.get)
    quiz, count = QUIZ_FORMATS.get(format), 1
    if quiz or source == "exercise":
        limits = {"min_value": 1, "max_value": MOST_SHEETS, "help": COUNTS[source]}
        count = _kept(st.number_input, "Variants" if quiz else "Students", "sheet_count", **limits)
    stem = f"seed-{recipe.seed}" if source == "exercise" else work.file_stem
    problem, stop = st.empty(), partial(setattr, work.coursework, "sheet_count", 1)
    try:
        with state.watched(stop, "stop_set") as progress:
            exercises = _exercises(work, recipe, exercise, count, progress)
            made = exercises, work.lesson.notation
            sheets = state.kept("sheets", made, partial(_sheets, *made))
            if quiz:
                write = partial(_quiz, format, sheets, progress)
                data = state.kept("quiz", (format, made), write)
    except InputError as error:
        with problem:
            widgets.say(str(error), "note")
        return
    if quiz:
        name = f"quiz-{stem}{quiz.extension}"
        widgets.download("Quiz", "download_quiz", lambda: data, name, quiz.mime, width="stretch")
        return
    for name, solved in (("Worksheet", False), ("Solution", True)):
        widgets.download(
            name,
            f"download_{name.lower()}",
            partial(write_sheets, sheets, format, solved),
            f"{name.lower()}-{stem}.{format}",
            "text/html" if format == "html" else "application/x-tex",
            width="stretch",
        )


def _kept(widget: Callable[..., Any], label: str, name: str, **more: Any) -> Any:
    """A widget for one field of the coursework. Gives its value."""
    coursework = state.workspace().coursework
    value = getattr(coursework, name)
    widgets.bound(widget, label, name, value, partial(setattr, coursework, name), **more)
    return value


def _exercises(
    work: Workspace, recipe: Recipe, exercise: Exercise | None, count: int, progress: Progress
) -> list[Exercise]:
    if work.coursework.sheet_source == "exercise":
        if count == 1:
            if exercise is None:
                raise InputError("There is no exercise to hand out yet.")
            return [exercise]
        made = state.kept("class_set", recipe, partial(ClassSet.of_recipe, recipe))
        return made.take(count, progress)
    if (model := work.model) is None:
        raise InputError("There is no tree on the current table yet.")
    if work.lesson.choices:
        widgets.say("Your own splits are left out: no student could work them out.")
    if count == 1:
        return [Exercise(model)]
    drawn = partial(ClassSet.of_table, model.lesson, recipe.seed)
    return state.kept("class_set", (model, recipe.seed), drawn).take(count, progress)


def _sheets(exercises: list[Exercise], notation: str) -> list[Worksheet]:
    return sheets_of([exercise.authored(notation=notation) for exercise in exercises])


def _quiz(format: str, sheets: list[Worksheet], progress: Progress) -> bytes:
    """Written before the click, so that it has a progress bar and a refusal can be shown."""
    variants = list[Variant]()
    for sheet in sheets:
        progress(len(variants) / len(sheets), "Writing questions")
        variants.append(Variant(sheet))
    return QUIZ_FORMATS[format].write(variants)
