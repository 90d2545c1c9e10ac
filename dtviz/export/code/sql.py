"""The tree as one SQL CASE expression.

It is flat, a WHEN for each leaf, since databases allow few nested CASEs. A comparison with NULL
is never true, so a blank that must be shared falls past those rules to the sums that blend it.
"""

import math
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import lru_cache

import numpy as np

from dtviz.errors import InputError
from dtviz.export.code.routes import (
    TIE,
    Demand,
    Route,
    blends,
    category_values,
    moment,
    routes,
)
from dtviz.export.outline import bounded
from dtviz.learn.data import UNSEEN, Floats
from dtviz.lesson import Feature, Model
from dtviz.lesson.answers import Answer
from dtviz.lesson.features import short_moment
from dtviz.tables.values.cells import MISSING

CHAIN = 50  # operands between brackets; SQLite refuses an expression over 1,000 deep
_TRUTHS = {"true": "1", "1": "true", "false": "0", "0": "false"}


def to_sql(model: Model, classes: Sequence[Answer]) -> str:
    text = "\n".join(bounded(_Case(model, classes).lines()))
    if "\0" in text:
        raise InputError(
            "SQL cannot hold the NUL character in this table. Remove it, or use Python."
        )
    return text


class _Column:
    """The conditions on one column."""

    def __init__(self, model: Model, feature: Feature):
        source = model.lesson.table.column(feature.name)
        self.feature, self.kind = feature, source.kind
        self.name = self.value = '"' + feature.name.replace('"', '""') + '"'
        self.blank, self.filled = f"{self.name} IS NULL", f"{self.name} IS NOT NULL"
        self.values = category_values(model, feature) if feature.kind == "category" else []
        self.spellings = [[_literal(value)] for value in self.values]
        self.doubts: list[str] = []  # true for text that `predict` reads and SQL does not
        if self.kind == "category":
            self._as_text(source.rules.merge_case is not False, source.rules.missing)

    def _as_text(self, any_case: bool, missing: Sequence[str] | None) -> None:
        folded = [label.lower() for label in self.feature.labels]
        are_truths = set(folded) <= {"true", "false"}
        text = f"CAST({self.name} AS VARCHAR(99))" if are_truths else self.name
        self.value = trimmed = f"TRIM({text})"
        self.blank, self.filled = f"COALESCE({trimmed}, '') = ''", f"{trimmed} <> ''"
        if markers := [word for word in (MISSING if missing is None else missing) if word]:
            self.doubts.append(f"{trimmed} IN ({', '.join(map(_literal, markers))})")
        if " " in (text := "|".join(folded)) and "  " not in text:
            self.doubts.append(f"{trimmed} LIKE '%  %'")
        if any_case and len(set(folded)) == len(folded):
            self.value = f"LOWER({trimmed})"
            self.spellings = list(map(_lowered, self.feature.labels))
        for label, spellings in zip(folded, self.spellings, strict=True):
            if label in _TRUTHS and _TRUTHS[label] not in folded:
                spellings.append(_literal(_TRUTHS[label]))

    def takes(self, demand: Demand) -> str:
        """True for the values that meet a demand, and for a blank if all of it does."""
        if demand.blank < 1:
            return self.passes(demand)
        return self.blank if demand.blank_only else f"({self.passes(demand)} OR {self.blank})"

    def share(self, demand: Demand) -> str:
        """How much of a row meets a demand."""
        blank = f" WHEN {self.blank} THEN {_literal(demand.blank)}" if demand.blank else ""
        return f"CASE WHEN {self.passes(demand)} THEN 1{blank} ELSE 0 END"

    def passes(self, demand: Demand) -> str:
        if demand.blank_only:
            return "1 = 0"
        if demand.codes is None:
            bounds = [(">", demand.low), ("<=", demand.high)]
            tests = [f"{self.name} {op} {self._bound(t)}" for op, t in bounds if math.isfinite(t)]
            return " AND ".join(tests) or self.filled
        if UNSEEN not in demand.codes:
            return self._among(demand.codes)
        others = sorted(set(range(len(self.values))) - set(demand.codes))
        return f"{self.filled} AND NOT ({self._among(others)})" if others else self.filled

    def _bound(self, threshold: float) -> str:
        return _literal(moment(self.feature, threshold) if self.kind == "date" else threshold)

    def _among(self, codes: Sequence[int]) -> str:
        if self.kind == "date":  # SQLite keeps a date as text, with or without its zeros
            moments = (str(self.values[code]) for code in codes)
            tests = [f"{self.name} BETWEEN '{short_moment(m)}' AND '{m}'" for m in moments]
            return f"({_chain(' OR ', tests)})"
        listed = [spelling for code in codes for spelling in self.spellings[code]]
        return self.value + (f" IN ({', '.join(listed)})" if listed[1:] else f" = {listed[0]}")


