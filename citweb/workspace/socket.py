"""The socket of an open tab, which answers its messages and tells it when something changes."""

import asyncio
import json
import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any

from autobahn.exception import Disconnected
from channels.db import DatabaseSyncToAsync
from channels.generic.websocket import AsyncWebsocketConsumer

from citweb import limits
from citweb.access import account_of, get_project
from citweb.models import Project, Role
from citweb.web import notifications
from citweb.web.errors import explained
from citweb.web.sockets import ChangeSocket
from citweb.workspace import messages

logger = logging.getLogger(__name__)

# Daphne's limit is a little higher. The tab asks for a longer answer again, as a POST.
MESSAGE_BYTES = 1_000_000
# To make a close code, with the HTTP status that says why.
CLOSED = 4000
_PROJECT_IS_LOST = (401, 404)
# A message keeps its thread while it waits for a worker. Threads start only as they are needed.
_in_thread = partial(
    DatabaseSyncToAsync, thread_sensitive=False, executor=ThreadPoolExecutor(1_000)
)


class LiveSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    """It accepts everyone, because a browser is told why a socket closed, but not why it was
    refused. Access is checked then, and again for each message.
    """

    async def connect(self) -> None:
        self._answering: set[asyncio.Task[None]] = set()
        await self.accept()
        try:
            project = await _in_thread(_project_of)(self.scope)
        except Exception as error:
            await self.close(CLOSED + _refusal(error)["status"])
            return
        # Channels leaves these groups when the socket closes.
        self.groups = _groups(project)
        for group in self.groups:
            await self.channel_layer.group_add(group, self.channel_name)
        # Anything may have happened while there was no socket.
        await self.send("changed")

    async def send(self, text: str) -> None:
        # A tab may leave at any moment, and what it sent before still counts.
        with suppress(Disconnected):
            await super().send(text)

    async def changed(self, message: dict[str, Any]) -> None:
        await self.send("changed")

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if len(self._answering) >= limits.OPEN_MESSAGES:
            await self.close(CLOSED + 429)
        elif self.groups:
            # A slow check must not hold up a save.
            task = asyncio.create_task(self._reply(text_data or ""))
            self._answering.add(task)
            task.add_done_callback(self._answering.discard)

    async def _reply(self, text: str) -> None:
        number = None
        try:
            message = messages.parse(text)
            number = message.get("id")
            reply = {"answer": await _in_thread(self._answer)(message)}
        except Exception as error:
            reply = {"error": _refusal(error)}
        sent = json.dumps({"id": number, **reply})
        fits = len(sent) <= MESSAGE_BYTES
        await self.send(sent if fits else json.dumps({"id": number, "too_long": True}))
        if "error" in reply and (status := reply["error"]["status"]) in _PROJECT_IS_LOST:
            await self.close(CLOSED + status)

    def _answer(self, message: dict[str, Any]) -> Any:
        return messages.answer(_project_of(self.scope), message)


class NewsSocket(ChangeSocket):
    """For programs that only listen."""

    def allowed_groups(self) -> list[str]:
        return _groups(_project_of(self.scope))


def _project_of(scope: dict[str, Any]) -> Project:
    project_id = scope["url_route"]["kwargs"]["project_id"]
    return get_project(account_of(scope), project_id, Role.VIEW)


def _groups(project: Project) -> list[str]:
    return [notifications.ALL_PROJECTS, notifications.project_group(project.id)]


def _refusal(error: Exception) -> dict[str, Any]:
    if not (known := explained(error)):
        logger.error("Internal Server Error: a tab's message", exc_info=error)
    message, status = known or ("citweb itself failed. The server's log has the cause.", 500)
    return {"message": message, "status": status}
