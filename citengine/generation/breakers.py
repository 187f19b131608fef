"""The tests that break one named constraint each, and their places in a suite."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from citengine.analysis.breaking import BREAKS
from citengine.analysis.evaluate import truths
from citengine.analysis.goal import Goal
from citengine.analysis.report import LowerBound
from citengine.errors import OptionError, Problem
from citengine.generation.entries import Entry, entries_of, with_entries
from citengine.model import FREE, Constraint, Model, Value
from citengine.model.expressions import parameters_in
from citengine.progress import Monitor
from citengine.seeds.breaking import Breaker
from citengine.space.breaking import BreakingSpace
from citengine.suites.members import with_members
from citengine.suites.suite import Seed, Suite
from citengine.wording import counted


def new_breakers(
    model: Model, space: BreakingSpace, kept: Sequence[Breaker], monitor: Monitor
) -> tuple[list[Breaker], list[Problem]]:
    """A test for each named constraint that has none, and what is to be said of the rest."""
    tests, notes, broken = [], [], {breaker.rule for breaker in kept}
    for constraint in model.constraints:
        if (rule := constraint.name) and rule not in broken:
            monitor.tick()
            if codes := space.test_for(rule):
                tests.append(Breaker(rule, codes))
            else:
                message = f"No test can break '{rule}' alone: {space.why_not(rule)}."
                notes.append(Problem(message, model.source, constraint.span, "warning"))
    if not space.rules:
        message = "No test breaks a rule, because no constraint has a name. Name those to test."
        notes.append(Problem(message, model.source, severity="warning"))
    return tests, notes


def with_breakers(
    suite: Suite, goal: Goal, breakers: Sequence[Breaker], titles: Sequence[str], jobs: int
) -> Suite:
    """Those that were seeds take their places among the seeds, and the others come last."""
    if BREAKS in (*suite.names, *(result.name for result in suite.model.results)):
        raise OptionError(f"'{BREAKS}' is the column that names a broken rule. Rename the model's.")
    entries, constraints = entries_of(suite), {c.name: c for c in suite.model.constraints}
    for rule, codes, given in breakers:
        members = _nearest_ends(suite.model, constraints[rule], codes)
        entries.append(Entry(tuple(codes), members, rule=rule))
        if given:
            stated = frozenset(p for p, code in enumerate(given.codes) if code != FREE)
            extras = dict(zip(titles, given.extras, strict=True))
            seed = Seed(given.row, stated)
            members = members | given.members
            entries[-1] = replace(entries[-1], members=members, extras=extras, seed=seed)
    entries.sort(key=lambda e: (not e.seed.in_model, e.seed.row) if e.seed else (2, 0))
    suite = with_entries(suite, goal, entries, jobs)
    bound = bound_with(suite.lower_bound, len(breakers))
    return with_members(replace(suite, lower_bound=bound), [entry.members for entry in entries])


def bound_with(bound: LowerBound, breakers: int) -> LowerBound:
    reason = f"{bound.reason}; breaking rules takes {counted(breakers, 'more test')}"
    return replace(bound, size=bound.size + breakers, reason=reason)


def _nearest_ends(model: Model, rule: Constraint, codes: Sequence[int]) -> dict[int, Value]:
    """Of each range that the rule names, the end next to a value that would obey it.

    A system that lets vans be driven from 24, and not from 25, does reject a driver of 17.
    """
    ends: dict[int, Value] = {}
    for position in parameters_in(rule.expression):
        parameter = model.parameters[position]
        if not (own := parameter.class_at(codes[position])) or not own.is_range:
            continue
        tests = np.tile(np.array(codes, np.int16), (len(parameter.positives), 1))
        tests[:, position] = parameter.positives
        (obeys,) = truths(model, [rule.expression], tests)
        gaps = [
            (abs(end - other), end)
            for code in tests[obeys, position].tolist()
            for other in parameter.members_at(code)
            for end in own.members
            if not isinstance(end, str) and not isinstance(other, str)
        ]
        if gaps:
            ends[position] = min(gaps)[1]
    return ends
