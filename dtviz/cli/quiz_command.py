"""dtviz quiz"""

from pathlib import Path

import click

from dtviz.cli.console import deliver_bytes, tell
from dtviz.cli.exercise_flags import asked, exercises, refuse_with_table, with_exercise
from dtviz.cli.source import Source, with_author, with_source
from dtviz.errors import InputError
from dtviz.export.quiz.content import Variant
from dtviz.export.quiz.formats import QUIZ_FORMATS
from dtviz.export.worksheet.content import MOST_ROWS
from dtviz.export.worksheet.printing import sheets_of
from dtviz.lesson import fit
from dtviz.teach.class_set import ClassSet
from dtviz.teach.exercises import Exercise, Recipe

VARIANTS = 20


@click.command()
@click.option("-o", "--output", metavar="OUT", required=True, help="A .xml or .zip file.")
@click.option(
    "--format",
    type=click.Choice(list(QUIZ_FORMATS)),
    help="Moodle XML, or a QTI 1.2 zip for Canvas. By default OUT's name decides.",
)
@click.option(
    "--count",
    type=int,
    metavar="N",
    help=f"How many variants: {VARIANTS} by default, or 1 for FILE. Several on FILE each draw "
    "--rows of its rows.",
)
@with_exercise
@with_author
@with_source
def quiz(source: Source, output: str, format: str | None, count: int | None) -> None:
    """Write a bank of quiz questions on FILE or, without one, on exercises made from --seed."""
    by_extension = {each.extension: each for each in QUIZ_FORMATS.values()}
    chosen = QUIZ_FORMATS[format] if format else by_extension.get(Path(output).suffix.lower())
    if chosen is None:
        raise InputError("Give --format moodle or --format qti, or end OUT in .xml or .zip.")
    if source.file is None and source.example is None:
        made = exercises(source, VARIANTS if count is None else count)
    else:
        source.spare(output)
        made = _on_table(source, 1 if count is None else count)
    deliver_bytes(chosen.write([Variant(sheet) for sheet in sheets_of(made)]), output)


def _on_table(source: Source, count: int) -> list[Exercise]:
    refuse_with_table([name for name in asked() if name != "rows"])
    lesson, rows = source.open()[0], asked().get("rows")
    tell(lesson.notes)
    if count == 1 and rows is None:
        if lesson.table.n_rows > MOST_ROWS:
            raise InputError(
                f"A question has room for {MOST_ROWS} rows. Give --rows or --count, to draw some."
            )
        return [Exercise(fit(lesson))]
    return ClassSet.of_table(lesson, source.settings.get("seed", Recipe.seed), rows).take(count)
