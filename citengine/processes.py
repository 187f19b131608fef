"""A process together with all that it has started."""

from contextlib import suppress

import psutil


def megabytes(pid: int, with_children: bool = True) -> float:
    """The memory that a process holds now."""
    total = 0
    for process in _family(pid, with_children):
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total / 10**6


def kill_family(pid: int) -> None:
    for process in _family(pid, with_children=True):
        with suppress(psutil.Error):
            process.kill()


def _family(pid: int, with_children: bool) -> list[psutil.Process]:
    try:
        process = psutil.Process(pid)
        return [process, *(process.children(recursive=True) if with_children else ())]
    except psutil.Error:
        return []
