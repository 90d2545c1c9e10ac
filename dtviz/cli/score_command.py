"""dtviz score"""

import click

from dtviz.cli.console import deliver, tell
from dtviz.cli.source import Source, with_source
from dtviz.disk import read_file
from dtviz.evaluate.new_rows import read_rows, score_rows
from dtviz.evaluate.rates import figures
from dtviz.evaluate.scores import scores
from dtviz.explain.notes import tree_notes
from dtviz.lesson import fit


@click.command()
@click.option(
    "--rows",
    metavar="FILE",
    help="A table with the target column. By default the test, validation or training rows.",
)
@with_source
def score(source: Source, rows: str | None) -> None:
    """Print a tree's figures. FILE is a table, a saved lesson, or - for standard input."""
    model = fit(source.open()[0])
    tell(tree_notes(model))
    if rows is None:
        which, scored = next(iter(scores(model).items()))
        tell([f"These figures are for the {which} rows."])
    else:
        name = click.format_filename(rows, shorten=True)
        scored = score_rows(model, read_rows(name, read_file(rows)))
    lines = figures(scored, model.positive).items()
    deliver("".join(f"{name}\t{value:.10g}\n" for name, value in lines), None)
