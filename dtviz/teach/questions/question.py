"""A question as plain data, for the Practise page, quiz files and pages that have no Python.

`msgspec.to_builtins` makes JSON of it. To mark an answer, find the first range that holds the
number; a choice is answered by its option's number, from 1. Outside every range is wrong.
"""

from typing import Literal

from msgspec import Struct

from dtviz.explain.arithmetic import Worked

Kind = Literal["impurity", "threshold", "gain", "ratio", "choice", "leaf", "prune", "row"]
Tone = Literal["right", "wrong", "note"]  # a note is not counted as a try


class Range(Struct, frozen=True):
    """The answers from `low` to `high`, both included, and what is said to them."""

    low: float
    high: float
    tone: Tone
    text: str
    mistake: str = ""  # its name, if it has one


class Evidence(Struct, frozen=True):
    """A table that the student must see. Every cell is plain text."""

    title: str
    heads: list[str]
    rows: list[list[str]]
    note: str = ""
    lit_column: int = -1
    lit_row: int = -1
    targets: list[float] = []  # of rows of the lesson's table: each one's class code or number


class Question(Struct, frozen=True, kw_only=True):
    kind: Kind
    topic: str  # what a score is summed by
    node: int
    column: int = -1  # the feature that it is about
    cuts: int = 0  # how many pruning decisions come before it
    where: str
    prompt: str
    evidence: list[Evidence]
    board: Evidence | None = None  # the node's figures so far, which earlier questions asked for
    options: list[str] = []  # none if a number is typed
    value: float  # a right answer
    ranges: list[Range]  # the right ones first
    hint: str
    worked: Worked

    def mark(self, *readings: float) -> Range | None:
        """Of several readings of one answer, the kindest counts."""
        held = (r for r in self.ranges if any(r.low <= number <= r.high for number in readings))
        return next(held, None)
