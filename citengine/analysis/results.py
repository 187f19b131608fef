"""Expected results: what a model's rules say of each test."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from math import prod

import numpy as np

from citengine.analysis.evaluate import broken_constraints
from citengine.errors import Problem
from citengine.model import FREE, Constraint, Model, Operation, Operator, Result, Rule, Value, label
from citengine.model.expressions import parameters_in
from citengine.wording import listed

Codes = Sequence[int]
Expected = tuple[Value | None, ...]

# A partial test with more ways than this to fill the cells that the rules name has no result.
MOST_COMPLETIONS = 256


def expected_results(model: Model, tests: Sequence[Codes]) -> list[Expected]:
    """For each test, the value of each of the model's results.

    It is None where no rule applies, where rules disagree, and where it depends on an open cell.
    """
    columns = [_column(model, result, tests) for result in model.results]
    return list(zip(*columns, strict=True)) if columns else [()] * len(tests)


def result_warnings(model: Model, tests: Sequence[Codes]) -> Iterator[Problem]:
    """For each result, an example from these whole tests of a gap, and one of a disagreement."""
    for result in model.results:
        applying = list(zip(tests, _applying(model, result, tests), strict=True))
        if gap := next((test for test, rules in applying if not rules), None):
            message = (
                f"No rule gives '{result.name}' a value in some tests"
                f"{_example(model, result.rules, gap)}. Add a rule, or the cell stays empty."
            )
            yield Problem(message, model.source, result.span, "warning")
        for test, rules in applying:
            if other := next((r for r in rules if label(r.value) != label(rules[0].value)), None):
                message = (
                    f"Two rules disagree on '{result.name}' in some tests"
                    f"{_example(model, (rules[0], other), test)}. This one expects "
                    f"'{label(other.value)}', and the one on line {rules[0].span.line} "
                    f"'{label(rules[0].value)}'. Narrow one, or the cell stays empty."
                )
                yield Problem(message, model.source, other.span, "warning")
                break


def named_by(rules: Sequence[Rule]) -> list[int]:
    """The positions of the parameters that these rules depend on."""
    conditions = (rule.condition.expression for rule in rules if rule.condition)
    return sorted({parameter for each in conditions for parameter in parameters_in(each)})


def _column(model: Model, result: Result, tests: Sequence[Codes]) -> list[Value | None]:
    named = named_by(result.rules)
    cases = [tuple(test[p] for p in named) for test in tests]
    by_case = dict(zip(cases, tests, strict=True))
    whole = {case: test for case, test in by_case.items() if FREE not in case}
    values = dict(
        zip(whole, map(_agreed, _applying(model, result, [*whole.values()])), strict=True)
    )
    for case in by_case.keys() - whole.keys():
        choices: list[Codes] = [[code] for code in by_case[case]]
        for p in named:
            if choices[p] == [FREE]:
                choices[p] = range(model.sizes[p])
        if prod(map(len, choices)) <= MOST_COMPLETIONS:
            each = _applying(model, result, list(product(*choices)))
            values[case] = _agreed([r for rules in each for r in rules]) if all(each) else None
    return list(map(values.get, cases))


def _applying(model: Model, result: Result, tests: Sequence[Codes]) -> list[list[Rule]]:
    """The rules that apply to each test. It must state every parameter that they name."""
    conditional = [(rule, rule.condition) for rule in result.rules if rule.condition]
    otherwise = [rule for rule in result.rules if not rule.condition]
    # A rule applies where a test breaks the opposite of its condition.
    opposites = tuple(
        Constraint(Operation(Operator.NOT, (c.expression,), c.span), c.text, c.span)
        for _, c in conditional
    )
    codes = np.array(tests, np.int16).reshape(-1, len(model.parameters))
    # Negative values and `when` would bring constraints of their own.
    plain = tuple(
        replace(p, negatives=frozenset(), when=None) if p.negatives or p.when else p
        for p in model.parameters
    )
    found = broken_constraints(Model(model.name, plain, opposites), codes)
    return [
        [conditional[position][0] for position in found.get(index, ())] or otherwise
        for index in range(len(tests))
    ]


def _agreed(rules: Sequence[Rule]) -> Value | None:
    return rules[0].value if len({label(rule.value) for rule in rules}) == 1 else None


def _example(model: Model, rules: Sequence[Rule], test: Codes) -> str:
    cells = [f"{model.names[p]} = {model.parameters[p].labels[test[p]]}" for p in named_by(rules)]
    return f", such as one with {listed(cells)}" if cells else ""
