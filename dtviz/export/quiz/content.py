"""What one variant of a quiz asks and tells, as HTML, whichever system it is for."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from msgspec.structs import replace

from dtviz.explain import words
from dtviz.export.outline import one_line
from dtviz.export.worksheet.content import Section, Worksheet
from dtviz.stage.markup import renderer
from dtviz.teach.questions.asking import questions_at
from dtviz.teach.questions.predicting import ask_new_row
from dtviz.teach.questions.question import Question, Range

# Our LaTeX as text, in this order. Neither system can be relied on to typeset it.
_PLAIN = [
    (r"\\mathrm\{([^{}]*)\}", r"\1"),
    (r"\^\{2\}", "²"),
    (r"\^\{([^{}]*)\}", r"^(\1)"),
    (r"\\log_\{2\}", r"\\log₂"),
    (r"\\log_\{10\}", r"\\log₁₀"),
    (r"_\{([^{}]*)\}", r"[\1]"),
    (r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"\\frac<\1|\2>"),
    (r"(?<=[<|])([^<|>]*[-+\\][^<|>]*)(?=\|[^<|>]*>|>)", r"(\1)"),
    (r"\(\\frac<([^|]*)\|([^>]*)>\)|\\frac<([^|]*)\|([^>]*)>", r"(\1\3/\2\4)"),
    (r"(log₂|log₁₀|ln) ?(\d+)", r"\1(\2)"),
    (r"\\cdots", "…"),
    (r"\\(times|cdot)", " × "),
    (r"\\Sigma", "Σ"),
    (r"\\surd", "√"),
    (r"\\[,;]|\\(?=[a-z])", " "),
    (r"(?<=[^(\s])\s*([-+=])", r" \1 "),
    ("-", "−"),
    (r"\s+", " "),
    (r"\( ", "("),
]
# Signs that Moodle or a formula filter would obey. A filter does not look across elements.
_INERT = {ord(sign): f"&#{ord(sign)};" for sign in "{}~@"} | {
    ord(sign): f"<span>&#{ord(sign)};</span>" for sign in "$\\"
}


def plain(latex: str) -> str:
    for pattern, replacement in _PLAIN:
        latex = re.sub(pattern, replacement, latex)
    return latex.strip()


render = renderer(__package__, plain=plain)


def html(template: str, **values: Any) -> str:
    """Our own markup has none of the signs that are made inert here."""
    return one_line(render(template, **values).replace("\n", " ")).translate(_INERT)


def as_html(text: str) -> str:
    return html("text.html", text=text)


@dataclass(frozen=True)
class Answer:
    """A number, give or take a tolerance. Decimals keep a range's ends exact."""

    value: Decimal
    tolerance: Decimal

    @staticmethod
    def spanning(held: Range) -> "Answer":
        low, high = Decimal(repr(held.low)), Decimal(repr(held.high))
        return Answer((low + high) / 2, (high - low) / 2)


def right_answers(question: Question) -> list[Answer]:
    """The first is centred on the true value, since it is shown as the right answer."""
    joined: list[Range] = []
    for each in sorted((r for r in question.ranges if r.tone == "right"), key=lambda r: r.low):
        if joined and joined[-1].high >= each.low:
            each = replace(joined.pop(), high=each.high)
        joined.append(each)
    answers = [Answer.spanning(each) for each in joined]
    first = next(
        Answer(value, margin)
        for value in (Decimal(f"{question.value:.{digits}g}") for digits in range(6, 18))
        for answer in answers
        if (margin := answer.tolerance - abs(value - answer.value)) >= 0
    )
    return [first, *(answer for answer in answers if answer != first)]


class Variant:
    """The questions at a table's root, and one that takes the whole tree.

    A student sees them all at once. So none is asked below the root, where its very place would
    tell the root's split, and the new row comes without the tree.
    """

    def __init__(self, sheet: Worksheet):
        self.sheet, model = sheet, sheet.model
        self.questions = [
            replace(question, evidence=[])  # the table is given once, whole
            for question in questions_at(model, 0, model.grown.is_leaf(0))
            if question.kind != "prune"
        ]
        if row := ask_new_row(model):
            self.questions.append(replace(row, evidence=row.evidence[:1]))
        self.task = html("task.html", sheet=sheet)
        self._sections = sheet.sections

    @property
    def title(self) -> str:
        """In signs that no course system cleans away, or takes for a path."""
        return " ".join(re.sub(r"[^\w().,-]", " ", self.sheet.title).split()) or "Table"

    @property
    def name(self) -> str:
        return f"{self.sheet.number:04}. {self.title}" if self.sheet.number else self.title

    def prompt(self, question: Question) -> str:
        return html("prompt.html", question=question)

    def solution(self, question: Question | None = None) -> str:
        """Of one question, or of them all."""
        asked = [question] if question else self.questions
        own = [
            Section(words.capital(each.topic), parts=[each.worked])
            for each in asked
            if each.kind in ("threshold", "row") or (question and each.kind != "choice")
        ]
        whole = question is None or question.kind == "row"
        nodes = self._sections if whole else [] if own else self._sections[:1]
        return html("solution.html", sections=[*nodes, *own])
