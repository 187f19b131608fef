"""What happened when tests were executed, as a file tells it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from citengine.errors import Problem
from citengine.formats.tables.statuses import Reading, Status


@dataclass(frozen=True)
class Outcome:
    """`status` is None if the test was not executed, or if its word is `unread`.

    `row` is its place in the file. `values` has its cells by parameter, and `expected` by result.
    `tester` is whom the file names as having executed it.
    """

    test_id: str
    status: Status | None
    comment: str = ""
    defect: str = ""
    row: int = 0
    values: Mapping[str, str] = field(default_factory=dict)
    unread: str = ""
    expected: Mapping[str, str] = field(default_factory=dict)
    tester: str = ""


@dataclass(frozen=True)
class Outcomes:
    """`columns` are the titles among which `status_column` was chosen. JUnit XML has none.

    `words` has what each word in that column was taken for, or None if it is unread.
    """

    outcomes: tuple[Outcome, ...]
    notes: tuple[Problem, ...] = ()
    source: str = ""
    status_column: str = ""
    columns: tuple[str, ...] = ()
    words: Mapping[str, Reading | None] = field(default_factory=dict)
