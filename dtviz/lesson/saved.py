"""A lesson and its screen as JSON. Opening checks the data and never runs any of it."""

import codecs
import re
from typing import Annotated, Any, TypeVar

import msgspec

from dtviz.errors import InputError
from dtviz.lesson import Lesson, Screen
from dtviz.lesson.answers import Answer
from dtviz.lesson.screen import Pinned
from dtviz.tables import Sheet, Table
from dtviz.tables.limits import check_size

VERSION = 2  # a new field anywhere in the file needs a new version, or older readers see damage
EXTENSION = ".dtviz.json"


class _Version(msgspec.Struct):
    """The one field that every version has."""

    dtviz: Annotated[int, msgspec.Meta(ge=1)]


class _Settings(_Version, forbid_unknown_fields=True):
    settings: dict[str, Any]  # the keywords of `Lesson.of`, which checks them
    screen: Screen


class _Whole(_Settings, forbid_unknown_fields=True, omit_defaults=True):
    table: Sheet
    classes: tuple[Answer, ...] = ()  # as a DataFrame had them, where the table's text would not do


Saved = TypeVar("Saved", bound=_Settings)


def save(lesson: Lesson, screen: Screen, classes: tuple[Answer, ...] = ()) -> bytes:
    sheet = lesson.table.to_sheet()
    data = msgspec.json.encode(_Whole(VERSION, lesson.keywords(), screen, sheet, classes))
    check_size(len(data), "The saved lesson")  # or it could not be opened again
    return data


def open_saved(data: bytes) -> tuple[Lesson, Screen]:
    return open_with_classes(data)[:2]


def open_with_classes(data: bytes) -> tuple[Lesson, Screen, tuple[Answer, ...]]:
    saved = _decode(data, _Whole)
    return _lesson(saved.settings, Table.from_sheet(saved.table)), saved.screen, saved.classes


def save_settings(lesson: Lesson, screen: Screen) -> bytes:
    """Everything but the table, and so without a pinned tree that has a table of its own."""
    if screen.pinned and screen.pinned.table:
        screen = msgspec.structs.replace(screen, pinned=None)
    return msgspec.json.encode(_Settings(VERSION, lesson.keywords(), screen))


def open_settings(data: bytes, table: Table) -> tuple[Lesson, Screen]:
    saved = _decode(data, _Settings)
    return _lesson(saved.settings, table), saved.screen


def is_saved(data: bytes) -> bool:
    """Whether a file begins as a saved lesson does, and so is not a table."""
    return bool(re.match(rb'(\xef\xbb\xbf)?\s*\{\s*"(dtviz|settings|screen|table)"\s*:', data))


def _decode(data: bytes, shape: type[Saved]) -> Saved:
    check_size(len(data))
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        version = msgspec.json.decode(data, type=_Version).dtviz
        if version <= VERSION:
            return _upgraded(msgspec.json.decode(data, type=shape))
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        if is_saved(data):
            raise InputError(
                f"The saved lesson is damaged ({error}). Open another copy, or save it again."
            ) from None
        raise InputError(f"This is not a saved lesson. Choose a {EXTENSION} file.") from None
    raise InputError(
        f"This lesson was saved by a newer dtviz, in format {version}; this one reads up to "
        f"format {VERSION}. Upgrade dtviz to open it."
    )


def _upgraded(saved: Saved) -> Saved:
    if saved.dtviz == 1 and not saved.screen.step:  # it left out the step if that was 1
        saved.screen = msgspec.structs.replace(saved.screen, step=1)
    return saved


def open_pinned(pinned: Pinned, table: Table) -> Lesson:
    """`table` is that of the lesson which it is compared with."""
    return _lesson(pinned.settings, Table.from_sheet(pinned.table) if pinned.table else table)


def _lesson(settings: dict[str, Any], table: Table) -> Lesson:
    try:
        if "table" in settings or not isinstance(settings.get("target"), str):
            raise InputError("They must name a target, and no table.")
        return Lesson.of(table, **settings)
    except InputError as error:
        raise InputError(f"The saved settings cannot be used. {error}") from None
