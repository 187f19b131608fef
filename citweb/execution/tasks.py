"""What the workers are asked about a round. The model comes as text, and so do the tests."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import citengine
from citengine import coverage
from citengine.exports import PlannedTest, plan_workbook
from citengine.model import Model
from citengine.steps import Step, Template, fill_steps
from citweb.execution.plan import RoundTest, Texts, settled, whole
from citweb.web.problems import MODEL_SOURCE


@lru_cache(maxsize=2)
def model_of(text: str) -> Model:
    return citengine.parse_model(text, MODEL_SOURCE)


def steps(model_text: str, template: Template, tests: Sequence[RoundTest]) -> list[list[Step]]:
    return fill_steps(model_of(model_text), [test.cells for test in tests], template)


def workbook(model_text: str, tests: Sequence[PlannedTest], **options: Any) -> bytes:
    return plan_workbook(model_of(model_text), tests, **options)


def still_valid(model_text: str, tests: Mapping[int, Texts]) -> list[RoundTest]:
    """Those that are whole, valid tests of this model, with the results that it expects."""
    model = model_of(model_text)
    fitting = []
    for test_id, known in tests.items():
        values = whole(model.parameters, known)
        if all(
            p.name in values and p.code_of(values[p.name]) is not None for p in model.parameters
        ):
            fitting.append((test_id, values))
    if not fitting:
        return []
    review = coverage.review(model, [values for _, values in fitting], 1)
    return [
        RoundTest(test_id, values, settled(review.results(at)))
        for at, (test_id, values) in enumerate(fitting)
        if at not in review.report.uncounted
    ]
