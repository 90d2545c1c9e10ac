"""The edits of the Table page. Each returns a new table, and leaves other cells' meaning alone."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

import numpy as np
import pandas as pd
import pyarrow as pa
from msgspec.structs import replace as with_rule

from dtviz.errors import InputError
from dtviz.tables.column import Column, Rules
from dtviz.tables.formats.aligned import markdown_rows
from dtviz.tables.layout.names import clean_name, unique_names
from dtviz.tables.limits import MAX_EDITABLE_ROWS, check_shape
from dtviz.tables.options import Kind
from dtviz.tables.read import read_text
from dtviz.tables.table import Table
from dtviz.tables.values import numbers
from dtviz.tables.values.cells import Cells, cells_of, texts_of, tidy
from dtviz.tables.values.kinds import name_cells, stray_words, strays, type_column
from dtviz.tables.values.labels import exact_categories
from dtviz.wording import quote, quoted

NEW_TABLE = "New table"
_FIRST_NAMES = ("A", "B", "Class")
_NUMBERED = re.compile(r"Column \d+")  # the name of a column that was given none


def blank_table(
    columns: Sequence[str] = _FIRST_NAMES, rows: int = 4, name: str = NEW_TABLE
) -> Table:
    _check_editable(rows, len(columns))
    names, _ = unique_names([clean_name(column) for column in columns])
    return Table(name, {column: _blank(rows) for column in names})


def is_untouched(table: Table) -> bool:
    """Whether nothing has been typed, in a cell or as a name."""
    unnamed = all(name in _FIRST_NAMES or _NUMBERED.fullmatch(name) for name in table.columns)
    return unnamed and all(
        column.cells().null_count == table.n_rows for column in table.columns.values()
    )


def replace_cells(table: Table, grid: pd.DataFrame | Sequence[Sequence[object]]) -> Table:
    """The table with these cells, given row by row. Rows may have come, gone or moved.

    A DataFrame's columns are matched by name; any other grid's by position.
    """
    if isinstance(grid, pd.DataFrame):
        if sorted(map(str, grid.columns)) != sorted(table.columns):
            raise InputError("The edited grid does not have the table's columns. Edit it again.")
        grid = grid.rename(columns=str)[list(table.columns)].to_numpy(object).tolist()
    _check_editable(max(len(grid), table.n_rows), len(table.columns))
    if any(len(row) != len(table.columns) for row in grid):
        raise InputError(f"Each row needs {len(table.columns)} cells, one for each column.")
    columns = {
        name: _edited(column, [_text(row[position]) for row in grid])
        for position, (name, column) in enumerate(table.columns.items())
    }
    return replace(table, columns=columns)


def set_cell(table: Table, row: int, column: str, text: str) -> Table:
    """Rows count from 0. The one just past the last is added."""
    table.column(column)
    _check_editable(max(table.n_rows, row + 1), len(table.columns))
    if row == table.n_rows:
        added = [text if name == column else "" for name in table.columns]
        return replace_cells(table, [*_rows(table), added])
    _check_row(table, row)
    old = table.column(column)
    texts = texts_of(old.cells())
    was, texts[row] = texts[row], text
    if old.kind == "category" and text.strip() != was and text.strip().lower() == was.lower():
        # To retype a cell in other letter case is to say that case matters.
        old = replace(old, rules=with_rule(old.rules, merge_case=False))
    return _with(table, column, _edited(old, texts))


def delete_row(table: Table, row: int) -> Table:
    _check_editable(table.n_rows, len(table.columns))
    _check_row(table, row)
    return replace_cells(table, table.cell_rows(np.delete(np.arange(table.n_rows), row)))


def split_block(text: str) -> list[list[str]]:
    """The cells of text that was copied from a spreadsheet or a Markdown table."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if lines and (rows := markdown_rows(lines, "\n".join(lines))):
        return [row for row in rows if row != [""]]
    text = text.rstrip("\r\n")
    try:
        return list(csv.reader(io.StringIO(text, None), "excel-tab", strict=True))
    except csv.Error:  # a quote mark that is part of a value
        return [line.split("\t") for line in text.splitlines()]


def pasted_with_names(table: Table, text: str) -> Table | None:
    """What fills an untouched table, if the text is a table that names its own columns."""
    if not is_untouched(table):
        return None
    try:
        pasted = read_text(text, table.name)
    except InputError:
        return None
    # Spaces alone part no columns here: "very hot" over "very cold" is a list of cells.
    parted = any(mark in text for mark in "\t|,;") and len(pasted.columns) > 1
    return pasted if pasted.reading.header and parted else None


