"""Kernels release the interpreter lock, so threads are enough to use the cores."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from citengine.errors import OptionError

T = TypeVar("T")
R = TypeVar("R")

_MOST_BY_DEFAULT = 8


def job_count(jobs: int | None) -> int:
    """How many threads to use: those asked for, but no more than there are cores."""
    # A container or a scheduler may allow fewer cores than the machine has. Only Linux says so.
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    if jobs is None:
        return min(cores, _MOST_BY_DEFAULT)
    if not isinstance(jobs, int) or jobs < 1:
        raise OptionError(f"The number of jobs must be a whole number from 1 up, not {jobs!r}.")
    return min(jobs, cores)


def in_order(work: Callable[[T], R], items: Iterable[T], jobs: int) -> Iterator[R]:
    """Like `map`. Unlike the executor's own, it reads only a few items ahead."""
    if jobs == 1:
        yield from map(work, items)
        return
    with ThreadPoolExecutor(jobs) as pool:
        running: deque[Future[R]] = deque()
        for item in items:
            running.append(pool.submit(work, item))
            if len(running) > jobs:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
