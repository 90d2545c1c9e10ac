"""Routes beside Streamlit's own. Stepping fetches frames here, and never reruns the script."""

import threading
from functools import cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from weakref import WeakKeyDictionary

import msgspec
import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dtviz.errors import InputError
from dtviz.lesson.saved import save
from dtviz.stage.assets import plotly_path
from dtviz.stage.stage import Stage, encode
from dtviz.ui.host import capacity, faults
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
# Whatever a table holds, the page can reach this server and no other.
POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:"
GONE = "This page has lost its place. Reload it; your work is kept in this tab."

_locks: WeakKeyDictionary[Stage, threading.Lock] = WeakKeyDictionary()


def _plotly(request: Request) -> Response:
    return FileResponse(plotly_path(), headers={"Cache-Control": "max-age=86400"})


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


class StayHome:
    """Turns other sites' pages away, and forbids our own page to call out.

    Streamlit would refuse them too, but only after asking the internet for this machine's address.
    """

    def __init__(self, app: ASGIApp):
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["Content-Security-Policy"] = POLICY
            await send(message)

        if scope["type"] == "lifespan" or _is_own(Headers(scope=scope)):
            await self.app(scope, receive, send_with_policy)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await PlainTextResponse("Other sites may not use this app.", 403)(scope, receive, send)


def _is_own(headers: Headers) -> bool:
    origin = headers.get("origin")
    if origin is None or origin in st.get_option("server.corsAllowedOrigins"):
        return True
    try:
        return urlsplit(origin).netloc == headers.get("host")
    except ValueError:
        return False


ROUTES = [
    Route("/dtviz/plotly.js", _plotly),
    Route("/dtviz/modules/{path:path}", _module),
    Route("/dtviz/{token}/table/{name}", _table),
    Route("/dtviz/{token}/place", _report, methods=["POST"]),
    Route("/dtviz/{token}/size", _size, methods=["POST"]),
    Route("/dtviz/{token}/{version:int}/{key:path}", _part),
]
APP_OPTIONS: dict[str, Any] = {
    "routes": ROUTES,
    "middleware": [Middleware(StayHome)],
    "lifespan": capacity.sweeping,
    "on_script_error": faults.after_callback,
}
