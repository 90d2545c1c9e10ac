"""The server's memory: take back what viewers have left behind, and bound all of them together."""

import asyncio
import ctypes
import gc
import os
import platform
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psutil
import pyarrow

from dtviz.errors import InputError
from dtviz.ui.host import internals

MB = 2**20
SWEEP_SECONDS = 2  # well under server.disconnectedSessionTTL, so that every session is seen
GROWTH = 100 * MB  # by which memory may grow before garbage is looked for
UPLOAD_FACTOR = 12  # a file's bytes, its table and its tree, at their peak, over the file's size
CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")
GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
M_ARENA_MAX = -8  # from malloc.h

_promised: dict[str, int] = {}  # by session, to uploads that are still being read
_admitting = threading.Lock()


def limit() -> int:
    """Bytes for the whole server: DTVIZ_MEMORY_MB, or half of the machine's or container's."""
    if given := os.environ.get("DTVIZ_MEMORY_MB"):
        if not given.isdecimal():
            raise InputError(f"DTVIZ_MEMORY_MB must be a whole number, such as 4000, not {given}.")
        return int(given) * MB
    total: int = psutil.virtual_memory().total
    with suppress(OSError, ValueError):  # no container, or one with no limit
        total = min(total, int(CONTAINER_LIMIT.read_text(encoding="ascii")))
    return total // 2


def used() -> int:
    return int(psutil.Process().memory_info().rss)


def admit(size: int) -> None:
    """Sets memory aside for this viewer's upload until `release`, or refuses it.

    Someone alone on the server has only the limits on a file to keep to.
    """
    viewer, need = internals.session_id(), size * UPLOAD_FACTOR
    with _admitting:
        others = internals.sessions().keys() - {viewer}
        room = limit() - sum(_promised.get(other, 0) for other in others)
        if others and used() + need > room:
            give_back()
            if used() + need > room:
                raise InputError(
                    "The server is too full to take this file just now, and your work is as it "
                    "was. Try again in a few minutes, or with fewer rows."
                )
        _promised[viewer] = need


def release() -> None:
    _promised.pop(internals.session_id(), None)


def give_back() -> None:
    """Frees what only reference cycles hold, and has the allocator return it to the system."""
    gc.collect()
    internals.drop_unused_files()
    if GLIBC:
        GLIBC.malloc_trim(0)


def _use_one_heap() -> None:
    """Each run has a thread of its own, and what a thread's own heap has freed is not returned."""
    pyarrow.set_memory_pool(pyarrow.system_memory_pool())
    if GLIBC:
        GLIBC.mallopt(M_ARENA_MAX, 1)


@asynccontextmanager
async def sweeping(app: object) -> AsyncIterator[None]:
    """For the life of the server. Streamlit itself ends a session only when another one leaves."""
    limit()  # a bad setting stops the start, and not someone's upload
    _use_one_heap()
    task = asyncio.create_task(_sweep())
    yield
    task.cancel()


async def _sweep() -> None:
    known, low, owed = dict[str, object](), used(), 0
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        present = internals.sessions()
        for viewer in known.keys() - present.keys():
            internals.end_session(known[viewer])
            _promised.pop(viewer, None)
            owed = 2  # a session's last thread and its downloads outlast the first pass
        known, low = present, min(low, used())
        if owed or used() > low + GROWTH:
            await asyncio.to_thread(give_back)
            low, owed = used(), max(owed - 1, 0)
