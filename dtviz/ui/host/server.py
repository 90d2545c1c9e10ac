"""Routes beside Streamlit's own. Stepping fetches frames here, and never reruns the script."""

import gzip
import threading
from functools import cache, partial
from pathlib import Path, PurePosixPath
from typing import Any
from weakref import WeakKeyDictionary

import msgspec
import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route

from dtviz.errors import InputError
from dtviz.lesson.saved import save
from dtviz.stage import plotly_script
from dtviz.stage.stage import Stage, encode
from dtviz.ui.host import capacity, faults
from dtviz.ui.host.guard import StayHome
from dtviz.ui.host.state import BY_TOKEN
from dtviz.ui.pages.grow.actions import Resize, resize
from dtviz.ui.pages.grow.opening import opening
from dtviz.ui.report import Report, follow
from dtviz.ui.workspace import Workspace

HEADERS = {
    "Cache-Control": "no-store",  # nothing of a table is left on a shared computer
    # Streamlit's socket leaves Nagle's algorithm on, so a reused connection stalls for 40 ms.
    "Connection": "close",
}
GONE = "This page has lost its place. Reload it; your work is kept in this tab."

_locks: WeakKeyDictionary[Stage, threading.Lock] = WeakKeyDictionary()


def _plotly(request: Request) -> Response:
    script, headers = plotly_script.compressed(), {"Cache-Control": "max-age=86400"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        headers |= {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
    else:
        script = gzip.decompress(script)
    return Response(script, media_type="text/javascript", headers=headers)


@cache
def _modules() -> dict[str, Path]:
    package = Path(__file__).parents[2]
    return {path.relative_to(package).as_posix(): path for path in package.rglob("*.js")}


def _module(request: Request) -> Response:
    if not (path := _modules().get(request.path_params["path"])):
        return PlainTextResponse("There is no such script.", 404)
    return Response(path.read_bytes(), media_type="text/javascript", headers=HEADERS)


def _part(request: Request) -> Response:
    work = BY_TOKEN.get(request.path_params["token"])
    if not work or not (stage := work.stage):
        return PlainTextResponse(GONE, 404)
    if request.path_params["version"] != work.version:
        return Response(status_code=204)  # a new tree is on its way to the page
    try:
        with _locks.setdefault(stage, threading.Lock()):  # so that parts share a node's search
            part = stage.part(request.path_params["key"])
    except InputError as error:
        return PlainTextResponse(str(error), 422)
    except (LookupError, ValueError):
        return PlainTextResponse(GONE, 404)
    return Response(encode(part), media_type="application/json", headers=HEADERS)


def _table(request: Request) -> Response:
    if not (work := BY_TOKEN.get(request.path_params["token"])):
        return PlainTextResponse(GONE, 404)
    try:
        return Response(
            save(work.lesson, work.screen), media_type="application/json", headers=HEADERS
        )
    except InputError as error:
        return PlainTextResponse(str(error), 422)


async def _report(request: Request) -> Response:
    if not (work := BY_TOKEN.get(request.path_params["token"])):
        return PlainTextResponse(GONE, 404)
    try:
        follow(work, msgspec.json.decode(await request.body(), type=Report))
    except msgspec.DecodeError as error:
        return PlainTextResponse(str(error), 422)
    return Response(status_code=204, headers=HEADERS)


async def _size(request: Request) -> Response:
    if not (work := BY_TOKEN.get(request.path_params["token"])):
        return PlainTextResponse(GONE, 404)
    try:
        asked = msgspec.json.decode(await request.body(), type=Resize)
    except msgspec.DecodeError as error:
        return PlainTextResponse(str(error), 422)
    return await run_in_threadpool(_resized, work, asked)


def _resized(work: Workspace, asked: Resize) -> Response:
    """With no new tree to give, it leaves the telling to the rerun that ends every drag."""
    with work.lock, faults.told(partial(setattr, work, "refusal")):
        if resize(work, asked) and work.stage and not work.problem:
            fresh = encode(opening(work, work.stage))
            return Response(fresh, media_type="application/json", headers=HEADERS)
    return Response(status_code=204, headers=HEADERS)


ROUTES = [
    Route("/plotly.js", _plotly),
    Route("/modules/{path:path}", _module),
    Route("/{token}/table/{name}", _table),
    Route("/{token}/place", _report, methods=["POST"]),
    Route("/{token}/size", _size, methods=["POST"]),
    Route("/{token}/{version:int}/{key:path}", _part),
]


def app_options(base_path: str | None = None) -> dict[str, Any]:
    """For `st.App`, which puts only its own routes under `server.baseUrlPath`."""
    base = st.get_option("server.baseUrlPath") if base_path is None else base_path
    return {
        "routes": [Mount(str(PurePosixPath("/", base.strip("/"), "dtviz")), routes=ROUTES)],
        "middleware": [Middleware(StayHome)],
        "lifespan": capacity.sweeping,
        "on_script_error": faults.after_callback,
    }
