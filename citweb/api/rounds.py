"""Posting outcomes to a round, and reading its diagnosis."""

from typing import Any, Literal
from uuid import UUID

from django.db import transaction
from ninja import Query, Router
from pydantic import BaseModel, Field

from citengine import outcomes
from citengine.suites import id_label
from citweb.api.bodies import OR_A_FILE, Sent, TableChoices, file_in
from citweb.api.errors import ApiError, Detail, Remark, remarks
from citweb.api.guard import Request
from citweb.api.new_runs import TestId
from citweb.api.runs import suite_run
from citweb.execution import rounds
from citweb.execution.diagnosis import add_follow_ups, diagnosis_of
from citweb.execution.plan import RoundTest, plan_of, plan_with
from citweb.execution.reading import Asked, Reading, Row
from citweb.execution.standing import standings_of, tally
from citweb.execution.uploads import Account, Dispute, Upload, read_upload
from citweb.importing.reading import Brought
from citweb.models import Project, Round, Run
from citweb.suites.services import suite_of
from citweb.web.errors import RequestError, StaleRevisionError

router = Router(tags=["Outcomes"])

# A round's name may be a branch's, with slashes in it.
_ROUND = "/projects/{uuid:project_id}/rounds/{path:name}"


class SentOutcome(Sent):
    id: TestId
    status: Literal["passed", "failed", "blocked", "skipped"] = "skipped"
    comment: str = ""
    defect: str = ""


class SentOutcomes(Sent):
    LIST = "outcomes"
    outcomes: list[SentOutcome] = Field(min_length=1, fail_fast=True)


class OutcomeTerms(TableChoices):
    run: int | None = Field(None, ge=1, description="Whose suite was executed, if not the latest.")
    winner: Literal["mine", "theirs"] | None = Field(
        None, description="Which counts, where the round already says otherwise."
    )
    status_column: str | None = None


class Progress(BaseModel):
    round: str
    run: int
    passed: int
    failed: int
    blocked: int
    open: int = Field(description="Tests that have no status yet.")


class Recorded(Progress):
    recorded: int = Field(description="Tests of which something new was said.")
    left_out: list[Detail]
    problems: list[Remark] = Field(description="How a file was read.")


class Finding(BaseModel):
    combination: dict[str, Any]
    text: str
    evidence: str
    tests: list[str] = Field(description="The failed tests that hold it.")


class AddedTest(BaseModel):
    id: str
    values: dict[str, str]
    expected: dict[str, str]
    reason: str


class AddedTests(BaseModel):
    tests: list[AddedTest]


class Diagnosis(Progress):
    summary: str
    causes: list[Finding]
    suspects: list[Finding] = Field(description="The likeliest first.")
    remarks: list[str]
    follow_ups: int = Field(description="How many tests a POST to follow-ups would add.")
    waiting: list[AddedTest] = Field(description="Added tests that are yet to be executed.")


@router.post(f"{_ROUND}/outcomes", response=Recorded, openapi_extra=OR_A_FILE)
def post_outcomes(
    request: Request,
    project_id: UUID,
    name: str,
    terms: Query[OutcomeTerms],
    body: SentOutcomes | None = None,
) -> Recorded:
    """JSON, JUnit XML or a table. It starts the round if there is none of this name."""
    project, run = request.project, suite_run(request.project, terms.run)
    if round_ := rounds.find(project, name):
        _require_suite(round_, run)
    if body:
        source, reading = "a script", _reading_of(body)
    else:
        file = Brought(*file_in(request), terms.choices())
        plan = plan_of(round_) if round_ else plan_with(suite_of(run), ())
        source = file.source
        reading = read_upload(project, run, plan, Asked(file, terms.status_column, {}))
    if reading.error:
        raise RequestError(reading.error)
    # A refusal also takes back a round that was started for it.
    with transaction.atomic():
        round_ = rounds.find_or_start(project, run, name)
        if round_.run_id != run.id:
            raise StaleRevisionError
        account, _ = Upload(round_, source, reading).record(replace_all=terms.winner == "mine")
        left_out = _left_out(account)
        if account.disputes and not terms.winner:
            raise ApiError(
                409,
                "The round already says otherwise of some tests, so nothing was recorded. "
                "Use another round, or add ?winner=mine or ?winner=theirs.",
                map(_disputed, account.disputes),
            )
        if left_out and not (account.news or account.unchanged or account.disputes):
            raise ApiError(422, "None of these outcomes could be recorded.", left_out)
    problems = remarks(reading.file.notes)
    return Recorded(
        **_progress(round_), recorded=account.tests, left_out=left_out, problems=problems
    )


