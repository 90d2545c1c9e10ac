"""A file that the user hands over: a table, or a saved lesson."""

from dataclasses import replace
from typing import Any

from dtviz.errors import InputError
from dtviz.export.saved import is_saved, open_saved, open_settings
from dtviz.lesson import Lesson
from dtviz.tables import EXAMPLES, Table, read_table
from dtviz.ui.refit import follow_table, opening_lesson
from dtviz.ui.workspace import Origin, Unread, Workspace, example_of


def take_file(work: Workspace, name: str, data: bytes) -> None:
    if is_saved(data):
        lesson, screen = open_saved(data)
        lesson, origin = recognised(lesson)
        work.start(lesson, screen, origin)
    elif work.awaited and work.awaited.name == name:
        table = _read(name, data, work.awaited.reading)
        origin = Origin(file=data, reading=work.awaited.reading)
        try:
            work.start(*open_settings(work.awaited.settings, table), origin)
        except InputError:  # the same name, but other columns
            work.start_table(table, origin)
    else:
        try:
            open_table(work, name, data, {})
        except InputError as error:
            work.unread = Unread(name, data, str(error))
            raise


def open_table(work: Workspace, name: str, data: bytes, reading: dict[str, Any]) -> None:
    work.start_table(_read(name, data, reading), Origin(file=data, reading=reading))


def read_again(work: Workspace, **options: Any) -> None:
    """Read the uploaded file with other options; None goes back to the guess."""
    origin = work.origin
    assert origin.file is not None
    reading = {k: v for k, v in {**origin.reading, **options}.items() if v is not None}
    table = _read(work.lesson.table.name, origin.file, reading)
    if work.lesson.target in table.kinds:
        work.start(
            follow_table(work.lesson, table, {}), work.screen, replace(origin, reading=reading)
        )
    else:
        lesson = opening_lesson(table)
        work.start(lesson, origin=replace(origin, reading=reading, guessed_target=lesson.target))


def recognised(lesson: Lesson) -> tuple[Lesson, Origin]:
    """A lesson that was stored, joined up again with the built-in example that it may be."""
    key = example_of(lesson.table)
    return replace(lesson, table=EXAMPLES[key].table) if key else lesson, Origin(key)


def _read(name: str, data: bytes, reading: Any) -> Table:
    table = read_table(data, name=name, **reading)
    if not table.n_rows:
        raise InputError(f"“{name}” has column names but no rows. Add rows, and upload it again.")
    return table
