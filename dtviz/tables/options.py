"""The options for reading a file, declared once for Python, the command line and the app."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from dtviz.errors import InputError

Kind = Literal["number", "date", "category"]
Decimal = Literal[".", ","]


def _about(label: str, text: str) -> Meta:
    return Meta(title=label, description=text)


class Reading(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """How to read a file; None means guess. Each field's Meta holds its label and help."""

    sheet: Annotated[
        str | None, _about("Sheet", "The workbook's sheet, by name or by number from 1.")
    ] = None
    encoding: Annotated[
        str | None, _about("Encoding", "The text encoding, such as utf-8, cp1252 or gbk.")
    ] = None
    separator: Annotated[
        str | None, _about("Separator", "The character between cells, or tab, or space.")
    ] = None
    header: Annotated[
        int | None, _about("Header row", "The row that names the columns, from 1; 0 for none.")
    ] = None
    decimal: Annotated[
        Decimal | None, _about("Decimal mark", "A point as in 1.5, or a comma as in 1,5.")
    ] = None
    day_first: Annotated[
        bool | None, _about("Day first", "Whether 01/02/2024 is 1 February, not January 2.")
    ] = None
    missing: Annotated[
        tuple[str, ...] | None,
        _about("Missing markers", "The words for a missing value, in place of ?, NA and the like."),
    ] = None
    kinds: Annotated[
        dict[str, Kind] | None,
        _about("Column kinds", "Columns to read as a number, a date or a category."),
    ] = None
    merge_case: Annotated[
        bool | None, _about("Merge letter case", "Whether Yes, yes and YES are one value.")
    ] = None
    keep_rows: Annotated[
        bool | None,
        _about("Keep every row", "Keep rows that look like units, totals or notes as data."),
    ] = None


def reading_from(options: dict[str, Any]) -> Reading:
    """Check the options that a user gave."""
    options = dict(options)
    if isinstance(options.get("header"), bool):
        options["header"] = int(options["header"])
    if isinstance(options.get("sheet"), int):
        options["sheet"] = str(options["sheet"])
    if isinstance(options.get("missing"), str):
        options["missing"] = [options["missing"]]
    try:
        return msgspec.convert(options, Reading)
    except msgspec.ValidationError as error:
        names = ", ".join(Reading.__struct_fields__)
        raise InputError(f"A reading option is wrong: {error}. The options are {names}.") from None
