"""What a viewer has done on the Practise page, as plain data that outlasts a reload."""

from hashlib import sha256
from typing import Literal

import msgspec

from dtviz.lesson import Lesson
from dtviz.lesson.keywords import LESSON_OPTIONS
from dtviz.teach.exercises import Recipe
from dtviz.teach.practice import Move

MOST_RUNS = 20


class Coursework(msgspec.Struct):
    section: Literal["run", "exercises"] = "run"
    runs: dict[str, list[Move]] = {}  # by `_key`; the one last shown comes last
    exercise: Recipe = Recipe(method={"preset": "id3"})
    sheet_source: Literal["exercise", "table"] = "exercise"
    sheet_format: Literal["html", "tex", "moodle", "qti"] = "html"
    sheet_count: int = 1

    def moves(self, lesson: Lesson) -> list[Move]:
        return self.runs.get(_key(lesson), [])

    def keep(self, lesson: Lesson, moves: list[Move]) -> None:
        """Each table and method has its own run. One without moves takes no room."""
        self.runs.pop(key := _key(lesson), None)
        if moves:
            self.runs = dict([*self.runs.items(), (key, moves)][-MOST_RUNS:])


def _key(lesson: Lesson) -> str:
    """All that the questions depend on. Manual splits are no part of a run."""
    asked = lesson.target, lesson.columns, sorted(lesson.categorical), lesson.settings
    options = [getattr(lesson, name) for name in LESSON_OPTIONS]
    return sha256(repr((lesson.table.fingerprint, asked, options)).encode()).hexdigest()[:16]
