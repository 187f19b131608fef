"""How many of a suite's tests expect each result."""

from collections import Counter
from typing import NamedTuple

from citengine.suites.stored import StoredSuite

MOST_SHOWN = 12


class ResultCounts(NamedTuple):
    """`counts` has the commonest values, and `others` the number of the rest.

    `unsettled` tests have no value. The rules give the `unreached` values, but to no test.
    """

    name: str
    counts: list[tuple[str | None, int]]
    others: int
    unsettled: int
    unreached: tuple[str, ...]


def result_counts(suite: StoredSuite) -> list[ResultCounts]:
    found = []
    for result in suite.results:
        counts = Counter(result.cells)
        unsettled = counts.pop(None, 0)
        shown = counts.most_common(MOST_SHOWN)
        others = len(counts) - len(shown)
        found.append(ResultCounts(result.name, shown, others, unsettled, result.unreached))
    return found


def unsettled_tests(suite: StoredSuite) -> int:
    """Those that lack any of their expected results."""
    return sum(None in cells for cells in zip(*(r.cells for r in suite.results), strict=True))
