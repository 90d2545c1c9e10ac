"""dtviz tree"""

import click

from dtviz.charts.views import VIEWS
from dtviz.cli.console import deliver, deliver_bytes, tell
from dtviz.cli.source import Source, with_source
from dtviz.disk import check_name
from dtviz.errors import InputError
from dtviz.export.diagrams.image import view_figure
from dtviz.export.diagrams.image_file import IMAGES, to_image
from dtviz.export.formats import FORMATS
from dtviz.export.nested import to_json
from dtviz.lesson import fit

PLAIN_TEXT = (".txt", ".text", ".md", ".markdown")
ALSO = {"dot": [".gv"], "mermaid": [".mermaid"]}
EXTENSIONS = {key: [each.extension, *ALSO.get(key, [])] for key, each in FORMATS.items()}
EXTENSIONS |= {key: [f".{key}"] for key in IMAGES}


def _format_for(output: str, asked: str | None) -> str:
    """The format asked for, or else the one that the name says. The two must agree."""
    named = (key for key, ends in EXTENSIONS.items() if output.lower().endswith(tuple(ends)))
    key = asked or next(named, "text")
    allowed = EXTENSIONS[key] if key in IMAGES else [*EXTENSIONS[key], *PLAIN_TEXT]
    try:
        check_name(output, key, *allowed)
    except InputError:
        if asked:
            raise
        written = ", ".join(dict.fromkeys(ends[0] for ends in EXTENSIONS.values()))
        raise InputError(
            f"dtviz tree cannot write the format of “{output}”. End its name in one of {written}; "
            "for a web page, use dtviz lesson."
        ) from None
    return key


@click.command()
@click.option(
    "--format",
    "key",
    type=click.Choice(list(EXTENSIONS), case_sensitive=False),
    help="By default text, or what the output's extension says.",
)
@click.option("--candidates", is_flag=True, help="Add each column's best split to the JSON.")
@click.option(
    "--view", type=click.Choice(list(VIEWS)), help="For svg and png; by default sunburst."
)
@click.option("--step", type=int, metavar="N", help="For svg and png; by default the last.")
@click.option("-o", "--output", metavar="OUT", help="Write to this file.")
@with_source
def tree(
    source: Source,
    key: str | None,
    candidates: bool,
    view: str | None,
    step: int | None,
    output: str | None,
) -> None:
    """Grow a tree and print it. FILE is a table, a saved lesson, or - for standard input."""
    key = _format_for(output or "-", key)
    if candidates and key != "json":
        raise InputError("--candidates goes with --format json. For CSV, use --format candidates.")
    if (view or step is not None) and key not in IMAGES:
        raise InputError("--view and --step go with --format svg or png.")
    source.spare(output)
    lesson, screen = source.open()
    model = fit(lesson)
    tell(model.notes)
    if key in IMAGES:
        deliver_bytes(to_image(view_figure(model, view or screen.view, step, screen), key), output)
        return
    text = to_json(model, candidates=True) + "\n" if candidates else FORMATS[key].write(model)
    deliver(text, output, FORMATS[key].encoding)
