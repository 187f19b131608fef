"""The websocket of an open project."""

from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.http import Http404

from citweb import news
from citweb.access import get_project


class ProjectSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    async def connect(self) -> None:
        project_id = self.scope["url_route"]["kwargs"]["project_id"]
        try:
            await database_sync_to_async(get_project)(self.scope, project_id)
        except Http404:
            await self.close()
            return
        # Channels leaves these groups when the socket closes.
        self.groups = [news.EVERYONE, news.project_group(project_id)]
        for group in self.groups:
            await self.channel_layer.group_add(group, self.channel_name)
        await self.accept()

    async def changed(self, message: dict[str, Any]) -> None:
        await self.send("changed")
