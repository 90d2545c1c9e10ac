"""The FILE argument and the flags that every command on a lesson shares."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from dtviz.cli.console import tell
from dtviz.cli.flags import COLUMN_LISTS, READING, author_flags, reading_flags, setting_flags
from dtviz.disk import read_file
from dtviz.errors import InputError
from dtviz.lesson import Lesson, Screen
from dtviz.lesson.saved import is_saved, open_saved
from dtviz.lesson.value import OF_THE_TARGET
from dtviz.tables import EXAMPLES, Table, read_table
from dtviz.tables.limits import MAX_BYTES


@dataclass(frozen=True)
class Source:
    """What the command line said about the lesson. A flag that was not given is absent."""

    file: str | None
    example: str | None
    settings: dict[str, Any]
    reading: dict[str, Any]

    def open(self) -> tuple[Lesson, Screen]:
        """The lesson, with the reader's notes and any guess at the target told on stderr."""
        if (self.file is None) == (self.example is None):
            raise InputError("Give either a FILE or an --example, such as --example playtennis.")
        if self.file is None:
            return self._changed(Lesson.example(str(self.example))), Screen()
        data = sys.stdin.buffer.read(MAX_BYTES + 1) if self.file == "-" else read_file(self.file)
        if is_saved(data):
            lesson, screen = open_saved(data)
            return self._changed(lesson), screen
        name = "Table" if self.file == "-" else click.format_filename(self.file, shorten=True)
        table = read_table(data, name=name, **self.reading)
        tell(table.notes)
        lesson = self._lesson(table, {})
        if lesson.guessed_target:
            tell([f"The target was guessed to be “{lesson.target}”. Set another with --target."])
            lesson = replace(lesson, guessed_target=None)  # or its own notes would say so again
        return lesson, Screen()

    def spare(self, output: str | None) -> None:
        """Refuse an output that would overwrite the input."""
        paths = [Path(name) for name in (self.file, output) if name and name != "-"]
        if len(paths) == 2 and all(map(Path.exists, paths)) and paths[0].samefile(paths[1]):
            raise InputError(f"“{output}” is the input file. Choose another name for the output.")

    def _changed(self, lesson: Lesson) -> Lesson:
        """A ready lesson, with the flags on top."""
        if self.reading:
            raise InputError(
                "An example or a saved lesson is already read. Leave out the reading options."
            )
        own = lesson.keywords()
        changed = self._lesson(lesson.table, own)
        if changed.target == lesson.target:
            return changed
        return self._lesson(lesson.table, {k: v for k, v in own.items() if k not in OF_THE_TARGET})

    def _lesson(self, table: Table, base: dict[str, Any]) -> Lesson:
        settings = base | self.settings
        for name in COLUMN_LISTS.keys() & self.settings.keys():
            settings[name] = [c for text in settings[name] for c in _columns(text, table)]
        if settings.get("keep") == ["all"] and "all" not in table.kinds:
            settings["keep"] = "all"
        return Lesson.of(table, **settings)


def _columns(text: str, table: Table) -> list[str]:
    """A column's own name may hold a comma."""
    return [text] if text in table.kinds else [name.strip() for name in text.split(",") if name]


def with_author(command: Callable[..., None]) -> Callable[..., None]:
    """Add --title and --notation, which join the settings. Put it just above `with_source`."""
    for flag in reversed(list(author_flags())):
        command = flag(command)
    return command


def with_source(command: Callable[..., None]) -> Callable[..., None]:
    """Add FILE, --example and the flags. The command gets them as one `Source`, first.

    Put it below the command's own options, so that they come first in its help.
    """
    own = command.__annotations__

    @wraps(command)
    def run(file: str | None, example: str | None, **params: Any) -> None:
        origin = click.get_current_context().get_parameter_source
        given = {
            name: value
            for name, value in params.items()
            if name not in own and origin(name) == ParameterSource.COMMANDLINE
        }
        settings = {name: value for name, value in given.items() if not name.startswith(READING)}
        reading = {k.removeprefix(READING): v for k, v in given.items() if k not in settings}
        rest = {name: value for name, value in params.items() if name in own}
        command(Source(file, example, settings, reading), **rest)

    flags = [
        click.argument("file", required=False),
        click.option(
            "--example",
            type=click.Choice(list(EXAMPLES)),
            metavar="KEY",
            help=f"A built-in table in place of FILE: {', '.join(EXAMPLES)}.",
        ),
        *setting_flags(),
        *reading_flags(),
    ]
    decorated: Callable[..., None] = run
    for flag in reversed(flags):
        decorated = flag(decorated)
    return decorated
