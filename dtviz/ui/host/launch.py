"""Start the app from the `dtviz` command, with the settings of `.streamlit/config.toml`."""

import os
import re
import socket
import threading
import tomllib
import webbrowser
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from dtviz.errors import InputError
from dtviz.lesson import Lesson, Screen
from dtviz.ui.host import capacity
from dtviz.ui.host.server import app_options
from dtviz.ui.main import main
from dtviz.wording import quote

PORTS = range(8501, 8601)
EVERY_INTERFACE = ("0.0.0.0", "::")


def settings() -> dict[str, Any]:
    """The file's settings by dotted name. A wheel has it in the package, a checkout at its top."""
    packaged = Path(__file__).parents[1] / "config" / "config.toml"
    path = (
        packaged if packaged.exists() else Path(__file__).parents[3] / ".streamlit" / "config.toml"
    )
    flat: dict[str, Any] = {}
    tables = [("", tomllib.loads(path.read_text(encoding="utf-8")))]
    while tables:
        prefix, table = tables.pop()
        tables += [(f"{prefix}{k}.", v) for k, v in table.items() if isinstance(v, dict)]
        flat |= {prefix + k: v for k, v in table.items() if not isinstance(v, dict)}
    return flat


def _free_port(host: str, ports: Sequence[int]) -> int:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports:
        try:
            socket.create_server((host, port), family=family).close()
        except OSError as error:
            reason = error.strerror
        else:
            return port
    raise InputError(
        f"Cannot listen on {host}, port {ports[0]}: {reason}. Try another --port or --host."
    )


def _check_addresses(hosts: Sequence[str], origins: Sequence[str], base_path: str) -> None:
    """A mistake in one would show only later, as a page that is refused."""
    for flag, given, pattern, example in [
        (
            "--allow-host",
            hosts,
            r"[\w.*-]+|[\da-fA-F]*:[\da-fA-F]*:[\da-fA-F:]*",
            "dtviz.example.edu",
        ),
        ("--allow-origin", origins, r"https?://[\w.:\[\]-]+/?", "https://moodle.example.edu"),
        ("--base-path", [base_path], r"[\w./~-]*", "/trees"),
    ]:
        for value in given:
            if not re.fullmatch(pattern, value):
                raise InputError(f"{flag} cannot be {quote(value)}. Write it like {example}.")


def serve(
    start: tuple[Lesson, Screen] | None,
    *,
    port: int | None,
    browser: bool,
    host: str,
    allowed_hosts: Sequence[str],
    allowed_origins: Sequence[str] = (),
    base_path: str = "",
) -> None:
    capacity.limit()  # a bad setting is told before the server starts
    _check_addresses(allowed_hosts, allowed_origins, base_path)
    port = _free_port(host, [port] if port else PORTS)
    own = "localhost" if host in EVERY_INTERFACE else host
    url = f"http://{f'[{own}]' if ':' in own else own}:{port}"
    base_path = base_path or os.environ.get("STREAMLIT_SERVER_BASE_URL_PATH", "")
    if base_path := base_path.strip("/"):
        url += f"/{base_path}/"
    config = settings()
    config |= {
        "server.address": host,
        "server.port": port,
        "server.allowedHosts": [*config["server.allowedHosts"], own, *allowed_hosts],
        "server.baseUrlPath": base_path,
        "logger.hideWelcomeMessage": True,  # on every interface, it looks up the public address
    }
    if allowed_origins:
        config["server.corsAllowedOrigins"] = list(allowed_origins)

    @asynccontextmanager
    async def announce(app: st.App) -> AsyncIterator[None]:
        print(f"dtviz is at {url}  (Ctrl+C stops it)", flush=True)
        if browser:
            threading.Timer(0.3, webbrowser.open, [url]).start()
        async with capacity.sweeping(app):
            yield

    options: dict[str, Any] = app_options(base_path) | {"lifespan": announce}
    st.App(partial(main, start), **options).run(config=config)
