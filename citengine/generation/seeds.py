"""Decides which cells of the seeds are kept, and reports the rest."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from citengine.analysis.evaluate import broken_constraints
from citengine.analysis.reasons import breaks, unknown_value
from citengine.errors import Problem, Span, TableError
from citengine.generation.options import OnConflict
from citengine.generation.progress import Monitor
from citengine.generation.suite import DroppedSeed, Repair, Seed
from citengine.model import FREE, Constraint, Model
from citengine.model.tests import GivenTest, GivenTests
from citengine.space import valid_space

_MOST_REFUSALS = 50


class Release(NamedTuple):
    """A cell that a seed cannot keep."""

    parameter: int
    text: str
    reason: str
    constraints: tuple[Constraint, ...] = ()


@dataclass
class SeedPlan:
    """`kept` holds the codes of each seed that stays, with FREE for the generator's cells."""

    model: Model
    seeds: list[Seed] = field(default_factory=list)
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
    model: Model, given: GivenTests, on_conflict: OnConflict, monitor: Monitor
) -> SeedPlan:
    plan = SeedPlan(model)
    refusals: list[Problem] = []
    sound = _whole_and_valid(model, given)
    every = frozenset(range(len(model.parameters)))
    for index, test in enumerate(given.tests):
        monitor.tick()
        releases = [] if index in sound else releases_of(model, test)
        kept = list(test.codes)
        for cell in releases:
            kept[cell.parameter] = FREE
        reasons = " ".join(dict.fromkeys(cell.reason for cell in releases))
        if releases and on_conflict == "error":
            span = Span.at(test.row, given.columns[releases[0].parameter] or 1)
            refusals.append(Problem(f"This seed is not valid. {reasons}", given.source, span))
            if len(refusals) == _MOST_REFUSALS:
                break
        elif releases and on_conflict == "drop":
            plan.dropped.append(DroppedSeed(test.row, reasons, _cells(model, given, test)))
        elif max(kept) == FREE:
            reason = f"It has no cell that can be kept. {reasons}".strip()
            plan.dropped.append(DroppedSeed(test.row, reason, _cells(model, given, test)))
        else:
            stated = every if FREE not in kept else frozenset(p for p in every if kept[p] != FREE)
            released = frozenset(cell.parameter for cell in releases)
            plan.seeds.append(Seed(test.row, stated, released, test.extras))
            plan.kept.append(kept)
            plan.releases.append(releases)
    if refusals:
        raise TableError(*refusals)
    return plan


def releases_of(model: Model, test: GivenTest) -> list[Release]:
    """The fewest cells to release so that the test can be completed. Ties keep earlier ones."""
    space = valid_space(model)
    releases = [Release(p, text, unknown_value(model, p, text)) for p, text in test.unknown.items()]
    freed = space.least_release(test.codes)
    for parameter in freed:
        alone = [FREE if p in freed and p != parameter else c for p, c in enumerate(test.codes)]
        constraints = space.why_not(alone)
        text = model.parameters[parameter].labels[test.codes[parameter]]
        releases.append(Release(parameter, text, breaks(constraints, together=True), constraints))
    return sorted(releases, key=lambda cell: cell.parameter)


def _whole_and_valid(model: Model, given: GivenTests) -> set[int]:
    """Most seeds are, and checking those all at once is far quicker."""
    whole = [index for index, test in enumerate(given.tests) if FREE not in test.codes]
    codes = np.array([given.tests[index].codes for index in whole], np.int16)
    broken = broken_constraints(model, codes)
    return {index for position, index in enumerate(whole) if position not in broken}


def _cells(model: Model, given: GivenTests, test: GivenTest) -> dict[str, str]:
    cells = {
        parameter.name: test.unknown[index] if code == FREE else parameter.labels[code]
        for index, (parameter, code) in enumerate(zip(model.parameters, test.codes, strict=True))
        if code != FREE or index in test.unknown
    }
    extras = zip(given.extra_columns, test.extras, strict=True)
    return cells | {name: text for name, text in extras if text}
