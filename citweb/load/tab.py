"""Speaks over a project's websocket as an open tab does."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from typing import Any

from websockets import Origin
from websockets.asyncio.client import ClientConnection, connect

from citweb.load.installation import PATIENCE
from citweb.load.visitor import Visitor


class RefusalError(Exception):
    """The server answered a message with an error."""


class Tab:
    """`news` is set whenever the server says that something has changed."""

    def __init__(self, socket: ClientConnection) -> None:
        self._socket, self._ids = socket, count()
        self._waiting: dict[int, asyncio.Future[dict[str, Any]]] = {}
        self.news = asyncio.Event()

    async def ask(self, what: str, **details: object) -> Any:
        number = next(self._ids)
        self._waiting[number] = waiting = asyncio.get_running_loop().create_future()
        await self._socket.send(json.dumps({"ask": what, "id": number, **details}))
        reply = await asyncio.wait_for(asyncio.shield(waiting), PATIENCE)
        if "answer" not in reply:
            raise RefusalError(reply.get("error", "The answer was too long."))
        return reply["answer"]

    async def listen(self) -> None:
        async for text in self._socket:
            if text == "changed":
                self.news.set()
            else:
                reply = json.loads(text)
                self._waiting.pop(reply["id"]).set_result(reply)


@asynccontextmanager
async def open_tab(visitor: Visitor, project: str) -> AsyncIterator[Tab]:
    cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in visitor.cookies)
    async with connect(
        project.replace("http", "ws", 1) + "live/",
        origin=Origin(visitor.home.rstrip("/")),
        additional_headers={"Cookie": cookies},
        proxy=None,
    ) as socket:
        listening = asyncio.create_task((tab := Tab(socket)).listen())
        await asyncio.wait_for(tab.news.wait(), PATIENCE)
        yield tab
        listening.cancel()
