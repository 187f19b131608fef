"""CSV for the importers of TestRail, Xray and Azure DevOps. Each has a row for each step."""

import csv
import io
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from citengine.exports.handout import Handout, one_line, planned_tests
from citengine.exports.listing import Listing
from citengine.formats.tables.cells import guard
from citengine.model import NOT_APPLICABLE
from citengine.steps import Step
from citengine.steps.filling import Steps

# Azure DevOps refuses a longer one.
_LONGEST_TITLE = 128


class _Case(NamedTuple):
    id: str
    title: str
    description: str
    steps: list[Step]


def write_testrail(listing: Listing, steps: Steps, title: str) -> bytes:
    """A row with a title starts a case."""
    header = "Title", "Section", "Preconditions", "Steps (Step)", "Steps (Expected Result)"
    section = one_line(title or listing.model.name)
    rows = (
        (*(("", "", "") if later else (case.title, section, case.description)), *_said(step))
        for case in _cases(listing, steps, title)
        for later, step in enumerate(case.steps)
    )
    return _csv(header, rows, "utf-8")


def write_xray(listing: Listing, steps: Steps, title: str) -> bytes:
    """The rows of a test share its ID."""
    header = "TCID", "Test Type", "Test Summary", "Description", "Action", "Result"
    rows = (
        (case.id, "Manual", *(("", "") if later else (case.title, case.description)), *_said(step))
        for case in _cases(listing, steps, title)
        for later, step in enumerate(case.steps)
    )
    return _csv(header, rows, "utf-8")


def write_azure(listing: Listing, steps: Steps, title: str) -> bytes:
    """A row for the case, then its steps. An empty ID asks for a new work item."""
    header = "ID", "Work Item Type", "Title", "Test Step", "Step Action", "Step Expected"

    def rows() -> Iterator[tuple[str, ...]]:
        for case in _cases(listing, steps, title):
            yield "", "Test Case", case.title, "", "", "", "", "", "Design"
            for number, step in enumerate(case.steps, 1):
                yield "", "", "", str(number), *_said(step), "", "", ""

    return _csv((*header, "Area Path", "Assigned To", "State"), rows(), "utf-8-sig")


def _said(step: Step) -> tuple[str, str]:
    """An importer may skip a row that has no action."""
    return step.action or "Check", step.expected


def _cases(listing: Listing, steps: Steps, title: str) -> Iterator[_Case]:
    handout = Handout(listing.model, planned_tests(listing), steps)
    optional = {p.name for p in listing.model.parameters if p.absent is not None}
    for index, own in enumerate(handout.whole_steps()):
        test, purpose = handout.tests[index], handout.purpose(index)
        values = {
            name: text
            for name, text in test.values.items()
            if text != NOT_APPLICABLE or name not in optional
        }
        about = purpose or ", ".join(values.values())
        lines = [
            *filter(None, [purpose]),
            *(f"{name}: {text}" for name, text in values.items()),
            *(f"{name}: {text}" for name, text in test.extras.items() if text),
        ]
        name = _shortened(one_line(f"{test.id} {title or listing.model.name}: {about}"))
        # With no row, the test would be lost.
        yield _Case(test.id, name, "\n".join(lines), own or [Step("No step applies to this test")])


def _shortened(title: str) -> str:
    """Length is counted in UTF-16 units, as Azure DevOps may count it."""
    units = title.encode("utf-16-le", errors="replace")
    if len(units) <= 2 * _LONGEST_TITLE:
        return title
    return units[: 2 * _LONGEST_TITLE - 2].decode("utf-16-le", errors="ignore") + "…"


def _csv(header: Iterable[str], rows: Iterable[Iterable[str]], encoding: str) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([header, *(map(guard, row) for row in rows)])
    return text.getvalue().encode(encoding, errors="backslashreplace")
