"""What generation would make of each seed, and what the seeds cover, told before any run."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cache
from itertools import islice

import numpy as np

from citengine.analysis.blanks import as_stated
from citengine.analysis.goal import Goal
from citengine.errors import Problem, nearest
from citengine.formats.tables.spelling import ANY_VALUE, Values
from citengine.model import FREE, Model, Quote, label
from citengine.model.tests import GivenTests
from citengine.seeds.breaking import sort_out
from citengine.seeds.releasing import cells_to_release
from citengine.seeds.repair import codes_of, kept_codes, releases_of
from citengine.seeds.replacements import MOST_CHOICES, Release, nearest_member, repaired
from citengine.space import valid_space
from citengine.space.breaking import BreakingSpace
from citengine.space.repairs import Repairer

_MOST_COMPARISONS = 5_000
_SAMPLED_CELLS = 20


class SeedStatus(StrEnum):
    VALID = "valid"
    PARTIAL = "partial"
    DUPLICATE = "duplicate"
    CONFLICT = "conflict"
    EMPTY = "empty"


@dataclass(frozen=True, slots=True)
class CellRepair:
    """A cell that must change, in a column that counts from 1. Values are given as text.

    Each of `choices` goes with the cells that the row keeps. `replacement` is the one that
    generation takes. `nearest` is the value that a mistyped cell probably means.
    """

    parameter: str
    column: int
    text: str
    reason: str
    constraints: tuple[Quote, ...]
    replacement: str
    choices: tuple[str, ...]
    nearest: str | None


@dataclass(frozen=True, slots=True)
class SeedWithStatus:
    """`row` and `duplicate_of` are numbers in the user's table.

    A conflict has the `columns` of all the cells involved, from 1, and the fewest `repairs`.
    Any other seed has the columns of its empty cells that are `absent`: they do not apply.
    A seed `breaks` the rule that it names. If it fails to, generation does not repair it, and
    `left_out` gives the reason.
    """

    row: int
    status: SeedStatus
    duplicate_of: int | None = None
    columns: tuple[int, ...] = ()
    repairs: tuple[CellRepair, ...] = ()
    absent: tuple[int, ...] = ()
    breaks: str = ""
    left_out: str = ""


@dataclass(frozen=True)
class SeedStatuses:
    """`columns` gives the column, from 1, of each parameter that has one.

    `near_headers` maps the name of an extra column to the parameter that it probably means: one
    that no seed states, and that has a similar name or the column's values.
    """

    seeds: tuple[SeedWithStatus, ...] = field(repr=False)
    columns: dict[str, int]
    extra_columns: tuple[str, ...]
    near_headers: dict[str, str]
    notes: tuple[Problem, ...]

    def count(self, status: SeedStatus | str) -> int:
        return sum(seed.status == status for seed in self.seeds)


def find_statuses(model: Model, given: GivenTests) -> SeedStatuses:
    ordinary, breakers, dropped = sort_out(model, BreakingSpace(model), given, "repair")
    rules = {breaker.given.row: breaker.rule for breaker in breakers if breaker.given}
    reasons = {seed.row: seed.reason for seed in dropped}
    repairer, meant, given = Repairer(valid_space(model)), given.tests, as_stated(given)
    each = list(releases_of(model, given.tests, repairer))
    repairs_of = _repairs(model, given, each, repairer)
    first_row: dict[object, int] = {}
    seeds = []
    for index, test in enumerate(meant):
        cells = test.codes, frozenset(test.members.items())
        if each[index]:
            involved = {given.columns[p] or 0 for cell in each[index] for p in cell.involved}
            columns = tuple(sorted(involved))
            seed = SeedWithStatus(test.row, SeedStatus.CONFLICT, None, columns, repairs_of[index])
        elif max(given.tests[index].codes) == FREE:
            seed = SeedWithStatus(test.row, SeedStatus.EMPTY)
        elif cells in first_row:
            seed = SeedWithStatus(test.row, SeedStatus.DUPLICATE, first_row[cells])
        else:
            first_row[cells] = test.row
            status = SeedStatus.PARTIAL if FREE in test.codes else SeedStatus.VALID
            seed = SeedWithStatus(test.row, status)
        if test.implied and not seed.repairs:
            absent = filter(None, (given.columns[p] for p in test.implied))
            seed = replace(seed, absent=tuple(sorted(absent)))
        if test.breaks:
            seed = replace(seed, breaks=rules.get(test.row, ""), left_out=reasons.get(test.row, ""))
        seeds.append(seed)
    placed = {name: at for name, at in zip(model.names, given.columns, strict=True) if at}
    near = _near_headers(model, given)
    return SeedStatuses(tuple(seeds), placed, given.extra_columns, near, ordinary.notes)


def _near_headers(model: Model, given: GivenTests) -> dict[str, str]:
    """Pairs extra columns with parameters that no seed states: by name first, then by values."""
    stated = set(np.flatnonzero((codes_of(model, given.tests) != FREE).any(axis=0)).tolist())
    stated.update(position for test in given.tests for position in test.unknown)
    vacant = {p.name: Values(p) for at, p in enumerate(model.parameters) if at not in stated}
    if not vacant:
        return {}
    samples: dict[str, list[str]] = {}
    for at, title in enumerate(given.extra_columns[: _MOST_COMPARISONS // len(vacant)]):
        cells = (test.extras[at] for test in given.tests if test.extras)
        samples[title] = list(islice((c for c in cells if c not in ANY_VALUE), _SAMPLED_CELLS))

    def values_among(cells: list[str], name: str) -> int:
        return sum(bool(vacant[name].find(cell).codes) for cell in cells)

    def by_name(title: str, cells: list[str]) -> str | None:
        name = nearest(title, vacant)
        return name if name and (not cells or values_among(cells, name)) else None

    def by_values(title: str, cells: list[str]) -> str | None:
        # Numbers that never repeat are more likely IDs.
        distinct = len(set(cells)) == len(cells)
        names = [name for name in vacant if not (distinct and vacant[name].parameter.holds_numbers)]
        fitting = [name for name in names if 2 * values_among(cells, name) > len(cells)]
        return fitting[0] if len(fitting) == 1 else None

    near = {}
    for guess in (by_name, by_values):
        for title, sample in samples.items():
            if title not in near and (name := guess(title, sample)):
                near[title] = name
                del vacant[name]
    return near


def _repairs(
    model: Model, given: GivenTests, each: Sequence[list[Release]], repairer: Repairer
) -> dict[int, tuple[CellRepair, ...]]:
    """By the position of each seed that needs any."""
    kept = kept_codes(model, given.tests, each)
    whole = repaired(model, kept, each, repairer)
    broken = [row for row, cells in enumerate(each) if cells]
    places = [(at, cell.parameter) for at, row in enumerate(broken) for cell in each[row]]
    choices = dict(zip(places, repairer.choices(kept[broken], places), strict=True))

    # Releases that are alike are one object, so their repairs can be too.
    releases = {id(cell): cell for cells in each for cell in cells}

    @cache
    def repair(release: int, replacement: int, options: tuple[int, ...]) -> CellRepair:
        cell = releases[release]
        parameter = model.parameters[cell.parameter]
        member = nearest_member(parameter, cell, replacement)
        return CellRepair(
            parameter.name,
            given.columns[cell.parameter] or 0,
            cell.text,
            cell.reason,
            tuple(blamed.quote for blamed in cell.constraints),
            parameter.labels[replacement] if member is None else label(member),
            tuple(parameter.labels[code] for code in options),
            cell.nearest,
        )

    return {
        row: tuple(
            repair(id(c), codes[c.parameter], tuple(choices[at, c.parameter][:MOST_CHOICES]))
            for c in each[row]
        )
        for at, (row, codes) in enumerate(zip(broken, whole[broken].tolist(), strict=True))
    }


@dataclass(frozen=True)
class SeedCoverage:
    """A seed in conflict counts with the cells that its repair keeps.

    `gains` gives, for each seed in order, the tuples that it is the first to cover. `idle_rows`
    has the row numbers of the seeds that state something and gain nothing: without all of them,
    the rest cover as much.
    """

    strength: int
    covered: int
    feasible: int
    gains: tuple[int, ...] = field(repr=False)
    idle_rows: tuple[int, ...] = field(repr=False)


def measure_seeds(goal: Goal, given: GivenTests, jobs: int) -> SeedCoverage:
    from citengine.analysis.counting import TupleCounter  # Statuses need no numba.

    goal.check_limits()
    kept, breaking = codes_of(goal.model, as_stated(given).tests), BreakingSpace(goal.model)
    counted = {test.row for test in sort_out(goal.model, breaking, given, "repair").ordinary.tests}
    kept[[at for at, test in enumerate(given.tests) if test.breaks and test.row not in counted]] = (
        FREE
    )
    repairer = Repairer(valid_space(goal.model))
    for index, freed in cells_to_release(goal.model, kept, repairer).items():
        kept[index, freed] = FREE
    gains, feasible = TupleCounter(goal, kept).gains(jobs)
    idle = np.flatnonzero((gains == 0) & (kept != FREE).any(axis=1))
    idle_rows = tuple(given.tests[index].row for index in idle)
    return SeedCoverage(goal.strength, int(gains.sum()), feasible, tuple(gains.tolist()), idle_rows)
