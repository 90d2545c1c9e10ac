"""Numbers as people write them. Arrow does the final conversion, which rounds correctly."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dtviz.tables.options import Decimal
from dtviz.tables.values.cells import Array, Cells, blank_where, matches, narrow, sample, texts_of

_CURRENCY = r"(?:US|AU|CA|NZ|HK|[RAC])?\p{Sc}|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|zł|Kč|kr\.?|元|円"
_SIGN = rf"(?:{_CURRENCY}|[%‰])"
# A single letter needs a space before it: 4G, 12A and 1990s are labels, and 5m may be millions.
_UNIT = (
    r" ?(?:[kmµμ]g|[kcmµμn]m|[kc]?m[²³]|m[lL]|ms|min|sec|lbs?|oz|ft|mph|km/h|m/s|kWh?|kcal|bpm|ppm"
    r"|mmHg|[kMG]?Hz|[hk]Pa|[kKMGT]B|°[CF]?|[℃℉])| (?:[gmlLshVW]|(?:year|month|week|day|hour)s?)"
)
_CODE = r"^(?:0\d+|\d{20,})$"
_EITHER_WAY = r"^[-+]?[1-9]\d{0,2}[.,]\d{3}$"


def _grammar(decimal: Decimal) -> str:
    point, group = (r"\.", ",") if decimal == "." else (",", r"\.")
    grouped = rf"[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+|[1-9]\d?(?:{group}\d\d)+{group}\d{{3}}"
    return rf"^[-+]?(?:(?:\d+|{grouped})(?:{point}\d*)?|{point}\d+)(?:[eE][-+]?\d+)?$"


def _cast(cells: Cells, to: pa.DataType) -> pa.Array | None:
    try:
        cells[:50].cast(to)  # a failing cast is slow, so fail on a few cells
        return cells.cast(to)
    except pa.ArrowInvalid:
        return None


def plain_numbers(cells: Cells) -> Array | None:
    """The values, if every filled cell is a finite number as a program would write it."""
    if len(cells) and not cells.null_count and (whole := _cast(cells, pa.int64())) is not None:
        # Arrow reads 0x1F as an integer too.
        return None if matches(_zero_first(cells), "[xX]").any() else np.asarray(whole)
    floats = _cast(cells, pa.float64())
    if floats is None:
        return None
    values = np.asarray(floats)
    return (
        values if np.count_nonzero(np.isfinite(values)) == len(cells) - cells.null_count else None
    )


def _zero_first(cells: Cells) -> Cells:
    """The different cells that go on after a first 0. Arrow's own search takes far longer."""
    cells = cells.cast(pa.string())
    _, offsets, letters = cells.buffers()
    if not letters:
        return cells[:0]
    edges = np.frombuffer(offsets, np.int32, len(cells) + 1, 4 * cells.offset)
    found = np.diff(edges) > 1
    if not found.any():
        return cells[:0]
    found &= np.frombuffer(letters, np.uint8).take(edges[:-1], mode="clip") == ord("0")
    return cells.take(np.flatnonzero(found)).unique()


def has_codes(cells: Cells, values: Array) -> bool:
    """Whether some cell is a code such as 08123, which would not survive as a number."""
    if values.dtype.kind == "f" and (np.modf(values[:200])[0] > 0).mean() > 0.5:
        return False  # measurements, whatever one of them looks like
    huge = values >= 1e19
    return bool(matches(cells if huge.any() else _zero_first(cells), _CODE).any())


def bare(cells: Cells) -> Cells:
    """The cells without currency and percent signs, and with any minus sign in front."""
    cells = narrow(cells)
    if not matches(cells, r"[^\d.,+-]|-$").any():
        return cells
    if matches(cells, r"^\d[-+]?$").all():
        return cells  # school grades: 2- is not minus two
    for pattern, replacement in (
        (rf"^(?:{_CURRENCY}) *[-–]$|^[-–] *(?:{_CURRENCY})$", "0"),  # an accountant's zero
        (rf"^([-+(–]?) ?{_SIGN} ?", r"\1"),
        (rf" ?{_SIGN}(\)?)$", r"\1"),
        (r"^\(([\d.,' ]+)\)$|^([\d.,' ]+)-$|^[-–] ?([\d.,' ]+)$", r"-\1\2\3"),
    ):
        cells = pc.replace_substring_regex(cells, pattern, replacement, max_replacements=1)
    return cells


