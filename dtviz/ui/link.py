"""A built-in example with its settings as URL parameters. A user's own table never gets one."""

import json
from collections.abc import Mapping
from typing import Any, Literal, get_args, get_origin
from urllib.parse import urlencode

import msgspec

from dtviz.errors import InputError
from dtviz.explain import words
from dtviz.learn.settings import OPTIONS
from dtviz.lesson import Lesson, Screen
from dtviz.lesson.keywords import AUTHOR_OPTIONS, LESSON_OPTIONS
from dtviz.tables import EXAMPLES
from dtviz.teach.exercises import make_exercise, recipe_of
from dtviz.teach.guides import GUIDES
from dtviz.ui.workspace import Origin, Workspace

NAMES = ("target", "preset", "task")
LISTS = ("ignore", "keep", "categorical", "choices")


def to_query(work: Workspace) -> str:
    """The player adds its own controls to this: the step, the view and so on."""
    if not work.example:
        return ""
    values: dict[str, Any] = (
        {"guide": work.screen.guide} if work.screen.guide else _settings(work, work.example)
    )
    values |= {name: text for name in AUTHOR_OPTIONS if (text := getattr(work.lesson, name))}
    if (pinned := work.screen.pinned) and not pinned.table:
        values["pinned"] = pinned
    texts = {
        k: v if isinstance(v, str) else msgspec.json.encode(v).decode() for k, v in values.items()
    }
    return urlencode(texts)


def _settings(work: Workspace, example: str) -> dict[str, Any]:
    """The example, and how the lesson differs from it."""
    lesson, usual = work.lesson, Lesson.example(example)
    values = {name: getattr(lesson, name) for name in (*NAMES, *LISTS)}
    values = {name: value for name, value in values.items() if value != getattr(usual, name)}
    for name, keyword in LESSON_OPTIONS.items():
        if (value := getattr(lesson, name)) != getattr(usual, name):
            values[name] = keyword.text(value)
    for name in {**usual.overrides, **lesson.overrides}:
        if lesson.overrides.get(name, ...) != usual.overrides.get(name, ...):
            values[name] = getattr(lesson.settings, name)
    return {"example": example, **values}


def from_query(query: Mapping[str, str]) -> Workspace:
    """Parameters that are not ours are passed over."""
    work = _opened(query)
    work.lesson = work.lesson.authored(**{k: query[k] for k in AUTHOR_OPTIONS if k in query})
    return work


def _opened(query: Mapping[str, str]) -> Workspace:
    if "exercise" in query:
        recipe = recipe_of(query)
        work = Workspace(make_exercise(recipe).model.lesson, Screen(), Origin())
        work.coursework.exercise = recipe
        return work
    screen = _screen(query)
    if screen.guide:
        if screen.guide not in GUIDES:
            raise InputError(f"There is no such guided lesson. They are {', '.join(GUIDES)}.")
        lesson = GUIDES[screen.guide].lesson()
        return Workspace(lesson, screen, Origin.of(lesson.table))
    key = query.get("example", next(iter(EXAMPLES))).lower()
    if key not in EXAMPLES:
        raise InputError(f"There is no such example. The examples are {', '.join(EXAMPLES)}.")
    given = {
        name: _value(name, query[name]) for name in (*NAMES, *LISTS, *OPTIONS) if name in query
    }
    given |= {name: query[name] for name in LESSON_OPTIONS if name in query}
    lesson = Lesson.of(EXAMPLES[key].table, **(Lesson.example(key).keywords() | given))
    lesson.settings  # noqa: B018
    return Workspace(lesson, screen, Origin(key))


def _value(name: str, text: str) -> Any:
    try:
        return text if name == "target" else json.loads(text)
    except (ValueError, RecursionError):
        return None if text.lower() == "none" and name != "prune" else text


def _screen(query: Mapping[str, str]) -> Screen:
    values = {}
    for field in (field for field in msgspec.structs.fields(Screen) if field.name in query):
        text = query[field.name]
        try:
            given = _value(field.name, text) if field.name in ("axes", "pinned") else text
            values[field.name] = msgspec.convert(given, field.type, strict=False)
        except msgspec.ValidationError:
            fix = "Leave it out"
            if get_origin(field.type) is Literal:
                fix = f"Use {words.listed(get_args(field.type), 'or')}"
            raise InputError(
                f"Its {field.name} cannot be “{words.clip(text, 40)}”. {fix}."
            ) from None
    return Screen(**values)
