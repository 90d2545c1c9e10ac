"""The formats that a tree is written in, listed once for the command, Python and the app."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from dtviz.export.candidate_table import to_candidates
from dtviz.export.code.python import to_python
from dtviz.export.code.rules import to_rules
from dtviz.export.code.sql import to_sql
from dtviz.export.diagrams.graph_languages import to_dot, to_mermaid
from dtviz.export.nested import to_json
from dtviz.export.text import to_text
from dtviz.lesson import Model
from dtviz.lesson.answers import Answer, class_values, literals


@dataclass(frozen=True)
class Format:
    title: str
    description: str
    extension: str
    mime: str
    language: str  # for syntax colours
    writer: Callable[..., str]
    typed: bool = False  # the writer takes the classes in the target's own type
    encoding: str = "utf-8"  # of a file

    def write(self, model: Model, classes: Sequence[Answer] = ()) -> str:
        """The text, ending in a line break. Raises InputError where the format cannot hold it."""
        if not self.typed:
            return self.writer(model) + "\n"
        return self.writer(model, classes or literals(model, class_values(model))) + "\n"


FORMATS = {
    "text": Format(
        "Outline",
        "The tree as indented text, with counts and gains.",
        ".txt",
        "text/plain",
        "text",
        to_text,
    ),
    "json": Format(
        "JSON",
        "Every node with its numbers, for other programs.",
        ".json",
        "application/json",
        "json",
        to_json,
    ),
    "rules": Format(
        "Rules",
        "If-then rules for each leaf, and for blanks and new categories.",
        ".txt",
        "text/plain",
        "text",
        to_rules,
    ),
    "python": Format(
        "Python",
        "A predict(row) function that needs no imports.",
        ".py",
        "text/x-python",
        "python",
        to_python,
        typed=True,
    ),
    "sql": Format(
        "SQL",
        "One CASE expression that predicts inside a database.",
        ".sql",
        "application/sql",
        "sql",
        to_sql,
        typed=True,
    ),
    "dot": Format(
        "Graphviz",
        "A diagram in the DOT language.",
        ".dot",
        "text/vnd.graphviz",
        "dot",
        to_dot,
    ),
    "mermaid": Format(
        "Mermaid",
        "A diagram for Markdown pages.",
        ".mmd",
        "text/plain",
        "mermaid",
        to_mermaid,
    ),
    "candidates": Format(
        "Candidates",
        "Each column's best split at every node, for a spreadsheet.",
        ".csv",
        "text/csv",
        "csv",
        to_candidates,
        encoding="utf-8-sig",  # Excel needs the mark
    ),
}
