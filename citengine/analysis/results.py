"""Expected results: what a model's rules say of each test."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from math import prod

import numpy as np
from numpy.typing import NDArray

from citengine.analysis.evaluate import by_test, truths
from citengine.errors import Problem
from citengine.model import FREE, Model, Result, Rule, Value, label
from citengine.model.expressions import INVALID, parameters_in
from citengine.wording import listed

Codes = Sequence[int]
Ways = tuple[Codes, ...]
Expected = tuple[Value | None, ...]

# A partial test with more ways than this to fill the cells that the rules name has no result.
MOST_COMPLETIONS = 256
_BATCH = 20_000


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
    ways_to_fill = _filler(model, result, named)
    cases = [tuple(test[p] for p in named) for test in tests]
    partial = {at: ways_to_fill(tests[at]) for at, case in enumerate(cases) if FREE in case}
    few = {ways for ways in partial.values() if prod(map(len, ways)) <= MOST_COMPLETIONS}
    whole = {case for case in cases if FREE not in case}.union(*(product(*ways) for ways in few))
    values = dict(_values(model, result, named, list(whole)))
    settled = {}
    for ways in few:
        found = [values[case] for case in product(*ways)]
        if len({value if value is None else label(value) for value in found}) == 1:
            settled[ways] = found[0]
    return [settled.get(partial[at]) if at in partial else values[c] for at, c in enumerate(cases)]


def _values(
    model: Model, result: Result, named: Sequence[int], cases: Sequence[tuple[int, ...]]
) -> Iterator[tuple[tuple[int, ...], Value | None]]:
    """Each case has a code for each `named` parameter. Many cost little more than one."""
    for start in range(0, len(cases), _BATCH):
        batch = cases[start : start + _BATCH]
        tests = np.zeros((len(batch), len(model.parameters)), np.int16)
        tests[:, named] = batch
        yield from zip(batch, map(_agreed, _applying(model, result, tests)), strict=True)


def _filler(model: Model, result: Result, named: Sequence[int]) -> Callable[[Codes], Ways]:
    """For a partial test, the codes that each `named` cell may have.

    Generation gives an open cell no negative value unless it must, and `invalid` goes by that.
    """
    conditions = (rule.condition for rule in result.rules if rule.condition)
    written = {p for each in conditions for p in parameters_in(each.written or each.expression)}

    def ways(test: Codes) -> Ways:
        codes: list[Codes] = [
            (test[p],) if test[p] != FREE else range(model.sizes[p]) for p in named
        ]
        if INVALID in written and _needs_no_further_negative(model, test):
            for at, p in enumerate(named):
                positives = model.parameters[p].positives
                # To `invalid`, one valid value is like another.
                if p not in written and test[p] not in model.parameters[p].negatives:
                    codes[at] = positives[:1]
                elif test[p] == FREE:
                    codes[at] = positives
        return tuple(codes)

    return ways


def _needs_no_further_negative(model: Model, test: Codes) -> bool:
    from citengine.space import valid_space  # Whole tests need no solver.

    if any(test[position] == code for position, code in model.negative_cells):
        return True
    space = valid_space(model)
    return bool(space.positive and space.positive.allows(test)) or not space.allows(test)


def _applying(
    model: Model, result: Result, tests: Sequence[Codes] | NDArray[np.int16]
) -> list[list[Rule]]:
    """The rules that apply to each test. It must state every parameter that they name."""
    conditional = [(rule, rule.condition) for rule in result.rules if rule.condition]
    otherwise = [rule for rule in result.rules if not rule.condition]
    codes = np.array(tests, np.int16).reshape(-1, len(model.parameters))
    found = by_test(truths(model, (each.expression for _, each in conditional), codes))
    return [
        [conditional[position][0] for position in found.get(index, ())] or otherwise
        for index in range(len(tests))
    ]


def _agreed(rules: Sequence[Rule]) -> Value | None:
    return rules[0].value if len({label(rule.value) for rule in rules}) == 1 else None


def _example(model: Model, rules: Sequence[Rule], test: Codes) -> str:
    cells = [f"{model.names[p]} = {model.parameters[p].labels[test[p]]}" for p in named_by(rules)]
    return f", such as one with {listed(cells)}" if cells else ""
