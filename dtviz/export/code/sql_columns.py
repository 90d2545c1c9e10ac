"""The SQL that reads one column, whatever its type in the database.

Every value goes through its text, which is all that the types have in common. `readable` is tested
first, once, so the conditions that are repeated in each rule can be short.
"""

import math
import re
import string
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from dtviz.errors import InputError
from dtviz.export.code.notation import DateLayout, Notation
from dtviz.export.code.paths import Condition, category_values, full_timestamp, last_timestamp
from dtviz.export.code.sql_text import among, chain, literal, misread, one_of, replaced
from dtviz.learn.data import UNSEEN
from dtviz.lesson import Feature, Model
from dtviz.lesson.features import short_moment
from dtviz.tables.values.cells import cells_of, texts_of
from dtviz.tables.values.labels import keys

DIGITS = "'0123456789'"
IS_SQLITE = "CAST(CAST('2000-01-01' AS DATE) AS TEXT) = '2000'"  # it has no date type
AND, OR = "\n      AND ", "\n    OR "
_USUAL_MARKERS = ("?", "NA", "N/A", "n/a", "NaN", "nan", "#N/A")
_TRUTHS = ("true", "false", "True", "False", "TRUE", "FALSE", "1", "0", "1.0", "0.0")
_BOOLEAN_PAIRS = ({"yes", "no"}, {"y", "n"}, {"t", "f"})


def sql_column(model: Model, feature: Feature) -> "SqlColumn":
    notation = Notation(model, feature)
    if notation.kind == "category":
        return _Categories(notation)
    return _Dates(notation) if notation.kind == "date" else _Numbers(notation)


class SqlColumn(ABC):
    blank: str  # true or false, never NULL
    readable: str  # true if `predict` reads the value as these conditions do

    def __init__(self, notation: Notation):
        self.notation, self.feature = notation, notation.feature
        self.name = '"' + self.feature.name.replace('"', '""') + '"'
        self.text = f"TRIM(CAST({self.name} AS TEXT))"
        is_category = self.feature.kind == "category"
        self.values = category_values(notation.model, self.feature) if is_category else []

    def absent(self) -> str:
        """SQLite takes a quoted name that is no column's for a string."""
        name = self.feature.name
        if name not in self.feature.labels:
            return f"CAST({self.name} AS TEXT) = {literal(name)}"
        # That string is also a value here, so use backticks, for which SQLite reports a missing
        # column. Only SQLite sees them: in the others comments nest, and the name is kept in one.
        marks = re.findall(r"/\*|\*/", name)
        opened, closed = "/* " * (marks.count("*/") + 2), " */" * (marks.count("/*") + 1)
        return f"1 = 0 {opened}*/ AND `{name.replace('`', '``')}` IS NULL --{closed}\n   "

    def takes(self, condition: Condition) -> str:
        """True for the values that meet a condition, and for a blank if all of it does."""
        blank = "TRUE" if condition.blank == 1 else "FALSE"
        return f"CASE WHEN {self.blank} THEN {blank} ELSE {self.passes(condition)} END"

    def share(self, condition: Condition) -> str:
        """How much of a row meets a condition."""
        blank = f"WHEN {self.blank} THEN {literal(condition.blank)}"
        return f"CASE {blank} WHEN {self.passes(condition)} THEN 1 ELSE 0 END"

    def passes(self, condition: Condition) -> str:
        """For a value that is not blank."""
        if condition.blank_only:
            return "1 = 0"
        if condition.codes is None:
            return self._between(condition.low, condition.high) or "1 = 1"
        if UNSEEN not in condition.codes:
            return self._among(condition.codes)
        others = sorted(set(range(len(self.values))) - set(condition.codes))
        return f"NOT ({self._among(others)})" if others else "1 = 1"

    def _between(self, low: float, high: float) -> str:
        bounds = ((">", low), ("<=", high))
        return " AND ".join(self._compare(sign, t) for sign, t in bounds if math.isfinite(t))

    def _compare(self, sign: str, threshold: float) -> str:
        raise TypeError("Categories have no thresholds.")

    def _is_word(self, words: Sequence[str]) -> str:
        return one_of(f"COALESCE({self.text}, '')", ["", *words])

    @abstractmethod
    def _among(self, codes: Sequence[int]) -> str: ...


