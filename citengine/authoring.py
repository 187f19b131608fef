"""The exported functions that help to write a model and its seeds.

Each imports what it needs when it is called, so that importing the package loads no solver.
"""

import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from citengine.api import Tests, as_read, given_tests
from citengine.errors import LimitError, OptionError
from citengine.formats.drafts import Draft, draft_model
from citengine.formats.tables import load_table
from citengine.formats.tables.choices import Choices, checked
from citengine.model import FREE, Model
from citengine.model.tests import GivenTest, GivenTests, Table
from citengine.options import NegativeTests
from citengine.threads import job_count

if TYPE_CHECKING:
    from citengine.seeds.status import SeedCoverage, SeedStatuses


def draft(
    table: Table | str | os.PathLike[str], name: str | None = None, **choices: Unpack[Choices]
) -> Draft:
    """A model's text, from a table with a column of values for each parameter, or one of tests."""
    if not isinstance(table, Table):
        name, table = name or Path(table).stem, load_table(table, **choices)
    elif checked(choices):
        raise OptionError("This table has been read already. Give the choices to read_table.")
    return draft_model(table, name or "")


def review_seeds(model: Model, seeds: Tests, **choices: Unpack[Choices]) -> "SeedStatuses":
    """Each seed's status, and for one in conflict the repair that generation would make."""
    from citengine.seeds.status import find_statuses

    return find_statuses(model, _every_row(model, seeds, choices))


def seed_coverage(
    model: Model,
    seeds: Tests,
    strength: int = 2,
    *,
    jobs: int | None = None,
    most_steps: int | None = None,
    negative_tests: NegativeTests = "pairs",
    **choices: Unpack[Choices],
) -> "SeedCoverage":
    """How much the seeds cover before any test is generated, and which of them add nothing.

    Past `most_steps`, which count as for a coverage curve, it raises `LimitError` at once.
    """
    from citengine.analysis.goal import Goal
    from citengine.seeds.status import measure_seeds

    goal, given = Goal(model, strength, negative_tests), _every_row(model, seeds, choices)
    if most_steps and goal.group_count * (len(given.tests) + 100) + goal.tuples > most_steps:
        raise LimitError("At this strength, it is counted only when you generate.")
    return measure_seeds(goal, given, job_count(jobs))


def _every_row(model: Model, seeds: Tests, choices: Choices) -> GivenTests:
    """A `Table` may come from a grid, which needs an answer for its blank rows too."""
    given = given_tests(model, as_read(model, seeds, choices))
    if not isinstance(seeds, Table):
        return given
    free = (FREE,) * len(model.parameters)
    blank = set(seeds.row_numbers).difference(test.row for test in given.tests)
    tests = [*given.tests, *(GivenTest(row, free) for row in blank)]
    return replace(given, tests=tuple(sorted(tests, key=lambda test: test.row)))
