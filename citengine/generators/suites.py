"""A verified suite from any generator, with the same account of the seeds as the default gives."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from citengine.analysis.goal import Goal
from citengine.analysis.parts import NONE, negative_holders
from citengine.analysis.report import Report
from citengine.analysis.verification import verify_given
from citengine.errors import CitError, Problem
from citengine.formats.tables import match_tests
from citengine.generation.leftovers import with_every_value
from citengine.generation.pipeline import make_suite
from citengine.generation.preparation import prepare
from citengine.generators.interface import (
    Generator,
    GeneratorError,
    Output,
    Request,
    check_supported,
    from_codes,
)
from citengine.generators.registry import find
from citengine.jit import Array
from citengine.model import FREE, Model
from citengine.model.tests import GivenTests
from citengine.options import Options
from citengine.progress import Monitor
from citengine.seeds.repair import codes_of
from citengine.space import valid_space
from citengine.space.repairs import Repairer
from citengine.space.sweeps import Codes
from citengine.space.valid import Completer
from citengine.suites.suite import Suite
from citengine.wording import counted


def generate_with(goal: Goal, given: GivenTests, options: Options, monitor: Monitor) -> Suite:
    name, model = options.generator, goal.model
    generator = find(name)
    check_supported(name, generator, model, bool(given.tests or model.seeds))
    monitor.report("preparing", 0, 0)
    goal.check_limits()
    prepared = prepare(goal, given, options, monitor, _Releaser(model, generator))
    monitor.report("building", 0, 0)
    output = _output(
        generator, Request(model, goal.strength, prepared.plan.fixed, options, monitor)
    )
    monitor.report("verifying", 0, len(output.tests))
    _verified(goal, output, options)
    codes = _completed(goal, _seeds_first(codes_of(model, output.tests), prepared.kept))
    notes = tuple(_notes(options, added=len(codes) - len(output.tests)))
    codes, more_notes = with_every_value(goal, codes)
    report = _verified(goal, from_codes(model, codes.tolist()), options)
    return make_suite(prepared, codes, report, (*notes, *more_notes))


def _output(generator: Generator, request: Request) -> GivenTests:
    name = request.options.generator
    try:
        return matched(request.model, generator.generate(request))
    except GeneratorError as error:
        raise GeneratorError(f"The generator '{name}' failed. {error}") from error
    except (CitError, MemoryError):
        raise
    except Exception as error:
        raise GeneratorError(f"The generator '{name}' failed: {error!r}.") from error


def _verified(goal: Goal, output: GivenTests, options: Options) -> Report:
    outcome, reason, report = judge(goal, output, (), options.jobs)
    if outcome != "success":
        raise GeneratorError(f"The suite of '{options.generator}' is {outcome}. {reason}")
    return report


def matched(model: Model, output: Output) -> GivenTests:
    if isinstance(output, Suite) and output.model is model:
        return from_codes(model, output.rows)
    return output if isinstance(output, GivenTests) else match_tests(model, output)


def _seeds_first(tests: Array, seeds: Array) -> Array:
    """A seed that has no test to itself becomes one."""
    unclaimed = np.ones(len(tests), np.bool_)
    first = seeds.copy()
    for index, seed in enumerate(seeds):
        if len(found := np.flatnonzero(_holding(tests, seed) & unclaimed)):
            first[index], unclaimed[found[0]] = tests[found[0]], False
    return np.concatenate([first, tests[unclaimed]])


def _completed(goal: Goal, tests: Array) -> Array:
    """A test gets no negative value that it can do without: that would mask its tuples."""
    anyhow, positively = Completer(goal.space), Completer(goal.space.positive or goal.space)
    rows = [
        (positively if holder == NONE else anyhow).complete(test)
        for test, holder in zip(tests.tolist(), negative_holders(goal, tests), strict=True)
    ]
    return _as_array(goal, rows)


def _notes(options: Options, added: int) -> Iterator[Problem]:
    name = options.generator
    if added:
        message = f"'{name}' merged or left out {counted(added, 'seed')}. Each has been put back."
        yield Problem(message, severity="note")
    if options.time_limit is not None:
        message = f"The time limit is for the default generator's shrinking, not for '{name}'."
        yield Problem(message, severity="note")


class _Releaser(Repairer):
    """Lets a generator that has a rule of its own choose the cells to release."""

    def __init__(self, model: Model, generator: Generator) -> None:
        super().__init__(valid_space(model))
        self._own = partial(generator.releases, model)

    def releases(self, tests: Codes, tick: Callable[[], None]) -> dict[int, list[int]]:
        fewest = super().releases(tests, tick)
        return {index: self._own(tests[index].tolist()) or fewest[index] for index in fewest}


class Verdict(NamedTuple):
    outcome: Literal["success", "invalid", "incomplete"]
    reason: str
    report: Report


def judge(goal: Goal, output: GivenTests, seeds: Sequence[Sequence[int]], jobs: int) -> Verdict:
    """Our verifier's verdict on what any generator gave."""
    report = verify_given(goal, output.tests, jobs, most_listed=1)
    if report.invalid:
        first = report.invalid_tests[0]
        reason = f"{counted(report.invalid, 'invalid test')}. Test {first.index + 1}: "
        return Verdict("invalid", reason + first.reason, report)
    if report.missing:
        missing = counted(report.missing, f"feasible {report.noun}")
        return Verdict("incomplete", f"It misses {missing}.", report)
    codes = _as_array(goal, [test.codes for test in output.tests])
    lost = sum(
        not (index < len(codes) and _holding(codes[index], seed))
        and not _holding(codes, seed).any()
        for index, seed in enumerate(_as_array(goal, seeds))
    )
    if lost:
        return Verdict("incomplete", f"It leaves out {counted(lost, 'seed')}.", report)
    return Verdict("success", "", report)


def _as_array(goal: Goal, rows: Sequence[Sequence[int]]) -> Array:
    return np.array(rows, np.int16).reshape(-1, len(goal.model.names))


def _holding(tests: Array, seed: Array) -> Array:
    """For each test, whether it has all of the seed's cells."""
    return np.asarray(((tests == seed) | (seed == FREE)).all(axis=-1))
