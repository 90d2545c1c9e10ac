"""dtviz tree"""

import click

from dtviz.cli.console import deliver, tell
from dtviz.cli.source import Source, with_source
from dtviz.errors import InputError
from dtviz.export.formats import FORMATS
from dtviz.export.nested import to_json
from dtviz.lesson import fit


@click.command()
@click.option(
    "--format",
    "key",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    help="By default text, or what the output's extension says.",
)
@click.option("--candidates", is_flag=True, help="Add each column's best split to the JSON.")
@click.option("-o", "--output", metavar="OUT", help="Write to this file.")
@with_source
def tree(source: Source, key: str | None, candidates: bool, output: str | None) -> None:
    """Grow a tree and print it. FILE is a table, a saved lesson, or - for standard input."""
    implied = (key for key, each in FORMATS.items() if (output or "").endswith(each.extension))
    key = key or next(implied, "text")
    if candidates and key != "json":
        raise InputError("--candidates goes with --format json. For CSV, use --format candidates.")
    source.spare(output)
    model = fit(source.open()[0])
    tell(model.notes)
    text = to_json(model, candidates=True) + "\n" if candidates else FORMATS[key].write(model)
    deliver(text, output, FORMATS[key].encoding)
