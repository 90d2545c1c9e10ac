"""A QTI 1.2 zip, shaped as Canvas's own export is.

Canvas has no question with several numbers. So each topic is a group of questions, one from each
variant and each with its table, and a student draws one from every group.
"""

import io
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from dtviz.errors import InputError
from dtviz.explain import words
from dtviz.export.quiz.content import Answer, Variant, as_html, html, render, right_answers
from dtviz.teach.questions.question import Question, Range

LONGEST_TEXT = 16_000  # Canvas drops a question's text that is over 16,384 characters


@dataclass(frozen=True)
class _Option:
    number: int
    name: str
    is_right: bool
    feedback: str


@dataclass(frozen=True)
class _Item:
    text: str
    options: list[_Option]
    answers: list[Answer]
    if_wrong: str
    solution: str


def write(title: str, variants: Sequence[Variant]) -> bytes:
    groups: dict[str, list[_Item]] = {}
    for number, variant in enumerate(variants):
        for topic in dict.fromkeys(question.topic for question in variant.questions):
            alike = [question for question in variant.questions if question.topic == topic]
            item = _item(variant, alike[number % len(alike)])
            groups.setdefault(words.capital(topic), []).append(item)
    # An import replaces whatever has the same identifier, so another quiz needs another.
    ident = f"dtviz_{sha256(repr(groups).encode()).hexdigest()[:16]}"
    path = f"{ident}/{ident}.xml"
    files = {
        "imsmanifest.xml": render("imsmanifest.xml", ident=ident, path=path),
        path: render("qti.xml", ident=ident, title=title, groups=groups),
    }
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, text in files.items():  # undated, so that a seed always gives the same bytes
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _item(variant: Variant, question: Question) -> _Item:
    text = variant.task + variant.prompt(question)
    if len(text) > LONGEST_TEXT:
        raise InputError("The table is too long for a Canvas question. Use fewer rows or columns.")
    options = [
        _Option(number, as_html(name), held.tone == "right", as_html(held.text))
        for number, name in enumerate(question.options, 1)
        if (held := question.mark(number))
    ]
    answers = [] if options else right_answers(question)
    if_wrong = html("mistakes.html", hint=question.hint, mistakes=_mistakes(question))
    return _Item(text, options, answers, if_wrong, variant.solution(question))


def _mistakes(question: Question) -> list[tuple[str, str]]:
    """Canvas takes every numeric answer of a question as right, so mistakes can only be listed."""
    widest: dict[str, Range] = {}
    for held in sorted(question.ranges, key=lambda each: each.high - each.low):
        if held.mistake and question.kind != "threshold":  # whose working lists every rival
            widest[held.text] = held
    return [(words.figure((held.low + held.high) / 2), text) for text, held in widest.items()]
