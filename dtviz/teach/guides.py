"""The guided lessons in guides.toml: a built-in example, its settings, and notes on some steps."""

import tomllib
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any

import msgspec

from dtviz.lesson import Lesson
from dtviz.tables import EXAMPLES


@dataclass(frozen=True)
class Guide:
    key: str
    title: str
    example: str
    own_notes: dict[int, str]  # by step number, at the detail of phases
    settings: dict[str, Any] = field(default_factory=dict)  # in place of the example's own
    blurb: str = ""  # a line for a site's index
    listed: bool = True  # the later parts of a chain are not
    next: str | None = None  # the part that follows the last step
    leads_to: str | None = None  # or else the section of the Evaluate page that does
    onward: str = ""  # how the last note leads there

    @property
    def goes_on(self) -> bool:
        return bool(self.next or self.leads_to)

    @property
    def notes(self) -> dict[int, str]:
        return self.notes_ending(self.onward)

    def notes_ending(self, onward: str) -> dict[int, str]:
        """The notes, with these words for leading on to a next part."""
        if not self.goes_on:
            return self.own_notes
        last = max(self.own_notes)
        return self.own_notes | {last: f"{self.own_notes[last]} {onward}"}

    @property
    def previous(self) -> str | None:
        return next((key for key, guide in GUIDES.items() if guide.next == self.key), None)

    def lesson(self) -> Lesson:
        example = EXAMPLES[self.example]
        return Lesson.of(example.table, example.target, **self.settings)


_written = tomllib.loads((files(__package__) / "guides.toml").read_text(encoding="utf-8"))
GUIDES = {
    key: msgspec.convert({"key": key, **guide}, Guide, str_keys=True)
    for key, guide in _written.items()
}