def paste_block(table: Table, text: str, row: int = 0, column: int = 0) -> Table:
    """Paste cells at a row and column counted from 0, growing to fit."""
    block = split_block(text)
    if not any(block):
        raise InputError("There is nothing to paste. Copy some cells first.")
    if not (0 <= row <= table.n_rows and 0 <= column <= len(table.columns)):
        raise InputError("Paste at a cell of the table, or just past its last row or column.")
    height = max(table.n_rows, row + len(block))
    width = max(len(table.columns), column + max(map(len, block)))
    _check_editable(height, width)
    names, _ = unique_names([*table.columns, *[""] * (width - len(table.columns))])
    added = {name: _blank(table.n_rows) for name in names[len(table.columns) :]}
    table = replace(table, columns={**table.columns, **added})
    grid = _rows(table)
    grid += [[""] * width for _ in range(height - len(grid))]
    for cells, pasted in zip(grid[row:], block, strict=False):
        cells[column : column + max(len(pasted), 1)] = pasted or [""]
    return replace_cells(table, grid)


def first_row_to_names(table: Table) -> Table:
    rest = delete_row(table, 0)
    return _named(rest, [clean_name(text) for text in table.cell_rows(np.arange(1))[0]])


def names_to_first_row(table: Table) -> Table:
    """The names become cells again, without what was added to tell the columns apart."""

    def as_written(name: str) -> str:
        stem = re.sub(r" \(\d+\)$", "", name)
        return "" if _NUMBERED.fullmatch(name) else stem if stem in table.columns else name

    _check_editable(table.n_rows + 1, len(table.columns))
    longer = replace_cells(table, [list(map(as_written, table.columns)), *_rows(table)])
    return _named(longer, [""] * len(table.columns))


def move_column(table: Table, column: str, by: int) -> Table:
    """To the right, or with a negative number to the left; at most to the edge."""
    table.column(column)
    names = list(table.columns)
    position = names.index(column)
    names.insert(max(position + by, 0), names.pop(position))
    return replace(table, columns={name: table.columns[name] for name in names})


def add_column(table: Table, name: str = "") -> Table:
    """Add an empty column at the end; without a name, it gets a numbered one."""
    name = _new_name(table, name) if name.strip() else unique_names([*table.columns, ""])[0][-1]
    return _with(table, name, _blank(table.n_rows))


def rename_column(table: Table, column: str, name: str) -> Table:
    table.column(column)
    if clean_name(name) == column:
        return table
    name = _new_name(table, name)
    columns = {name if old == column else old: each for old, each in table.columns.items()}
    return replace(table, columns=columns)


def delete_column(table: Table, column: str) -> Table:
    table.column(column)
    if len(table.columns) == 1:
        raise InputError("The last column cannot be deleted. Add another one first.")
    return replace(table, columns={k: each for k, each in table.columns.items() if k != column})


def set_kind(table: Table, column: str, kind: Kind | None) -> Table:
    """Read a column as this kind, or with None as its text suggests. No text is lost."""
    if kind not in (None, *get_args(Kind)):
        raise InputError(f"A column's kind is number, date or category, not {quote(str(kind))}.")
    old = table.column(column)
    if kind == old.kind:
        return _with(table, column, replace(old, rules=with_rule(old.rules, kind=kind)))
    new = type_column(old.cells(), with_rule(old.rules, kind=kind))
    if (unread := strays(new)).any() and pd.isna(new.values).all():
        raise InputError(
            f"Column {quote(column)} has no {kind}s, only cells such as {name_cells(new, unread)}."
        )
    return _with(table, column, new)


def set_order(table: Table, column: str, order: Sequence[str]) -> Table:
    """Put these categories first, in this order; any others follow as they appear."""
    old = table.column(column)
    if old.kind != "category":
        raise InputError(f"Only categories have an order. Make {quote(column)} a category first.")
    known = set(old.categories.categories)
    if unknown := [str(label) for label in order if label not in known]:
        raise InputError(f"Column {quote(column)} has no category {quoted(unknown)}.")
    rules = with_rule(old.rules, kind="category", order=tuple(dict.fromkeys(order)))
    values = exact_categories(old.cells(), rules.order)
    return _with(table, column, replace(old, values=values, rules=rules))


