"""The application: pages over HTTP, and news of changes over websockets."""

import os

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "citweb.settings")
pages = get_asgi_application()

from channels.auth import AuthMiddlewareStack  # noqa: E402

from citweb.security import SameOriginSockets  # noqa: E402
from citweb.urls import socket_patterns  # noqa: E402

sockets = SameOriginSockets(AuthMiddlewareStack(URLRouter(socket_patterns)))
application = ProtocolTypeRouter({"http": pages, "websocket": sockets})
