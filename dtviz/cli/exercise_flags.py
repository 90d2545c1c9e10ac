"""The flags that describe an exercise, for the commands that make one from a seed."""

from collections.abc import Callable
from typing import Any

import click

from dtviz.cli.source import Source
from dtviz.errors import InputError
from dtviz.learn.settings import OPTIONS as SETTINGS
from dtviz.lesson.keywords import AUTHOR_OPTIONS
from dtviz.teach.class_set import class_set
from dtviz.teach.exercises import OPTIONS, Exercise, Recipe


def with_exercise(command: Callable[..., None]) -> Callable[..., None]:
    """Their values come from `asked`. The seed is among every command's settings."""
    for name, option in reversed(OPTIONS.items()):
        form: dict[str, Any] = {"help": option.help}
        if name == "seed":
            continue
        if option.choices:
            form["type"] = click.Choice(list(option.choices))
        elif option.kind is bool:
            form |= {"is_flag": True, "default": None}
        else:
            about = f"{option.label} of an exercise, {option.low:g} to {option.high:g}"
            about += f"; {getattr(Recipe, name)} by default."
            form = {"type": int, "metavar": "N", "help": about}
        flag = f"--{name.replace('_', '-')}"
        command = click.option(flag, expose_value=False, callback=_note, **form)(command)
    return command


def asked() -> dict[str, Any]:
    """The flags that were given."""
    given: dict[str, Any] = click.get_current_context().meta.setdefault(__name__, {})
    return given


def _note(_: click.Context, flag: click.Parameter, value: Any) -> None:
    if value is not None:
        asked()[str(flag.name)] = value


def exercises(source: Source, count: int) -> list[Exercise]:
    given = source.settings
    written = {k: each.check(given[k]) for k, each in AUTHOR_OPTIONS.items() if k in given}
    method = {name: value for name, value in given.items() if name not in written}
    if source.reading or method.keys() - {"preset", *SETTINGS}:
        raise InputError("Flags about columns or reading need a FILE or an --example.")
    recipe = Recipe(method.pop("seed", Recipe.seed), method=method, **asked())
    return [exercise.authored(**written) for exercise in class_set(recipe, count)]


def refuse_with_table(names: list[str]) -> None:
    if names:
        flag = names[0].replace("_", "-")
        raise InputError(f"--{flag} is for exercises made from a seed. Leave out it or the table.")
