"""The exported functions that help to write a model and its seeds, and to follow its changes.

Each imports what it needs when it is called, so that importing the package loads no solver.
"""

import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from citengine.analysis.renames import find_renames
from citengine.api import Tests, generate, given_tests, strength_for
from citengine.errors import LimitError
from citengine.formats.drafts import Draft, draft_model
from citengine.formats.tables import load_table
from citengine.model import FREE, Model
from citengine.model.tests import GivenTest, GivenTests, Table
from citengine.seeds.updating import Update, account_for, carried_over
from citengine.suites.ids import id_label, with_ids
from citengine.suites.suite import Suite
from citengine.threads import job_count

if TYPE_CHECKING:
    from citengine.seeds.status import SeedCoverage, SeedStatuses


def draft(table: Table | str | os.PathLike[str], name: str | None = None) -> Draft:
    """A model's text, from a table with a column of values for each parameter, or one of tests."""
    if not isinstance(table, Table):
        name, table = name or Path(table).stem, load_table(table)
    return draft_model(table, name or "")


def review_seeds(model: Model, seeds: Tests) -> "SeedStatuses":
    """Each seed's status, and for one in conflict the repair that generation would make."""
    from citengine.seeds.status import find_statuses

    return find_statuses(model, _every_row(model, seeds))


def seed_coverage(
    model: Model,
    seeds: Tests,
    strength: int = 2,
    *,
    jobs: int | None = None,
    most_steps: int | None = None,
) -> "SeedCoverage":
    """How much the seeds cover before any test is generated, and which of them add nothing.

    Past `most_steps`, which count as for a coverage curve, it raises `LimitError` at once.
    """
    from citengine.analysis.goal import Goal
    from citengine.seeds.status import measure_seeds

    goal, given = Goal(model, strength), _every_row(model, seeds)
    if most_steps and goal.group_count * (len(given.tests) + 100) + goal.tuples > most_steps:
        raise LimitError("At this strength, it is counted only when you generate.")
    return measure_seeds(goal, given, job_count(jobs))


def update(
    old: Model,
    new: Model,
    suite: Tests,
    strength: int | None = None,
    *,
    seeds: Tests | None = None,
    **options: Any,
) -> Update:
    """A suite for the new model that keeps as much as it can of the old model's suite.

    The strength is by default that of `suite`, if it has one, or else 2. The other options are
    those of `generate`. The old tests come first, then those of the new model's own seeds and of
    `seeds` that no old test holds. An old test keeps its ID, and a new one has none yet.
    """
    from citengine.seeds.joining import join_seeds

    strength = strength_for(suite, strength)
    given, renames = given_tests(old, suite), find_renames(old, new)
    more = given_tests(new, () if seeds is None else seeds)
    carried = carried_over(old, new, given, renames)
    tests, lines = join_seeds(new, carried, given_tests(new, new.seeds or ()))
    own = range(len(carried) + 1, len(tests) + 1)
    tests, rows = join_seeds(new, tests, more)
    made = generate(
        replace(new, seeds=None) if new.seeds else new, strength, seeds=tests, **options
    )
    made = replace(
        made,
        model=new,
        seeds=tuple(replace(seed, in_model=seed.row in own) for seed in made.seeds),
        dropped=tuple(replace(seed, in_model=seed.row in own) for seed in made.dropped),
    )
    given = replace(given, notes=(*given.notes, *more.notes))
    updated = account_for(made, given, renames, [*lines, *rows])
    if not isinstance(suite, Suite) or not suite.ids:
        return updated
    ids = tuple(None if index is None else suite.ids[index] for index in updated.old_indexes)
    return replace(updated, suite=replace(updated.suite, ids=ids))


def as_seeds(suite: Suite, model: Model, seeds: Tests = ()) -> tuple[Table, int]:
    """A table of seeds for `model`, which may have changed: the suite's tests with their IDs,
    above the `seeds` that none of them holds. The number of those comes with it.
    """
    from citengine.seeds.joining import join_seeds

    old = suite.model
    carried = carried_over(old, model, given_tests(old, suite), find_renames(old, model))
    tests, others = join_seeds(model, carried, given_tests(model, seeds))

    names = set(model.names)
    titles = list(dict.fromkeys(title for test in tests for title in test if title not in names))
    extras = [[test.get(title) or "" for title in titles] for test in tests]
    labels = [*map(id_label, suite.ids), *[""] * (len(tests) - len(suite.ids))]
    (id_title, *titles), cells = with_ids(model.names, titles, extras, labels)
    rows = tuple(
        (label, *(test.get(name) or "" for name in model.names), *rest)
        for test, (label, *rest) in zip(tests, cells, strict=True)
    )
    header = (id_title, *model.names, *titles)
    return Table(header, rows, tuple(range(2, len(rows) + 2))), len(others)


def _every_row(model: Model, seeds: Tests) -> GivenTests:
    """A `Table` may come from a grid, which needs an answer for its blank rows too."""
    given = given_tests(model, seeds)
    if not isinstance(seeds, Table):
        return given
    free = (FREE,) * len(model.parameters)
    blank = set(seeds.row_numbers).difference(test.row for test in given.tests)
    tests = [*given.tests, *(GivenTest(row, free) for row in blank)]
    return replace(given, tests=tuple(sorted(tests, key=lambda test: test.row)))
