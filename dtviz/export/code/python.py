"""The tree as a Python program that imports nothing."""

import keyword
import math
import re
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence

from dtviz.explain.arithmetic import how_it_decides
from dtviz.export.code import python_helpers as helpers
from dtviz.export.code.notation import Notation
from dtviz.export.code.paths import (
    Condition,
    NodePath,
    blends,
    category_values,
    last_timestamp,
    node_paths,
)
from dtviz.export.outline import MAX_INDENT, bounded, facts, one_line
from dtviz.learn.data import UNSEEN
from dtviz.lesson import Model
from dtviz.lesson.answers import Answer
from dtviz.lesson.features import short_moment
from dtviz.tables.layout.names import clean_name
from dtviz.tables.values.cells import MISSING, SPACES

_TAKEN = {
    "row",
    "by_name",
    "number",
    "date",
    "category",
    "share",
    "blend",
    "BLANK",
    *keyword.kwlist,
}


def to_python(model: Model, classes: Sequence[Answer]) -> str:
    return "\n".join(bounded(_Program(model, classes).lines()))


class _Program:
    def __init__(self, model: Model, classes: Sequence[Answer]):
        self.model, self.tree, self.classes = model, model.tree, classes
        self.features = {column: model.encoded.features[column] for column in model.used_columns}
        self.kinds = {c: model.lesson.table.kinds[f.name] for c, f in self.features.items()}
        self.names = dict(zip(self.features, _variables(model), strict=True))
        self.values = {
            column: [
                repr(short_moment(str(value)) if self.kinds[column] == "date" else value)
                for value in category_values(model, feature)
            ]
            for column, feature in self.features.items()
            if feature.kind == "category"
        }

    def lines(self) -> Iterator[str]:
        # No text of the user's in the first two lines, where a comment can set the encoding.
        yield "# A decision tree from dtviz.\n\n"
        yield from (f"# {one_line(said)}" for said in how_it_decides(self.model))
        yield f"# The answer is the row's {one_line(self.model.lesson.target)}.\ndef predict(row):"
        yield '    """`row` is a dict of column names and values. An absent value is a blank."""'
        if self.features:
            yield f"    row = by_name(row, {self._column_names()!r})"
            yield from (f"    {self.names[c]} = {self._reading(c)}" for c in self.features)
            yield ""
        shallow = max(depth for _, depth in self.tree.walk()) <= MAX_INDENT
        yield from self._nested() if shallow else self._flat()
        if blends(self.tree):
            yield from self._blend()
        if self.features:
            yield from self._helpers()

    def _column_names(self) -> list[str]:
        """Those in use, and any other that could be mistaken for one of them."""
        used = {clean_name(feature.name).casefold() for feature in self.features.values()}
        names = self.model.lesson.table.kinds
        return [name for name in names if clean_name(name).casefold() in used]

    def _reading(self, column: int) -> str:
        notation = Notation(self.model, self.features[column])
        kind, rules = notation.kind, notation.rules
        given = [f"row.get({notation.feature.name!r})"]
        if kind == "category":
            given.append(f"[{', '.join(self.values[column])}]")
        if notation.blanks[: len(MISSING)] != list(MISSING):
            given.append(f"missing={notation.blanks!r}")
        elif more := notation.blanks[len(MISSING) :]:
            given.append(f"missing=MISSING + {more!r}")
        if kind == "category" and rules.merge_case is False:
            given.append("any_case=False")
        if kind == "number" and not notation.plain:
            given += [f"forms={notation.forms!r}", f"point={notation.point!r}"]
            given.append(f"separators={notation.separators!r}")
        if kind == "date" and notation.layouts:
            layouts = {each.shape: (each.fields, each.month) for each in notation.layouts}
            given += [f"layouts={layouts!r}", f"first_year={rules.first_year}"]
        if len(line := ", ".join(given)) > 70:
            line = "".join(f"\n        {each}," for each in given) + "\n    "
        return f"{kind}({line})"

    def _nested(self) -> Iterator[str]:
        for path in node_paths(self.model):
            indent = "    " * path.depth
            if path.last:
                yield f"{indent}if {self._takes(*path.last)}:"
            if path.ends:
                yield f"{indent}    {self._return(path)}"

    def _flat(self) -> Iterator[str]:
        yield "    # The tree is too deep to indent, so each leaf has its whole rule."
        for path in node_paths(self.model):
            if path.ends:
                splits = (
                    self._takes(*condition, bracket=True) for condition in path.conditions.items()
                )
                yield f"    if {' and '.join(splits)}:\n        {self._return(path)}"

    def _return(self, path: NodePath) -> str:
        answer = self.tree.predictions[path.node]
        value = float(answer) if self.tree.regression else self.classes[answer]
        held = one_line(facts(self.model, path.node)[0])
        why = "no branch for this value; " if path.stays else ""
        return f"return {value!r}  # {why}{held}"

    def _blend(self) -> Iterator[str]:
        yield "\n    # Only a blank gets here. It goes down every branch, in shares."
        given = "" if self.tree.regression else f"{list(self.classes)!r}, "
        if self.tree.cutoff:
            positive, least = self.tree.cutoff
            given = f"{self.classes[positive]!r}, {least!r}, {self.classes[1 - positive]!r}, "
        yield f"    return blend({given}["
        for path in node_paths(self.model):
            if path.ends:
                answer = self.tree.answers[path.node].tolist()
                parts = {label: p for label, p in zip(self.classes, answer, strict=False) if p}
                yield f"        ({answer[0] if self.tree.regression else parts!r},"
                shares = (
                    f"share({self.names[c]}, {self._passes(c, condition)}, {condition.blank!r})"
                    for c, condition in path.conditions.items()
                )
                yield "         " + ",\n         ".join(shares) + "),"
        yield "    ])"

    def _takes(self, column: int, condition: Condition, bracket: bool = False) -> str:
        """True for the values that meet a condition, and for a blank if all of it does."""
        if condition.blank < 1:
            return self._passes(column, condition)
        blank = f"{self.names[column]} is BLANK"
        either = f"{self._passes(column, condition)} or {blank}"
        return blank if condition.blank_only else f"({either})" if bracket else either

    def _passes(self, column: int, condition: Condition) -> str:
        name = self.names[column]
        if condition.blank_only:
            return "False"
        if condition.codes is not None:
            return self._among(column, condition.codes)
        low, high = (self._bound(column, bound) for bound in (condition.low, condition.high))
        if high:
            return f"{low} < {name} <= {high}" if low else f"{name} <= {high}"
        return f"{name} > {low}" if low else f"{name} is not BLANK"

    def _among(self, column: int, codes: Sequence[int]) -> str:
        name, values = self.names[column], self.values[column]
        if UNSEEN in codes:
            others = [values[code] for code in sorted(set(range(len(values))) - set(codes))]
            return f"{name} not in [{', '.join([*others, 'BLANK'])}]"
        listed = ", ".join(values[code] for code in codes)
        return f"{name} == {listed}" if len(codes) == 1 else f"{name} in [{listed}]"

    def _bound(self, column: int, threshold: float) -> str:
        feature = self.features[column]
        if math.isinf(threshold):
            return ""
        if feature.kind == "date":
            return repr(short_moment(last_timestamp(feature, threshold)))
        return repr(threshold).removesuffix(".0")

    def _helpers(self) -> Iterator[str]:
        kinds = set(self.kinds.values())
        yield "\n\n# The rest reads values as dtviz does.\n"
        markers = textwrap.fill(" ".join(MISSING), 80, break_on_hyphens=False)
        yield f'MISSING = """\n{markers}\n""".split()\nSPACES = {SPACES!r}'
        yield f"ACCENTS = {self._accents()!a}"
        if "category" in kinds:
            yield helpers.NARROW
        used = [helpers.BLANK, helpers.BY_NAME]
        readers = {"number": helpers.NUMBER, "date": helpers.DATE, "category": helpers.CATEGORY}
        used += [source for kind, source in readers.items() if kind in kinds]
        if blends(self.tree):
            vote = helpers.CUT_OFF if self.tree.cutoff else helpers.VOTE
            used += [helpers.SHARE, helpers.AVERAGE if self.tree.regression else vote]
        yield from ("\n" + source.rstrip() for source in used)

    def _accents(self) -> dict[str, str]:
        """The letters in use that Unicode can also write in parts, the longest first."""
        text = "".join(word for f in self.features.values() for word in (f.name, *f.labels))
        letters = set(unicodedata.normalize("NFC", text + text.upper() + text.lower()))
        pairs = [(unicodedata.normalize("NFD", letter), letter) for letter in sorted(letters)]
        return dict(sorted((p for p in pairs if p[0] != p[1]), key=lambda p: -len(p[0])))


def _variables(model: Model) -> Iterator[str]:
    """A variable for each column in use, as like its name as Python allows."""
    taken = set(_TAKEN)
    for column in model.used_columns:
        text = unicodedata.normalize("NFKC", model.encoded.features[column].name.lower())
        stem = re.sub(r"\W+", "_", text).strip("_")[:40]
        name = stem = stem if stem.isidentifier() else f"column_{column + 1}"
        copies = 0
        while name in taken:
            copies += 1
            name = f"{stem}_{copies}"
        taken.add(name)
        yield name
