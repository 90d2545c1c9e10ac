"""Weka's ARFF, dense or sparse, following "ARFF (stable version)" in the Weka wiki."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

import pyarrow as pa
import pyarrow.compute as pc
from msgspec.structs import replace

from dtviz.errors import InputError
from dtviz.tables.column import Rules
from dtviz.tables.formats.raw import check_raw_shape, raw_table
from dtviz.tables.limits import UNPACKED, check_size
from dtviz.tables.values.cells import Cells, cells_of, mask, matches, texts_of
from dtviz.wording import count, quote

_START = re.compile(r"\s*+(?:%.*+\s*+)*+@(?:relation|attribute)\s", re.IGNORECASE)
# To Weka a comma is white space. A lone quote mark is a token, so that it can be reported.
_TOKEN = re.compile(r"""[^\0- ,%{}'"]+|'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|%.*|[{}'"]""")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_NUMBER = r"(?i)^[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|nan|inf(?:inity)?)$"
# The letters of Java's SimpleDateFormat. Where a name can be short or long, both are tried.
_DATE_FIELDS = {
    **{"yy": "%y", "y": "%Y", "M": "%m", "MM": "%m", "d": "%d", "D": "%j", "E": "%a", "a": "%p"},
    **{"H": "%H", "h": "%I", "m": "%M", "s": "%S", "S": "%f", "Z": "%z", "X": "%z", "z": "%Z"},
    **{"MMM": "%b", "MMMM": "%b"},
}


@dataclass
class Attribute:
    name: str
    rules: Rules
    omitted: str | None = None  # what a sparse row means by leaving it out
    values: tuple[str, ...] | None = None  # of a nominal attribute
    pattern: str | None = None  # of a date attribute, for strptime


_WEIGHT = Attribute("Weight", Rules("number", decimal=".", role="weight"))


def is_arff(text: str) -> bool:
    return bool(_START.match(text))


def read_arff(text: str) -> tuple[list[str], list[Cells], list[Rules], list[str]]:
    """The columns' names, text and declared rules, and notes."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    filled = (n for n, line in enumerate(lines, 1) if line.lstrip(", \t\x1a")[:1] not in ("", "%"))
    attributes = []
    for number in filled:
        keyword, *tokens = _tokens(lines[number - 1], number) or [""]
        if keyword.lower() == "@data":
            break
        if keyword.lower() == "@attribute":
            attributes.append(_attribute(tokens, number))
            check_raw_shape(0, len(attributes))
        elif keyword.lower() != "@relation":
            raise _bad_line(number, "does not start with @relation, @attribute or @data")
    numbers = list(filled)
    if not numbers or not attributes:
        raise InputError("The ARFF file has no rows. It needs attributes, and rows below @data.")
    check_raw_shape(len(numbers), len(attributes))
    # Weka predicts the last attribute, but many published files have their "class" elsewhere.
    target = next((each for each in attributes if each.name.lower() == "class"), attributes[-1])
    target.rules = replace(target.rules, role="target")
    weights: dict[int, str] = {}
    columns = raw_table(_rows(lines, numbers, attributes, weights)).columns
    notes = []
    if weights:
        attributes.append(_WEIGHT)
        columns.append(cells_of(weights.get(number, "1") for number in numbers))
        notes.append("The rows' weights were kept as the last column.")
    columns = [_checked(*pair, numbers) for pair in zip(attributes, columns, strict=True)]
    return [each.name for each in attributes], columns, [each.rules for each in attributes], notes


def _bad_line(number: int, fault: str) -> InputError:
    return InputError(f"Line {number:,} of the ARFF file {fault}. Correct that line.")


def _tokens(line: str, number: int) -> list[str]:
    tokens = _TOKEN.findall(line)
    if "'" in tokens or '"' in tokens:
        raise _bad_line(number, "has a quote mark that is never closed")
    return tokens[:-1] if tokens and tokens[-1][0] == "%" else tokens


def _unquoted(token: str) -> str:
    if token[0] not in "'\"":
        return token
    return re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), token[1:-1])


def _attribute(tokens: list[str], number: int) -> Attribute:
    name, kind, *rest = [*tokens, "", ""]
    kind = kind.lower().partition("[")[0]  # a range may follow, as in real[0,1]
    if kind in ("numeric", "real", "integer"):
        return Attribute(_unquoted(name), Rules("number", decimal="."), "0")
    if kind == "string":
        return Attribute(_unquoted(name), Rules("category", missing=(), merge_case=False))
    if kind == "{" and "}" in rest:
        values = tuple(map(_unquoted, rest[: rest.index("}")]))
        order = tuple(dict.fromkeys(filter(None, map(str.strip, values))))
        rules = Rules("category", order, missing=(), merge_case=False)
        return Attribute(_unquoted(name), rules, values[0] if values else None, values)
    if kind == "date":
        pattern = _date_pattern(_unquoted(rest[0]), number) if rest[0] not in ("", "{") else None
        epoch = datetime.fromisoformat("1970-01-01T00:00Z").strftime(pattern or "%Y-%m-%d")
        return Attribute(_unquoted(name), Rules("date"), epoch, pattern=pattern)
    if kind == "relational":
        raise InputError(
            f"The ARFF attribute {quote(name)} is relational: each of its cells is a table. "
            "Flatten it first, with Weka's MultiInstanceToPropositional filter."
        )
    raise _bad_line(number, "needs a name, then numeric, string, date or a list such as {a,b}")


def _rows(
    lines: list[str], numbers: list[int], attributes: list[Attribute], weights: dict[int, str]
) -> Iterator[list[str | None]]:
    """Each row's values. A row's weight, if it has one, goes into `weights` by line number."""
    omitted = [each.omitted for each in attributes]
    omitted_size, size = sum(len(text or "") for text in omitted), 0
    for number in numbers:
        tokens = _tokens(lines[number - 1], number)
        if len(tokens) > 3 and tokens[-3] == "{" and tokens[-1] == "}":
            weights[number], tokens = tokens[-2], tokens[:-3]
        row = [None if t == "?" else _unquoted(t) if t[0] in "'\"" else t for t in tokens]
        if tokens[:1] == ["{"]:
            check_size(size := size + omitted_size, UNPACKED)
            if tokens[-1] != "}" or len(tokens) % 2:
                raise _bad_line(number, "is not pairs of an index and a value between { and }")
            given, row = row[2:-1:2], omitted.copy()
            for index, value in zip(tokens[1:-1:2], given, strict=True):
                if not re.fullmatch("[0-9]{1,9}", index) or int(index) >= len(row):
                    raise _bad_line(number, f"has {quote(index)} for an attribute's index")
                row[int(index)] = value
        elif len(row) != len(attributes):
            found, wanted = count(len(row), "value"), count(len(attributes), "attribute")
            raise _bad_line(number, f"has {found} for {wanted} (a value with a space needs quotes)")
        yield row


def _checked(attribute: Attribute, cells: Cells, numbers: list[int]) -> Cells:
    """The cells, with dates in ISO form, if every one fits the declaration."""
    read = cells
    if attribute.values is not None:
        fits = mask(pc.is_in(cells, pa.array(attribute.values, pa.string())))
        wanted = "one of its declared values"
    elif attribute.rules.kind == "date":
        texts = cells.dictionary_encode()
        dates = cells_of(_iso_date(text, attribute.pattern) for text in texts_of(texts.dictionary))
        read = dates.take(texts.indices)
        fits, wanted = mask(read.is_valid()), "a date in its declared pattern"
    elif attribute.rules.kind == "number":
        texts = cells.unique()
        fits, wanted = mask(pc.is_in(cells, texts.filter(matches(texts, _NUMBER)))), "a number"
    else:
        return cells
    if (wrong := mask(cells.is_valid()) & ~fits).any():
        row = int(wrong.argmax())
        found = f"{quote(cells[row].as_py())} for {quote(attribute.name)}"
        raise _bad_line(numbers[row], f"has {found}, which is not {wanted}")
    return read


def _date_pattern(java: str, number: int) -> str:
    def translate(part: re.Match[str]) -> str:
        if not part[1]:
            return (part[0].strip("'") or "'").replace("%", "%%")
        if field := _DATE_FIELDS.get(part[0]) or _DATE_FIELDS.get(part[1]):
            return field
        raise _bad_line(number, f"has {quote(part[0])} in a date pattern, which dtviz cannot read")

    return re.sub(r"([A-Za-z])\1*|'[^']*'|%", translate, java)


def _iso_date(text: str, pattern: str | None) -> str | None:
    if pattern is None:
        with suppress(ValueError):
            return datetime.fromisoformat(text).isoformat()
        return None
    if "%y" not in pattern.lower():  # Java's dates start from 1970, and Python's from 1900
        text, pattern = f"1970 {text}", f"%Y {pattern}"
    for form in (pattern, pattern.replace("%b", "%B").replace("%a", "%A")):
        with suppress(ValueError, re.error):
            date, year = datetime.strptime(text, form), datetime.now().year
            if "%y" in form:  # Java takes the century that ends 20 years from now
                date = date.replace(year=year - 80 + (date.year - year + 80) % 100)
            return date.isoformat()
    return None
