"""The second half of the Practise page: make an exercise, and print worksheets."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from dtviz.errors import InputError
from dtviz.explain import sentences
from dtviz.export.worksheet.content import Worksheet
from dtviz.export.worksheet.printing import Format, sheets_of, write_sheets
from dtviz.learn.settings import PRESET
from dtviz.teach.exercises import MOST_SHEETS, OPTIONS, Exercise, Recipe, make_exercise
from dtviz.ui import widgets
from dtviz.ui.host import state
from dtviz.ui.pages.practise.question_card import render
from dtviz.ui.workspace import Workspace

FORMATS: dict[Format, str] = {"html": "HTML, to print", "tex": "LaTeX"}
SOURCES = {"exercise": "This exercise", "table": "The current table"}
ANY = "any"  # stands for no theme


def show(work: Workspace, on_use: Callable[[], None]) -> None:
    form, preview, paper = st.columns([33, 43, 24])
    with form, st.container(key="exercise_form", border=True):
        recipe = _form()
        actions = st.container(horizontal=True)
    exercise = state.kept("exercise", recipe, partial(_made, recipe))
    another = partial(_change, "seed", recipe.seed + 1)
    actions.button("Another", key="another", on_click=another)
    if isinstance(exercise, str):
        with preview:
            widgets.say(exercise, "problem")
    else:
        sheet = Worksheet(exercise.model, exercise.story)
        preview.html(render("exercise.html", sheet=sheet, tree=sentences.ending(exercise.model)))

        def use() -> None:
            work.start(exercise.model.lesson)
            on_use()

        about = "It replaces the current table. Undo, on the Table page, brings that back."
        actions.button(
            "Practise on it", help=about, key="use_exercise", type="primary", on_click=use
        )
    with paper, st.container(key="exercise_paper", border=True):
        _paper(work, None if isinstance(exercise, str) else recipe)


def _made(recipe: Recipe) -> Exercise | str:
    """A refusal is kept as well, or every click would search again."""
    try:
        return make_exercise(recipe)
    except InputError as error:
        return str(error)


def _change(name: str, value: Any) -> None:
    coursework = state.workspace().coursework
    coursework.exercise = replace(coursework.exercise, **{name: value})


def _kept(widget: Callable[..., Any], label: str, name: str, **more: Any) -> Any:
    """A widget for one field of the coursework. Gives its value."""
    coursework = state.workspace().coursework
    value = getattr(coursework, name)
    widgets.bound(widget, label, name, value, partial(setattr, coursework, name), **more)
    return value


def _form() -> Recipe:
    recipe = state.workspace().coursework.exercise

    def field(name: str) -> None:
        value, apply = getattr(recipe, name), partial(_change, name)
        widgets.option(OPTIONS[name], f"exercise_{name}", value, apply)

    st.html('<h2 class="pr-title">Make an exercise</h2>')
    widgets.select(
        "Theme",
        "exercise_theme",
        recipe.theme or ANY,
        {ANY: "Let the seed decide", **OPTIONS["theme"].choices},
        lambda key: _change("theme", None if key == ANY else key),
    )
    widgets.select(
        PRESET.label,
        "exercise_preset",
        recipe.method["preset"],
        PRESET.choices,
        lambda preset: _change("method", {"preset": preset}),
    )
    for pair in (("rows", "depth"), ("category_columns", "number_columns"), ("seed", "no_ties")):
        for column, name in zip(st.columns(2, vertical_alignment="bottom"), pair, strict=True):
            with column:
                field(name)
    return recipe


def _paper(work: Workspace, recipe: Recipe | None) -> None:
    st.html('<h2 class="pr-title">Print a worksheet</h2>')
    source = _kept(st.radio, "On", "sheet_source", options=list(SOURCES), format_func=SOURCES.get)
    format = _kept(st.radio, "As", "sheet_format", options=list(FORMATS), format_func=FORMATS.get)
    try:
        sheets = _exercise_sheets(recipe) if source == "exercise" else _own_sheet(work)
    except InputError as error:
        widgets.say(str(error), "note")
        return
    stem = f"seed-{recipe.seed}" if recipe and source == "exercise" else work.file_stem
    for name, solved in (("Worksheet", False), ("Solution", True)):
        widgets.download(
            name,
            f"download_{name.lower()}",
            partial(write_sheets, sheets, format, solved),
            f"{name.lower()}-{stem}.{format}",
            "text/html" if format == "html" else "application/x-tex",
            width="stretch",
        )


def _exercise_sheets(recipe: Recipe | None) -> list[Worksheet]:
    count = _kept(
        st.number_input,
        "Students",
        "sheet_count",
        min_value=1,
        max_value=MOST_SHEETS,
        help="Each gets a numbered sheet with its own table, from this seed and those after it.",
    )
    if recipe is None:
        raise InputError("There is no exercise to print yet.")
    # Filled as it goes, so that a click in the middle loses nothing.
    made: list[Exercise | str] = state.kept("class_set", recipe, list)
    stop = partial(setattr, state.workspace().coursework, "sheet_count", 1)
    with state.watched(stop, "stop_set") as progress:
        while len(made) < count and not (made and isinstance(made[-1], str)):
            progress(len(made) / count, "Making exercises")
            made.append(_made(replace(recipe, seed=recipe.seed + len(made))))
    exercises = [each for each in made[:count] if isinstance(each, Exercise)]
    if len(exercises) < count:
        raise InputError(f"Sheet {len(made)}: {made[-1]}")
    return sheets_of(exercises)


def _own_sheet(work: Workspace) -> list[Worksheet]:
    if (model := work.model) is None:
        raise InputError("There is no tree on the current table yet.")
    if work.lesson.choices:
        widgets.say("Your own splits are left out: no student could work them out.")
    return [state.kept("own_sheet", model, partial(Worksheet, model))]
