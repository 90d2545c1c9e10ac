"""dtviz tree"""

import click

from dtviz.charts.views import VIEWS
from dtviz.cli.console import deliver, deliver_bytes, tell
from dtviz.cli.source import Source, with_source
from dtviz.disk import check_name
from dtviz.errors import InputError
from dtviz.explain.notes import tree_notes
from dtviz.export.diagrams.design import ORIENTATIONS, THEMES, Design
from dtviz.export.diagrams.image import view_sheet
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
@click.option("--view", type=click.Choice(list(VIEWS)), help="Of a picture; by default sunburst.")
@click.option("--step", type=int, metavar="N", help="Of a picture; by default the last.")
@click.option("--title", help="Of a picture.")
@click.option("--orientation", type=click.Choice(ORIENTATIONS), help="Of the tree view.")
@click.option("--size", metavar="WxH", help="Of a picture, in pixels; by default it grows to fit.")
@click.option("--theme", type=click.Choice(THEMES), help="Of a picture; by default light.")
@click.option(
    "--part",
    multiple=True,
    metavar="LABEL",
    help="Draw only what is below this branch. Repeat it to go further down.",
)
@click.option("-o", "--output", metavar="OUT", help="Write to this file.")
@with_source
def tree(
    source: Source,
    key: str | None,
    candidates: bool,
    view: str | None,
    step: int | None,
    title: str | None,
    orientation: str | None,
    size: str | None,
    theme: str | None,
    part: tuple[str, ...],
    output: str | None,
) -> None:
    """Grow a tree and print it. FILE is a table, a saved lesson, or - for standard input."""
    key = _format_for(output or "-", key)
    if candidates and key != "json":
        raise InputError("--candidates goes with --format json. For CSV, use --format candidates.")
    for_pictures = view, step, title, orientation, size, theme, part or None
    if any(given is not None for given in for_pictures) and key not in IMAGES:
        raise InputError("The options for pictures go with --format svg, png or pdf.")
    design = Design.of(title, orientation, size, theme or "light")
    source.spare(output)
    lesson, screen = source.open()
    model = fit(lesson)
    tell(model.notes if key == "text" else tree_notes(model))
    if key in IMAGES:
        view = view or ("tree" if design.orientation else screen.view)
        deliver_bytes(to_image(view_sheet(model, view, step, screen, design, part), key), output)
        return
    text = to_json(model, candidates=True) + "\n" if candidates else FORMATS[key].write(model)
    deliver(text, output, FORMATS[key].encoding)
