"""dtviz lesson"""

import click

from dtviz.cli.console import deliver, progress_bar, tell
from dtviz.cli.source import Source, with_author, with_source
from dtviz.disk import check_name
from dtviz.explain.notes import tree_notes
from dtviz.export.offline.bundle import check_size
from dtviz.export.offline.lesson_page import (
    EXTENSIONS,
    WITH_ROWS,
    WITHOUT_ROWS,
    is_example,
    to_html,
)
from dtviz.lesson import fit
from dtviz.teach.step_notes import set_aside_notes


@click.command()
@click.option("-o", "--output", metavar="OUT.html", required=True, help="The file to write.")
@click.option(
    "--with-rows/--no-rows",
    default=None,
    help="Put the table's rows in the file. By default only an example's go in.",
)
@with_author
@with_source
def lesson(source: Source, output: str, with_rows: bool | None) -> None:
    """Write an offline lesson. FILE is a table, a saved lesson, or - for standard input."""
    check_name(output, "an offline lesson", *EXTENSIONS)
    source.spare(output)
    opened, screen = source.open()
    model = fit(opened)
    tell([*tree_notes(model), *set_aside_notes(model)])
    if with_rows is None:
        with_rows = is_example(opened.table)
    check_size(model)  # before the bar appears
    with progress_bar("Writing") as progress:
        page = to_html(model, screen, with_rows, progress)
    deliver(page, output)
    if with_rows:
        tell([f"{WITH_ROWS} --no-rows leaves them out."])
    else:
        tell([f"{WITHOUT_ROWS} --with-rows puts the rows in."])
