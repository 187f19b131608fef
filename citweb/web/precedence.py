"""Views share one interpreter, so on a busy server those that nobody is waiting for go last."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

_URGENT = ("/model/syntax/", "/model/")
_PATIENT = ("/model/meaning/", "/model/measures/", "/status/")
LONGEST_WAIT_SECONDS = 2
# An urgent request that is with a worker for longer is not using the server.
LONGEST_PRECEDENCE_SECONDS = 0.2
# About what a request takes, so that those who have waited do not all start at once.
_SPACING_SECONDS = 0.01


class TypingFirst:
    """Holds back slower checks and run status while a syntax check or a save is under way."""

    def __init__(self, application: Callable[..., Awaitable[None]]) -> None:
        self._application = application
        self._urgent: set[asyncio.Future[None]] = set()
        self._line = asyncio.Lock()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["path"].endswith(_PATIENT):
            with suppress(TimeoutError):
                await asyncio.wait_for(self._turn(), LONGEST_WAIT_SECONDS)
        response = asyncio.ensure_future(self._application(scope, receive, send))
        if scope["path"].endswith(_URGENT):
            hold = asyncio.ensure_future(_at_most(response, LONGEST_PRECEDENCE_SECONDS))
            self._urgent.add(hold)
            hold.add_done_callback(self._urgent.discard)
        await response

    async def _turn(self) -> None:
        await self._line.acquire()
        try:
            while self._urgent:
                await asyncio.wait(self._urgent)
        finally:
            asyncio.get_running_loop().call_later(_SPACING_SECONDS, self._line.release)


async def _at_most(response: asyncio.Future[None], seconds: float) -> None:
    await asyncio.wait([response], timeout=seconds)
