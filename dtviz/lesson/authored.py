"""What a lecturer adds to a lesson: a title, a book's notation, and notes on steps.

None of it changes the tree.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal

import msgspec
from msgspec.structs import replace

from dtviz.errors import InputError
from dtviz.lesson.choices import Turn
from dtviz.wording import listed, quote

LONGEST_TITLE, LONGEST_NOTE = 80, 2000  # characters
# What books write for entropy and for information gain. The first of each is ours.
SYMBOLS = {"entropy": ("Entropy", "H", "Info", "Ent"), "gain": ("Gain", "IG")}

Phase = Literal[
    "question", "node", "ask", "candidate", "compare", "validate", "split", "leaf",
    "weigh", "cut", "done",
]  # fmt: skip

_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class StepNote(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A note, and its step in the table's own words: a step's number changes with the tree."""

    text: str
    phase: Phase
    at: tuple[Turn, ...] = ()  # the way to the node
    column: str | None = None  # of a candidate
    earlier: Annotated[int, msgspec.Meta(ge=0)] = 0  # how often pruning has weighed the node before
    target: str | None = None  # of the tree that it was written on; by default, the lesson's


def _text(given: Any, what: str, longest: int) -> str:
    if not isinstance(given, str | None):
        raise InputError(f"A {what} must be text, not {quote(repr(given))}.")
    text = _UNPRINTABLE.sub("", "\n".join((given or "").splitlines())).strip()
    if len(text) > longest:
        raise InputError(
            f"A {what} can have {longest:,} characters, and {quote(text)} has {len(text):,}. "
            "Shorten it."
        )
    return text


def as_title(given: Any) -> str:
    return " ".join(_text(given, "title", LONGEST_TITLE).split())


def as_note(given: Any) -> str:
    return _text(given, "note", LONGEST_NOTE)


def as_notation(given: Any) -> str:
    """'H, IG', from either symbol or both, in any order and letter case. Ours are left out."""
    typed = " ".join(map(str, given)) if isinstance(given, list | tuple) else str(given or "")
    names = set(typed.casefold().replace(",", " ").split())
    found = [[each for each in known if each.casefold() in names] for known in SYMBOLS.values()]
    if sum(map(len, found)) < len(names) or any(len(chosen) > 1 for chosen in found):
        entropy, gain = (listed(known, "or") for known in SYMBOLS.values())
        raise InputError(
            f"There is no notation {quote(typed)}. Give one of {entropy}; one of {gain}; "
            'or one of each, as in "H, IG".'
        )
    usual = symbols("").values()
    return ", ".join(each for chosen in found for each in chosen if each not in usual)


def symbols(notation: str) -> dict[str, str]:
    """For each key of `SYMBOLS`, what this notation writes."""
    chosen = notation.split(", ")
    return {
        name: next((each for each in known if each in chosen), known[0])
        for name, known in SYMBOLS.items()
    }


def as_step_notes(
    given: Iterable[StepNote | Mapping[str, Any]], target: str
) -> tuple[StepNote, ...]:
    """Those without text are left out."""
    try:
        notes = msgspec.convert(msgspec.to_builtins(given), tuple[StepNote, ...])
    except (msgspec.ValidationError, TypeError, UnicodeError) as error:
        raise InputError(
            f"A note on a step is wrong: {error}. One looks like "
            '{"text": "All agree.", "phase": "leaf", "at": [{"column": "Wind", "branch": "Weak"}]}.'
        ) from None
    whole = (replace(note, text=as_note(note.text), target=note.target or target) for note in notes)
    return tuple(note for note in whole if note.text)
