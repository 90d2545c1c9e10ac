"""Numbers as people write them. Arrow does the final conversion, which rounds correctly."""

import re
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dtviz.tables.options import Decimal
from dtviz.tables.values.cells import (
    Array,
    Cells,
    Mask,
    blank_where,
    matches,
    narrow,
    sample,
    texts_of,
)

_CURRENCY = r"(?:US|AU|CA|NZ|HK|[RAC])?\p{Sc}|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|zł|Kč|kr\.?|元|円"
_SIGN = rf"(?:{_CURRENCY}|[%‰])"
# A single letter needs a space before it: 4G, 12A and 1990s are labels, and 5m may be millions.
_UNIT = (
    r" ?(?:[kmµμ]g|[kcmµμn]m|[kc]?m[²³]|m[lL]|ms|min|sec|lbs?|oz|ft|mph|km/h|m/s|kWh?|kcal|bpm|ppm"
    r"|mmHg|[kMG]?Hz|[hk]Pa|[kKMGT]B|°[CF]?|[℃℉])| (?:[gmlLshVW]|(?:year|month|week|day|hour)s?)"
)
_SAME_SIGN = {"USD": "$", "US$": "$", "EUR": "€", "GBP": "£", "INR": "₹", "kr.": "kr"}
_SAME_SIGN |= dict.fromkeys(("JPY", "CNY", "元", "円"), "¥")
_SUFFIX = rf"(?P<digit>\d)(?P<suffix>[kKMB]|bn)(?P<rest> ?(?:{_CURRENCY})?\)?)$"
_EXPONENTS = {"k": "e3", "K": "e3", "M": "e6", "B": "e9", "bn": "e9"}
_CODE = r"^(?:0\d+|\d{20,})$"
_OTHER_MARK: dict[Decimal, Decimal] = {".": ",", ",": "."}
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
    if (
        values.dtype.kind == "f"
        and np.count_nonzero(values[:200] % 1 > 0) > min(len(values), 200) / 2
    ):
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


def has_suffixes(cells: Cells) -> bool:
    """Whether K, M and B multiply. With no K, decimals or currency, 3M and 12B are labels."""
    suffixed = cells.filter(matches(cells, _SUFFIX))
    return bool(matches(suffixed, rf"\d[kK]|bn|[.,]|{_CURRENCY}").any())


def without_suffix(cells: Cells) -> tuple[Cells, Cells]:
    """125K as 125 and e3, which Arrow joins with no rounding."""
    suffixes = pc.struct_field(pc.extract_regex(cells, _SUFFIX), "suffix")
    exponents = pa.array(_EXPONENTS.values()).take(
        pc.index_in(suffixes, pa.array(list(_EXPONENTS)))
    )
    return pc.replace_substring_regex(cells, _SUFFIX, r"\1\3"), exponents


def without_unit(numbers: Cells) -> Cells:
    return pc.replace_substring_regex(numbers, rf"(\d)(?:{_UNIT})$", r"\1")


def has_one_unit(numbers: Cells) -> bool:
    """Whether most of the numbers have a unit such as kg, and none has another."""
    if not matches(sample(numbers), rf"\d(?:{_UNIT})$").any():
        return False
    digits = numbers.filter(matches(numbers, r"\d"))
    measured = matches(digits, rf"^[-+]?[\d.,' ]*\d(?:{_UNIT})?$").all()
    return bool(measured and len(units(digits)) == 1 and matches(digits, r"\D$").mean() > 0.5)


def units(cells: Cells) -> list[str]:
    """The different currencies, percent signs and units that the cells hold."""
    marked = narrow(cells.filter(matches(cells, r"[^\d.,eE+-]")))
    found = pc.extract_regex(marked, rf"(?P<sign>{_SIGN})|\d(?P<unit>{_UNIT})$").drop_null()
    written = (texts_of(pc.struct_field(found, key).unique()) for key in ("sign", "unit"))
    singular = (re.sub(r"(?<=\w\w)s$", "", text.strip()) for text in chain(*written) if text)
    return list(dict.fromkeys(_SAME_SIGN.get(text, text) for text in singular))


def evident_decimal(numbers: Cells) -> Decimal | None:
    """The decimal mark that more of these bare numbers need; None if they do not say."""
    point, comma = matches(numbers, _grammar(".")), matches(numbers, _grammar(","))
    points, commas = (point & ~comma).sum(), (comma & ~point).sum()
    return None if points == commas else "." if points > commas else ","


def against_decimal(numbers: Cells, decimal: Decimal) -> tuple[Mask, Mask]:
    """Where the other mark can only be for decimals, and where it is taken for thousands."""
    other = _OTHER_MARK[decimal]
    marked = matches(numbers, re.escape(other))
    if not marked.any():
        return marked, marked
    decimals = matches(numbers, _grammar(other)) & ~matches(numbers, _grammar(decimal))
    return decimals, marked & matches(numbers, _EITHER_WAY)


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


def parse_numbers(numbers: Cells, decimal: Decimal, exponents: Cells | None = None) -> Array:
    """The values of bare numbers, with NaN for anything else.

    A number that makes sense only with the other decimal mark is read with that one.
    """
    other = _OTHER_MARK[decimal]
    fits = matches(numbers, _grammar(decimal))
    plain = _unmarked(numbers, other)
    if not fits.all():
        rest = blank_where(numbers, fits | ~matches(numbers, _grammar(other)))
        plain = pc.if_else(fits, plain, _unmarked(rest, decimal))
    if exponents is not None:
        plain = blank_where(plain, matches(plain, "[eE]") & matches(exponents, "e"))
        plain = pc.binary_join_element_wise(plain, exponents.fill_null(""), "")
    if (values := plain_numbers(plain)) is not None:
        return values
    values = plain.cast(pa.float64()).to_numpy(zero_copy_only=False)
    return np.where(np.isfinite(values), values, np.nan)


def number_cells(values: Array) -> Cells:
    """The shortest text that reads back as the same values."""
    return pa.array(values, from_pandas=True).cast(pa.string())