class _Case:
    def __init__(self, model: Model, classes: Sequence[Answer]):
        self.tree, self.classes = model.tree, [_literal(value) for value in classes]
        self.columns = {c: _Column(model, model.features[c]) for c in model.used_columns}
        self.ends = [route for route in routes(model) if route.ends]

    def lines(self) -> Iterator[str]:
        yield "CASE"
        yield from (self._rule(route) for route in self.ends if not route.stays)
        if doubts := [test for column in self.columns.values() for test in column.doubts]:
            yield "  /* No answer for untidy text: store a word such as NA as NULL. */"
            yield from (f"  WHEN {test} THEN NULL" for test in doubts)
        if stays := [route for route in self.ends if route.stays]:
            yield "  /* A category with no branch gets the answer of the node where it stops. */"
            yield from map(self._rule, stays)
        if blends(self.tree):
            yield "  /* Only a blank gets here. It goes down every branch, in shares. */"
            yield from self._blend()
        yield "END"

    def _rule(self, route: Route) -> str:
        tests = [self.columns[column].takes(demand) for column, demand in route.demands.items()]
        answer = self.tree.predictions[route.node]
        value = _literal(float(answer)) if self.tree.regression else self.classes[answer]
        return f"  WHEN {_chain(' AND ', tests) or '1 = 1'} THEN {value}"

    def _blend(self) -> Iterator[str]:
        """A class wins if its summed share is not behind that of any later class."""
        answers = self.tree.answers[[route.node for route in self.ends]]
        reach = list(bounded(map(self._reach, self.ends)))

        def total(values: Floats) -> str:
            terms = (f"{_literal(float(values[i]))} * {reach[i]}" for i in np.flatnonzero(values))
            return _chain("\n    + ", list(terms)) or "0"

        if self.tree.regression:
            yield f"  ELSE\n      {total(answers[:, 0])}"
            return
        rivals = np.flatnonzero(answers.any(axis=0)).tolist()
        for place, code in enumerate(rivals[:-1]):
            for other in rivals[place + 1 :]:
                yield "  WHEN" if other == rivals[place + 1] else "  AND"
                yield f"      {total(answers[:, code] - answers[:, other])}\n    >= {-TIE!r}"
            yield f"  THEN {self.classes[code]}"
        yield f"  ELSE {self.classes[rivals[-1]]}"

    def _reach(self, route: Route) -> str:
        shares = [self.columns[column].share(demand) for column, demand in route.demands.items()]
        return _chain("\n        * ", shares)


def _lowered(label: str) -> list[str]:
    """What LOWER makes of a label's usual spellings. SQLite's changes only the letters A to Z."""
    if label.isascii():
        return [_literal(label.lower())]
    forms = (label, label.lower(), label.upper(), label.title())
    different = {form.encode().lower(): form for form in forms if form.lower() == label.lower()}
    return [f"LOWER({_literal(form)})" for form in different.values()]


def _chain(operator: str, operands: list[str]) -> str:
    while len(operands) > CHAIN:
        starts = range(0, len(operands), CHAIN)
        operands = [f"({operator.join(operands[start : start + CHAIN])})" for start in starts]
    return operator.join(operands)


def _literal(value: Answer) -> str:
    if isinstance(value, str):
        return "'" + value.replace("'", "''") + "'"
    return _number(value) if isinstance(value, float) else str(value).upper()


@lru_cache(maxsize=4096)
def _number(value: float) -> str:
    """The shortest text, unless SQLite would read that one bit off, as it does a few numbers."""
    with closing(sqlite3.connect(":memory:")) as database:
        exact = database.execute(f"SELECT {value!r} = ?", [value]).fetchone()[0]
    return repr(value) if exact else f"{value:.18e}"
