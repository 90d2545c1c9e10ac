"""Come back after a reload. The work is kept in the tab's own storage."""

from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

import msgspec

from dtviz.lesson.saved import open_saved, open_settings, save_settings
from dtviz.tables import EXAMPLES, Reading, Table
from dtviz.teach.coursework import Coursework
from dtviz.ui.host import state
from dtviz.ui.host.component import component
from dtviz.ui.pages.table.editor import Editor, Marks, Request, editor, take_requests
from dtviz.ui.report import Report, as_reported, version_of
from dtviz.ui.typed_tables import ClosedTable
from dtviz.ui.uploads import recognised
from dtviz.ui.workspace import Awaited, Origin, Workspace

MOST_CELLS = 1_000_000  # more can never fit in a tab's five megabytes

_editors = WeakKeyDictionary[Workspace, Editor]()


class Record(msgspec.Struct, kw_only=True):
    """All but the table, which the page fetches apart and only when it has changed."""

    settings: str
    name: str
    example: str | None
    reading: dict[str, Any]
    awaited: bool = False
    edit_of: str | None = None  # the example that the table began as
    guessed_target: str | None = None
    coursework: Coursework = msgspec.field(default_factory=Coursework)
    sheet: str | None = None  # the one that is open
    sheets: tuple[str, ...] = ()
    column_ids: tuple[str, ...] = ()
    done: int = 0  # the last of the grid's requests that the table includes
    typed_key: str | None = None
    # These two tell whether the server went on to a lesson that the tab never heard of.
    token: str = ""
    lesson_id: str = ""


class Stored(msgspec.Struct):
    record: Record | None = None
    table: str | None = None
    report: Report | None = None  # the player's last
    closed: list[ClosedTable] = []
    requests: list[Request] = []  # made since the table was stored
    token: str = ""  # all that is left where the browser denies a frame its storage
    linked: bool = False  # a link was opened, and says what to show


def recall() -> dict[str, Any] | None:
    """What the tab holds; None until it has answered."""
    answer: dict[str, Any] | None = _mount({"ask": True}).stored
    return answer


def restore(answer: dict[str, Any]) -> Workspace | None:
    """The work to go on with, if any. Typed tables can be reopened either way.

    If this fails, the tab has the only copy, which `keep` then spares.
    """
    state.put("unopened", answer)
    stored, work = msgspec.convert(answer, Stored), None
    editor().typed_tables.closed = stored.closed
    if stored.record:
        record = stored.record
        work = _from_server(record.token, record.lesson_id) or _from_tab(record, stored)
        editor().take(work, stored.requests)
    else:
        work = _from_server(stored.token)
    give_up_unopened()
    return None if stored.linked else work


def unopened() -> dict[str, Any] | None:
    """What the tab holds and could not be restored."""
    answer: dict[str, Any] | None = state.get("unopened")
    return answer


def give_up_unopened() -> None:
    state.put("unopened", None)


def _from_server(token: str, stored_lesson: str = "") -> Workspace | None:
    """The old session's work, if the tab lacks it: a reload may come before a change's answer."""
    old = state.BY_TOKEN.get(token)
    if old is None or old not in _editors or _lesson_id(old) == stored_lesson:
        return None
    _editors[old].typed_tables.follow(old)
    editor().typed_tables.closed = _editors[old].typed_tables.closed
    work = Workspace(old.lesson, old.screen, replace(old.origin))
    return _resumed(work, _record(old, _editors[old]))


def _from_tab(record: Record, stored: Stored) -> Workspace:
    settings = record.settings.encode()
    if not (table := _stored_table(record, stored)):
        work = Workspace.of_example(next(iter(EXAMPLES)))
        work.awaited = Awaited(record.name, settings, record.reading)
        work.coursework = record.coursework
        return work
    lesson, screen = open_settings(settings, table)
    lesson, origin = recognised(lesson)
    example = record.edit_of if record.edit_of in EXAMPLES else origin.example
    origin = Origin(example, None, record.reading, record.guessed_target)
    screen = as_reported(screen, stored.report) if stored.report else screen
    return _resumed(Workspace(lesson, screen, origin), record)


def _stored_table(record: Record, stored: Stored) -> Table | None:
    if record.example in EXAMPLES:
        return EXAMPLES[record.example].table
    if not stored.table or record.awaited:
        return None
    table = open_saved(stored.table.encode())[0].table
    return replace(table, sheets=record.sheets, reading=Reading(sheet=record.sheet))


def _resumed(work: Workspace, record: Record) -> Workspace:
    table = work.lesson.table
    work.coursework, editor().done = record.coursework, record.done
    if len(record.column_ids) == len(table.columns):
        editor().marks[table] = Marks(dict(zip(table.columns, record.column_ids, strict=True)))
    if record.typed_key:
        editor().typed_tables.add(work, record.typed_key)
    return work


def keep() -> None:
    work = state.workspace()
    table, typed = work.lesson.table, editor().typed_tables
    _editors[work] = editor()
    typed.follow(work)
    if unopened():
        _mount({"spare": True, "done": editor().done})
        return
    # Mounted apart, so that it is sent only when it changes. A space leaves the CSS class as it is.
    _mount({"closed": msgspec.to_builtins(typed.closed)}, key="memory ")
    fits = not work.example and table.n_rows * len(table.kinds) <= MOST_CELLS
    _mount(
        {
            "record": msgspec.to_builtins(_record(work, editor())),
            "version": version_of(work),
            "table": f"{work.token}/table/{id(table)}-{table.fingerprint}" if fits else None,
        }
    )


def _record(work: Workspace, editing: Editor) -> Record:
    table = work.lesson.table
    if awaited := work.awaited:
        return Record(
            settings=awaited.settings.decode(),
            name=awaited.name,
            example=None,
            reading=dict(awaited.reading),
            awaited=True,
            coursework=work.coursework,
            done=editing.done,
        )
    return Record(
        settings=save_settings(work.lesson, work.screen).decode(),
        name=table.name,
        example=work.example,
        reading=dict(work.origin.reading),
        edit_of=work.origin.example,
        guessed_target=work.origin.guessed_target,
        coursework=work.coursework,
        sheet=table.reading.sheet,
        sheets=table.sheets,
        column_ids=tuple(editing.names(table)),
        done=editing.done,
        typed_key=editing.typed_tables.keys.get(work.origin),
        token=work.token,
        lesson_id=_lesson_id(work),
    )


def _lesson_id(work: Workspace) -> str:
    return f"{id(work.lesson)}-{work.lesson.table.fingerprint}"


def _mount(data: dict[str, Any], key: str = "memory") -> Any:
    return component("memory")(
        data=data,
        key=key,
        height=0,
        on_stored_change=lambda: None,
        on_requests_change=take_requests,
    )
