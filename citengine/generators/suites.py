"""A verified suite from any generator, with the same account of the seeds as the default gives."""

from collections.abc import Callable, Iterator

import numpy as np

from citengine.analysis.bound import outlook
from citengine.analysis.goal import Goal
from citengine.analysis.verification import verify_codes
from citengine.errors import CitError, Problem, counted
from citengine.formats.tables import match_tests
from citengine.generation.options import Options
from citengine.generation.progress import Monitor
from citengine.generation.seeds import plan_seeds
from citengine.generation.suite import Suite
from citengine.generators.interface import (
    Generator,
    GeneratorError,
    Output,
    Request,
    check_supported,
    from_codes,
)
from citengine.generators.judging import as_array, holding, judge
from citengine.generators.registry import find
from citengine.jit import Array
from citengine.model import Model
from citengine.model.tests import GivenTests
from citengine.space import valid_space
from citengine.space.repairs import Repairer
from citengine.space.sweeps import Codes
from citengine.space.valid import Completer


def generate_with(goal: Goal, given: GivenTests, options: Options, monitor: Monitor) -> Suite:
    name, model = options.generator, goal.model
    generator = find(name)
    check_supported(name, generator, model, bool(given.tests))
    monitor.report("preparing", 0, 0)
    goal.check_limits()
    plan = plan_seeds(model, given, options.on_conflict, monitor, _Releaser(model, generator))
    kept = as_array(goal, plan.kept)
    bound, _, covered_by_seeds = outlook(goal, kept, options.jobs, monitor.tick)
    monitor.lower_bound = bound
    monitor.report("building", 0, 0)
    request = Request(model, min(goal.strength, len(model.names)), plan.kept, options, monitor)
    try:
        output = matched(model, generator.generate(request))
    except GeneratorError as error:
        raise GeneratorError(f"The generator '{name}' failed. {error}") from error
    except (CitError, MemoryError):
        raise
    except Exception as error:
        raise GeneratorError(f"The generator '{name}' failed: {error!r}.") from error
    monitor.report("verifying", 0, len(output.tests))
    verdict = judge(goal, output, (), options.jobs)
    if verdict.outcome != "success":
        raise GeneratorError(f"The suite of '{name}' is {verdict.outcome}. {verdict.reason}")
    ordered = _seeds_first(as_array(goal, [test.codes for test in output.tests]), kept)
    completer = Completer(valid_space(model))
    rows = tuple(tuple(completer.complete(row)) for row in ordered.tolist())
    notes = _notes(options, added=len(rows) - len(output.tests))
    return Suite(
        model=model,
        rows=rows,
        report=verify_codes(goal, as_array(goal, rows), options.jobs, monitor.tick),
        lower_bound=bound,
        covered_by_seeds=covered_by_seeds,
        seeds=tuple(plan.seeds),
        extra_columns=given.extra_columns,
        repairs=plan.repairs(rows),
        dropped=tuple(plan.dropped),
        notes=(*model.warnings, *goal.notes, *given.notes, *notes),
    )


def matched(model: Model, output: Output) -> GivenTests:
    if isinstance(output, Suite) and output.model is model:
        return from_codes(model, output.rows)
    return output if isinstance(output, GivenTests) else match_tests(model, output)


def _seeds_first(tests: Array, seeds: Array) -> Array:
    """A seed that has no test to itself becomes one."""
    unclaimed = np.ones(len(tests), np.bool_)
    first = seeds.copy()
    for index, seed in enumerate(seeds):
        if len(found := np.flatnonzero(holding(tests, seed) & unclaimed)):
            first[index], unclaimed[found[0]] = tests[found[0]], False
    return np.concatenate([first, tests[unclaimed]])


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
        self._own = lambda seed: generator.releases(model, seed)

    def releases(self, tests: Codes, tick: Callable[[], None]) -> dict[int, list[int]]:
        fewest = super().releases(tests, tick)
        return {index: self._own(tests[index].tolist()) or fewest[index] for index in fewest}