class _Numbers(SqlColumn):
    def __init__(self, notation: Notation):
        super().__init__(notation)
        if notation.rules.duration:
            raise InputError(
                f"Databases store durations such as “{self.feature.name}” in different units, so "
                "SQL cannot read them. Turn the column into a number, such as days, or use Python."
            )
        source = self.name  # not its text, which SQLite rounds to 15 digits
        values = np.asarray(notation.column.values, float)
        if notation.plain and np.isin(values[~np.isnan(values)], (0, 1)).all():
            source = self.text = replaced(f"LOWER({self.text})", [("true", "1"), ("false", "0")])
        self.value = f"CAST({source} AS DOUBLE PRECISION)"
        signs = "".join(sorted(set("".join(notation.forms)) - {"#"}))
        is_number = self._is_plain()
        if not notation.plain:
            is_written, value = self._as_written(signs)
            is_text = self._is_text()
            is_number = f"CASE WHEN {is_text}\n      THEN {is_written}\n      ELSE {is_number} END"
            self.value = f"CASE WHEN {is_text} THEN {value} ELSE {self.value} END"
        skipped = f"{signs}{notation.point}"
        first = f"SUBSTR(LTRIM({self.text}, {literal(skipped)}), 1, 1)"
        self.blank = f"COALESCE({first}, '') NOT BETWEEN '0' AND '9'"
        if numeric := [word for word in notation.blanks if word.lstrip(skipped)[:1].isdigit()]:
            self.blank = f"({self.blank} OR {one_of(self.text, numeric)})"
        words = notation.blanks if source == self.name else [w.lower() for w in notation.blanks]
        finite = f"ABS({self.value}) <= {literal(float(np.finfo(float).max))}"
        self.readable = (
            f"CASE WHEN {self.blank} THEN {self._is_word(words)}\n"
            f"    WHEN {is_number}\n    THEN {finite} END"
        )

    def _is_plain(self) -> str:
        """SQLite casts any text to a number, so the text is checked: -12.5e-3 leaves 'e-'."""
        unsigned = f"LTRIM({self.text}, '+-')"
        rest = f"TRIM(LTRIM(LTRIM(LOWER({unsigned}), {DIGITS}), '.'), {DIGITS})"
        splits = [
            f"{rest} IN ('', 'e', 'e-', 'e+')",
            f"LENGTH({self.text}) - LENGTH({unsigned}) < 2",
            f"{self.text} NOT LIKE '%..%'",
            f"RTRIM({self.text}, 'eE+-') = {self.text}",
        ]
        return AND.join(splits)

    def _is_text(self) -> str:
        """A literal takes the column's type, but in SQLite, where any number is below any text."""
        return (
            f"CAST(COALESCE(NULLIF({self.name}, {self.name}), '00') AS TEXT) = '00' "
            f"AND (NOT {IS_SQLITE} OR COALESCE({self.name}, NULL) >= ' 0')"
        )

    def _as_written(self, signs: str) -> tuple[str, str]:
        """Whether text is a number in the table's notation, such as ($4,268), and its value."""
        forms, point, marks = self.notation.forms, self.notation.point, self.notation.separators
        digits = f"TRIM({self.text}, {literal(signs)})"
        form, shape = f"REPLACE({self.text}, {digits}, '#')", _shape(digits)
        whole = [
            f"{10**n:,}".replace("1", "0").replace(",", m) for m in marks for n in range(3, 15)
        ]
        grouped = one_of(shape, whole) + OR
        grouped += one_of(f"RTRIM({shape}, '0')", [each + point for each in whole])
        ungrouped = one_of(f"TRIM({digits}, {DIGITS})", ["", point])
        valid = f"{one_of(form, forms)}{AND}({ungrouped}{OR}{digits} NOT LIKE '0%' AND ({grouped}))"

        def part(index: int) -> list[str]:
            found = {each: parts[index] for each, parts in forms.items() if parts[index]}
            whens = " ".join(f"WHEN {literal(k)} THEN {literal(v)}" for k, v in found.items())
            return [f"CASE {form} {whens} ELSE '' END"] if found else []

        bare = replaced(digits, [(mark, "") for mark in marks])
        bare = bare if point == "." else replaced(bare, [(point, ".")])
        return valid, f"CAST({' || '.join([*part(0), bare, *part(1)])} AS DOUBLE PRECISION)"

    def _compare(self, sign: str, threshold: float) -> str:
        if not (as_text := self._misread([threshold])):
            return f"{self.value} {sign} {literal(threshold)}"
        up_to = f"({self.value} <= {literal(threshold)} OR {as_text})"
        return up_to if sign == "<=" else f"NOT {up_to}"

    def _among(self, codes: Sequence[int]) -> str:
        values = [float(self.values[code]) for code in codes]
        exact, as_text = one_of(self.value, values), self._misread(values)
        return f"({exact} OR {as_text})" if as_text else exact

    def _misread(self, values: Sequence[float]) -> str:
        """True for the text of those values that SQLite would cast one bit off, if any."""
        casts = [f"CAST('{value!r}' AS DOUBLE PRECISION)" for value in values if misread(value)]
        return f"{self._is_text()} AND {among(self.value, casts)}" if casts else ""