@router.get(f"{_ROUND}/diagnosis", response=Diagnosis)
def read_diagnosis(request: Request, project_id: UUID, name: str) -> Diagnosis:
    round_ = _round(request.project, name)
    found = diagnosis_of(round_)
    findings = found.get("findings", [])
    return Diagnosis(
        **_progress(round_),
        summary=found.get("summary", "No test has failed."),
        causes=[_finding(each) for each in findings if each["confirmed"]],
        suspects=[_finding(each) for each in findings if not each["confirmed"]],
        remarks=[each["message"] for each in found.get("remarks", [])],
        follow_ups=len(found.get("follow_ups", [])),
        waiting=[_added(test) for test in found["waiting"]],
    )


@router.post(f"{_ROUND}/follow-ups", response=AddedTests)
def add_follow_up_tests(request: Request, project_id: UUID, name: str) -> AddedTests:
    """Adds the tests that would tell most about the failures. Post their outcomes by their IDs."""
    round_ = _round(request.project, name)
    ids = set(add_follow_ups(round_))
    return AddedTests(tests=[_added(test) for test in plan_of(round_).values() if test.id in ids])


def _round(project: Project, name: str) -> Round:
    if round_ := rounds.find(project, name):
        return round_
    raise ApiError(404, "This project has no round of that name. Posting outcomes starts one.")


def _require_suite(round_: Round, run: Run) -> None:
    """An ID may stand for other values in another suite."""
    if round_.run_id != run.id:
        own = round_.run.number
        raise ApiError(
            409,
            f"The round “{round_}” has the suite of run {own}, and not that of run {run.number}. "
            f"If you executed run {own}, add ?run={own}. If not, use another round.",
            code="other_suite",
        )


def _reading_of(sent: SentOutcomes) -> Reading:
    def row(number: int, each: SentOutcome) -> Row:
        status = None if each.status == "skipped" else each.status
        return Row(outcomes.Outcome(each.id, status, each.comment, each.defect, number), {})

    return Reading(rows=[row(number, each) for number, each in enumerate(sent.outcomes, 1)])


def _left_out(account: Account) -> list[Detail]:
    def edited(row: Row) -> Detail:
        cells = (f"{name} is “{new}”, not “{old}”" for name, (old, new) in row.edits.items())
        return Detail(place=row.outcome.test_id, message=f"Its {', and '.join(cells)}.")

    return [
        *(_disputed(each) for each in account.disputes if not each.is_replaced),
        *map(edited, account.edited),
        *(
            Detail(place=each.test_id or f"Row {each.row}", message="The round has no such test.")
            for each in account.unknown
        ),
        *(Detail(place=word, message="This status is not understood.") for word in account.unread),
    ]


def _disputed(dispute: Dispute) -> Detail:
    message = "It has changed since it was last executed, and this may be from before."
    if name := dispute.field:
        message = f"The round has another {name} than “{dispute.said[name]}”."
    return Detail(place=dispute.test.label, message=message)


def _progress(round_: Round) -> dict[str, Any]:
    plan = plan_of(round_)
    counts = tally(plan, standings_of(round_, plan))
    return {"round": round_.name, "run": round_.run.number, **counts._asdict()}


def _finding(found: dict[str, Any]) -> Finding:
    return Finding(**found, tests=[id_label(test_id) for test_id in found["ids"]])


def _added(test: RoundTest) -> AddedTest:
    values, expected = dict(test.values), dict(test.expected)
    return AddedTest(id=test.label, values=values, expected=expected, reason=test.reason)
