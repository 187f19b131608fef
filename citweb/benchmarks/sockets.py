"""The websocket of a campaign's page."""

from citweb import news
from citweb.access import account_of
from citweb.sockets import NewsSocket


class BenchmarkSocket(NewsSocket):
    def allowed_groups(self) -> list[str]:
        account_of(self.scope)
        return [news.BENCHMARKS]
