"""dtviz lesson"""

import sys

import click

from dtviz.cli.console import deliver, tell
from dtviz.cli.source import Source, with_source
from dtviz.export.offline.bundle import check_size
from dtviz.export.offline.lesson_page import WITH_ROWS, WITHOUT_ROWS, to_html
from dtviz.lesson import fit


@click.command()
@click.option("-o", "--output", metavar="OUT.html", required=True, help="The file to write.")
@click.option("--no-rows", is_flag=True, help="Leave out the table's rows.")
@with_source
def lesson(source: Source, output: str, no_rows: bool) -> None:
    """Write an offline lesson. FILE is a table, a saved lesson, or - for standard input."""
    source.spare(output)
    opened, screen = source.open()
    model = fit(opened)
    tell(model.notes)
    check_size(model)  # before the bar appears
    hidden = not sys.stderr.isatty()
    with click.progressbar(length=100, label="Writing", file=sys.stderr, hidden=hidden) as bar:
        page = to_html(
            model, screen, not no_rows, lambda share, _: bar.update(int(100 * share) - bar.pos)
        )
    deliver(page, output)
    tell([WITHOUT_ROWS if no_rows else f"{WITH_ROWS} --no-rows leaves them out."])
