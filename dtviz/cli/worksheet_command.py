"""dtviz worksheet"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from dtviz.cli.console import deliver, tell
from dtviz.cli.source import Source, with_source
from dtviz.errors import InputError
from dtviz.export.worksheet.content import Worksheet
from dtviz.export.worksheet.printing import Format, sheets_of, write_sheets
from dtviz.learn.settings import OPTIONS as SETTINGS
from dtviz.lesson import fit
from dtviz.teach.exercises import OPTIONS, THEMES, Recipe, class_set

FORMATS: dict[str, Format] = {".html": "html", ".htm": "html", ".tex": "tex"}


def _size(name: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    option = OPTIONS[name]
    about = f"{option.label} of an exercise, {option.low:g} to {option.high:g}"
    return click.option(
        f"--{name.replace('_', '-')}",
        type=int,
        metavar="N",
        help=f"{about}; {getattr(Recipe, name)} by default.",
    )


@click.command()
@click.option("-o", "--output", metavar="OUT", required=True, help="A .html or .tex file.")
@click.option("--solution", is_flag=True, help="Write the worked solution instead.")
@click.option("--count", type=int, metavar="N", help="A numbered exercise for each of N students.")
@click.option("--theme", type=click.Choice(list(THEMES)), help=OPTIONS["theme"].help)
@click.option(
    "--outcome", type=click.Choice(list(OPTIONS["outcome"].choices)), help=OPTIONS["outcome"].help
)
@_size("rows")
@_size("category_columns")
@_size("number_columns")
@_size("depth")
@click.option("--no-ties", is_flag=True, default=None, help=OPTIONS["no_ties"].help)
@with_source
def worksheet(
    source: Source,
    output: str,
    solution: bool,
    count: int | None,
    theme: str | None,
    outcome: str | None,
    rows: int | None,
    category_columns: int | None,
    number_columns: int | None,
    depth: int | None,
    no_ties: bool | None,
) -> None:
    """Write a worksheet on FILE or, without one, on an exercise made from --seed."""
    if (format := FORMATS.get(Path(output).suffix.lower())) is None:
        raise InputError("The output's name must end in .html or .tex.")
    params = click.get_current_context().params
    asked = {name: params[name] for name in OPTIONS if name != "seed" and params[name] is not None}
    if source.file is None and source.example is None:
        sheets = sheets_of(class_set(_request(source, asked), 1 if count is None else count))
    elif asked or count is not None:
        flag = next(iter(asked), "count").replace("_", "-")
        raise InputError(f"--{flag} is for exercises made from a seed. Leave out it or the table.")
    else:
        source.spare(output)
        sheets = [Worksheet(fit(source.open()[0]))]
        tell(sheets[0].model.notes)
    deliver(write_sheets(sheets, format, solution), output)


def _request(source: Source, asked: dict[str, Any]) -> Recipe:
    method = dict(source.settings)
    if source.reading or method.keys() - {"preset", *SETTINGS}:
        raise InputError("Flags about columns or reading need a FILE or an --example.")
    return Recipe(method.pop("seed", Recipe.seed), method=method, **asked)
