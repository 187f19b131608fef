"""How much a round has covered: as planned, as executed and as passed."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from django.utils import timezone

from citengine import coverage
from citengine.coverage import Execution, Review
from citengine.exports import export
from citengine.suites import id_label
from citengine.wording import counted, listed
from citweb import workers
from citweb.execution.blocked import Replacement, replacement
from citweb.execution.diagnosis import diagnose
from citweb.execution.state import State
from citweb.execution.tasks import model_of
from citweb.models import Round


class Progress(NamedTuple):
    """`replacement` is what the blocked tests leave to do."""

    execution: Execution | None
    replacement: Replacement


def progress_of(round_: Round) -> Progress:
    return workers.ask(partial(_progress, State.of(round_)), kernels=True)


def report_of(round_: Round) -> bytes:
    """The HTML report."""
    heading = f"{round_.project.name}: {round_.name}, on {timezone.localdate()}"
    return workers.ask(partial(_report, State.of(round_), heading), kernels=True)


def _progress(state: State) -> Progress:
    return Progress(_review(state).execution, replacement(state))


def _report(state: State, heading: str) -> bytes:
    found, remarks = diagnose(state), []
    findings = found.get("findings", ())
    for finding in (each for each in findings if each["confirmed"]):
        tests = listed([id_label(test_id) for test_id in finding["ids"]])
        remarks.append(f"Confirmed cause of failures: {finding['text']}. It explains {tests}.")
    if suspect := next((each["text"] for each in findings if not each["confirmed"]), None):
        remarks.append(
            f"Some failures have no confirmed cause yet. The first suspect is {suspect}."
        )
    remarks += [each["message"] for each in found.get("remarks", ())]
    if state.unavailable and (deferred := replacement(state).deferred):
        values = listed([f"{name} = {text}" for name, text in state.unavailable])
        remarks.append(
            f"Unavailable: {values}. So {counted(deferred, 'combination')} of values must wait."
        )
    review = _review(state)
    # The notes are about reading the table that was made for the review.
    review = replace(review, report=replace(review.report, notes=()))
    return export(review, "html", heading=heading, remarks="\n".join(remarks))


def _review(state: State) -> Review:
    # A seed's own columns stay out: its old comment would be told beside this round's failure.
    tests = [
        {
            "Test status": standing.status.capitalize(),
            "Test defect": standing.defect,
            "Test comment": standing.comment,
            **replace(test, extras={}).cells,
        }
        for test, standing in state.tests
    ]
    return coverage.review(
        model_of(state.model_text),
        tests,
        state.strength,
        negative_tests=state.negative_tests,
        statuses=[standing.status for _, standing in state.tests],
    )
