"""Where a command's output goes: the result to a file or stdout, remarks to stderr."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import click

from dtviz.disk import write_file
from dtviz.errors import InputError
from dtviz.export.outline import one_line
from dtviz.learn.progress import Progress


def tell(notes: Iterable[str]) -> None:
    for note in notes:
        click.echo(f"Note: {one_line(note)}", err=True)


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """Only a terminal shows it."""
    hidden = not sys.stderr.isatty()
    with click.progressbar(length=100, label=label, file=sys.stderr, hidden=hidden) as bar:
        yield lambda share, _: bar.update(int(100 * share) - bar.pos)


def deliver_bytes(data: bytes, output: str | None) -> None:
    if output not in (None, "-"):
        write_file(str(output), data)
    elif sys.stdout.isatty():
        raise InputError("A picture cannot be shown here. Name a file for it with -o.")
    else:
        click.echo(data, nl=False)


def deliver(text: str, output: str | None, encoding: str = "utf-8") -> None:
    """A pipe gets UTF-8, as a file does. A terminal gets escapes for what it cannot show."""
    if output not in (None, "-"):
        write_file(str(output), text.encode(encoding, "backslashreplace"))
    elif sys.stdout.isatty():
        shown = text.encode(sys.stdout.encoding, "backslashreplace")
        click.echo(shown.decode(sys.stdout.encoding), nl=False)
    else:
        click.echo(text.encode("utf-8", "backslashreplace"), nl=False)
