"""Keeps other sites, local ones included, away from the IDE."""

from collections.abc import Callable
from typing import Any

from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port, validate_host

View = Callable[[HttpRequest], HttpResponse]

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


def content_security_policy(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # Django's debug pages have inline styles.
        if not (settings.DEBUG and response.status_code >= 400):
            response["Content-Security-Policy"] = POLICY
        return response

    return middleware


def is_from_another_site(request: HttpRequest) -> bool:
    """By the headers that a browser adds and a page cannot set. A script sends none of them."""
    ours, headers = f"{request.scheme}://{request.get_host()}".lower(), request.headers
    return (
        headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
        or headers.get("Origin", ours).lower() != ours
        or not f"{headers.get('Referer', ours)}/".lower().startswith(f"{ours}/")
    )


class SameOriginSockets:
    """Admits only websockets opened by our own pages. Channels' validator ignores ports."""

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = {name: value.decode("latin-1").lower() for name, value in scope["headers"]}
        host = headers.get(b"host", "")
        ours = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
        same_origin = headers.get(b"origin") in (f"http://{host}", f"https://{host}")
        application = self.application if ours and same_origin else WebsocketDenier.as_asgi()
        await application(scope, receive, send)
