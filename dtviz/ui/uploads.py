"""A file that the user hands over: a table, or a saved lesson."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from operator import call
from typing import Any

from dtviz.errors import InputError
from dtviz.lesson import Lesson
from dtviz.lesson.saved import is_saved, open_saved, open_settings
from dtviz.tables import EXAMPLES, Table, read_table
from dtviz.tables.formats.workbook import SheetError
from dtviz.ui.host import state
from dtviz.ui.lesson_changes import follow_table
from dtviz.ui.workspace import Origin, Unread, Workspace


@dataclass(frozen=True)
class UnreadWorkbook(Unread):
    sheets: tuple[str, ...]


def arrive(name: str, data: bytes) -> None:
    state.put("arrival", (name, data))


def take_arrival(work: Workspace) -> None:
    """Outside the uploader's callback, where slow reading could be neither shown nor stopped."""

    def forget() -> None:
        state.put("arrival", None)
        state.put("reading", None)

    if arrival := state.get("arrival"):
        wait = partial(state.waited, "reading", arrival, doing="Reading the file", on_stop=forget)
        before = work.origin
        state.attempt(take_file, work, *arrival, wait)
        forget()
        if work.origin is not before and is_saved(arrival[1]):
            state.open_page("Grow")


def take_file(work: Workspace, name: str, data: bytes, wait: Callable[..., Any] = call) -> None:
    if is_saved(data):
        lesson, screen = wait(partial(open_saved, data))
        lesson, origin = recognised(lesson)
        work.start(lesson, screen, origin)
    elif work.awaited and work.awaited.name == name:
        table = wait(partial(_read, name, data, work.awaited.reading))
        origin = Origin(file=data, reading=work.awaited.reading)
        try:
            work.start(*open_settings(work.awaited.settings, table), origin)
        except InputError:  # the same name, but other columns
            work.start_table(table, origin)
    else:
        try:
            work.start_table(wait(partial(_read, name, data, {})), Origin(file=data))
        except InputError as error:
            work.unread = (
                UnreadWorkbook(name, data, str(error), error.sheets)
                if isinstance(error, SheetError)
                else Unread(name, data, str(error))
            )
            raise


def open_table(work: Workspace, name: str, data: bytes, reading: dict[str, Any]) -> None:
    work.start_table(_read(name, data, reading), Origin(file=data, reading=reading))


def read_again(work: Workspace, **options: Any) -> None:
    """Read the uploaded file with other options; None goes back to the guess."""
    origin = work.origin
    assert origin.file is not None
    if "sheet" in options:  # another sheet has its own header row
        options = {"header": None} | options
    reading = {k: v for k, v in {**origin.reading, **options}.items() if v is not None}
    table = _read(work.lesson.table.name, origin.file, reading)
    lesson, origin = work.lesson, replace(origin, reading=reading)
    if lesson.target not in table.kinds:
        work.start_table(table, origin)
    elif table.reading.sheet != lesson.table.reading.sheet:
        confirmed = lesson.target != origin.guessed_target
        work.start_table(table, origin, lesson.target if confirmed else None)
    else:
        if table.n_rows != lesson.table.n_rows:  # the numbers would name other rows
            lesson = replace(lesson, validation_rows=(), test_rows=())
        work.start(follow_table(lesson, table, {}), work.screen, origin)


def recognised(lesson: Lesson) -> tuple[Lesson, Origin]:
    """A lesson that was stored, joined up again with the built-in example that it may be."""
    origin = Origin.of(lesson.table)
    table = EXAMPLES[origin.example].table if origin.example else lesson.table
    return replace(lesson, table=table), origin


def _read(name: str, data: bytes, reading: Any) -> Table:
    table = read_table(data, name=name, **reading)
    if not table.n_rows:
        why = f"“{name}” has column names but no rows. Add rows, and upload it again."
        raise SheetError(why, table.sheets)
    return table