def without_unit(numbers: Cells) -> tuple[Cells, list[str]]:
    """The numbers without a unit such as kg, and the unit, if most have it and none another."""
    if not matches(sample(numbers), rf"\d(?:{_UNIT})$").any():
        return numbers, []
    digits = numbers.filter(matches(numbers, r"\d"))
    found = pc.extract_regex(digits, rf"^[-+]?[\d.,' ]*\d(?P<unit>{_UNIT}|)$")
    if found.null_count:
        return numbers, []
    written = pc.struct_field(found, "unit")
    units = {unit.strip() for unit in texts_of(written.unique())} - {""}
    one = len({re.sub(r"(?<=\w\w)s$", "", unit) for unit in units}) == 1  # 1 year, 2 years
    if not one or matches(written, ".").mean() <= 0.5:
        return numbers, []
    return pc.replace_substring_regex(numbers, rf"(\d)(?:{_UNIT})$", r"\1"), sorted(units)


def signs(cells: Cells) -> list[str]:
    """The currency and percent signs that the cells hold."""
    found = pc.extract_regex(narrow(cells), f"(?P<sign>{_SIGN})")
    return texts_of(pc.struct_field(found, "sign").drop_null().unique())


def evident_decimal(numbers: Cells) -> Decimal | None:
    """The decimal mark that more of these bare numbers need; None if they do not say."""
    point, comma = matches(numbers, _grammar(".")), matches(numbers, _grammar(","))
    points, commas = (point & ~comma).sum(), (comma & ~point).sum()
    return None if points == commas else "." if points > commas else ","


def either_way(numbers: Cells) -> str | None:
    """The first number like 1,234, whose mark could be for decimals or for thousands."""
    found = texts_of(numbers.filter(matches(numbers, _EITHER_WAY))[:1])
    return found[0] if found else None


def usual_decimal(samples: list[Cells], likely: Decimal | None) -> Decimal | None:
    """The decimal mark of the columns that show theirs; else the likely one, if it fits."""
    marks: list[Decimal] = []
    fits = doubtful = False
    for cells in samples:
        numbers = bare(pc.utf8_trim_whitespace(cells))
        if (mark := evident_decimal(numbers)) and matches(numbers, _grammar(mark)).mean() > 0.5:
            marks.append(mark)
        if example := either_way(numbers):  # 1,250; or 1.250 beside 980
            doubtful |= mark is None
            fits |= "," in example or bool(matches(numbers, r"^\d{2,3}$").any())
    otherwise: Decimal | None = likely if fits else "." if likely and doubtful else None
    return max(marks, key=marks.count, default=otherwise)


def _unmarked(numbers: Cells, thousands: str) -> Cells:
    for mark in (thousands, " ", "'"):
        numbers = pc.replace_substring(numbers, mark, "")
    return pc.utf8_ltrim(pc.replace_substring(numbers, ",", "."), "+")


def parse_numbers(numbers: Cells, decimal: Decimal) -> Array:
    """The values of bare numbers, with NaN for anything else.

    A number that makes sense only with the other decimal mark is read with that one.
    """
    other: Decimal = "," if decimal == "." else "."
    fits = matches(numbers, _grammar(decimal))
    plain = _unmarked(numbers, other)
    if not fits.all():
        rest = blank_where(numbers, fits | ~matches(numbers, _grammar(other)))
        plain = pc.if_else(fits, plain, _unmarked(rest, decimal))
    if (values := plain_numbers(plain)) is not None:
        return values
    values = plain.cast(pa.float64()).to_numpy(zero_copy_only=False)
    return np.where(np.isfinite(values), values, np.nan)


def number_cells(values: Array) -> Cells:
    """The shortest text that reads back as the same values."""
    return pa.array(values, from_pandas=True).cast(pa.string())
