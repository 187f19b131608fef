"""Tests that break a named constraint on purpose, as they travel in tables."""

from collections.abc import Sequence
from dataclasses import replace

from citengine.formats.tables.spelling import Words, fold
from citengine.model import Model
from citengine.model.tests import GivenTests

# The extra column that names the rule, and what such a test expects.
BREAKS = "Breaks rule"
REJECTED = "Rejected"
_NONE = ("", "-", "–", "—", "no", "none", "n/a")


def breaks_column(titles: Sequence[str]) -> int | None:
    """Which of these extra columns names the rules that tests break."""
    plain = list(map(fold, titles))
    return plain.index(fold(BREAKS)) if fold(BREAKS) in plain else None


def with_rules_read(model: Model, given: GivenTests) -> GivenTests:
    """Each test with the rule that its cell names, as the model spells it."""
    if (column := breaks_column(given.extra_columns)) is None:
        return given
    names = [constraint.name for constraint in model.constraints if constraint.name]
    words = Words(names)

    def rule(cell: str) -> str:
        found = words.find(cell)
        return names[found[0]] if len(found) == 1 else "" if fold(cell) in _NONE else cell.strip()

    tests = tuple(replace(test, breaks=rule(test.extras[column])) for test in given.tests)
    remark = f"'{given.extra_columns[column]}', is no parameter"
    return replace(
        given, tests=tests, notes=tuple(n for n in given.notes if remark not in n.message)
    )
