"""The one place that knows what is kept in Streamlit's session."""

import math
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import streamlit as st

from dtviz.learn.progress import Progress
from dtviz.ui.host import faults
from dtviz.ui.workspace import Workspace

Kept = TypeVar("Kept")
REMEMBERED = "_value"  # text and numbers under keys that end so outlast a restart of the server
PATIENCE = 0.6  # seconds of work before progress is shown

# For the routes, which have no session. A workspace goes when its session does.
BY_TOKEN: WeakValueDictionary[str, Workspace] = WeakValueDictionary()


def has_workspace() -> bool:
    return "workspace" in st.session_state


def adopt(work: Workspace) -> None:
    st.session_state["workspace"] = BY_TOKEN[work.token] = work


def workspace() -> Workspace:
    work: Workspace = st.session_state["workspace"]
    return work


def get(key: str, default: Any = None) -> Any:
    """A widget's value, or something that a page has `put`."""
    return st.session_state.get(key, default)


def put(key: str, value: Any) -> None:
    st.session_state[key] = value


def open_page(title: str) -> None:
    """Go to a page of `main.PAGES`, from a callback or while a file is being taken."""
    put("page_wanted", title)


def kept(key: str, depends_on: object, make: Callable[[], Kept]) -> Kept:
    """A page's own result, made again only when `depends_on` is no longer equal."""
    held: tuple[object, Kept] | None = get(key)
    if held is None or held[0] != depends_on:
        put(key, held := (depends_on, make()))
    return held[1]


def attempt(change: Callable[..., object], *args: Any) -> None:
    """For callbacks: a refused change is shown above the page, and leaves all as it was."""
    with workspace().lock, faults.told(refuse):
        change(*args)


def refuse(why: str) -> None:
    workspace().refusal = why


@contextmanager
def watched(on_stop: Callable[[], None], key: str = "stop") -> Iterator[Progress]:
    """Progress that appears, with a Stop button, only once the work has turned out to be slow.

    Any click makes Streamlit end the run at the next report, which is what abandons the work.
    """
    start = time.monotonic()
    slot, bar, shown_at = st.empty(), None, start + PATIENCE

    def report(share: float, doing: str) -> None:
        nonlocal bar, shown_at
        if time.monotonic() < shown_at:
            return
        if bar is None:
            row = slot.container(
                horizontal=True, vertical_alignment="bottom", key=f"progress_{key}"
            )
            bar = row.empty()
            row.button("Stop", key=key, on_click=on_stop)
        if math.isnan(share):
            bar.text(f"{doing}… {time.monotonic() - start:.0f} s", width="stretch")
        else:
            bar.progress(min(max(share, 0.0), 1.0), f"{doing}…")
        shown_at = time.monotonic() + 0.1

    yield report
    slot.empty()


def waited(
    key: str, depends_on: object, make: Callable[[], Kept], doing: str, on_stop: Callable[[], None]
) -> Kept:
    """As `kept`, for work that cannot tell its progress. It runs aside, so that it can be left."""

    def begin() -> Future[Kept]:
        thread = ThreadPoolExecutor(1)
        future = thread.submit(make)
        thread.shutdown(wait=False)
        return future

    future = kept(key, depends_on, begin)
    with watched(on_stop, f"stop_{key}") as progress:
        while wait([future], 0.05).not_done:
            progress(math.nan, doing)
    return future.result()
