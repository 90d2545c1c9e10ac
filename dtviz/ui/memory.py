"""Come back after a reload. The work is kept in the tab's own storage, and nowhere else."""

from typing import Any

import msgspec

from dtviz.errors import InputError
from dtviz.lesson.saved import open_saved, open_settings, save_settings
from dtviz.tables import EXAMPLES
from dtviz.teach.practice import Move
from dtviz.ui.host import state
from dtviz.ui.host.component import component
from dtviz.ui.pages.table import grid
from dtviz.ui.pages.table.desk import desk
from dtviz.ui.place import Place, placed, version_of
from dtviz.ui.uploads import recognised
from dtviz.ui.workspace import Awaited, Origin, Workspace

MOST_CELLS = 1_000_000  # more can never fit in a tab's five megabytes


class Record(msgspec.Struct):
    """All but the table, which the page fetches apart and only when it has changed."""

    settings: str
    name: str
    example: str | None
    reading: dict[str, Any]
    awaited: bool = False
    edit_of: str | None = None  # the example that the table began as
    guessed_target: str | None = None
    practised: list[Move] = []


class Stored(msgspec.Struct):
    record: Record | None = None
    table: str | None = None
    place: Place | None = None


def recall() -> Stored | None:
    """What the tab holds; None until it has answered."""
    answer = _mount({"ask": True}).stored
    if answer is None:
        return None
    try:
        return msgspec.convert(answer, Stored)
    except msgspec.ValidationError:
        return Stored()


def restore(stored: Stored) -> Workspace | None:
    if not (record := stored.record):
        return None
    settings = record.settings.encode()
    try:
        if record.example in EXAMPLES:
            table = EXAMPLES[record.example].table
        elif stored.table and not record.awaited:
            table = open_saved(stored.table.encode())[0].table
        else:
            work = Workspace.of_example(next(iter(EXAMPLES)))
            work.awaited = Awaited(record.name, settings, record.reading)
            return work
        lesson, screen = open_settings(settings, table)
    except InputError:
        return None
    lesson, origin = recognised(lesson)
    example = record.edit_of if record.edit_of in EXAMPLES else origin.example
    origin = Origin(example, None, record.reading, record.guessed_target)
    work = Workspace(lesson, placed(screen, stored.place) if stored.place else screen, origin)
    work.practised = record.practised
    return work


def keep() -> None:
    work = state.workspace()
    table = work.lesson.table
    if work.awaited:
        record = Record(
            work.awaited.settings.decode(),
            work.awaited.name,
            None,
            dict(work.awaited.reading),
            True,
        )
    else:
        settings = save_settings(work.lesson, work.screen).decode()
        record = Record(settings, table.name, work.example, dict(work.origin.reading))
        record.edit_of, record.guessed_target = work.origin.example, work.origin.guessed_target
        record.practised = work.practised
    fits = not work.example and table.n_rows * len(table.kinds) <= MOST_CELLS
    _mount(
        {
            "record": msgspec.to_builtins(record),
            "version": version_of(work),
            "done": desk().done,
            "table": f"{work.token}/table/{id(table)}-{table.fingerprint}" if fits else None,
        }
    )


def _mount(data: dict[str, Any]) -> Any:
    return component("memory", helpers=("downloads",))(
        data=data,
        key="memory",
        height=0,
        on_stored_change=lambda: None,
        on_requests_change=lambda: grid.take("memory"),
    )