class _Dates(SqlColumn):
    """ISO text sorts as time does. A time with an offset needs the database's own arithmetic."""

    def __init__(self, notation: Notation):
        super().__init__(notation)
        iso = replaced(self.text, [("T", " "), ("Z", ""), ("+00:00", "")])
        self.offset = f"LTRIM(SUBSTR({iso}, 17), ':.0123456789')"
        self.zoned = f"{self.text} LIKE '____-__-__%' AND {self.offset} <> ''"
        if whens := " ".join(map(self._rearranged, notation.layouts)):
            iso = f"CASE {whens} ELSE {iso} END"
        self.iso, self.blank = iso, self._is_word(notation.blanks)
        full = "0000-00-00 00:00:00.000000000"
        shapes = [full[:length] for length in (10, 16, 19, *range(21, 30))]
        month, day = f"SUBSTR({iso}, 6, 2)", f"SUBSTR({iso}, 9, 2)"
        year = f"CAST(SUBSTR({iso}, 1, 4) AS INTEGER)"
        last_day = (
            f"CASE WHEN {month} IN ('04', '06', '09', '11') THEN '30' WHEN {month} <> '02' "
            f"THEN '31' WHEN {year} % 4 = 0 AND ({year} % 100 > 0 OR {year} % 400 = 0) "
            "THEN '29' ELSE '28' END"
        )
        in_range = [
            f"{month} BETWEEN '01' AND '12'",
            f"{day} BETWEEN '01' AND {last_day}",
            f"SUBSTR({iso}, 12, 2) < '24' AND SUBSTR({iso}, 15, 1) < '6'",
            f"SUBSTR({iso}, 18, 1) < '6'",
        ]
        offsets = [sign + rest for sign in "+-" for rest in ("00", "0000", "00:00")]
        self.readable = (
            f"CASE WHEN {self.blank} THEN TRUE\n"
            f"    WHEN {self.zoned}\n"
            f"    THEN NOT {IS_SQLITE} AND {one_of(_shape(self.offset), offsets)}\n"
            f"    WHEN {one_of(_shape(iso), shapes)}\n    THEN {AND.join(in_range)} END"
        )

    def _rearranged(self, layout: DateLayout) -> str:
        def part(field: str, otherwise: int = 0) -> str:
            if not (width := layout.fields.count(field)):
                return f"'{otherwise:02}'"
            digits = f"SUBSTR({self.text}, {layout.fields.index(field) + 1}, {width})"
            number = f"CAST({digits} AS INTEGER)"
            if field == "y" and width == 2:
                first = self.notation.rules.first_year or 0
                worked_out = f"CAST({first} + ({number} + {-first % 100}) % 100 AS TEXT)"
            elif field == "H" and layout.shape.endswith(("am", "pm")):
                noon = 12 if layout.shape.endswith("pm") else 0
                worked_out = f"SUBSTR(CAST({100 + noon} + {number} % 12 AS TEXT), 2)"
            else:
                return f"'0' || {digits}" if width == 1 and field != "f" else digits
            return f"CASE WHEN LTRIM({digits}, {DIGITS}) = '' THEN {worked_out} END"

        parts = [part("y"), "'-'", part("m", layout.month), "'-'", part("d", 1)]
        for field, mark in zip("HMSf", " ::.", strict=True):
            if field in layout.fields:
                parts += [literal(mark), part(field)]
        pattern = literal(layout.shape.replace("0", "_"))
        return f"WHEN LOWER({self.text}) LIKE {pattern} THEN {' || '.join(parts)}"

    def _before(self, limit: np.datetime64) -> str:
        """The limit has no idle zeros, so that text for the same moment never sorts before it."""
        full = full_timestamp(limit)
        short = re.sub(r"(?<=:\d\d):00$", "", short_moment(full))
        exact = f"CAST({self.text} AS TIMESTAMPTZ) < CAST('{full}+00' AS TIMESTAMPTZ)"
        return f"CASE WHEN {self.zoned} THEN {exact} ELSE {self.iso} < '{short}' END"

    def _up_to(self, last: str) -> str:
        return self._before(np.datetime64(last) + np.timedelta64(1, "us"))

    def _compare(self, sign: str, threshold: float) -> str:
        up_to = self._up_to(last_timestamp(self.feature, threshold))
        return up_to if sign == "<=" else f"NOT {up_to}"

    def _among(self, codes: Sequence[int]) -> str:
        moments = (str(self.values[code]) for code in codes)
        splits = [f"{self._up_to(m)} AND NOT {self._before(np.datetime64(m))}" for m in moments]
        return f"({chain(' OR ', splits)})"


