"""Seeds that are meant to break a rule. To repair one would spoil it, so they are set apart."""

from dataclasses import replace
from typing import NamedTuple

from citengine.analysis.breaking import breaks_column
from citengine.errors import Problem, Span, TableError
from citengine.model import Model
from citengine.model.tests import GivenTest, GivenTests
from citengine.options import OnConflict
from citengine.seeds.repair import beside_own, cell_texts
from citengine.space import valid_space
from citengine.space.breaking import BreakingSpace
from citengine.suites.suite import DroppedSeed


class Breaker(NamedTuple):
    """A whole test that breaks the rule alone, and the seed that it grew from, if any."""

    rule: str
    codes: list[int]
    given: GivenTest | None = None


class Sorted(NamedTuple):
    ordinary: GivenTests
    breakers: list[Breaker]
    dropped: list[DroppedSeed]


def sort_out(
    model: Model, space: BreakingSpace, given: GivenTests, on_conflict: OnConflict
) -> Sorted:
    """One that the model now allows becomes an ordinary seed. One that is neither is left out."""
    given = _with_own_breakers(model, given)
    ordinary, breakers, dropped, notes = [], [], [], list(given.notes)
    column = breaks_column(given.extra_columns)
    for test in given.tests:
        place = given.source, Span.at(test.row)
        if not test.breaks:
            ordinary.append(test)
        elif found := space.meant_by(test):
            breakers.append(breaker := Breaker(*found, test))
            if breaker.rule != test.breaks:
                message = f"No rule is named '{test.breaks}'. This test breaks '{breaker.rule}'."
                notes.append(Problem(message, *place, "note"))
        elif not test.unknown and valid_space(model).allows(test.codes):
            extras = tuple("" if at == column else cell for at, cell in enumerate(test.extras))
            ordinary.append(replace(test, breaks="", extras=extras))
            message = (
                f"This test was meant to break '{test.breaks}', but the model allows it. "
                "It is kept as an ordinary test."
            )
            notes.append(Problem(message, *place, "warning"))
        else:
            reason = f"It is meant to break '{test.breaks}' and nothing else, and does not."
            if on_conflict == "error":
                raise TableError(Problem(f"This seed is not valid. {reason}", *place))
            cells = cell_texts(model, test) | dict(
                zip(given.extra_columns, test.extras, strict=False)
            )
            dropped.append(DroppedSeed(test.row, reason, {n: t for n, t in cells.items() if t}))
    return Sorted(replace(given, tests=tuple(ordinary), notes=tuple(notes)), breakers, dropped)


def _with_own_breakers(model: Model, given: GivenTests) -> GivenTests:
    """A project's seeds may have some. A rule that a given test breaks needs no second."""
    if not model.seeds:
        return given
    own, given = beside_own(model, model.seeds, given)
    broken = {"", *(test.breaks for test in given.tests)}
    return replace(given, tests=(*given.tests, *(t for t in own.tests if t.breaks not in broken)))
