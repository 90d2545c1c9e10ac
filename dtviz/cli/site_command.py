"""dtviz site"""

import click

from dtviz.cli.console import progress_bar, tell
from dtviz.disk import read_file
from dtviz.errors import InputError
from dtviz.explain.words import count, listed
from dtviz.export.offline.lesson_page import WITH_ROWS, WITHOUT_ROWS, is_example
from dtviz.export.site.contents import built_in_pages, saved_pages
from dtviz.export.site.folder import Folder
from dtviz.export.site.pages import INDEX, TITLE, names_of, site_files
from dtviz.lesson import Lesson, Screen
from dtviz.lesson.saved import open_saved
from dtviz.teach.step_notes import set_aside_notes


@click.command()
@click.argument("saved", nargs=-1, metavar="[SAVED.dtviz.json]...")
@click.option("-o", "--output", metavar="DIR", required=True, help="The folder to write.")
@click.option("--title", default=TITLE, show_default=True, help="The heading of the index.")
@click.option("--with-rows", is_flag=True, help="Publish the saved lessons' own rows.")
@click.option("--saved-only", is_flag=True, help="Leave out the built-in lessons and exercises.")
@click.option(
    "--seed",
    type=click.IntRange(0, 10**9),
    default=1,
    show_default=True,
    help="Another seed gives other exercises.",
)
def site(
    saved: tuple[str, ...], output: str, title: str, with_rows: bool, saved_only: bool, seed: int
) -> None:
    """Write a static website: the guided lessons, examples, exercises and any saved lessons."""
    if saved_only and not saved:
        raise InputError("With --saved-only, name at least one saved lesson.")
    if not output.strip():
        raise InputError("Name a folder for the site, such as -o site.")
    lessons = {click.format_filename(path): _open(path) for path in saved}
    own = list(saved_pages(lessons, with_rows))
    tell(f"{page.file}: {note}" for page in own for note in set_aside_notes(page.model))
    pages = own if saved_only else [*own, *built_in_pages(seed)]
    folder = Folder(output)
    folder.check(names_of(pages))
    with progress_bar("Writing") as progress:
        files = site_files(pages, title.strip() or TITLE, progress)
    if removed := folder.write(files):
        tell([f"Removed from the earlier site: {listed(removed, most=6)}."])
    if private := [page.file for page in own if not is_example(page.model.lesson.table)]:
        said = WITH_ROWS if with_rows else f"{WITHOUT_ROWS} --with-rows puts the rows in."
        tell([f"{listed(private, most=6)}: {said}"])
    size = sum(map(len, files.values())) / 1e6
    click.echo(f"Wrote {count(len(pages), 'lesson')} ({size:.1f} MB). Open {folder.path / INDEX}")


def _open(path: str) -> tuple[Lesson, Screen]:
    data = read_file(path)
    try:
        return open_saved(data)
    except InputError as error:
        raise InputError(f"“{click.format_filename(path)}”: {error}") from None
