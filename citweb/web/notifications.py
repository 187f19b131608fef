"""Tells open pages that something changed. What changed, they read from the database."""

import asyncio
from uuid import UUID

from channels.layers import get_channel_layer

ALL_PROJECTS = "everyone"
BENCHMARKS = "benchmarks"

_loop: asyncio.AbstractEventLoop | None = None


def project_group(project_id: UUID) -> str:
    return f"project.{project_id}"


def deliver_on(loop: asyncio.AbstractEventLoop) -> None:
    """That loop is then the channel layer's only user: the in-memory one is not thread-safe."""
    global _loop
    _loop = loop


def notify(group: str) -> None:
    """From any thread. A worker process has no loop: its supervisor notifies for it."""
    if _loop and _loop.is_running():
        asyncio.run_coroutine_threadsafe(deliver(group), _loop)


async def deliver(group: str) -> None:
    await get_channel_layer().group_send(group, {"type": "changed"})
