"""Dates as people write them. A time with a zone becomes UTC."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dtviz.tables.values.cells import Array, Cells, matches, narrow, texts_of

DATES = np.dtype("datetime64[us]")
FIRST_YEAR = 1969  # POSIX counts two-digit years from here

_MONTHS = {
    name: number
    for number, names in enumerate(
        (
            "jan january januar janvier janv enero ene jän",
            "feb february februar février févr febrero",
            "mar march märz mär mrz mars marzo",
            "apr april avril avr abril abr",
            "may mai mayo",
            "jun june juni juin junio",
            "jul july juli juillet juil julio",
            "aug august août agosto ago",
            "sep sept september septembre septiembre",
            "oct october okt oktober octobre octubre",
            "nov november novembre noviembre",
            "dec december dez dezember décembre déc diciembre dic",
        ),
        start=1,
    )
    for name in names.split()
}
_NAME = r"(?P<m>[^\W\d]{3,10})\.?"
_DAY = r"(?P<d>\d\d?)(?:st|nd|rd|th|er|\.)?"
_YEAR = r"(?P<y>\d{4}|\d\d)"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_TIME = (
    r"(?:(?:t|,? | at )(?P<H>\d\d?):(?P<M>\d\d)(?::(?P<S>\d\d)(?:[.,](?P<f>\d{1,9}))?)?"
    r" ?(?P<half>[ap]\.?m\.?)? ?(?:z|utc|gmt)?(?P<zone>[-+]\d\d(?::?\d\d)?)?)?"
)
# In a form with a and b, either could be the day.
_FORMS = [
    re.compile(_WEEKDAY + form + _TIME)
    for form in (
        r"(?P<y>\d{4})(?P<s>[-/.]) ?(?P<m>\d\d?)(?P=s) ?(?P<d>\d\d?)\.?",
        r"(?P<a>\d\d?)(?P<s>[-/.]) ?(?P<b>\d\d?)(?P=s) ?(?P<y>\d{4})",
        r"(?P<a>\d\d?)(?P<s>[-/]|\.(?=\d\d))(?P<b>\d\d?)(?P=s)(?P<y>\d\d)",
        rf"{_DAY}(?: de | of |[-/ ])?{_NAME}(?: de |, |[-/ ])?{_YEAR}",
        rf"{_NAME}[-/ ]{_DAY}(?:, ?|[-/ ]){_YEAR}",
        rf"(?P<y>\d{{4}})[-/ ]{_NAME}[-/ ]{_DAY}",
        r"(?P<y>\d{4}) ?[年년] ?(?P<m>\d\d?) ?[月월](?: ?(?P<d>\d\d?) ?[日일])?",
        r"(?P<y>(?:19|20)\d\d)[-/](?P<m>\d\d)",
        r"(?P<m>\d\d?)/(?P<y>(?:19|20)\d\d)",
        rf"{_NAME},?[- ](?P<y>\d{{4}})",
        # Eight digits are a number first, so this serves only a column set to dates.
        r"(?P<y>(?:19|20)\d\d)(?P<m>\d\d)(?P<d>\d\d)",
    )
]
# Days since 1900, as a spreadsheet counts them. Like eight digits, this is a number first.
_DAY_COUNT = re.compile(r"[1-6][0-9]{4}(?:\.[0-9]+)?")
_LONG_YEAR = r"^[^:]*\b\d{4}\b"
ISO = r"^[1-9]\d{3}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,6})?)?)?$"
_DAY_AND_MONTH = r"^(?:[A-Za-z]+\.?,? )?(?P<a>\d\d?)[-/.] ?(?P<b>\d\d?)[-/.] ?\d\d"
ZONED = r":\d\d.*[-+]\d\d(?::?\d\d)?$"


def _time_of_day(parts: dict[str, str]) -> timedelta:
    hour, minute, second = (int(parts.get(key) or 0) for key in "HMS")
    if hour > 24 or minute > 59 or second > 60:
        raise ValueError("not a time")
    if half := parts["half"]:
        hour = hour % 12 + 12 * half.startswith("p")
    if zone := (parts["zone"] or "").replace(":", ""):
        minute -= int(zone[:3]) * 60 + int(zone[0] + (zone[3:] or "0"))
    micro = int((parts["f"] or "").ljust(6, "0")[:6])
    return timedelta(hours=hour, minutes=minute, seconds=second, microseconds=micro)


def _date(parts: dict[str, str], day_first: bool, first_year: int) -> datetime:
    if "a" in parts:
        day, month = (parts["a"], parts["b"]) if day_first else (parts["b"], parts["a"])
    else:
        day, month = parts.get("d") or "1", parts["m"]
    year = int(parts["y"])
    if len(parts["y"]) == 2:
        year = first_year + (year - first_year) % 100
    date = datetime(year, _MONTHS.get(month) or int(month), int(day))
    return date + _time_of_day(parts) if parts["H"] else date


def _parts(text: str) -> Iterator[dict[str, str]]:
    text = " ".join(text.lower().split())
    return (found.groupdict() for form in _FORMS if (found := form.fullmatch(text)))


def parse_date(text: str, day_first: bool, first_year: int = FIRST_YEAR) -> datetime | None:
    if _DAY_COUNT.fullmatch(text.strip()):
        return datetime(1899, 12, 30) + timedelta(seconds=round(float(text) * 86_400))
    for parts in _parts(text):
        with suppress(ValueError, OverflowError):
            return _date(parts, day_first, first_year)
    return None


def parse_dates(cells: Cells, day_first: bool, first_year: int) -> Array:
    """The dates, with NaT for anything else."""
    if matches(cells, ISO).all():
        with suppress(pa.ArrowInvalid):
            return np.asarray(cells.cast(pa.timestamp("us")))
    dates = [parse_date(text, day_first, first_year) for text in texts_of(narrow(cells))]
    return np.asarray(pa.array(dates, pa.timestamp("us")))


def short_years(cells: Cells) -> list[int]:
    """The different two-digit years, in order."""
    texts = texts_of(narrow(cells.filter(~matches(cells, _LONG_YEAR))))
    years = (next(_parts(text), {}).get("y", "") for text in texts)
    return sorted({int(year) for year in years if len(year) == 2})


def first_year_for(years: list[int]) -> int:
    """Where to start the hundred years so that these two-digit years stay together."""
    gaps = np.diff(years, prepend=years[-1] - 100)
    # Most dates are past, so the gap that holds this year counts double.
    present = np.searchsorted(years, datetime.now().year % 100, "right") % len(years)
    widest = int(np.argmax(np.where(np.arange(len(gaps)) == present, 2 * gaps, gaps)))
    first = years[widest] - int(gaps[widest] - 1) // 2
    return 1900 + first % 100  # which puts their middle between 1950 and 2049


def day_and_month(cells: Cells) -> tuple[str | None, bool | None]:
    """A date like 01/02/2024, if there is one, and whether the column shows the day is first."""
    found = pc.extract_regex(narrow(cells), _DAY_AND_MONTH)
    if found.null_count == len(found):
        return None, None
    a, b = (np.asarray(pc.struct_field(found, key).drop_null().cast(pa.int8())) for key in "ab")
    days, months = int((a > 12).sum()), int((b > 12).sum())
    example = cells.filter(found.is_valid())[int(np.argmax(a != b))].as_py()
    return example, None if days == months else days > months


def date_cells(values: Array) -> Cells:
    """ISO dates, without the parts of the time that are zero."""
    cells = pa.array(values, from_pandas=True).cast(pa.string())
    return pc.replace_substring_regex(cells, r"(?: 00:00:00)?\.0+$", "")
