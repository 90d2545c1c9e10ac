"""A table as plain text, fit for JSON. Saved lessons hold this, so fields may only be added."""

from dataclasses import replace
from typing import Annotated

import msgspec
import pandas as pd
from msgspec.structs import replace as with_rule

from dtviz.tables.column import Column, Role, Rules
from dtviz.tables.options import Decimal, Kind
from dtviz.tables.values.cells import cells_of, texts_of
from dtviz.tables.values.dates import FIRST_YEAR
from dtviz.tables.values.kinds import type_column
from dtviz.tables.values.labels import exact_categories


class SheetColumn(msgspec.Struct, frozen=True, omit_defaults=True):
    name: str
    kind: Kind
    cells: tuple[str, ...]  # "" is missing, and any other text is taken as it stands
    fixed: bool = False  # the kind was declared, so edits do not change it
    order: tuple[str, ...] = ()
    decimal: Decimal | None = None
    day_first: bool | None = None
    # These two apply only to cells that are typed in later.
    missing: tuple[str, ...] | None = None
    merge_case: bool | None = None
    first_year: Annotated[int, msgspec.Meta(ge=1, le=9999)] | None = None
    suffixes: bool | None = None
    duration: bool = False
    role: Role | None = None


class Sheet(msgspec.Struct, frozen=True):
    name: str
    columns: tuple[SheetColumn, ...]
    edition: int = 1  # see `Table.edition`


def save_column(name: str, column: Column) -> SheetColumn:
    rules = msgspec.structs.asdict(column.rules)
    fixed = rules.pop("kind") is not None
    return SheetColumn(name, column.kind, tuple(texts_of(column.cells())), fixed, **rules)


def load_column(saved: SheetColumn) -> Column:
    """Nothing is guessed, so a sheet keeps its meaning when the guesses improve."""
    cells = cells_of(saved.cells)
    order = tuple(dict.fromkeys(filter(None, saved.order)))
    fields = {name: getattr(saved, name) for name in Rules.__struct_fields__}
    rules = with_rule(Rules(**fields), kind=saved.kind if saved.fixed else None, order=order)
    if saved.kind == "category":
        return Column(exact_categories(cells, order), None, rules)
    settled = with_rule(
        rules,
        kind=saved.kind,
        decimal=saved.decimal or ".",
        day_first=bool(saved.day_first),
        first_year=saved.first_year or FIRST_YEAR,
        suffixes=bool(saved.suffixes),
    )
    column = type_column(cells, settled)
    if saved.kind == "date":
        rules = with_rule(rules, first_year=column.rules.first_year)
    return replace(column, rules=rules, notes=column.notes if pd.isna(column.values).any() else ())
