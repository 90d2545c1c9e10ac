"""What the Table page remembers between runs."""

from dataclasses import dataclass

from dtviz.tables import Table
from dtviz.ui.host import state


@dataclass
class Desk:
    panel: str = "tree"
    place: int = 0  # of the column at hand, so that it outlasts a rename or an undo
    done: int = 0  # the number of the last request from the grid that was dealt with

    def column(self, table: Table) -> str:
        self.place = min(self.place, len(table.columns) - 1)
        return list(table.columns)[self.place]

    def open(self, table: Table, column: str) -> None:
        table.column(column)
        self.panel, self.place = "column", list(table.columns).index(column)


def desk() -> Desk:
    return state.kept("table_desk", None, Desk)
