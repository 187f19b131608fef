"""The application: pages over HTTP, and news of changes over websockets."""

import os

import django
from asgiref.sync import sync_to_async
from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "citweb.settings")
django.setup(set_prefix=False)

from channels.auth import AuthMiddlewareStack  # noqa: E402

from citweb.security import SameOriginSockets  # noqa: E402
from citweb.urls import socket_patterns  # noqa: E402


class Pages(ASGIHandler):
    """Every view is synchronous, so a request changes threads once, and not at each middleware."""

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)


sockets = SameOriginSockets(AuthMiddlewareStack(URLRouter(socket_patterns)))
application = ProtocolTypeRouter({"http": Pages(), "websocket": sockets})
