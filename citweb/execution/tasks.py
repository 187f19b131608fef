"""What the workers are asked about a round. The model comes as text, and so do the tests."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import citengine
from citengine import coverage, outcomes
from citengine.exports import PlannedTest, plan_workbook
from citengine.model import NOT_APPLICABLE, Model
from citengine.steps import Step, Template, fill_steps
from citweb.execution.plan import RoundTest, Texts, settled
from citweb.web.problems import MODEL_SOURCE


@lru_cache(maxsize=2)
def model_of(text: str) -> Model:
    return citengine.parse_model(text, MODEL_SOURCE)


def steps(model_text: str, template: Template, tests: Sequence[RoundTest]) -> list[list[Step]]:
    return fill_steps(model_of(model_text), [test.cells for test in tests], template)


def workbook(model_text: str, tests: Sequence[PlannedTest], **options: Any) -> bytes:
    return plan_workbook(model_of(model_text), tests, **options)


class Row(NamedTuple):
    """`edits` are the cells that differ from its test's, each as planned and as found."""

    outcome: outcomes.Outcome
    edits: Mapping[str, tuple[str, str]]


class Reading(NamedTuple):
    """`checked` names the parameters and results that the file has a column for."""

    file: outcomes.Outcomes
    rows: list[Row]
    checked: frozenset[str]


def read_file(
    model_text: str, tests: Mapping[str, Texts], data: bytes, name: str, options: Mapping[str, Any]
) -> Reading:
    model = model_of(model_text)
    file = outcomes.read_outcomes(data, model, name, **options)
    rows = [
        Row(
            replace(o, values={}, expected={}),
            outcomes.edited_values(model, o, tests.get(o.test_id, {})),
        )
        for o in file.outcomes
    ]
    checked = frozenset(name for o in file.outcomes[:1] for name in (*o.values, *o.expected))
    return Reading(replace(file, outcomes=()), rows, checked)


def still_valid(model_text: str, tests: Mapping[int, Texts]) -> list[RoundTest]:
    """Those that are whole, valid tests of this model, with the results that it expects."""
    model = model_of(model_text)
    fitting = []
    for test_id, known in tests.items():
        values = {name: known.get(name, NOT_APPLICABLE) for name in model.names}
        if all(p.code_of(values[p.name]) is not None for p in model.parameters):
            fitting.append((test_id, values))
    if not fitting:
        return []
    review = coverage.review(model, [values for _, values in fitting], 1)
    return [
        RoundTest(test_id, values, settled(review.results(at)))
        for at, (test_id, values) in enumerate(fitting)
        if at not in review.report.uncounted
    ]
