"""A lesson's own keywords, declared once for Python, flags, links and the app.

Those of the algorithm itself are in `learn/settings.py`.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from dtviz.errors import InputError
from dtviz.learn.settings import Option
from dtviz.lesson.authored import as_notation, as_title
from dtviz.lesson.classes import as_class_names, as_class_weights, by_class_text
from dtviz.lesson.given_rows import row_numbers, rows_text

CUTOFF = Option(
    "Cut-off", "The probability from which the positive class is predicted.", {}, float, 0, 1, True
)


@dataclass(frozen=True)
class Keyword:
    label: str
    help: str
    kind: Literal["column", "class", "number", "rows", "by_class", "text"]
    example: str
    # From a value, or the text typed for it, to what a lesson holds. Whether a column, a class or
    # a row exists is checked against the table, by `Lesson.of` and `fit`.
    check: Callable[[Any], Any]
    write: Callable[[Any], str] = str

    def text(self, value: Any) -> str:
        """What `check` reads back as this value."""
        return "" if value is None else self.write(value)


def _column(given: Any) -> str | None:
    if isinstance(given, Iterable) and not isinstance(given, str):
        raise InputError('Name a column of the table, as in weights="Count".')
    return None if given is None else str(given)


def _label(given: Any) -> str | None:
    return None if given is None else str(given) or None


def _cutoff(given: Any) -> Any:
    if isinstance(given, str):
        if given.strip().lower() in ("", "none"):
            return None
        with suppress(ValueError):
            text = given.strip().replace(",", ".")
            given = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    return CUTOFF.check("cutoff", given)


# About rows and classes.
LESSON_OPTIONS: Mapping[str, Keyword] = {
    "weights": Keyword(
        "Counts or weights",
        "A column that says how many rows each row counts as.",
        "column",
        "Count",
        _column,
    ),
    "class_weights": Keyword(
        "Class weights",
        "How much a row of each class weighs. With balanced, every class weighs the same in all.",
        "by_class",
        "Yes=5, No=1",
        as_class_weights,
        by_class_text,
    ),
    "positive": Keyword(
        "Positive class",
        "Of two classes, the one that is looked for. By default Yes or the like, or the rarer.",
        "class",
        "Yes",
        _label,
    ),
    "cutoff": Keyword(CUTOFF.label, CUTOFF.help, "number", "0.3", _cutoff),
    "validation_rows": Keyword(
        "Validation rows",
        "Rows that judge the pruning, in place of a random share. They count from 1.",
        "rows",
        "4, 5, 8-12",
        partial(row_numbers, what="validation"),
        rows_text,
    ),
    "test_rows": Keyword(
        "Test rows",
        "Rows that test the tree, in place of a random share. They count from 1.",
        "rows",
        "4, 5, 8-12",
        partial(row_numbers, what="test"),
        rows_text,
    ),
    "set_column": Keyword(
        "Column of sets",
        "A column whose cells say train, validation or test.",
        "column",
        "split",
        lambda given: _column(given) or None,
    ),
    "class_names": Keyword(
        "Class names",
        "What the classes are called on screen. Predictions keep the table's own values.",
        "by_class",
        "0=Died, 1=Survived",
        as_class_names,
        by_class_text,
    ),
}

# These change no tree.
AUTHOR_OPTIONS: Mapping[str, Keyword] = {
    "title": Keyword(
        "Title",
        "What the lesson, worksheet or quiz is called. By default the table's name.",
        "text",
        "Week 3: ID3",
        as_title,
    ),
    "notation": Keyword(
        "Notation",
        "Your book's symbols: Entropy, H, Info or Ent for entropy, and Gain or IG for its gain.",
        "text",
        "H, IG",
        as_notation,
    ),
}
