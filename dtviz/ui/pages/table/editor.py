"""One viewer's editing: which column is which, which is chosen, and the grid's requests.

A column is addressed by an id that outlasts a rename or a move, so an edit that was made before
the page heard of another still reaches the right column, and one for a deleted column reaches none.
"""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal
from weakref import WeakKeyDictionary

import msgspec
import numpy as np

from dtviz.errors import InputError
from dtviz.tables import Table, edit
from dtviz.ui.guesses import possible_targets
from dtviz.ui.host import state
from dtviz.ui.lesson_changes import RowShift, follow_table, with_next_set, with_target
from dtviz.ui.typed_tables import TypedTables
from dtviz.ui.workspace import Workspace


class Request(msgspec.Struct):
    """From the grid, which numbers its requests and repeats each until it hears that it is done."""

    number: int
    do: Literal["set", "paste", "delete", "undo", "redo", "open", "rename", "mark"]
    row: int = 0
    column: str = ""  # an id
    text: str = ""


@dataclass
class Marks:
    """What the editor knows of one state of a table. Undo brings it back with the table."""

    ids: dict[str, str]  # by column name, in the table's order
    # By column id and row: what was typed, where the cell now holds something else.
    typed: dict[tuple[str, int], str] = field(default_factory=dict)


class Editor:
    def __init__(self) -> None:
        self.panel = "tree"
        self.done = 0  # the number of the last request that was dealt with
        self.typed_tables = TypedTables()
        self.marks = WeakKeyDictionary[Table, Marks]()
        self._chosen, self._position = "", 0

    def marks_of(self, table: Table) -> Marks:
        if table not in self.marks:
            self.marks[table] = Marks({name: _new_id() for name in table.columns})
        return self.marks[table]

    def names(self, table: Table) -> dict[str, str]:
        """The column names by id."""
        return {column: name for name, column in self.marks_of(table).ids.items()}

    def chosen(self, table: Table) -> str:
        """The id of the column at hand. When that column has gone, its neighbour's."""
        ids = list(self.names(table))
        if self._chosen not in ids:
            self._chosen = ids[min(self._position, len(ids) - 1)]
        self._position = ids.index(self._chosen)
        return self._chosen

    def choose(self, column: str) -> None:
        self._chosen = column

    def open(self, column: str) -> None:
        self.panel, self._chosen = "column", column

    def change(
        self,
        work: Workspace,
        table: Table,
        renamed: Mapping[str, str] = {},
        shift: RowShift | None = None,
    ) -> None:
        """Make an edited table the open one. `renamed` maps old column names to new."""
        old, origin = self.marks_of(work.lesson.table), work.origin
        kept = {renamed.get(name, name): column for name, column in old.ids.items()}
        ids = {name: kept.get(name) or _new_id() for name in table.columns}
        rows = {at: shift.moved(at[1]) if shift else at[1] for at in old.typed}
        typed = {(at[0], row): old.typed[at] for at, row in rows.items() if row is not None}
        self.marks[table] = Marks(ids, typed)
        if table.name == edit.NEW_TABLE and origin.guessed_target is not None:
            lesson = follow_table(work.lesson, table, renamed, shift)
            others = (name for name in possible_targets(table) if name != lesson.weight_column)
            *_, last = lesson.target, *others
            work.change(lesson if lesson.target == last else with_target(lesson, last))
            origin.guessed_target = last
        else:
            work.change_table(table, renamed, shift)
        self.typed_tables.add(work)

    def change_column(
        self, work: Workspace, column: str, how: Callable[..., Table], *args: Any
    ) -> None:
        table = work.lesson.table
        if name := self.names(table).get(column):
            self.change(work, how(table, name, *args))

    def rename(self, work: Workspace, column: str, typed: str) -> None:
        table = work.lesson.table
        if name := self.names(table).get(column):
            self._change_names(work, edit.rename_column(table, name, typed))

    def add_column(self, work: Workspace) -> None:
        self.change(work, table := edit.add_column(work.lesson.table))
        self.open(list(self.names(table))[-1])

    def delete_column(self, work: Workspace, column: str) -> None:
        self.change_column(work, column, edit.delete_column)
        self.panel = "tree"  # or a double click would find the next column's button

    def first_row_to_names(self, work: Workspace) -> None:
        self._change_names(work, edit.first_row_to_names(work.lesson.table), RowShift(0, -1))

    def names_to_first_row(self, work: Workspace) -> None:
        self._change_names(work, edit.names_to_first_row(work.lesson.table), RowShift(0, 1))

    def take(self, work: Workspace, requests: list[Request]) -> None:
        """Carry out each request once, in order."""
        for request in requests:
            if request.number > self.done:
                self.done = request.number
                try:
                    self._carry_out(work, request)
                except InputError as error:
                    work.refusal = str(error)

    def _carry_out(self, work: Workspace, request: Request) -> None:
        table, row = work.lesson.table, request.row
        name = self.names(table).get(request.column)
        if request.do == "undo":
            work.undo_edit()
        elif request.do == "redo":
            if work.can_redo_edit:  # the keys never swap the table for another
                work.redo()
        elif name is None:  # its column, or its whole table, has gone
            return
        elif request.do == "open":
            self.open(request.column)
        elif request.do == "rename":
            self.rename(work, request.column, request.text)
        elif request.do == "delete":
            self.change(work, edit.delete_row(table, row), shift=RowShift(row, -1))
        elif request.do == "mark":
            work.change(with_next_set(work.lesson, row + 1))
        elif request.do == "set":
            self.change(work, table := edit.set_cell(table, row, name, request.text))
            self._note_typed(table, [[request.text]], row, list(table.columns).index(name))
        else:
            self._paste(work, request.text, row, list(table.columns).index(name))

    def _paste(self, work: Workspace, text: str, row: int, position: int) -> None:
        table = work.lesson.table
        if (row, position) == (0, 0) and (whole := edit.pasted_with_names(table, text)):
            self._change_names(work, whole)
        else:
            self.change(work, table := edit.paste_block(table, text, row, position))
            self._note_typed(table, edit.split_block(text), row, position)

    def _change_names(self, work: Workspace, table: Table, shift: RowShift | None = None) -> None:
        """An edit after which each column is where it was, whatever it is now called."""
        renamed = dict(zip(work.lesson.table.columns, table.columns, strict=False))
        self.change(work, table, renamed, shift)

    def _note_typed(self, table: Table, block: list[list[str]], top: int, left: int) -> None:
        typed, ids = self.marks[table].typed, list(self.names(table))[left:]
        held = table.cell_rows(np.arange(top, top + len(block)))
        for row, (texts, cells) in enumerate(zip(block, held, strict=True), top):
            for column, text, cell in zip(ids, texts, cells[left:], strict=False):
                if text.strip() == cell:
                    typed.pop((column, row), None)
                else:
                    typed[column, row] = text.strip()


def editor() -> Editor:
    return state.kept("table_editor", None, Editor)


def take_requests() -> None:
    """The grid sends them; the memory sends them again, on any page, if no answer comes."""
    if not state.has_workspace():  # a new session, which will be sent them again
        return
    for key in ("grid", "memory"):
        requests = msgspec.convert(state.get(key, {}).get("requests") or [], list[Request])
        editor().take(state.workspace(), requests)


def after_requests(action: Callable[..., object], *args: Any) -> Callable[..., None]:
    """A widget's callback. A cell that was left for the widget may arrive in the same run."""

    def callback(*more: Any) -> None:
        take_requests()
        state.attempt(action, *args, *more)

    return callback


def _new_id() -> str:
    return secrets.token_hex(6)
