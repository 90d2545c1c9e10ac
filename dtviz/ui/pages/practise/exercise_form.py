"""The second half of the Practise page: make an exercise."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from dtviz.errors import InputError
from dtviz.explain import sentences
from dtviz.export.worksheet.content import Worksheet
from dtviz.learn.settings import OPTIONS as SETTINGS
from dtviz.learn.settings import PRESET, REGRESSION_CRITERIA
from dtviz.stage import markup
from dtviz.teach.exercises import OPTIONS, Exercise, Recipe, make_exercise, query_of
from dtviz.ui import widgets
from dtviz.ui.host import state
from dtviz.ui.pages.practise import handout
from dtviz.ui.workspace import Workspace

ANY = "any"  # stands for no theme, or no criterion but the method's
LAYOUT = (
    ("theme", "outcome"),
    ("preset", "criterion"),
    ("rows", "depth"),
    ("category_columns", "number_columns"),
    ("seed", "no_ties"),
)

render = markup.renderer(__package__)


def show(work: Workspace, on_use: Callable[[], None]) -> None:
    form, preview, paper = st.columns([39, 37, 24])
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
        sheet = Worksheet(exercise.model, exercise.story, recipe=recipe)
        preview.html(render("exercise.html", sheet=sheet, tree=sentences.ending(exercise.model)))
        with actions.popover("Link", key="exercise_link"):
            widgets.say("This address opens the exercise for practice.")
            st.code(_link(recipe, work.lesson.notation), None, wrap_lines=True)

        def use() -> None:
            work.start(exercise.model.lesson)
            on_use()

        about = "It replaces the current table. Undo, on the Table page, brings that back."
        actions.button(
            "Practise on it", help=about, key="use_exercise", type="primary", on_click=use
        )
    with paper, st.container(key="exercise_paper", border=True):
        handout.show(work, recipe, None if isinstance(exercise, str) else exercise)


def _made(recipe: Recipe) -> Exercise | str:
    """A refusal is kept as well, or every click would search again."""
    try:
        return make_exercise(recipe)
    except InputError as error:
        return str(error)


def _change(name: str, value: Any) -> None:
    coursework = state.workspace().coursework
    coursework.exercise = replace(coursework.exercise, **{name: value})
    if name == "outcome":  # numbers and classes have different criteria
        _set_criterion(ANY)


def _set_criterion(key: str) -> None:
    method = {**state.workspace().coursework.exercise.method, "criterion": key}
    _change("method", {name: value for name, value in method.items() if value != ANY})


def _link(recipe: Recipe, notation: str) -> str:
    """To this page, wherever it is served."""
    symbols = f"&{urlencode({'notation': notation})}" if notation else ""
    return f"{(st.context.url or '').partition('?')[0]}?{query_of(recipe)}{symbols}"


def _form() -> Recipe:
    recipe = state.workspace().coursework.exercise

    def field(name: str) -> None:
        value, apply = getattr(recipe, name), partial(_change, name)
        widgets.option(OPTIONS[name], f"exercise_{name}", value, apply)

    def theme() -> None:
        themes = {ANY: "By the seed", **OPTIONS["theme"].choices}
        widgets.select(
            "Theme",
            "exercise_theme",
            recipe.theme or ANY,
            themes,
            lambda key: _change("theme", None if key == ANY else key),
        )

    def preset() -> None:
        widgets.select(
            PRESET.label,
            "exercise_preset",
            recipe.method["preset"],
            PRESET.choices,
            lambda preset: _change("method", {"preset": preset}),
        )

    def criterion() -> None:
        about, numeric = SETTINGS["criterion"], recipe.outcome == "number"
        own = {k: v for k, v in about.choices.items() if (k in REGRESSION_CRITERIA) == numeric}
        widgets.select(
            about.label,
            "exercise_criterion",
            chosen if (chosen := recipe.method.get("criterion")) in own else ANY,
            {ANY: "The method's", **own},
            _set_criterion,
        )

    st.html('<h2 class="pr-title">Make an exercise</h2>')
    own = {"theme": theme, "preset": preset, "criterion": criterion}
    for pair in LAYOUT:
        for column, name in zip(st.columns(2, vertical_alignment="bottom"), pair, strict=True):
            with column:
                own.get(name, partial(field, name))()
    return recipe
