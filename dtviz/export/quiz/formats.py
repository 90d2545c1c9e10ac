"""The course systems that a quiz can be written for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import sha256

from dtviz.export.quiz import moodle, qti
from dtviz.export.quiz.content import Variant


@dataclass(frozen=True)
class QuizFormat:
    title: str
    extension: str
    mime: str
    writer: Callable[[str, Sequence[Variant]], bytes]

    def write(self, variants: Sequence[Variant]) -> bytes:
        """Named by a digest, so that two quizzes do not merge in a bank and no seed is told."""
        digest = sha256("".join(variant.task for variant in variants).encode()).hexdigest()
        name = variants[0].title if variants[0].sheet.model.lesson.title else "Decision trees"
        return self.writer(f"{name} {digest[:6]}", variants)


QUIZ_FORMATS = {
    "moodle": QuizFormat("Moodle quiz", ".xml", "application/xml", moodle.write),
    "qti": QuizFormat("Canvas quiz", ".zip", "application/zip", qti.write),
}
