"""Starting, naming and deleting rounds, and adding and removing their tests."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from itertools import count

from django.db import transaction
from django.db.models import F
from django.db.models.functions import Greatest
from django.shortcuts import get_object_or_404

from citengine.tables import fold
from citweb import limits
from citweb.access import ForbiddenError
from citweb.execution.plan import RoundTest, plan_of
from citweb.execution.standing import standings_of
from citweb.models import UNFINISHED, AddedTest, Project, Role, Round, Run
from citweb.web.errors import RequestError, StaleRevisionError
from citweb.web.text import storable


def get_round(project: Project, number: int) -> Round:
    return get_object_or_404(project.rounds.select_related("run"), number=number)


def find(project: Project, name: str) -> Round | None:
    """By a name that may be written in another case, as no two rounds' can."""
    wanted = fold(" ".join(name.split()))
    return next((r for r in project.rounds.select_related("run") if fold(r.name) == wanted), None)


@contextmanager
def changing(round_: Round) -> Iterator[None]:
    """One change to a round at a time, and only while it has the suite that it was read with."""
    with transaction.atomic():
        same = Round.objects.filter(id=round_.pk, run=round_.run_id)
        if not same.update(revision=F("revision") + 1):
            raise StaleRevisionError
        yield
        round_.project.notify()


@transaction.atomic
def start(project: Project, run: Run, name: str) -> Round:
    # A tab may still hold marks for a deleted round, so its number is not given again.
    number = max(_locked(project).last_deleted_round + 1, next_number(project))
    name = _free_name(project, name, number)
    project.notify()
    return project.rounds.create(number=number, name=name, run=run, author=project.visitor_name)


@transaction.atomic
def find_or_start(project: Project, run: Run, name: str) -> Round:
    if round_ := find(project, name):
        return round_
    # Several jobs of one build may come at once.
    _locked(project)
    return find(project, name) or start(project, run, name)


def next_number(project: Project) -> int:
    return (project.rounds.values_list("number", flat=True).first() or 0) + 1


def rename(round_: Round, name: str) -> None:
    with changing(round_):
        _locked(round_.project)
        round_.name = _free_name(round_.project, name, round_.number)
        round_.save(update_fields=["name"])


def delete(round_: Round) -> None:
    """An editor's own slips, once withdrawn, are no reason to keep a round."""
    project = round_.project
    with changing(round_):
        kept = round_.outcomes.exclude(withdrawn__isnull=False, author=project.visitor_name)
        if project.role != Role.OWN and kept.exists():
            raise ForbiddenError("Only this project's owner can delete a round that has outcomes.")
        last = Greatest("last_deleted_round", round_.number)
        Project.objects.filter(id=project.id).update(last_deleted_round=last)
        round_.delete()


def add_tests(round_: Round, tests: Sequence[RoundTest]) -> list[int]:
    """Gives each an ID that no other test will get. One that the round has is not added again."""
    with changing(round_):
        project = _locked(round_.project)
        # It may already have numbered its tests.
        if project.runs.filter(status__in=UNFINISHED).exists():
            raise RequestError("A suite is being generated. Add the tests once that has finished.")
        known = {tuple(test.values.values()) for test in plan_of(round_).values()}
        ids = count(project.last_test_id + 1)
        added = AddedTest.objects.bulk_create(
            stored_test(round_, next(ids), test)
            for test in tests
            if tuple(test.values.values()) not in known
        )
        Project.objects.filter(id=project.id).update(last_test_id=project.last_test_id + len(added))
    return [test.test_id for test in added]


def remove_tests(round_: Round, ids: Collection[int]) -> None:
    """Added tests of which nothing that counts has been said. Their IDs are not given again."""
    with changing(round_):
        plan = plan_of(round_)
        standings = standings_of(round_, plan)
        for test in (plan[test_id] for test_id in ids if test_id in plan):
            standing = standings[test.id]
            if not test.purpose:
                raise RequestError(f"{test.label} is a test of the suite, so it stays.")
            if standing.status or standing.comment or standing.defect:
                raise RequestError(
                    f"{test.label} has an outcome or a remark, so no test was removed. "
                    "Withdraw that first."
                )
            round_.added.filter(test_id=test.id).delete()


def stored_test(round_: Round, test_id: int, test: RoundTest) -> AddedTest:
    return AddedTest(
        round=round_,
        test_id=test_id,
        purpose=test.purpose,
        reason=test.reason,
        values=list(test.values.items()),
        expected=list(test.expected.items()),
    )


def _locked(project: Project) -> Project:
    counters = Project.objects.only("last_test_id", "last_deleted_round")
    return get_object_or_404(counters.select_for_update(), id=project.id)


def _free_name(project: Project, name: str, number: int) -> str:
    name = " ".join(storable(name).split())
    if not 0 < len(name) <= limits.NAME_LENGTH:
        raise RequestError(f"Give the round a name, of up to {limits.NAME_LENGTH} characters.")
    others = project.rounds.exclude(number=number).values_list("name", flat=True)
    if fold(name) in map(fold, others):
        raise RequestError(f"There is already a round called “{name}”. Choose another name.")
    return name
