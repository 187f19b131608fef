"""What the exports for people to execute are made from: tests, each with its ID and its steps."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count

from citengine.analysis.breaking import BREAKS, breaks_column
from citengine.exports.listing import Listing
from citengine.exports.marks import INVALID, invalid_inputs, own_title
from citengine.formats.tables.spelling import fold
from citengine.model import Model, label
from citengine.steps import Step
from citengine.steps.binding import Binding
from citengine.steps.filling import (
    Steps,
    Wording,
    completed,
    filled,
    template_for,
    with_results,
    wordings,
)
from citengine.suites.ids import ID_COLUMN, id_column, id_label

_NUMBERED = re.compile(r"T([0-9]{1,15})")
_STEPS = re.compile(r"steps(, part [0-9]+)?")


@dataclass(frozen=True)
class PlannedTest:
    """`values` has each parameter's cell as text, and `extras` the test's other columns.

    `status` is empty until it is executed, and then Passed, Failed or Blocked.
    """

    id: str
    values: Mapping[str, str]
    broken_rule: str = ""
    status: str = ""
    defect: str = ""
    comment: str = ""
    extras: Mapping[str, str] = field(default_factory=dict)


class Handout:
    """`cells` has for each test all that a placeholder can stand for."""

    def __init__(self, model: Model, tests: Sequence[PlannedTest], steps: Steps) -> None:
        self.model, self.tests = model, tests
        self.extra_columns = list(dict.fromkeys(name for test in tests for name in test.extras))
        self.binding = Binding(model, template_for(model, steps), self.extra_columns)
        own = [{**t.extras, ID_COLUMN: t.id, BREAKS: t.broken_rule, **t.values} for t in tests]
        self.cells = with_results(model, own)
        self.invalid = [invalid_inputs(model, test.values) for test in tests]

    @cached_property
    def whole_wordings(self) -> list[tuple[Wording, ...]]:
        """For a format with no columns: a step is added for whatever the template leaves out."""
        steps = completed(self.model, self.binding.steps, self.binding.given)
        return wordings(self.model, steps, self.cells)

    def whole_steps(self) -> list[list[Step]]:
        return filled(self.whole_wordings, self.cells)

    def own_steps(self) -> list[list[Step]]:
        return filled(wordings(self.model, self.binding.steps, self.cells), self.cells)

    def purpose(self, index: int) -> str:
        """What is wrong with a test on purpose, if anything."""
        rule, invalid = self.tests[index].broken_rule, self.invalid[index]
        said = [f"Breaks rule {rule}"] * bool(rule) + [f"Invalid input: {invalid}"] * bool(invalid)
        return ". ".join(said)


def planned_tests(listing: Listing) -> list[PlannedTest]:
    """A tester needs a value even where any would do, so a suite's cells are never open."""
    names, titles, suite = listing.model.names, listing.extra_columns, listing.suite
    rows = list(listing.rows(label))
    extras = [row[len(listing.model_columns) :] for row in rows]
    own, rule = 0 if suite and suite.ids else id_column(titles), breaks_column(titles)
    ids = _distinct(["" if own is None else cells[own] for cells in extras])
    # The seeds may have come from a plan, whose statuses say nothing of these tests.
    columns = {title: [cells[at] for cells in extras] for at, title in enumerate(titles)}
    stale = set(map(fold, [own_title("Status", listing.model), *outdated_columns(columns)]))
    others = [
        c for c, name in enumerate(titles) if c not in (own, rule) and fold(name) not in stale
    ]
    return [
        PlannedTest(
            test_id,
            suite.texts(index) if suite else dict(zip(names, row, strict=False)),
            "" if rule is None else cells[rule],
            extras={titles[column]: cells[column] for column in others},
        )
        for index, (test_id, row, cells) in enumerate(zip(ids, rows, extras, strict=True))
    ]


def outdated_columns(columns: Mapping[str, Sequence[str]]) -> list[str]:
    """The extra columns that an earlier export made from values, which may have changed since.

    A plan's steps are told from a person's own by the plan's other columns, and by their numbers.
    """
    titles = {title: fold(title).rstrip("_") for title in columns}
    is_plan = "|status|defect|comment|" in f"|{'|'.join(titles.values())}|" and all(
        cell.startswith("1. ")
        for title, name in titles.items()
        if name == "steps"
        for cell in filter(None, columns[title])
    )
    return [
        t
        for t, name in titles.items()
        if name == fold(INVALID) or (is_plan and _STEPS.fullmatch(name))
    ]


def _distinct(ids: Sequence[str]) -> Iterator[str]:
    """A test with no ID of its own gets the next number."""
    numbers = (int(found[1]) for found in map(_NUMBERED.fullmatch, ids) if found)
    fresh, seen = count(max(numbers, default=0) + 1), {""}
    for test_id in ids:
        yield id_label(next(fresh)) if test_id in seen else test_id
        seen.add(test_id)


def one_line(text: str) -> str:
    return " ".join(text.split())
