"""Decides which cells of the seeds are kept, and reports the rest."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np

from citengine.analysis.blanks import as_stated
from citengine.analysis.reading import read_tests
from citengine.analysis.reasons import UnknownValues, breaks
from citengine.errors import Problem, Span, TableError
from citengine.model import FREE, Model, Parameter, Value
from citengine.model.tests import GivenTest, GivenTests, Table
from citengine.options import OnConflict
from citengine.progress import Monitor
from citengine.seeds.releasing import cells_to_release
from citengine.seeds.replacements import PromisedTest, Release, nearest_member, repaired
from citengine.seeds.stale import Statuses, is_exact
from citengine.space import valid_space
from citengine.space.breaking import BreakingSpace
from citengine.space.repairs import Conflict, Repairer
from citengine.space.sweeps import Codes
from citengine.suites.suite import DroppedSeed, Repair, Seed
from citengine.wording import counted

_MOST_ERRORS = 50


@dataclass
class SeedPlan:
    """For each seed that stays, `kept` has the codes of the cells that it keeps, and `fixed` has
    those of its repairs too. FREE is for the generator's cells. `members` has those of classes.
    A seed is `changed` unless its test will be just what its row said.
    """

    model: Model
    seeds: list[Seed] = field(default_factory=list)
    extras: list[tuple[str, ...]] = field(default_factory=list)
    kept: list[list[int]] = field(default_factory=list)
    fixed: list[list[int]] = field(default_factory=list)
    releases: list[list[Release]] = field(default_factory=list)
    dropped: list[DroppedSeed] = field(default_factory=list)
    members: list[dict[int, Value]] = field(default_factory=list)
    changed: list[bool] = field(default_factory=list)

    def repairs(self, rows: tuple[tuple[int, ...], ...]) -> tuple[Repair, ...]:
        """The releases, with the values that the finished suite put in their place."""
        return tuple(
            Repair(
                seed.row,
                index,
                self.model.names[cell.parameter],
                cell.text,
                self.model.parameters[cell.parameter].values[rows[index][cell.parameter]],
                cell.reason + self._why_not_nearest(cell, rows[index]),
                cell.constraints,
            )
            for index, seed in enumerate(self.seeds)
            for cell in self.releases[index]
        )

    def _why_not_nearest(self, cell: Release, test: Sequence[int]) -> str:
        parameter = self.model.parameters[cell.parameter]
        if cell.nearest is None or parameter.code_of(cell.nearest) == test[cell.parameter]:
            return ""
        return " That does not go with its other cells."


def _plan_table(
    model: Model,
    given: GivenTests,
    on_conflict: OnConflict,
    monitor: Monitor,
    repairer: Repairer | None = None,
) -> SeedPlan:
    exact = [is_exact(model, test) for test in given.tests]
    plan, given = SeedPlan(model), as_stated(given)
    errors: list[Problem] = []
    repairer = repairer or Repairer(valid_space(model))
    each = list(releases_of(model, given.tests, repairer, monitor.tick))
    codes = kept_codes(model, given.tests, each)
    whole = repaired(model, codes, each, repairer) if on_conflict == "repair" else codes
    every = frozenset(range(len(model.parameters)))
    for test, is_whole, releases, kept, fixed in zip(
        given.tests, exact, each, codes.tolist(), whole.tolist(), strict=True
    ):
        reasons = " ".join(dict.fromkeys(cell.reason for cell in releases))
        if releases and on_conflict == "error":
            span = Span.at(test.row, given.columns[releases[0].parameter] or 1)
            errors.append(Problem(f"This seed is not valid. {reasons}", given.source, span))
        elif releases and on_conflict == "drop":
            plan.dropped.append(DroppedSeed(test.row, reasons, _cells(model, given, test)))
        elif max(kept) == FREE and not any(cell.nearest for cell in releases):
            reason = f"It has no cell that can be kept. {reasons}".strip()
            plan.dropped.append(DroppedSeed(test.row, reason, _cells(model, given, test)))
        else:
            stated = every if FREE not in kept else frozenset(p for p in every if kept[p] != FREE)
            released = frozenset(cell.parameter for cell in releases)
            plan.seeds.append(Seed(test.row, stated, released))
            plan.extras.append(test.extras)
            plan.kept.append(kept)
            plan.fixed.append(fixed)
            plan.releases.append(releases)
            plan.changed.append(bool(releases) or not is_whole)
            plan.members.append(_members(model, test, releases, fixed))
    if unlisted := len(errors[_MOST_ERRORS:]):
        message = f"And {counted(unlisted, 'more seed')} that cannot be kept as given."
        errors[_MOST_ERRORS:] = [Problem(message, given.source)]
    if errors:
        raise TableError(*errors)
    return plan


def _members(
    model: Model, test: GivenTest, releases: Sequence[Release], codes: Sequence[int]
) -> dict[int, Value]:
    """Those that the seed keeps, and those that its repairs point to."""
    members = test.members | {
        cell.parameter: nearest_member(
            model.parameters[cell.parameter], cell, codes[cell.parameter]
        )
        for cell in releases
    }
    return {position: member for position, member in members.items() if member is not None}


def releases_of(
    model: Model,
    tests: Sequence[GivenTest],
    repairer: Repairer,
    tick: Callable[[], None] = lambda: None,
) -> Iterator[list[Release]]:
    """For each test, the fewest cells to release so that it can be completed.

    Ties keep earlier cells. A test that breaks a rule as it is meant to keeps them all.
    """
    unknown = UnknownValues(model)

    def release_unknown(parameter: int, text: str) -> Release:
        reason, near = unknown.explain(parameter, text)
        return Release(parameter, text, reason, (), (parameter,), near)

    # By their positions in `all_constraints`, whose `when` each stands for.
    conditional = (at for at, parameter in enumerate(model.parameters) if parameter.when)
    owners = dict(enumerate(conditional, len(model.constraints)))

    @cache
    def release(parameter: int, text: str, conflict: Conflict, misplaced: str) -> Release:
        if misplaced:
            return Release(parameter, text, misplaced, (), conflict.parameters)
        constraints = tuple(model.all_constraints[position] for position in conflict.constraints)
        reason = breaks(constraints, together=True)
        return Release(parameter, text, reason, constraints, conflict.parameters)

    def release_known(test: GivenTest, parameter: int, conflict: Conflict) -> Release:
        own = [owners.get(position) for position in conflict.constraints]
        stated = [at for at in own if at is not None and at in conflict.parameters]
        misplaced = ""
        if len(stated) == 1 and None not in own:
            misplaced = _misplaced(model.parameters[stated[0]], test.codes[stated[0]])
        return release(parameter, test.text(model, parameter) or "", conflict, misplaced)

    freed = cells_to_release(model, codes_of(model, tests), repairer, tick)
    breaking = BreakingSpace(model)
    for index, test in enumerate(tests):
        tick()
        if breaking.meant_by(test):
            yield []
            continue
        releases = [release_unknown(*cell) for cell in test.unknown.items()]
        alone = list(test.codes)
        for parameter in freed.get(index, ()):
            alone[parameter] = FREE
        for parameter in freed.get(index, ()):
            alone[parameter] = test.codes[parameter]
            releases.append(release_known(test, parameter, repairer.conflict(alone, parameter)))
            alone[parameter] = FREE
        if isinstance(test, PromisedTest):
            releases = [r._replace(promised=test.promised.get(r.parameter, FREE)) for r in releases]
        yield sorted(releases, key=lambda cell: cell.parameter)


def _misplaced(parameter: Parameter, code: int) -> str:
    """A cell has a value where its parameter does not apply, or N/A where it does."""
    when = parameter.when.text if parameter.when else ""
    if code == parameter.absent:
        return f"'{parameter.name}' needs a value here, and not N/A: it applies when {when}."
    return f"'{parameter.name}' must be N/A here: it applies only when {when}."


def codes_of(model: Model, tests: Sequence[GivenTest]) -> Codes:
    return np.array([test.codes for test in tests], np.int16).reshape(-1, len(model.parameters))


def kept_codes(
    model: Model, tests: Sequence[GivenTest], releases: Sequence[Sequence[Release]]
) -> Codes:
    codes = codes_of(model, tests)
    for row, cells in enumerate(releases):
        for cell in cells:
            codes[row, cell.parameter] = FREE
    return codes


def cell_texts(model: Model, test: GivenTest) -> dict[str, str | None]:
    return {name: test.text(model, position) for position, name in enumerate(model.names)}


def _cells(model: Model, given: GivenTests, test: GivenTest) -> dict[str, str]:
    cells = {name: text for name, text in cell_texts(model, test).items() if text is not None}
    extras = zip(given.extra_columns, test.extras, strict=True)
    return cells | {name: text for name, text in extras if text}


def plan_seeds(
    model: Model,
    given: GivenTests,
    on_conflict: OnConflict,
    monitor: Monitor,
    repairer: Repairer | None = None,
) -> tuple[SeedPlan, GivenTests]:
    """One plan for the model's own seeds and then `given`, and `given` with the extra columns and
    the notes of both.

    A model's seed that a given one holds is not repeated, so a suite can come back as seeds.
    """
    if not model.seeds:
        return _without_stale(_plan_table(model, given, on_conflict, monitor, repairer), given)
    own, given = beside_own(model, model.seeds, given)
    # `sort_out` has set those apart.
    own = replace(own, tests=tuple(test for test in own.tests if not test.breaks))
    first, rest = (
        _plan_table(model, tests, on_conflict, monitor, repairer) for tests in (own, given)
    )
    held = _held(first, rest)
    new = [index for index in range(len(first.seeds)) if index not in held]
    plan = SeedPlan(
        model,
        [*(replace(first.seeds[index], in_model=True) for index in new), *rest.seeds],
        [*(first.extras[index] for index in new), *rest.extras],
        [*(first.kept[index] for index in new), *rest.kept],
        [*(first.fixed[index] for index in new), *rest.fixed],
        [*(first.releases[index] for index in new), *rest.releases],
        [*(replace(seed, in_model=True) for seed in first.dropped), *rest.dropped],
        [*(first.members[index] for index in new), *rest.members],
        [*(first.changed[index] for index in new), *rest.changed],
    )
    notes = [*own.notes, *given.notes]
    if held:
        message = f"The given seeds already hold {counted(len(held), 'seed')} of the model."
        notes.append(Problem(message, own.source, Span.at(first.seeds[min(held)].row), "note"))
    return _without_stale(plan, replace(given, notes=tuple(notes)))


def beside_own(model: Model, own: Table, given: GivenTests) -> tuple[GivenTests, GivenTests]:
    """The model's own seeds and the given ones, under the same extra columns."""
    read = read_tests(model, own)
    columns = tuple(dict.fromkeys((*read.extra_columns, *given.extra_columns)))
    return _under(columns, read), _under(columns, given)


