"""Whether a model's rules give every valid test exactly one value for each result."""

from collections.abc import Iterator
from dataclasses import replace

from citengine.analysis.results import result_warnings
from citengine.errors import LimitError, ModelError, Problem
from citengine.model import FREE, Constraint, Expression, Model, Operation, Operator, Result
from citengine.model.expressions import joined
from citengine.model.rules import disagreement
from citengine.space.valid import Completer, ValidSpace


def check_results(model: Model) -> Iterator[Problem]:
    """A warning, with a valid test as its example, for each result with a gap or a disagreement."""
    for result in model.results:
        examples = []
        for fault, question in _faults(result):
            try:
                examples += _valid_tests_with(model, fault)
            except LimitError:
                message = f"Not checked, as it would take too long: whether {question}."
                yield Problem(message, model.source, result.span, "note")
        yield from result_warnings(replace(model, results=(result,)), examples)


def _faults(result: Result) -> Iterator[tuple[Expression, str]]:
    span = result.span
    conditions = [rule.condition.expression for rule in result.rules if rule.condition]
    if len(conditions) == len(result.rules):
        opposites: list[Expression] = [Operation(Operator.NOT, (c,), span) for c in conditions]
        yield joined(Operator.AND, opposites, span), f"every test has a rule for '{result.name}'"
    if len(conditions) > 1:
        yield disagreement(result.rules, span), f"the rules for '{result.name}' agree"


def _valid_tests_with(model: Model, condition: Expression) -> list[list[int]]:
    """One valid test in which the condition holds, or none."""
    constraints = (*model.constraints, Constraint(condition, "", condition.span))
    try:
        space = ValidSpace(replace(model, constraints=constraints), blaming=False)
    except ModelError:
        return []
    return [Completer(space).complete([FREE] * len(model.parameters))]
