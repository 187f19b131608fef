"""What makes a round's tests fail, and the tests that would tell more."""

from collections import defaultdict
from functools import partial
from typing import Any

import citengine
from citweb import workers
from citweb.execution.plan import RoundTest, settled
from citweb.execution.rounds import add_tests
from citweb.execution.state import State
from citweb.execution.tasks import model_of
from citweb.models import Purpose, Round, Verdict


def diagnosis_of(round_: Round) -> dict[str, Any]:
    """`Diagnosis.to_dict`, in which findings and remarks also have the `ids` of their tests.

    `waiting` are the added tests that nobody has executed yet, or those of them that tell most.
    """
    state = State.of(round_)
    found = workers.ask(partial(diagnose, state)) if _has_failed(state) else {}
    waiting = [test for test in state.having("") if test.purpose]
    waiting = [test for test in waiting if test.id in found.get("awaited", ())] or waiting
    return found | {"waiting": waiting, "open": len(state.having(""))}


def add_follow_ups(round_: Round) -> list[int]:
    follow_ups = diagnosis_of(round_).get("follow_ups", [])
    tests = [
        RoundTest(
            0,
            each["texts"],
            settled(each["expected"]),
            purpose=Purpose.COVER_AGAIN if each["purpose"] == "cover" else Purpose.FOLLOW_UP,
            reason=each["reason"],
        )
        for each in follow_ups
    ]
    return add_tests(round_, tests)


def _has_failed(state: State) -> bool:
    return any(Verdict.FAILED in standing.statuses for _, standing in state.tests)


def diagnose(state: State) -> dict[str, Any]:
    """In a worker. It is empty if no test has failed."""
    if not _has_failed(state):
        return {}
    executions = [
        (test, status == Verdict.PASSED)
        for test, standing in state.tests
        for status in dict.fromkeys(standing.statuses)
        if status != Verdict.BLOCKED
    ]
    model, unavailable = model_of(state.model_text), defaultdict(list)
    for name, text in state.unavailable:
        unavailable[name].append(text)
    awaited = {
        t.id: t for t in state.having("") if t.purpose and not state.is_unavailable(model, t)
    }
    found: dict[str, Any] = citengine.diagnose(
        model,
        [(test.values, passed) for test, passed in executions],
        labels=[test.label for test, _ in executions],
        planned=[{"Test ID": test.label, **test.values} for test in awaited.values()],
        # The suite's own tests are not proposed again, and are not waited for.
        blocked=[t.values for t in state.having("", Verdict.BLOCKED) if t.id not in awaited],
        unavailable=unavailable,
        strength=state.strength,
    ).to_dict()
    found["awaited"] = [list(awaited)[at] for at in found["awaited"]]
    for part, key in (("findings", "failed"), ("remarks", "tests")):
        for each in found[part]:
            each["ids"] = list(dict.fromkeys(executions[at][0].id for at in each[key]))
    return found
