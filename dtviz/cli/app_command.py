"""dtviz app"""

from dataclasses import replace

import click

from dtviz.cli.source import Source, with_author, with_source
from dtviz.tables import EXAMPLES


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), metavar="N", help="By default, a free one.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--allow-host",
    metavar="NAME",
    multiple=True,
    help="Another name by which browsers may reach the app. Can be repeated.",
)
@click.option(
    "--allow-origin",
    metavar="URL",
    multiple=True,
    help="A site that may show the app in a frame, such as a course system. Can be repeated.",
)
@click.option("--base-path", metavar="PATH", default="", help="Serve under this path, for a proxy.")
@with_author
@with_source
def app(
    source: Source,
    port: int | None,
    no_browser: bool,
    host: str,
    allow_host: tuple[str, ...],
    allow_origin: tuple[str, ...],
    base_path: str,
) -> None:
    """Start the app. FILE is a table, a saved lesson, or - for standard input."""
    start = None
    if source.file is not None or source.example:
        start = source.open()
    elif source.settings or source.reading:
        start = replace(source, example=next(iter(EXAMPLES))).open()
    if start:
        _ = start[0].settings  # refuse a mix that cannot work here, not in the browser

    from dtviz.ui.host.launch import serve

    serve(
        start,
        port=port,
        browser=not no_browser,
        host=host,
        allowed_hosts=allow_host,
        allowed_origins=allow_origin,
        base_path=base_path,
    )
