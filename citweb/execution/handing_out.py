"""A round's tests for the person who executes them: their steps, and the workbook."""

from collections.abc import Collection
from functools import partial

from django.utils import timezone

from citengine.exports import PlannedTest
from citengine.steps import Step
from citweb import workers
from citweb.execution import tasks
from citweb.execution.plan import plan_of
from citweb.execution.state import State
from citweb.models import Round
from citweb.suites.services import model_text_of, steps_of


def filled_steps(round_: Round, ids: Collection[int]) -> dict[int, list[Step]]:
    plan, text = plan_of(round_), model_text_of(round_.run)
    tests = [plan[test_id] for test_id in ids if test_id in plan]
    question = partial(tasks.steps, text, steps_of(round_.project), tests)
    filled = workers.ask(question, pool=workers.parsing_pool(text))
    return {test.id: steps for test, steps in zip(tests, filled, strict=True)}


def workbook_of(round_: Round) -> bytes:
    """It has the outcomes so far."""
    state = State.of(round_)
    tests = [
        PlannedTest(
            test.label,
            test.values,
            test.broken_rule,
            standing.status.capitalize(),
            standing.defect,
            standing.comment,
            test.extras,
        )
        for test, standing in state.tests
    ]
    question = partial(
        tasks.workbook,
        state.model_text,
        tests,
        steps=steps_of(round_.project),
        title=round_.project.name,
        run=round_.name,
        date=timezone.localdate().isoformat(),
    )
    return workers.ask(question)
