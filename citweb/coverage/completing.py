"""Completing a reviewed suite: its tests become seeds, and a run adds what is missing."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django.db import transaction

from citengine.suites.stored import StoredSuite
from citengine.tables import Table
from citweb import workers
from citweb.coverage.reviews import Reviewed
from citweb.history import services as history
from citweb.models import Cause, Project, Seeds
from citweb.runs import services as runs
from citweb.seeds.following import NewSeeds, suite_as_seeds
from citweb.seeds.table import appended, as_table, make_seeds


def complete(
    project: Project, reviewed: Reviewed, kept: Seeds, revision: int, options: dict[str, Any]
) -> None:
    """`kept` holds the seeds that must not be lost. If the run cannot start, nothing changes."""
    new = None if reviewed.source.kind == "seeds" else joined(project, reviewed, kept)
    with transaction.atomic():
        if new:
            seeds, change = (
                new.seeds,
                f"The reviewed tests are now among the seeds. {new.caveat}".strip(),
            )
            revision = history.replace(project, revision, Cause.SUITE_AS_SEEDS, change, seeds=seeds)
        report = reviewed.review.report
        # A limit on the tests would leave it incomplete again.
        goal = {"strength": report.strength, "negative_tests": report.negative_tests}
        runs.generate(project, revision, options | goal | {"max_tests": None})


def joined(project: Project, reviewed: Reviewed, seeds: Seeds) -> NewSeeds:
    """The reviewed tests with the seeds that are not among them."""
    tests, given = reviewed.source.tests, reviewed.review.given.tests
    if isinstance(tests, StoredSuite):
        texts = reviewed.source.model_text, project.model_text
        return workers.ask(partial(suite_as_seeds, tests, *texts, seeds, len(given)))
    written = dict(zip(tests.row_numbers, tests.rows, strict=True))
    numbers = tuple(test.row for test in given)
    table = Table(tests.header, tuple(written[number] for number in numbers), numbers)
    return workers.ask(partial(_below_seeds, table, seeds))


def _below_seeds(table: Table, seeds: Seeds) -> NewSeeds:
    """The user's own rows stay as they were written, so only an exact twin stands for a seed."""
    own = as_table(seeds) or Table((), (), ())
    twins = {_cells(table.header, row) for row in table.rows}
    others = [row for row in own.rows if _cells(own.header, row) not in twins]
    return NewSeeds(appended(make_seeds(own.header, others), table), len(others))


def _cells(header: Sequence[str], row: Sequence[str]) -> frozenset[tuple[str, str]]:
    return frozenset((name, text) for name, text in zip(header, row, strict=True) if text)
