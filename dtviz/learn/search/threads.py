"""Work on several columns at once. NumPy releases the GIL, so threads are enough."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

THREADS = min(os.cpu_count() or 1, 8)
LEAST_JOB = 1 << 16


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One for each process: a forked child has none of its parent's threads."""
    return ThreadPoolExecutor(THREADS, "dtviz")


def in_parallel(work: Callable[[Job], Result], jobs: Sequence[Job], size: int) -> list[Result]:
    """`size` counts the numbers in one job.

    Small jobs do not repay the handing over, and huge ones side by side would fill the memory.
    """
    threaded = len(jobs) > 1 and LEAST_JOB <= size <= 1 << 23
    return list(_pool(os.getpid()).map(work, jobs) if threaded else map(work, jobs))
