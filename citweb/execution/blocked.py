"""Replacing blocked tests with others, which do without the values that are unavailable."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from django.db import transaction

import citengine
from citengine.model import Parameter, label
from citweb import workers
from citweb.execution.plan import RoundTest, settled
from citweb.execution.rounds import add_tests
from citweb.execution.state import State
from citweb.execution.tasks import model_of
from citweb.models import Purpose, Round, Verdict
from citweb.suites.services import suite_of
from citweb.web.errors import RequestError

DEFERRED_SHOWN = 50


class Candidate(NamedTuple):
    """A value that may be unavailable, and how many blocked and executed tests hold it."""

    parameter: str
    text: str
    blocked: int
    executed: int
    is_unavailable: bool

    @property
    def likelihood(self) -> float:
        """One executed test may be a slip, or from before the value went away."""
        return self.blocked / (self.executed + 1)


class Replacement(NamedTuple):
    """`deferred` counts what cannot be covered for now, and `examples` spells out the first."""

    tests: list[RoundTest]
    deferred: int
    examples: list[str]


def candidates(round_: Round) -> list[Candidate]:
    """The likeliest first: those that many blocked tests hold, and few executed ones."""
    state, found = State.of(round_), []
    blocked, executed = state.having(Verdict.BLOCKED), state.having(Verdict.PASSED, Verdict.FAILED)
    for parameter in suite_of(round_.run).parameters:
        stuck, done = _codes(parameter, blocked), _codes(parameter, executed)
        for code in parameter.present:
            cell = parameter.name, parameter.labels[code]
            if stuck[code] or cell in state.unavailable:
                found.append(Candidate(*cell, stuck[code], done[code], cell in state.unavailable))
    return sorted(found, key=lambda c: (not c.is_unavailable, -c.likelihood))


def replace_blocked(
    round_: Round, unavailable: Collection[tuple[str, str]]
) -> tuple[list[int], int]:
    """The new tests' IDs, and how many combinations are deferred."""
    known = {p.name: p.codes for p in suite_of(round_.run).parameters}
    for name, text in unavailable:
        if text not in known.get(name, ()):
            raise RequestError(f"This round's model has no value “{text}” of “{name}”.")
    state = replace(State.of(round_), unavailable=sorted(set(unavailable)))
    found = workers.ask(partial(replacement, state), kernels=True)
    with transaction.atomic():
        ids = add_tests(round_, found.tests)
        round_.unavailable = state.unavailable
        round_.save(update_fields=["unavailable"])
    return ids, found.deferred


def replacement(state: State) -> Replacement:
    """In a worker. A test that waits for an unavailable value is as good as blocked."""
    model = model_of(state.model_text)
    stuck, done, avoid = [], [], [{name: text} for name, text in state.unavailable]
    for test, standing in state.tests:
        if test.broken_rule:
            continue
        if standing.status in (Verdict.PASSED, Verdict.FAILED):
            done.append(test.values)
        elif state.is_unavailable(model, test):
            stuck.append(test.values)
        elif standing.status == Verdict.BLOCKED:
            stuck.append(test.values)
            cells = ((p, test.values[p.name]) for p in model.parameters)
            avoid.append({p.name: text for p, text in cells if p.code_of(text) != p.absent})
        else:
            done.append(test.values)
    if not stuck:
        return Replacement([], 0, [])
    rest = citengine.cover_rest(
        model, done, state.strength, negative_tests=state.negative_tests, only=stuck, avoid=avoid
    )
    tests = [
        RoundTest(0, texts, settled(results), purpose=Purpose.REPLACEMENT)
        for texts, results in zip(rest.texts, rest.results, strict=True)
    ]
    examples = [
        " and ".join(f"{name} = {label(value)}" for name, value in cells.items())
        for cells in rest.deferred_tuples[:DEFERRED_SHOWN]
    ]
    return Replacement(tests, rest.deferred, examples)


def _codes(parameter: Parameter, tests: list[RoundTest]) -> Counter[int | None]:
    codes: Counter[int | None] = Counter()
    for text, count in Counter(test.values[parameter.name] for test in tests).items():
        codes[parameter.code_of(text)] += count
    return codes