class _Categories(SqlColumn):
    """A value is one of the listed spellings, or too plain to be another spelling of a category."""

    def __init__(self, notation: Notation):
        super().__init__(notation)
        labels, markers = self.feature.labels, notation.markers
        folded = texts_of(keys(cells_of(labels)))
        self.key, any_case = self.text, notation.rules.merge_case is not False
        if any(label != label.strip(" ") for label in labels):
            self.key = f"CAST({self.name} AS TEXT)"
        elif any_case and len(set(folded) - {word.lower() for word in markers}) == len(labels):
            self.key = f"LOWER({self.text})"
        self.spellings = self._spellings(any_case)
        # A database may have loaded Yes and No as booleans. It then reads the literal as one too.
        self.boolean = any(set(folded) <= pair for pair in _BOOLEAN_PAIRS)
        # The blank test is repeated so often that the rarer markers get no answer instead.
        usual = [word for word in markers if word in _USUAL_MARKERS or len(markers) < 10]
        self.blank = self._is_word(usual)
        known = among(self.key, (each for spellings in self.spellings for each in spellings))
        rare = [word for word in markers if word not in usual]
        exact = self.key == self.text and not any_case
        self.readable = OR.join([self.blank, known, self._surely_new(folded, rare, exact)])

    def _surely_new(self, folded: list[str], rare: list[str], exact: bool) -> str:
        """True for unlisted text with nothing in it that `predict` would tidy away."""
        lower, own = f"LOWER({self.text})", "".join(folded)
        letters = {c for c in own if not unicodedata.combining(c) and (exact or not c.islower())}
        letters |= {c.upper() for c in letters if len(c.upper()) == 1 and not c.isascii()}
        letters |= set(string.ascii_lowercase + string.digits + string.punctuation + " ")
        alphabet = literal("".join(sorted(letters)))
        new = [f"LTRIM({lower}, {alphabet}) = ''", f"{self.text} NOT LIKE '%  %'"]
        has_truths = bool(set(folded) & set(_TRUTHS))
        near = [] if exact else list(folded)
        near += ["true", "false"] if has_truths else []
        if self.key != lower and near:
            new.append(f"NOT {one_of(lower, near)}")
        if rare:
            new.append(f"NOT {one_of(self.text, rare)}")
        if re.search(r"\d", own) or has_truths:
            # A database rewrites numbers, dates and times. Only a plain integer is surely new.
            integer = f"LTRIM({self.text}, {DIGITS}) = '' AND {self.text} NOT LIKE '0_%'"
            new.append(f"({integer} OR LTRIM({lower}, '0123456789.+-:e ') <> '')")
        return AND.join(new)

    def _spellings(self, any_case: bool) -> list[list[str]]:
        """For each category, the likely values of `key` that `predict` takes for it."""
        labels = self.feature.labels
        texts = [*labels, *texts_of(keys(cells_of(labels), any_case)), *_TRUTHS]
        for label in labels:
            with suppress(ValueError):
                texts += [repr(float(label)), repr(float(label)).removesuffix(".0")]
            if not label.isascii():  # SQLite's LOWER changes only the letters A to Z
                texts += [label.lower(), label.upper(), label.title()]
        texts = [text for text in dict.fromkeys(texts) if text]
        spellings: list[list[str]] = [[] for _ in labels]
        for text, code in zip(texts, self.notation.read(texts).tolist(), strict=True):
            if math.isnan(code) or code == UNSEEN:
                continue
            if self.key != f"LOWER({self.text})":
                spelled = literal(text)
            else:
                spelled = literal(text.lower()) if text.isascii() else f"LOWER({literal(text)})"
            spellings[int(code)].append(spelled)
        return spellings

    def takes(self, condition: Condition) -> str:
        if condition.blank < 1 and UNSEEN not in (condition.codes or ()):
            return self.passes(condition)  # no blank is among the spellings
        return super().takes(condition)

    def _among(self, codes: Sequence[int]) -> str:
        spelled = among(self.key, (each for code in codes for each in self.spellings[code]))
        if not self.boolean:
            return spelled
        return f"({spelled} OR {one_of(self.name, (self.feature.labels[c] for c in codes))})"


def _shape(text: str) -> str:
    return replaced(text, [(digit, "0") for digit in "123456789"])
