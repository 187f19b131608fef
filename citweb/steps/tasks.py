"""What the Steps tab asks the workers."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from pydantic import TypeAdapter, ValidationError

import citengine
from citengine import CitError, limits
from citengine.editing import Condition, read_condition, write_condition
from citengine.steps import (
    Template,
    check_steps,
    fill_steps,
    find_steps,
    parameters_left_out,
    placeholder,
    suggest_steps,
)
from citengine.suites import ID_COLUMN
from citengine.wording import listed
from citweb.web.errors import RequestError
from citweb.web.problems import dump_problem


def describe(text: str, columns: Sequence[str]) -> dict[str, Any]:
    """A model with errors still has parameters to offer, but its steps are not checked."""
    template = find_steps(text)
    try:
        model = citengine.parse_model(text)
    except CitError:
        names, problems, suggested = [p.name for p in citengine.outline(text).parameters], None, []
    else:
        names = [*model.names, *(result.name for result in model.results)]
        problems, suggested = check_steps(model, template, columns), suggest_steps(model)
    asked = {step.condition for step in template.steps[: limits.STEPS] if step.condition}
    return {
        "names": [[name, placeholder(name)] for name in dict.fromkeys([*names, ID_COLUMN])],
        "problems": None if problems is None else list(map(dump_problem, problems)),
        "mistakes": [problem.message for problem in problems or ()],
        "conditions": [[each, asdict(read_condition(text, each))] for each in asked],
        "suggested": [] if template else list(map(asdict, suggested)),
    }


def preview(run_text: str, template: Template, test: Mapping[str, str]) -> dict[str, Any]:
    """The run's own model fills the steps, as it does in a download."""
    model = citengine.parse_model(run_text)
    try:
        [steps] = fill_steps(model, [test], template)
    except CitError as error:
        return {"refusal": error.problems[0].message}
    written = sum(bool(step.action or step.expected) for step in template.steps)
    mistakes = [problem.message for problem in check_steps(model, template, list(test))]
    return {
        "steps": steps,
        "left_out": written - len(steps),
        "mistakes": mistakes,
        "untold": listed(parameters_left_out(model, template)) if written else "",
    }


def condition_text(text: str, posted: str) -> str:
    try:
        return write_condition(text, TypeAdapter(Condition).validate_json(posted))
    except ValidationError as error:
        raise RequestError("This condition is not understood. Reload the page.") from error
