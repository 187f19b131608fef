"""Recording what happened to a test, and taking that back."""

from collections.abc import Collection, Mapping
from typing import Any
from urllib.parse import urlsplit

from django.utils import timezone

from citweb import limits
from citweb.execution.plan import RoundTest, plan_of
from citweb.execution.rounds import changing
from citweb.execution.standing import standings_of
from citweb.models import Outcome, Round, Verdict
from citweb.web.errors import RequestError
from citweb.web.text import storable

FIELDS = ("status", "comment", "defect")
# SQLite takes only so many values in one query.
_BATCH = 900


class ConflictError(RequestError):
    """Someone else has said something else meanwhile. The user may insist."""

    status = 409


def record(
    round_: Round, test_id: int, said: Mapping[str, str], seen: Mapping[str, str]
) -> Outcome | None:
    """`said` has any of `FIELDS`. It gives None if that is no news, so it is safe to send twice.

    `seen` has what the user saw in their place, and the test's `digest`. Whatever it has must
    still be so.
    """
    said = {name: storable(text).strip() for name, text in said.items()}
    check_lengths(said)
    if "status" in said and said["status"] not in Verdict.values:
        raise RequestError("A test's status is passed, failed or blocked.")
    with changing(round_):
        plan = plan_of(round_)
        test = plan.get(test_id)
        if test is None or seen.get("digest", test.digest) != test.digest:
            raise RequestError(
                f"T{test_id} has changed or left this round, so nothing was recorded."
            )
        standing = standings_of(round_, plan, only=test_id)[test_id]
        news = {name: text for name, text in said.items() if text != getattr(standing, name)}
        for name in news:
            if (now := getattr(standing, name)) and now != seen.get(name, now):
                raise _conflict(round_.outcomes.get(id=standing.said_by[name]), test, name)
        if not news:
            return None
        outcome = new_outcome(round_, test, **news)
        outcome.save()
        return outcome


def new_outcome(round_: Round, test: RoundTest, **fields: Any) -> Outcome:
    return Outcome(
        round=round_,
        test_id=test.id,
        values=list(test.values.items()),
        expected=list(test.expected.items()),
        is_error_test=test.is_error_test,
        digest=test.digest,
        author=round_.project.visitor_name,
        **fields,
    )


def check_lengths(said: Mapping[str, str], place: str = "") -> None:
    for name, text in said.items():
        if len(text) > limits.COMMENT_LENGTH:
            raise RequestError(
                f"The {name}{place} has {len(text):,} characters, "
                f"and the limit is {limits.COMMENT_LENGTH:,}."
            )


def withdraw(round_: Round, ids: Collection[int], *, restore: bool = False) -> None:
    """These outcomes stop counting, or count again. They stay in their tests' history."""
    when, who = (None, "") if restore else (timezone.now(), round_.project.visitor_name)
    every = list(ids)
    with changing(round_):
        for at in range(0, len(every), _BATCH):
            batch = round_.outcomes.filter(id__in=every[at : at + _BATCH])
            batch.filter(withdrawn__isnull=not restore).update(withdrawn=when, withdrawn_by=who)


def link_of(defect: str) -> str:
    """The defect, if it is a web address. Any other text, such as BUG-12, stays text."""
    try:
        parts = urlsplit(defect)
    except ValueError:
        return ""
    is_web = defect.lower().startswith(("http://", "https://")) and parts.hostname
    return defect if is_web and len(defect.split()) == 1 else ""


def _conflict(theirs: Outcome, test: RoundTest, name: str) -> ConflictError:
    who = theirs.author or "Someone"
    if name == "status":
        return ConflictError(f"{who} has just marked {test.label} {theirs.status}.")
    return ConflictError(
        f"{who} has just changed the {name} of {test.label} to “{getattr(theirs, name)}”."
    )
