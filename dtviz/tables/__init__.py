"""From bytes to a typed table, with notes on whatever was guessed."""

from dtviz.tables import edit
from dtviz.tables.conform import conform
from dtviz.tables.dataframe import as_table
from dtviz.tables.examples import EXAMPLES, Example
from dtviz.tables.options import Kind, Reading
from dtviz.tables.profile import Profile, profile
from dtviz.tables.read import read_table, read_text
from dtviz.tables.roles import guess_target, set_aside
from dtviz.tables.safe_csv import to_csv
from dtviz.tables.sheet import Sheet, SheetColumn
from dtviz.tables.table import Table

__all__ = [
    "EXAMPLES",
    "Example",
    "Kind",
    "Profile",
    "Reading",
    "Sheet",
    "SheetColumn",
    "Table",
    "as_table",
    "conform",
    "edit",
    "guess_target",
    "profile",
    "read_table",
    "read_text",
    "set_aside",
    "to_csv",
]