def _without_stale(plan: SeedPlan, given: GivenTests) -> tuple[SeedPlan, GivenTests]:
    extras, message = Statuses(given.extra_columns, plan.extras).clear(plan.extras, plan.changed)
    notes = [Problem(message, given.source, severity="warning")] if message else []
    return replace(plan, extras=extras), replace(given, notes=(*given.notes, *notes))


def _under(columns: tuple[str, ...], given: GivenTests) -> GivenTests:
    def spread(extras: tuple[str, ...]) -> tuple[str, ...]:
        cells = dict(zip(given.extra_columns, extras, strict=True))
        return tuple(cells.get(title, "") for title in columns)

    tests = tuple(replace(test, extras=spread(test.extras)) for test in given.tests)
    return replace(given, tests=tests, extra_columns=columns)


def _held(own: SeedPlan, given: SeedPlan) -> set[int]:
    """The model's seeds of which some given seed says everything, each a different one."""
    held: set[int] = set()
    if not given.seeds:
        return held
    codes, spare = np.array(given.kept, np.int16), np.ones(len(given.seeds), np.bool_)
    for index, kept in enumerate(np.array(own.kept, np.int16)):
        extras = own.extras[index]
        # A mistyped cell still says which value is wanted.
        meant = [cell.parameter for cell in own.releases[index] if cell.nearest]
        kept[meant] = [own.fixed[index][parameter] for parameter in meant]
        for holder in np.flatnonzero(spare & ((codes == kept) | (kept == FREE)).all(axis=1)):
            if own.members[index].items() <= given.members[holder].items() and all(
                a in ("", b) for a, b in zip(extras, given.extras[holder], strict=True)
            ):
                spare[holder] = False
                held.add(index)
                break
    return held
