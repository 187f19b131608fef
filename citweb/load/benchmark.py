"""People who edit, each in a project of their own, and who keep a run in the queue."""

import json
import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from http.client import HTTPException
from math import ceil

from citweb.load.installation import Installation
from citweb.load.visitor import Visitor

# Between one pause in a person's typing and the next.
TYPING_SECONDS = (2, 4)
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
    """Lists, because threads can append to them safely."""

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
    def __init__(self, home: str, name: str, text: str, found: Findings) -> None:
        self._visitor, self._random = Visitor(home, name), random.Random(name)
        self._project, self._text, self._revision = self._visitor.new_project(text), text, 2
        self._found, self._saved = found, list[str]()

    def work(self, end: float) -> None:
        # A page goes on editing while its slower checks are out.
        with ThreadPoolExecutor(4) as background:
            time.sleep(self._random.uniform(0, TYPING_SECONDS[1]))
            while (began := time.monotonic()) < end:
                try:
                    self._edit(background)
                except (OSError, HTTPException) as error:
                    self._found.errors.append(str(error))
                pause = began + self._random.uniform(*TYPING_SECONDS)
                time.sleep(max(0, min(pause, end) - time.monotonic()))

    def count_up(self) -> None:
        stored = self._visitor.read(self._project + "model/file/").splitlines()
        self._found.lost_edits += [line for line in self._saved if line not in stored]
        if self._visitor.status(self._project) == "queued":
            self._found.waiting_runs.append(self._project)

    def _edit(self, background: ThreadPoolExecutor) -> None:
        line = f"// Edit {self._revision}"
        self._text += f"\n{line}"
        self._timed("model/syntax/", self._found.syntax_seconds)
        for check in ("meaning", "measures"):
            background.submit(self._check, check)
        saved = self._timed(f"model/?revision={self._revision}", self._found.save_seconds)
        self._revision = json.loads(saved)["revision"]
        self._saved.append(line)
        if (status := self._visitor.status(self._project)) not in ("queued", "running"):
            self._found.ended_runs += [status] if status else []
            options = {"effort": "timed", "time_limit": RUN_SECONDS}
            self._visitor.start_run(self._project, self._revision, **options)

    def _timed(self, path: str, times: list[float]) -> str:
        began = time.perf_counter()
        answer = self._visitor.read(self._project + path, self._text)
        times.append(time.perf_counter() - began)
        return answer

    def _check(self, check: str) -> None:
        try:
            if '"unanswered"' in self._visitor.read(f"{self._project}model/{check}/", self._text):
                self._found.unanswered_checks.append(check)
        except (OSError, HTTPException) as error:
            self._found.errors.append(str(error))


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
    end = time.monotonic() + seconds
    with ThreadPoolExecutor(users) as threads:
        list(threads.map(lambda person: person.work(end), people))
    for person in people:
        person.count_up()
    return found
