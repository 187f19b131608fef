"""The application: pages over HTTP, and open tabs' messages over websockets."""

import os

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "citweb.settings")
pages = get_asgi_application()

from citweb.urls import socket_patterns  # noqa: E402
from citweb.web.security import SameOriginSockets  # noqa: E402

sockets = SameOriginSockets(CookieMiddleware(URLRouter(socket_patterns)))
application = ProtocolTypeRouter({"http": pages, "websocket": sockets})
