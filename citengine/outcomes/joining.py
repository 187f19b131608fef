"""Several files about the same tests, joined by the tests' IDs."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count

from citengine.errors import OptionError, Problem, Span
from citengine.model import Model
from citengine.outcomes.records import Outcome, Outcomes
from citengine.outcomes.tables import edited_values
from citengine.suites.numbering import Scheme

Texts = Mapping[str, str]


def joined(model: Model, files: Sequence[Outcomes], known: Sequence[Outcomes]) -> Outcomes:
    """An outcome that lacks values takes those of the test with its ID, in any of the tables."""
    every = (*files, *known)
    tests: dict[str, dict[tuple[str, ...], Texts]] = defaultdict(dict)
    for each in (each for file in every for each in file.outcomes if each.values):
        tests[each.test_id][tuple(each.values.values())] = each.values
    outcomes, notes = [], [note for file in every for note in file.notes]
    for file in files:
        if file.outcomes and not tests:
            message = "these outcomes have no values. Name the table of their tests in --tests."
            raise OptionError(Problem(message, file.source))
        for each in file.outcomes:
            name = each.test_id or (f"row {each.row} of {file.source}" if files[1:] else "")
            lacks_values = each.test_id and len(each.values) < len(model.names)
            found = _meant(model, each, [*tests[name].values()]) if lacks_values else [each.values]
            if len(found) == 1 and found[0]:
                outcomes.append(replace(each, test_id=name, values=found[0]))
            elif each.status:
                fault = "different tests have" if found[1:] else "no test has"
                message = f"{fault} the ID '{each.test_id}', so its outcome is left out."
                notes.append(Problem(message, file.source, Span.at(each.row), "warning"))
    return Outcomes(tuple(outcomes), tuple(notes))


def _meant(model: Model, outcome: Outcome, tests: Sequence[Texts]) -> list[Texts]:
    """The fullest of the tests that agree with it, and then any that contradict that one."""

    def differs(some: Texts, test: Texts) -> bool:
        return bool(edited_values(model, Outcome("", None, values=some), test))

    fitting = [t for t in tests if len(t) > len(outcome.values) and not differs(outcome.values, t)]
    fullest = max(fitting, key=len, default=outcome.values)
    return [fullest, *(test for test in fitting if differs(test, fullest))]


def ids_for(tests: Sequence[Texts], files: Sequence[Outcomes], prefix: str = "T") -> list[str]:
    """A test that a file has already keeps its ID. The others follow the highest."""
    rows, scheme = [each for file in files for each in file.outcomes], Scheme(prefix)
    taken = {frozenset(each.values.items()): each.test_id for each in rows if each.test_id}
    # Rows that have no ID are known by their numbers.
    last = scheme.highest(each.test_id for each in rows) or len(rows) * (scheme == Scheme())
    fresh = count(last + 1)
    return [taken.get(frozenset(test.items())) or scheme.label(next(fresh)) for test in tests]
