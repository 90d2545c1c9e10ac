"""The settings and the reading options as flags, made from their one declaration."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, get_args, get_type_hints

import click
import msgspec

from dtviz.errors import InputError
from dtviz.learn.settings import OPTIONS, PRESET, TASK, Option
from dtviz.lesson.keywords import AUTHOR_OPTIONS, LESSON_OPTIONS, Keyword
from dtviz.tables import Reading

Flag = Callable[[Callable[..., Any]], Callable[..., Any]]

READING = "reading_"  # starts the name of each reading option's parameter
COLUMN_LISTS = {
    "ignore": "Columns to leave out.",
    "keep": "Columns to bring back that were set aside as IDs or free text, or all.",
    "categorical": "Columns to read as categories though they hold numbers.",
}


def setting_flags() -> Iterator[Flag]:
    yield click.option("--target", metavar="COLUMN", help="What to predict. Guessed by default.")
    yield from (_setting("preset", PRESET), _setting("task", TASK))
    for name, about in COLUMN_LISTS.items():
        about += " Repeat the flag, or separate them with commas."
        yield click.option(f"--{name}", metavar="COLUMNS", multiple=True, help=about)
    yield click.option(
        "--choices",
        metavar="JSON",
        callback=_choices,
        help='Manual splits, such as \'[{"column": "Wind"}]\'.',
    )
    yield from (_keyword(name, keyword) for name, keyword in LESSON_OPTIONS.items())
    yield from (_setting(name, option) for name, option in OPTIONS.items())


def author_flags() -> Iterator[Flag]:
    yield from (_keyword(name, keyword) for name, keyword in AUTHOR_OPTIONS.items())


def reading_flags() -> Iterator[Flag]:
    for name, hint in get_type_hints(Reading, include_extras=True).items():
        optional, meta = get_args(hint)
        kind = get_args(optional)[0]
        # The algorithm has a `missing` too, so that one goes by its label.
        flag = _dashed(meta.title.lower().replace(" ", "_") if name in OPTIONS else name)
        option = partial(click.option, help=meta.description)
        if kind is bool:
            yield option(f"--{flag}/--no-{flag}", READING + name, default=None)
        elif name == "kinds":
            yield option(
                f"--{flag}", READING + name, metavar="COLUMN=KIND", multiple=True, callback=_kinds
            )
        elif name == "missing":
            yield option(f"--{flag}", READING + name, metavar="WORDS", type=_words)
        else:
            values = click.Choice(get_args(kind)) if get_args(kind) else kind
            yield option(f"--{flag}", READING + name, type=values)


def _dashed(name: str) -> str:
    return name.replace("_", "-")


def _keyword(name: str, keyword: Keyword) -> Flag:
    """The text goes to `Lesson.of` as it was typed."""
    about = f'{keyword.help} For example "{keyword.example}".'
    metavar = "CLASS=VALUE,..." if keyword.kind == "by_class" else keyword.kind.upper()
    return click.option(f"--{_dashed(name)}", metavar=metavar, help=about)


def _setting(name: str, option: Option) -> Flag:
    flag, about = _dashed(name), f"{option.label}. {option.help}"
    if option.kind is bool:
        return click.option(f"--{flag}/--no-{flag}", default=None, help=about)

    def parse(ctx: click.Context, param: click.Parameter, text: str | None) -> Any:
        if text is None or (option.optional and text.lower() == "none"):
            return None
        value: object = text
        if not option.choices:
            with suppress(ValueError):
                value = int(text) if text.lstrip("-").isdecimal() else float(text)
        return option.check(f"--{flag}", value)

    values = [*map(str, option.choices)] or ["N" if option.kind is int else "NUMBER"]
    metavar = "|".join([*values, "none"] if option.optional else values)
    return click.option(f"--{flag}", metavar=metavar, callback=parse, help=about)


def _choices(ctx: click.Context, param: click.Parameter, text: str | None) -> list[Any]:
    try:
        given = msgspec.json.decode(text or "[]", type=list[Any] | dict[str, Any])
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        example = '[{"column": "Wind"}]'
        raise InputError(f"--choices must be JSON such as {example} ({error}).") from None
    return given if isinstance(given, list) else [given]


def _words(text: str) -> list[str]:
    return [word for word in text.split(",") if word]


def _kinds(ctx: click.Context, param: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in pair for pair in pairs):
        raise InputError("--kinds takes a column and its kind, such as Zip=category.")
    return {column: kind for column, _, kind in (pair.rpartition("=") for pair in pairs)}
