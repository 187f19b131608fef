"""The application: pages over HTTP, and word of changes over websockets."""

import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "citweb.settings")
django.setup(set_prefix=False)

from channels.auth import AuthMiddlewareStack  # noqa: E402

from citweb.urls import socket_patterns  # noqa: E402
from citweb.web.handler import Pages  # noqa: E402
from citweb.web.precedence import TypingFirst  # noqa: E402
from citweb.web.security import SameOriginSockets  # noqa: E402

sockets = SameOriginSockets(AuthMiddlewareStack(URLRouter(socket_patterns)))
application = ProtocolTypeRouter({"http": TypingFirst(Pages()), "websocket": sockets})