def merge_case(table: Table, column: str) -> Table:
    """Make one category of those that differ only in letter case."""
    old = table.column(column)
    new = type_column(old.cells(), with_rule(old.rules, merge_case=True, order=()))
    if new.kind != "category" or not old.rules.order:
        return _with(table, column, new)
    used = set(new.categories.categories)
    folded = {label.casefold() for label in used}
    order = [label for label in old.rules.order if label in used or label.casefold() not in folded]
    rules = with_rule(new.rules, order=tuple(order))
    return _with(
        table, column, Column(exact_categories(new.cells(), order), None, rules, new.notes)
    )


def has_case_variants(table: Table, column: str) -> bool:
    """Whether `merge_case` would change this column, and so is worth offering."""
    if table.column(column).kind != "category":
        return False
    labels = table.categories(column).categories
    return len({label.casefold() for label in labels}) < len(labels)


def _with(table: Table, name: str, column: Column) -> Table:
    return replace(table, columns={**table.columns, name: column})


def _named(table: Table, names: list[str]) -> Table:
    columns = zip(unique_names(names)[0], table.columns.values(), strict=True)
    return replace(table, columns=dict(columns))


def _rows(table: Table) -> list[list[str]]:
    return table.cell_rows(np.arange(table.n_rows))


def _blank(rows: int) -> Column:
    return Column(exact_categories(pa.nulls(rows, pa.string())))


def _check_editable(rows: int, columns: int) -> None:
    check_shape(0, columns)
    if not 0 <= rows <= MAX_EDITABLE_ROWS:
        raise InputError(
            f"Cells can be edited in tables of up to {MAX_EDITABLE_ROWS:,} rows. "
            "Edit a larger one in a spreadsheet and upload it."
        )


def _check_row(table: Table, row: int) -> None:
    if not 0 <= row < table.n_rows:
        raise InputError(f"The table has no row {row + 1:,}. Pick one of its rows.")


def _new_name(table: Table, name: str) -> str:
    if not (name := clean_name(name)):
        raise InputError("A column needs a name. Type one.")
    if name in table.columns:
        raise InputError(f"There is already a column {quote(name)}. Choose another name.")
    return name


def _text(cell: object) -> str:
    return "" if cell is None or cell is pd.NA or cell != cell else str(cell)


def _edited(old: Column, texts: list[str]) -> Column:
    before = texts_of(old.cells())
    if texts == before:
        return old
    # Text that the column already has keeps its meaning, even if it looks like a missing marker.
    known = {*before, *old.rules.order}
    tidied = texts_of(tidy(cells_of(texts), old.rules.missing)[0])
    cells = cells_of(
        text if text in known else new for text, new in zip(texts, tidied, strict=True)
    )
    return _retyped(old, cells, kept=not known.isdisjoint(filter(None, texts)))


def _retyped(old: Column, cells: Cells, kept: bool) -> Column:
    """Type the new cells. If some old ones are `kept`, they must be read as they were before."""
    rules = old.rules
    if not kept:
        rules = with_rule(rules, decimal=None, day_first=None, first_year=None, suffixes=None)
    elif old.kind == "number" and any("." in text for text in texts_of(old.cells())):
        rules = with_rule(rules, decimal=rules.decimal or ".")
    spellings = old.categories.categories.tolist() if old.kind == "category" else []
    new = type_column(cells, rules, spellings=spellings)
    if rules.kind is None and not set(spellings).isdisjoint(
        texts_of(cells.filter(stray_words(new)))
    ):
        # A category that nobody touched must not become a stray word among numbers.
        return _read_as("category", cells, rules, spellings)
    if kept and (old.kind, new.kind) == ("number", "category"):
        # Nor may one cell with the other decimal mark turn the numbers into categories.
        still = _read_as("number", cells, rules)
        if not (
            stray_words(still).any()
            or len(numbers.units(cells.drop_null())) > 1
            or numbers.has_codes(cells, np.asarray(still.values))
        ):
            return still
    return new


def _read_as(kind: Kind, cells: Cells, rules: Rules, spellings: Sequence[str] = ()) -> Column:
    """This once: the kind stays open to later edits."""
    column = type_column(cells, with_rule(rules, kind=kind), spellings=spellings)
    return replace(column, rules=with_rule(column.rules, kind=None))
