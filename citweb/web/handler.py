"""Hands HTTP requests to the views, all of which are synchronous."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any, cast

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBase, StreamingHttpResponse

# A request keeps its thread while it waits for a worker. Threads start only as they are needed.
_THREADS = 1_000


class Pages(ASGIHandler):
    """Django's handler starts a thread and a connection for each request. This one reuses them."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._threads = ThreadPoolExecutor(_THREADS)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        with suppress(RequestAborted), await self.read_body(receive) as body:
            response = self._threads.submit(self._respond, scope, body)
            await self.send_response(await asyncio.wrap_future(response), send)

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        signals.request_started.send(type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response = self.get_response(request) if request else cast(HttpResponseBase, refusal)
        if isinstance(response, StreamingHttpResponse):
            response.streaming_content = list(response)
        # This must happen on the thread that has the request's database connection.
        response.close()
        return response
