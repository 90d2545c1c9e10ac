"""The last few tables that the user typed, pasted or edited, which no file could bring back."""

import secrets
from weakref import WeakKeyDictionary

import msgspec

from dtviz.explain import words
from dtviz.lesson.saved import open_saved, save
from dtviz.tables import EXAMPLES, edit
from dtviz.tables.limits import MAX_EDITABLE_ROWS
from dtviz.ui.workspace import Origin, Revision, Workspace

MOST_TABLES = 5
MOST_LETTERS = 2_000_000  # together; the tab's storage must also hold the open table


class ClosedTable(msgspec.Struct):
    key: str
    title: str
    saved: str  # as a saved lesson
    guessed_target: str | None


class TypedTables:
    def __init__(self) -> None:
        self.closed: list[ClosedTable] = []  # the newest first
        self.keys = WeakKeyDictionary[Origin, str]()
        self._open: Revision | None = None

    def add(self, work: Workspace, key: str | None = None) -> None:
        """From now on, the open table counts as typed."""
        self.keys.setdefault(work.origin, key or secrets.token_hex(8))
        self.follow(work)

    def follow(self, work: Workspace) -> None:
        """Keep the typed table that was open, if another has replaced it."""
        if self._open and self._open.origin is not work.origin:
            self._close(self._open)
        key = self.keys.get(work.origin)
        self._open = Revision(work.lesson, work.screen, work.origin) if key else None
        self.closed = [table for table in self.closed if table.key != key]

    def reopen(self, work: Workspace, key: str) -> None:
        for table in self.closed:
            if table.key == key:
                lesson, screen = open_saved(table.saved.encode())
                work.start(lesson, screen, Origin(guessed_target=table.guessed_target))
                self.add(work, key)

    def _close(self, last: Revision) -> None:
        table, example = last.lesson.table, last.origin.example
        unedited = edit.is_untouched(table) or (example and table is EXAMPLES[example].table)
        if table.n_rows > MAX_EDITABLE_ROWS or unedited:
            return
        name = ", ".join(table.columns) if table.name == edit.NEW_TABLE else table.name
        title = words.clip(f"edited {name}" if example else name, 22)
        saved = save(last.lesson, last.screen).decode()
        newest = ClosedTable(self.keys[last.origin], title, saved, last.origin.guessed_target)
        self.closed = [newest, *self.closed][:MOST_TABLES]
        while self.closed[1:] and sum(len(each.saved) for each in self.closed) > MOST_LETTERS:
            self.closed.pop()
