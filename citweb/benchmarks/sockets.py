"""The websocket of a campaign's page."""

from citweb import news
from citweb.sockets import ProjectSocket


class BenchmarkSocket(ProjectSocket):
    groups = [news.BENCHMARKS]  # noqa: RUF012

    async def connect(self) -> None:
        await self.accept()
