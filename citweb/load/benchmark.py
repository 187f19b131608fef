"""People who edit, each in a project of their own, and who keep a run in the queue."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import Awaitable
from dataclasses import dataclass, field
from http.client import HTTPException
from math import ceil
from typing import Any

from websockets import WebSocketException

from citweb.load.installation import Installation
from citweb.load.tab import RefusalError, Tab, open_tab
from citweb.load.visitor import Visitor, status_in

# Between one pause in a person's typing and the next.
TYPING_SECONDS = (2, 4)
# A page saves a little later than it checks.
CHECK_TO_SAVE_SECONDS = 0.2
RUN_SECONDS = 2
# No suite for it is provably the smallest, so a run uses all of its time.
MODEL = (
    "Model Load\nParameters:\n"
    + "".join(f"  p{n} : {{ a, b, c, d }}\n" for n in range(30))
    + "Constraints:\n"
    + "".join(f"  # p{n} = a => p{n + 1} != b #\n" for n in range(0, 30, 2))
)


@dataclass
class Findings:
    syntax_seconds: list[float] = field(default_factory=list)
    save_seconds: list[float] = field(default_factory=list)
    lost_edits: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    unanswered_checks: list[str] = field(default_factory=list)
    ended_runs: list[str] = field(default_factory=list)
    waiting_runs: list[str] = field(default_factory=list)

    def lines(self) -> list[str]:
        return [
            f"Edits saved: {len(self.save_seconds)}, lost: {len(self.lost_edits)}",
            f"Failed requests: {len(self.errors)} {dict(Counter(self.errors)) or ''}".strip(),
            f"Syntax checks: {_spread(self.syntax_seconds)}",
            f"Saves: {_spread(self.save_seconds)}",
            f"Checks of meaning left unanswered: {len(self.unanswered_checks)}",
            f"Runs ended: {dict(Counter(self.ended_runs))}",
            f"Runs still in the queue: {len(self.waiting_runs)}",
        ]


def percentile(seconds: list[float], percent: int) -> float:
    return sorted(seconds)[ceil(len(seconds) * percent / 100) - 1] if seconds else float("inf")


def _spread(seconds: list[float]) -> str:
    median, high, most = (f"{1000 * percentile(seconds, p):.0f} ms" for p in (50, 95, 100))
    return f"{len(seconds)}, median {median}, 95th percentile {high}, slowest {most}"


class _Person:
    """Sends what a page does, and starts a run whenever the last has ended."""

    def __init__(self, home: str, name: str, text: str, found: Findings) -> None:
        self._visitor, self._random = Visitor(home, name), random.Random(name)
        self._project, self._text, self._revision = self._visitor.new_project(text), text, 2
        self._found, self._saved, self._status = found, list[str](), ""
        self._one_at_a_time = asyncio.Lock()

    async def work(self, end: float) -> None:
        async with open_tab(self._visitor, self._project) as tab, asyncio.TaskGroup() as tasks:
            following = tasks.create_task(self._counting_errors(self._follow(tab)))
            await asyncio.sleep(self._random.uniform(0, TYPING_SECONDS[1]))
            while (began := time.monotonic()) < end:
                self._text += f"\n// Edit {len(self._saved)}"
                # A page goes on while its checks are out.
                tasks.create_task(self._counting_errors(self._check(tab, self._text)))
                await asyncio.sleep(CHECK_TO_SAVE_SECONDS)
                await self._counting_errors(self._save_and_run(tab))
                pause = began + self._random.uniform(*TYPING_SECONDS)
                await asyncio.sleep(min(pause, end) - time.monotonic())
            following.cancel()

    def count_up(self) -> None:
        stored = self._visitor.read(self._project + "model/file/").splitlines()
        self._found.lost_edits += [line for line in self._saved if line not in stored]
        if self._visitor.status(self._project) == "queued":
            self._found.waiting_runs.append(self._project)

    async def _follow(self, tab: Tab) -> None:
        while await tab.news.wait():
            tab.news.clear()
            await self._refresh(tab)

    async def _refresh(self, tab: Tab) -> None:
        async with self._one_at_a_time:
            status = await tab.ask("status", run="")
            self._status = status_in(status["html"])

    async def _check(self, tab: Tab, text: str) -> None:
        await _timed(tab.ask("syntax", text=text), self._found.syntax_seconds)
        if text == self._text:
            checks = (tab.ask(check, text=text) for check in ("meaning", "measures"))
            meaning, _ = await asyncio.gather(*checks)
            self._found.unanswered_checks += [text] * ("unanswered" in meaning)

    async def _save_and_run(self, tab: Tab) -> None:
        numbers = {"seen": self._revision, "number": len(self._saved)}
        saving = tab.ask("save", part="model_text", content=self._text, **numbers)
        self._revision = (await _timed(saving, self._found.save_seconds))["revision"]
        self._saved.append(self._text.rpartition("\n")[2])
        if self._status not in ("queued", "running"):
            self._found.ended_runs += [self._status] if self._status else []
            options = {"effort": "timed", "time_limit": RUN_SECONDS}
            start = self._visitor.start_run
            await asyncio.to_thread(start, self._project, self._revision, **options)
            await self._refresh(tab)

    async def _counting_errors(self, work: Awaitable[None]) -> None:
        try:
            await work
        except (OSError, HTTPException, WebSocketException, RefusalError) as error:
            self._found.errors.append(repr(error))


async def _timed(asking: Awaitable[Any], times: list[float]) -> Any:
    began = time.perf_counter()
    answer = await asking
    times.append(time.perf_counter() - began)
    return answer


async def _work_together(people: list[_Person], seconds: float) -> None:
    end = time.monotonic() + seconds
    await asyncio.gather(*(person.work(end) for person in people))


def measure(site: Installation, text: str, users: int, seconds: float, team: bool) -> Findings:
    names, found = [f"user{number}" for number in range(users)], Findings()
    if team:
        site.postgres()
        site.redis()
    site.add_users(names)
    site.server().wait()
    people = [_Person(site.url, name, text, found) for name in names]
    first = Visitor(site.url, names[0])
    first.wait_for_engine(first.new_project())
    for worker in [site.worker(), site.worker()] if team else []:
        worker.wait()
    asyncio.run(_work_together(people, seconds))
    for person in people:
        person.count_up()
    return found
