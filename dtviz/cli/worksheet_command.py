"""dtviz worksheet"""

from pathlib import Path

import click

from dtviz.cli.console import deliver, tell
from dtviz.cli.exercise_flags import asked, exercises, refuse_with_table, with_exercise
from dtviz.cli.source import Source, with_author, with_source
from dtviz.errors import InputError
from dtviz.export.worksheet.content import Worksheet
from dtviz.export.worksheet.printing import Format, sheets_of, write_sheets
from dtviz.lesson import fit

FORMATS: dict[str, Format] = {".html": "html", ".htm": "html", ".tex": "tex"}


@click.command()
@click.option("-o", "--output", metavar="OUT", required=True, help="A .html or .tex file.")
@click.option("--solution", is_flag=True, help="Write the worked solution instead.")
@click.option("--count", type=int, metavar="N", help="A numbered exercise for each of N students.")
@with_exercise
@with_author
@with_source
def worksheet(source: Source, output: str, solution: bool, count: int | None) -> None:
    """Write a worksheet on FILE or, without one, on an exercise made from --seed."""
    if (format := FORMATS.get(Path(output).suffix.lower())) is None:
        raise InputError("The output's name must end in .html or .tex.")
    if source.file is None and source.example is None:
        sheets = sheets_of(exercises(source, 1 if count is None else count))
    else:
        refuse_with_table(list(asked()) if count is None else ["count"])
        source.spare(output)
        sheets = [Worksheet(fit(source.open()[0]))]
        tell(sheets[0].model.notes)
    deliver(write_sheets(sheets, format, solution), output)
