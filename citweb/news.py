"""Tells open pages that something changed. What changed, they read from the database."""

from collections.abc import Callable
from uuid import UUID

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

EVERYONE = "everyone"
BENCHMARKS = "benchmarks"


def project_group(project_id: UUID) -> str:
    return f"project.{project_id}"


async def deliver(group: str) -> None:
    await get_channel_layer().group_send(group, {"type": "changed"})


def _deliver_directly(group: str) -> None:
    async_to_sync(deliver)(group)


_carrier: Callable[[str], None] = _deliver_directly


def send_through(carrier: Callable[[str], None]) -> None:
    """For a process or thread that cannot reach the channel layer itself."""
    global _carrier
    _carrier = carrier


def announce(project_id: UUID | None = None) -> None:
    _carrier(project_group(project_id) if project_id else EVERYONE)


def announce_benchmarks() -> None:
    _carrier(BENCHMARKS)
