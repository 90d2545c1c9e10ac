"""The typed table that the rest of the program works on."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import msgspec
import numpy as np
import pandas as pd

from dtviz.errors import InputError
from dtviz.tables.column import Column
from dtviz.tables.limits import check_shape
from dtviz.tables.options import Kind, Reading
from dtviz.tables.sheet import Sheet, load_column, save_column
from dtviz.tables.values.cells import Array, texts_of
from dtviz.wording import quote, quoted


@dataclass(frozen=True, eq=False)
class Table:
    """Named, typed columns of one length. Edits make a new table."""

    name: str
    columns: Mapping[str, Column] = field(repr=False)
    file_notes: tuple[str, ...] = ()
    reading: Reading = field(default_factory=Reading)
    sheets: tuple[str, ...] = ()
    # Which columns and categories a tree leaves out is worked out anew when a lesson is opened.
    # So a table keeps the edition of those rules that it was saved under, and gives the same tree.
    edition: int = 2

    def __post_init__(self) -> None:
        if not self.columns:
            raise InputError("The table has no columns. It needs at least one.")
        check_shape(self.n_rows, len(self.columns))

    @property
    def n_rows(self) -> int:
        return len(next(iter(self.columns.values())).values)

    @cached_property
    def frame(self) -> pd.DataFrame:
        values = {name: column.values for name, column in self.columns.items()}
        return pd.DataFrame(values, copy=False)

    @cached_property
    def kinds(self) -> dict[str, Kind]:
        return {name: column.kind for name, column in self.columns.items()}

    @cached_property
    def notes(self) -> list[str]:
        """What was guessed or set aside, in plain words."""
        about = defaultdict(list)
        for name, column in self.columns.items():
            for note in column.notes:
                about[note].append(name)
        return [*self.file_notes, *(f"{quoted(names, 8)}: {note}" for note, names in about.items())]

    def column(self, name: str) -> Column:
        if name not in self.columns:
            names = quoted(list(self.columns), 20)
            raise InputError(f"There is no column {quote(str(name))}. The columns are {names}.")
        return self.columns[name]

    def categories(self, column: str) -> "pd.Categorical[Any]":
        """Any column read as categories, labelled with the text that the file had."""
        return self.column(column).categories

    def cells(self) -> pd.DataFrame:
        """The text to edit: "" where missing, though a stray word among numbers still shows."""
        return pd.DataFrame(
            {
                name: pd.array(column.cells().fill_null(""), dtype="str")
                for name, column in self.columns.items()
            }
        )

    def cell_rows(self, rows: Array) -> list[list[str]]:
        """The text of a few rows."""
        rows = np.asarray(rows, dtype=np.intp)
        texts = (texts_of(column.cells(rows)) for column in self.columns.values())
        return [list(row) for row in zip(*texts, strict=True)]

    def to_sheet(self) -> Sheet:
        columns = tuple(save_column(*item) for item in self.columns.items())
        return Sheet(self.name, columns, self.edition)

    @classmethod
    def from_sheet(cls, sheet: Sheet) -> "Table":
        try:
            sheet = msgspec.convert(msgspec.to_builtins(sheet), Sheet)
        except (msgspec.ValidationError, TypeError, UnicodeError) as error:
            raise InputError(f"The saved table is damaged: {error}.") from None
        lengths = {len(column.cells) for column in sheet.columns}
        names = {column.name for column in sheet.columns if column.name.strip()}
        check_shape(max(lengths, default=0), len(sheet.columns))
        if len(lengths) > 1:
            raise InputError("The saved table is damaged: its columns differ in length.")
        if len(names) < len(sheet.columns):
            raise InputError("The saved table is damaged: a column name is empty or repeated.")
        columns = {column.name: load_column(column) for column in sheet.columns}
        return cls(sheet.name, columns, edition=sheet.edition)

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the column names, kinds, values and category orders."""
        digest = hashlib.sha256()
        for name, column in self.columns.items():
            if isinstance(found := column.values, pd.Categorical):
                values: Array = found.codes.astype(np.int32)
                labels = found.categories.tolist()
            else:
                values, labels = found, []
            if values.dtype.kind == "f":  # NaN and zero each have several bit patterns
                values = np.where(np.isnan(values), np.nan, values + 0.0)
            digest.update(msgspec.json.encode([name, values.dtype.str, len(values), labels]))
            digest.update(np.ascontiguousarray(values).view(np.uint8).data)
        return digest.hexdigest()[:32]
