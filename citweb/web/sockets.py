"""Websockets, which say only that something has changed."""

from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.http import Http404

from citweb.web.errors import SignedOutError


class ChangeSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    def allowed_groups(self) -> list[str]:
        """Asks `access`, which raises for a visitor who may not listen."""
        raise NotImplementedError

    async def connect(self) -> None:
        # Channels leaves these groups when the socket closes.
        self.groups = await self._groups_or_close()
        for group in self.groups:
            await self.channel_layer.group_add(group, self.channel_name)
        if self.groups:
            await self.accept()

    async def changed(self, message: dict[str, Any]) -> None:
        # A share may have ended since the socket opened.
        if await self._groups_or_close():
            await self.send("changed")

    async def _groups_or_close(self) -> list[str]:
        try:
            return list(await database_sync_to_async(self.allowed_groups)())
        except (Http404, SignedOutError):
            await self.close()
            return []
