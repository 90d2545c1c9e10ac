"""Moodle XML: a category that holds one cloze question for each variant."""

from collections.abc import Iterator, Sequence

from dtviz.export.quiz.content import Answer, Variant, as_html, render, right_answers
from dtviz.teach.questions.question import Question


def write(title: str, variants: Sequence[Variant]) -> bytes:
    clozes = ((variant.name, _text(variant), variant.solution()) for variant in variants)
    return render("moodle.xml", title=title, clozes=clozes).encode()


def _text(variant: Variant) -> str:
    asked = (f"{variant.prompt(each)}<div>{_gap(each)}</div>" for each in variant.questions)
    return variant.task + "".join(asked)


def _gap(question: Question) -> str:
    if question.options:
        return f"{{1:MULTICHOICE_V:{'~'.join(_options(question))}}}"
    return f"{{1:NUMERICAL:{'~'.join(_numbers(question))}}}"


def _options(question: Question) -> Iterator[str]:
    for held in sorted(question.ranges, key=lambda each: each.low):
        mark, name = "=" if held.tone == "right" else "%0%", question.options[int(held.low) - 1]
        yield f"{mark}{_quoted(name)}#{_quoted(held.text or question.hint)}"


def _numbers(question: Question) -> Iterator[str]:
    """Moodle takes the first that fits."""
    for answer in right_answers(question):
        yield f"={_number(answer)}"
    for held in question.ranges:
        if held.tone != "right":
            yield f"%0%{_number(Answer.spanning(held))}#{_quoted(held.text)}"
    yield f"%0%*#{_quoted(question.hint)}"


def _number(answer: Answer) -> str:
    return f"{answer.value.normalize():f}:{answer.tolerance.normalize():f}"


def _quoted(text: str) -> str:
    r"""Within a gap Moodle decodes entities, reads \# as #, and shows the result as HTML."""
    return as_html(text).replace("&", "&amp;").replace("#", r"\#")
