"""Carries news from any thread, and from worker processes, to the channel layer."""

import asyncio
from multiprocessing import Pipe
from threading import Thread

from citweb import news
from citweb.workers import process


class Relay:
    """`loop` is the channel layer's only user, since the in-memory one is not thread-safe."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._outlet, self.inlet = Pipe(duplex=False)

    def start(self) -> None:
        process.send_news_through(self.inlet)
        Thread(target=self._carry, daemon=True).start()

    def _carry(self) -> None:
        while True:
            group = self._outlet.recv_bytes().decode()
            if self._loop.is_running():
                asyncio.run_coroutine_threadsafe(news.deliver(group), self._loop)
