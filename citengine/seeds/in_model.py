"""The seeds that a model's own text holds, ahead of those given with it."""

from dataclasses import replace

import numpy as np

from citengine.errors import Problem, Span
from citengine.formats.tables import match_tests
from citengine.model import FREE, Model
from citengine.model.tests import GivenTests
from citengine.options import OnConflict
from citengine.progress import Monitor
from citengine.seeds.repair import SeedPlan, plan_seeds
from citengine.space.repairs import Repairer
from citengine.wording import counted


def plan_all_seeds(
    model: Model,
    given: GivenTests,
    on_conflict: OnConflict,
    monitor: Monitor,
    repairer: Repairer | None = None,
) -> tuple[SeedPlan, GivenTests]:
    """One plan for both kinds, and `given` with the extra columns and the notes of both.

    A model's seed that a given one holds is not repeated, so a suite can come back as seeds.
    """
    if not model.seeds:
        return plan_seeds(model, given, on_conflict, monitor, repairer), given
    own = match_tests(model, model.seeds)
    columns = tuple(dict.fromkeys((*own.extra_columns, *given.extra_columns)))
    own, given = _under(columns, own), _under(columns, given)
    first, rest = (
        plan_seeds(model, tests, on_conflict, monitor, repairer) for tests in (own, given)
    )
    held = _held(first, rest)
    new = [index for index in range(len(first.seeds)) if index not in held]
    plan = SeedPlan(
        model,
        [*(replace(first.seeds[index], in_model=True) for index in new), *rest.seeds],
        [*(first.extras[index] for index in new), *rest.extras],
        [*(first.kept[index] for index in new), *rest.kept],
        [*(first.releases[index] for index in new), *rest.releases],
        [*(replace(seed, in_model=True) for seed in first.dropped), *rest.dropped],
    )
    notes = [*own.notes, *given.notes]
    if held:
        message = f"The given seeds already hold {counted(len(held), 'seed')} of the model."
        notes.append(Problem(message, model.source, Span.at(first.seeds[min(held)].row), "note"))
    return plan, replace(given, notes=tuple(notes))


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
        for holder in np.flatnonzero(spare & ((codes == kept) | (kept == FREE)).all(axis=1)):
            if all(a in ("", b) for a, b in zip(extras, given.extras[holder], strict=True)):
                spare[holder] = False
                held.add(index)
                break
    return held
