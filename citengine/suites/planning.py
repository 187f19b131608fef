"""What a suite was asked for beyond its goal, and what that cost."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from citengine.errors import Problem
from citengine.wording import counted

if TYPE_CHECKING:
    from citengine.suites.suite import BaseSuite


@dataclass(frozen=True)
class Planning:
    """Three of `generate`'s options. `notes`, which are among the suite's own, tell what came of
    them. `full_size` is the size of the complete suite, if `max_tests` had no room for that.
    """

    break_rules: bool = False
    max_tests: int | None = None
    costly: tuple[str, ...] = ()
    full_size: int | None = None
    notes: tuple[Problem, ...] = ()


def inherited(
    suite: object, renamed: Mapping[str, str] | None = None, names: Collection[str] | None = None
) -> dict[str, Any]:
    """The options of `generate` that a suite passes on to the next. Other tests have none.

    A costly parameter takes its new name, and is left out unless that is among `names`.
    """
    from citengine.suites.suite import BaseSuite

    if not isinstance(suite, BaseSuite):
        return {}
    costly = [(renamed or {}).get(name, name) for name in suite.planning.costly]
    return {
        "negative_tests": suite.report.negative_tests,
        "break_rules": suite.planning.break_rules,
        "max_tests": suite.planning.max_tests,
        "costly": [name for name in costly if names is None or name in names],
    }


def costly_changes(suite: "BaseSuite") -> dict[str, int]:
    """How often each costly parameter changes from one test to the next."""
    names = suite.planning.costly
    tests = [suite.texts(index) for index in range(len(suite))] if names else []
    return {name: sum(a[name] != b[name] for a, b in pairwise(tests)) for name in names}


def crowding(suite: "BaseSuite") -> str:
    """A sentence if invalid inputs take most of the suite, and testing each once would save."""
    if suite.report.negative_tests == "once":
        return ""
    held = [
        (position, row[position])
        for position, parameter in enumerate(suite.parameters)
        if parameter.negatives
        for row in suite.rows[len(suite.seeds) :]
        if row[position] in parameter.negatives
    ]
    inputs = len(set(held))
    if 2 * len(held) <= len(suite) or len(held) == inputs:
        return ""
    take = "takes" if inputs == 1 else "take"
    return f"{counted(inputs, 'invalid input')} {take} {len(held):,} of the {len(suite):,} tests."
