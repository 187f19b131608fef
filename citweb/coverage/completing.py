"""Completing a reviewed suite: its tests become seeds, and a run adds what is missing."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction

from citengine.generation.suite import Suite
from citengine.model.tests import Table
from citweb.coverage.reviews import Reviewed
from citweb.models import Project
from citweb.runs import lifecycle
from citweb.runs.results import changed_since
from citweb.seeds import Seeds, appended, as_table, make_seeds, no_seeds


@transaction.atomic
def complete(
    project: Project, reviewed: Reviewed, revision: int, options: dict[str, Any], *, replace: bool
) -> None:
    """If the run cannot start, the seeds stay as they were."""
    if reviewed.source.kind != "seeds":
        kept = no_seeds() if replace else other_seeds(project, reviewed)
        revision = project.revise(revision, seeds=appended(kept, _tests(reviewed)))
    lifecycle.generate(project, revision, options | {"strength": reviewed.review.report.strength})


def other_seeds(project: Project, reviewed: Reviewed) -> Seeds:
    """The project's seeds, less those that are among the reviewed tests or grew into one."""
    seeds, source = as_table(project.seeds), reviewed.source
    if seeds is None:
        return no_seeds()
    grown = set()
    if isinstance(source.tests, Suite) and source.run and "seeds" not in changed_since(source.run):
        grown = {seed.row for seed in source.tests.seeds[: reviewed.review.report.tests]}
    tests = _tests(reviewed)
    same = {_cells(tests.header, row) for row in tests.rows}
    rows = [
        project.seeds["rows"][number - 1]
        for number, row in zip(seeds.row_numbers, seeds.rows, strict=True)
        if number not in grown and _cells(seeds.header, row) not in same
    ]
    return make_seeds(project.seeds["header"], rows)


def _tests(reviewed: Reviewed) -> Table:
    """Up to the cut. The user's own table stays as it was written."""
    source, given = reviewed.source.tests, reviewed.review.given
    numbers = tuple(test.row for test in given.tests)
    if isinstance(source, Table):
        written = dict(zip(source.row_numbers, source.rows, strict=True))
        return Table(source.header, tuple(written[number] for number in numbers), numbers)
    parameters = source.model.parameters
    rows = tuple(
        (*(p.labels[code] for p, code in zip(parameters, test.codes, strict=True)), *test.extras)
        for test in given.tests
    )
    return Table(source.model.names + given.extra_columns, rows, numbers)


def _cells(header: Sequence[str], row: Sequence[str]) -> frozenset[tuple[str, str]]:
    return frozenset((name, text) for name, text in zip(header, row, strict=True) if text)
