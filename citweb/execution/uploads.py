"""Outcomes from a file, matched to a round's tests by ID."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from citengine import outcomes
from citweb import limits, workers
from citweb.execution.outcomes import check_lengths, new_outcome
from citweb.execution.plan import Plan, RoundTest, plan_of
from citweb.execution.reading import Asked, Reading, Row, read_file
from citweb.execution.rounds import changing
from citweb.execution.standing import Standing, standings_of
from citweb.models import Outcome, Project, Round, Run
from citweb.suites.services import model_text_of, steps_of, suite_of
from citweb.web.text import storable

Said = dict[str, str]


class Dispute(NamedTuple):
    """The file says one thing of a test, and the round another. It needs the user's consent.

    `token` gives that consent, and only for as long as nobody says more of the test. `field` is
    what they differ on, or empty if the test has changed and the file may be from before that.
    """

    test: RoundTest
    token: str
    field: str
    theirs: int | None
    said: Said
    is_replaced: bool


@dataclass
class Account:
    """What becomes of each row. Only `news` is recorded. `absent` tests have no row."""

    news: list[tuple[RoundTest, Said]] = field(default_factory=list)
    disputes: list[Dispute] = field(default_factory=list)
    edited: list[Row] = field(default_factory=list)
    unknown: list[outcomes.Outcome] = field(default_factory=list)
    unread: Counter[str] = field(default_factory=Counter)
    unchanged: int = 0
    blank: int = 0
    absent: int = 0

    @property
    def tests(self) -> int:
        """How many have news."""
        return len({test.id for test, _ in self.news})

    @property
    def statuses(self) -> list[tuple[str, int]]:
        """How many tests get each."""
        last = {test.id: said["status"] for test, said in self.news if "status" in said}
        counts = Counter(last.values())
        counts["with only a comment or a defect"] = self.tests - len(last)
        return [(words, count) for words, count in counts.most_common() if count]


def read_upload(project: Project, run: Run, plan: Plan, asked: Asked) -> Reading:
    tests = {test.label: test for test in plan.values()}
    return workers.ask(partial(read_file, model_text_of(run), steps_of(project), tests, asked))


class Upload:
    """What was read from the file called `source`. Nothing is stored until it is recorded."""

    def __init__(self, round_: Round, source: str, reading: Reading) -> None:
        self._round, self._name, self.reading = round_, storable(source), reading
        self._plan = plan_of(round_)
        self.unchecked = [n for n in suite_of(round_.run).names if n not in self.reading.checked]

    @property
    def other_round(self) -> str:
        """The name of another round whose plan this is, by its heading or else its file's name."""
        names, top = self._round.project.rounds.values_list("name", flat=True), self.reading.top
        found = [name for name in names if any(t.startswith(f"{name} · ") for t in top.values())]
        found = found or [name for name in names if f" - {name} - " in self._name]
        return found[0] if found and self._round.name not in found else ""

    @property
    def sample(self) -> str:
        """A comment by which to tell whether the encoding is right."""
        comments = (row.outcome.comment for row in self.reading.rows)
        found = next((text for text in comments if not text.isascii()), "")
        return storable(found) if "encoding" in self.reading.settled else ""

    def account(self, consents: Collection[str] = (), replace_all: bool = False) -> Account:
        account, standings = Account(), standings_of(self._round, self._plan)
        for test_id, every in self._said(account).items():
            test, standing = self._plan[test_id], standings[test_id]
            news = _news(every, standing)
            account.unchanged += not news
            if news and (name := self._disputed(test, news, standing)) is not None:
                token = f"{test_id}:{max(standing.said_by.values(), default=0)}"
                theirs, said = standing.said_by.get(name), _merged(news)
                is_replaced = replace_all or token in consents
                account.disputes.append(Dispute(test, token, name, theirs, said, is_replaced))
                if not is_replaced:
                    continue
            account.news += [(test, said) for said in news]
        return account

    def record(
        self, consents: Collection[str] = (), replace_all: bool = False
    ) -> tuple[Account, list[int]]:
        """With the IDs of the new outcomes."""
        # Whoever uploads is the author, so the tester that a row names goes with the file's name.
        sources = {
            row.outcome.test_id: f"{self._name}, executed by {storable(tester)}"
            for row in self.reading.rows
            if (tester := row.outcome.tester[: limits.NAME_LENGTH])
        }
        with changing(self._round):
            account = self.account(consents, replace_all)
            made = Outcome.objects.bulk_create(
                new_outcome(self._round, test, source=sources.get(test.label, self._name), **said)
                for test, said in account.news
            )
        return account, [outcome.id for outcome in made]

    def _said(self, account: Account) -> dict[int, list[Said]]:
        """By test, in the file's order. The rows that say nothing of one go to the account."""
        ids = {test.label: test.id for test in self._plan.values()}
        every = defaultdict(list)
        account.absent = len(ids.keys() - {row.outcome.test_id for row in self.reading.rows})
        for row in self.reading.rows:
            found = row.outcome
            cells = {"status": found.status, "comment": found.comment, "defect": found.defect}
            said = {name: storable(text).strip() for name, text in cells.items() if text}
            check_lengths(said, f" in row {found.row:,}")
            if found.test_id not in ids:
                if said or found.test_id or found.unread:
                    account.unknown.append(found)
            elif row.edits:
                account.edited.append(row)
            else:
                if found.unread:
                    account.unread[found.unread] += 1
                elif not said:
                    account.blank += 1
                if said:
                    every[ids[found.test_id]].append(said)
        return every

    def _disputed(self, test: RoundTest, news: list[Said], standing: Standing) -> str | None:
        for name in ("status", "comment", "defect"):
            if getattr(standing, name) and any(name in said for said in news):
                return name
        is_compared = self.reading.checked >= {*test.values, *test.expected}
        return "" if standing.has_changed and not standing.status and not is_compared else None


def _merged(every: list[Said]) -> Said:
    return {name: text for said in every for name, text in said.items()}


def _news(every: list[Said], standing: Standing) -> list[Said]:
    """Nothing that the round already has, so a file can be uploaded again as it fills."""
    last = _merged(every)
    remarks = {
        n: text for n, text in last.items() if n != "status" and text != getattr(standing, n)
    }
    statuses = [said["status"] for said in every if "status" in said]
    # Each is kept once, where it came last: that still shows a flaky test.
    statuses = list(dict.fromkeys(reversed(statuses)))[::-1]
    if statuses and (statuses[-1] != standing.status or set(statuses) - set(standing.statuses)):
        return [
            *({"status": status} for status in statuses[:-1]),
            {"status": statuses[-1]} | remarks,
        ]
    return [remarks] if remarks else []
