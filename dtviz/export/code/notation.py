"""How the tree's own table writes each column, so that a program can read the same file.

A program knows these notations and the plain ones, and gives no answer for any other. What a
notation means is not decided here: it is asked of the reader that `predict` uses.
"""

import itertools
import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from dtviz.errors import InputError
from dtviz.learn.arrays import Floats
from dtviz.lesson import Feature, Model
from dtviz.tables.conform import conform, spelling
from dtviz.tables.values.cells import SPACES, cells_of, matches, texts_of
from dtviz.tables.values.kinds import strays

MAX_NOTATIONS = 200  # of one column
PLAIN_FORMS = {"#": ("", ""), "-#": ("-", ""), "+#": ("", "")}
NO_VALUE = ("-", "--", ".", "null", "NULL", "\\N", "inf", "-inf", "Inf", "-Inf", "Infinity")
_DATE_AND_TIME = re.compile(r"([^:]*?)(?:(0?0:00(?::00(?:\.0{1,6})?)?)( ?[ap]m)?)?")


@dataclass(frozen=True)
class DateLayout:
    """Where the parts of a date are in its text."""

    shape: str  # the text in lower case, with 0 for each digit: "00/00/0000"
    fields: str  # a letter under each digit: "dd mm yyyy"; H, M, S and f for the time
    month: int = 0  # if it is written as a name


class Notation:
    def __init__(self, model: Model, feature: Feature):
        self.model, self.feature = model, feature
        self.column = model.lesson.table.column(feature.name)
        self.kind, self.rules = self.column.kind, spelling(self.column)
        self.text = cells_of([]) if self.column.text is None else self.column.text

    def read(self, texts: Sequence[str]) -> Floats:
        """What `predict` makes of some cells, as numbers or category codes."""
        name, lesson = self.feature.name, self.model.lesson
        rows = pd.DataFrame({name: pd.array(texts, dtype="str")})
        return self.feature.encode(conform(rows, lesson.table, [name], lesson.categorical)[name])

    def _value(self, text: str) -> np.generic | None:
        """The number or date that `predict` reads in a cell, if any."""
        name = self.feature.name
        with suppress(InputError):
            typed = conform(pd.DataFrame({name: [text]}), self.model.lesson.table, [name])
            return None if typed[name].isna().all() else typed[name].to_numpy()[0]
        return None

    @cached_property
    def markers(self) -> list[str]:
        words = (word.strip(SPACES) for word in self.rules.missing or ())
        return [word for word in words if word and word not in self.feature.labels]

    @cached_property
    def blanks(self) -> list[str]:
        """The words for no value. Among numbers and dates there are more than the markers."""
        if self.feature.kind == "category":
            return self.markers
        own = texts_of(self.text.filter(strays(self.column)).unique()) if len(self.text) else []
        return list(dict.fromkeys([*self.markers, *NO_VALUE, *own]))

    @cached_property
    def point(self) -> str:
        return self.rules.decimal or "."

    @cached_property
    def separators(self) -> str:
        """The marks that the table has between thousands."""
        marks = (mark for mark in ",.' \xa0\u202f" if mark != self.point)
        return "".join(mark for mark in marks if matches(self.text, rf"\d[{mark}]\d{{3}}").any())

    @cached_property
    def forms(self) -> dict[str, tuple[str, str]]:
        """What stands around a number's digits, with its sign and exponent: "($#K)" is - and e3."""
        around = pc.replace_substring_regex(self.text.unique(), r"[.,]?\d(?:.*\d)?\.?", "#")
        own = [form for form in texts_of(around.unique()) if form.count("#") == 1]
        own = [form for form in own if form not in (*PLAIN_FORMS, *self.blanks)][:MAX_NOTATIONS]
        negative = [f"-{form}" for form in own if not set(form) & set("-−–+(")]
        forms = dict(PLAIN_FORMS)
        for form in dict.fromkeys(own + negative):
            if value := self._value(form.replace("#", "25")):
                scale = value.item() / 25
                power = round(math.log10(abs(scale)))
                if abs(scale) == 10**power:
                    forms[form] = ("-" if scale < 0 else "", f"e{power}" if power else "")
        return forms

    @property
    def plain(self) -> bool:
        """Whether the numbers are written as a program writes them."""
        return self.forms == PLAIN_FORMS and self.point == "." and not self.separators

    @cached_property
    def layouts(self) -> list[DateLayout]:
        """The table's ways to write a date, other than ISO's."""
        dated = self.text.filter(~np.isnat(self.column.values)) if len(self.text) else self.text
        shapes = pc.replace_substring_regex(pc.utf8_lower(dated.unique()), r"\d", "0")
        own = [shape for shape in texts_of(shapes.unique()) if not shape.startswith("0000-00-00")]
        found = (self._layout(shape) for shape in own[:MAX_NOTATIONS])
        widths = (other for layout in found if layout for other in _widths(layout))
        layouts = {each.shape: each for each in widths if not each.shape.startswith("0000-00-00")}
        return list(layouts.values())

    def _layout(self, shape: str) -> DateLayout | None:
        """Write a known moment into the shape, in each order, until `predict` reads it back."""
        if not (parts := _DATE_AND_TIME.fullmatch(shape)):
            return None
        day, time, half = parts.groups("")
        named = re.search(r"[a-z]{3}", day)
        for order in ("dmy", "mdy", "ymd", "my", "ym", *(("dy", "yd", "y") if named else ())):
            fields = _fields(day, order) + _fields(time, "HMSf"[: len(re.findall("0+", time))])
            if len(fields) != len(day + time) or fields.count("y") not in (2, 4):
                continue
            year = (self.rules.first_year or 1969) + 44
            known = {"y": year, "m": 2, "d": 3, "H": 4, "M": 5, "S": 6, "f": 7}
            text = ""
            for field, run in itertools.groupby(fields):
                width = len(list(run))
                own = shape[len(text) : len(text) + width]
                text += f"{known[field]:09}"[-width:] if field in known else own
            if (value := self._value(text + half)) is None:
                continue
            read = pd.Timestamp(str(value))
            same_day = read.day == (3 if "d" in order else 1)
            if read.year == year and same_day and ("m" not in order or read.month == 2):
                return DateLayout(
                    shape, fields.ljust(len(shape)), 0 if "m" in order else read.month
                )
        return None


def _fields(shape: str, order: str) -> str:
    """A letter of `order` under each run of digits, or nothing if they are not as many."""
    if shape.strip() == "00000000" and order == "ymd":
        return "yyyymmdd".ljust(len(shape))
    if len(re.findall("0+", shape)) != len(order):
        return ""
    letters = iter(order)
    return re.sub("0+", lambda run: next(letters) * len(run[0]), re.sub("[^0]", " ", shape))


def _widths(layout: DateLayout) -> Iterator[DateLayout]:
    """A layout with a one-digit day, month or hour stands for those with two digits as well."""
    runs = list(re.finditer(r"(.)\1*", layout.fields))
    choices = [
        [("0", run[0]), ("00", run[0] * 2)]
        if run[0] in ("d", "m", "H")
        else [(layout.shape[run.start() : run.end()], run[0])]
        for run in runs
    ]
    for chosen in itertools.product(*choices):
        shape, fields = ("".join(part) for part in zip(*chosen, strict=True))
        yield DateLayout(shape, fields, layout.month)
