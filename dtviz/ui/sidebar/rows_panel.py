"""How the rows count, which are held out, and what the classes weigh and are called."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from dtviz.errors import InputError
from dtviz.explain import words
from dtviz.lesson import Lesson
from dtviz.lesson.classes import class_code, class_names
from dtviz.lesson.given_rows import given_rows
from dtviz.lesson.keywords import CUTOFF, LESSON_OPTIONS
from dtviz.lesson.weights import sample_weights
from dtviz.tables.limits import MAX_CLASSES
from dtviz.ui import guesses, widgets
from dtviz.ui.host import state
from dtviz.ui.workspace import Workspace
from dtviz.wording import quote

ROLES = {"weights": "counts of rows", "set_column": "the set that each row is in"}
WEIGHINGS = {"": "All alike", "balanced": "Balanced", "own": "My own"}


def set_keyword(work: Workspace, name: str, given: Any) -> None:
    """What the table cannot bear is refused here, so that the tree stays."""
    lesson = replace(work.lesson, **{name: LESSON_OPTIONS[name].check(given)})
    match LESSON_OPTIONS[name].kind:
        case "column" if not given:
            lesson = guesses.declined(work.lesson, name)
        case "column" if name == "weights":
            sample_weights(lesson.table, lesson.weights)
        case "column" | "rows":
            given_rows(lesson.table, lesson.validation_rows, lesson.test_rows, lesson.set_column)
    if name == "class_names":
        class_names(lesson.class_names, _classes(work))
    work.change(lesson)


def guessed_columns(work: Workspace) -> None:
    """A column that looks like counts or sets is never used, or split on, without a word."""
    lesson = work.lesson
    unused = guesses.unused(lesson)
    for keyword, name in guesses.row_columns(lesson.table, lesson.target).items():
        if getattr(lesson, keyword) == name:
            text, label, wanted = f"is used as {ROLES[keyword]}", "Split on it instead", ""
        elif keyword in unused:
            text, label, wanted = f"looks like {ROLES[keyword]}", "Use it as that", name
        else:
            continue
        widgets.say(f"{quote(name)} {text}.", "note")
        click = partial(state.attempt, set_keyword, work, keyword, wanted)
        st.button(label, key=f"guess_{keyword}", on_click=click, width="stretch")


def folded(work: Workspace) -> None:
    lesson = work.lesson
    given = sum(getattr(lesson, name) not in (None, "", (), {}) for name in LESSON_OPTIONS)
    title = f"Rows and classes ({given} set)" if given else "Rows and classes"
    panel = widgets.panel(title, "rows_panel")
    if not panel.open:
        return
    with panel:
        _column(work, "weights", lesson.weight_column)
        _rows(work, "validation_rows")
        if lesson.validation_rows and not lesson.settings.validates:
            widgets.say("To prune by these rows, choose reduced error or pre-pruning in Settings.")
        _rows(work, "test_rows")
        _column(work, "set_column", lesson.set_column)
        if classes := _classes(work):
            _class_weights(work, classes)
            if len(classes) == 2 or lesson.positive is not None or lesson.cutoff is not None:
                _cutoff(work, classes)
            _class_names(work, classes)


def _classes(work: Workspace) -> tuple[str, ...]:
    if work.model and work.is_settled:
        return work.model.encoded.classes
    lesson = work.lesson  # these settings may be just what keeps the tree from growing
    labels = () if lesson.regression else lesson.table.categories(lesson.target).categories
    return tuple(labels[:MAX_CLASSES])


def _column(work: Workspace, keyword: str, chosen: str | None) -> None:
    lesson, about = work.lesson, LESSON_OPTIONS[keyword]
    options = {"": "None"} | {name: name for name in lesson.table.kinds if name != lesson.target}
    choose = partial(set_keyword, work, keyword)
    shown = chosen if chosen in options else ""
    widgets.select(about.label, keyword, shown, options, choose, help=about.help)


def _rows(work: Workspace, keyword: str) -> None:
    about = LESSON_OPTIONS[keyword]
    widgets.bound(
        st.text_input,
        about.label,
        keyword,
        about.text(getattr(work.lesson, keyword)),
        partial(set_keyword, work, keyword),
        placeholder=f"Such as {about.example}",
        help=f"{about.help} Or click their numbers on the Table page.",
    )


def _class_weights(work: Workspace, classes: tuple[str, ...]) -> None:
    about, given = LESSON_OPTIONS["class_weights"], work.lesson.class_weights
    alike = dict.fromkeys(classes, 1.0)
    widgets.select(
        about.label,
        "class_weights",
        "own" if isinstance(given, Mapping) else given or "",
        WEIGHINGS,
        lambda how: set_keyword(work, "class_weights", alike if how == "own" else how),
        help=about.help,
    )
    if isinstance(given, Mapping):
        field = partial(st.number_input, step=1.0, format="%g")
        _by_class(work, "class_weights", classes, field, 1.0)


def _cutoff(work: Workspace, classes: tuple[str, ...]) -> None:
    lesson, about = work.lesson, LESSON_OPTIONS["positive"]
    usual = work.model.positive if work.model and lesson.positive is None else None
    automatic = "Automatic" if usual is None else f"{classes[usual]} (auto)"
    chosen = "" if lesson.positive is None else _own_label(lesson.positive, classes)
    options = {"": automatic} | {label: label for label in filter(None, (*classes, chosen))}
    choose = partial(set_keyword, work, "positive")
    widgets.select(about.label, "positive", chosen, options, choose, help=about.help)
    widgets.bound(
        partial(st.number_input, value=None, step=0.05, format="%g"),
        CUTOFF.label,
        "cutoff",
        lesson.cutoff,
        partial(set_keyword, work, "cutoff"),
        placeholder="The likelier class",
        help=CUTOFF.help,
    )


def _class_names(work: Workspace, classes: tuple[str, ...]) -> None:
    about = LESSON_OPTIONS["class_names"]
    st.markdown(f"**{about.label}**", help=about.help)
    _by_class(work, "class_names", classes, partial(st.text_input, placeholder="As it is"), "")


def _by_class(
    work: Workspace, keyword: str, classes: tuple[str, ...], field: Any, usual: Any
) -> None:
    """A field for each class. The class is beside it, since a label would be read as Markdown."""

    def held(lesson: Lesson) -> dict[str, Any]:
        given = getattr(lesson, keyword)
        pairs = given.items() if isinstance(given, Mapping) else ()
        return {_own_label(label, classes): value for label, value in pairs}

    def apply(label: str, value: Any) -> None:
        known = {own: each for own, each in held(work.lesson).items() if own in classes}
        set_keyword(work, keyword, known | {label: value})

    values = held(work.lesson)
    for code, label in enumerate(classes):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            widgets.say(words.clip(label, 40))
            widgets.bound(
                field,
                f"{LESSON_OPTIONS[keyword].label}: class {code + 1}",
                f"{keyword}_{code}",
                values.get(label, usual),
                partial(apply, label),
                label_visibility="collapsed",
                width=110,
            )


def _own_label(given: str, classes: tuple[str, ...]) -> str:
    """As the table spells it, if the table has it."""
    try:
        return classes[class_code(given, classes)]
    except InputError:
        return given
