"""Decides which cells of the seeds are kept, and reports the rest."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import numpy as np

from citengine.analysis.reasons import UnknownValues, breaks
from citengine.errors import Problem, Span, TableError
from citengine.model import FREE, Constraint, Model
from citengine.model.tests import GivenTest, GivenTests
from citengine.options import OnConflict
from citengine.progress import Monitor
from citengine.space import valid_space
from citengine.space.repairs import Conflict, Repairer
from citengine.space.sweeps import Codes
from citengine.suites.suite import DroppedSeed, Repair, Seed
from citengine.wording import counted

_MOST_REFUSALS = 50


class Release(NamedTuple):
    """A cell that a seed cannot keep. `involved` holds the parameters of the cells that clash."""

    parameter: int
    text: str
    reason: str
    constraints: tuple[Constraint, ...] = ()
    involved: tuple[int, ...] = ()
    nearest: str | None = None


@dataclass
class SeedPlan:
    """`kept` holds the codes of each seed that stays, with FREE for the generator's cells."""

    model: Model
    seeds: list[Seed] = field(default_factory=list)
    extras: list[tuple[str, ...]] = field(default_factory=list)
    kept: list[list[int]] = field(default_factory=list)
    releases: list[list[Release]] = field(default_factory=list)
    dropped: list[DroppedSeed] = field(default_factory=list)

    def repairs(self, rows: tuple[tuple[int, ...], ...]) -> tuple[Repair, ...]:
        """The releases, with the values that the finished suite put in their place."""
        return tuple(
            Repair(
                seed.row,
                index,
                self.model.names[cell.parameter],
                cell.text,
                self.model.parameters[cell.parameter].values[rows[index][cell.parameter]],
                cell.reason,
                cell.constraints,
            )
            for index, seed in enumerate(self.seeds)
            for cell in self.releases[index]
        )


def plan_seeds(
    model: Model,
    given: GivenTests,
    on_conflict: OnConflict,
    monitor: Monitor,
    repairer: Repairer | None = None,
) -> SeedPlan:
    plan = SeedPlan(model)
    refusals: list[Problem] = []
    each = releases_of(model, given.tests, repairer or Repairer(valid_space(model)), monitor.tick)
    every = frozenset(range(len(model.parameters)))
    for test, releases in zip(given.tests, each, strict=True):
        kept = list(test.codes)
        for cell in releases:
            kept[cell.parameter] = FREE
        reasons = " ".join(dict.fromkeys(cell.reason for cell in releases))
        if releases and on_conflict == "error":
            span = Span.at(test.row, given.columns[releases[0].parameter] or 1)
            refusals.append(Problem(f"This seed is not valid. {reasons}", given.source, span))
        elif releases and on_conflict == "drop":
            plan.dropped.append(DroppedSeed(test.row, reasons, _cells(model, given, test)))
        elif max(kept) == FREE:
            reason = f"It has no cell that can be kept. {reasons}".strip()
            plan.dropped.append(DroppedSeed(test.row, reason, _cells(model, given, test)))
        else:
            stated = every if FREE not in kept else frozenset(p for p in every if kept[p] != FREE)
            released = frozenset(cell.parameter for cell in releases)
            plan.seeds.append(Seed(test.row, stated, released))
            plan.extras.append(test.extras)
            plan.kept.append(kept)
            plan.releases.append(releases)
    if unlisted := len(refusals[_MOST_REFUSALS:]):
        message = f"And {counted(unlisted, 'more seed')} that cannot be kept as given."
        refusals[_MOST_REFUSALS:] = [Problem(message, given.source)]
    if refusals:
        raise TableError(*refusals)
    return plan


def releases_of(
    model: Model,
    tests: Sequence[GivenTest],
    repairer: Repairer,
    tick: Callable[[], None] = lambda: None,
) -> Iterator[list[Release]]:
    """For each test, the fewest cells to release so that it can be completed.

    Ties keep earlier cells.
    """
    unknown = UnknownValues(model)

    def release_unknown(parameter: int, text: str) -> Release:
        reason, near = unknown.explain(parameter, text)
        return Release(parameter, text, reason, (), (parameter,), near)

    @cache
    def release(parameter: int, code: int, conflict: Conflict) -> Release:
        constraints = tuple(model.all_constraints[position] for position in conflict.constraints)
        text, reason = model.parameters[parameter].labels[code], breaks(constraints, together=True)
        return Release(parameter, text, reason, constraints, conflict.parameters)

    freed = repairer.releases(codes_of(model, tests), tick)
    for index, test in enumerate(tests):
        tick()
        releases = [release_unknown(*cell) for cell in test.unknown.items()]
        alone = list(test.codes)
        for parameter in freed.get(index, ()):
            alone[parameter] = FREE
        for parameter in freed.get(index, ()):
            code = alone[parameter] = test.codes[parameter]
            releases.append(release(parameter, code, repairer.conflict(alone, parameter)))
            alone[parameter] = FREE
        yield sorted(releases, key=lambda cell: cell.parameter)


def codes_of(model: Model, tests: Sequence[GivenTest]) -> Codes:
    return np.array([test.codes for test in tests], np.int16).reshape(-1, len(model.parameters))


def _cells(model: Model, given: GivenTests, test: GivenTest) -> dict[str, str]:
    cells = {
        parameter.name: test.unknown[index] if code == FREE else parameter.labels[code]
        for index, (parameter, code) in enumerate(zip(model.parameters, test.codes, strict=True))
        if code != FREE or index in test.unknown
    }
    extras = zip(given.extra_columns, test.extras, strict=True)
    return cells | {name: text for name, text in extras if text}
