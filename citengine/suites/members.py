"""Which member of a class each test shows. To the generator, a class is just one value."""

from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from citengine.errors import Problem
from citengine.model import Parameter, Value, ValueClass, label
from citengine.suites.suite import Suite
from citengine.wording import counted, listed

Rows = Sequence[Sequence[int]]
Members = Sequence[Mapping[int, Value]]

_UNREACHED = ("No test reaches the ", "No valid test reaches the ")
_MOST_NAMED = 12


def with_members(suite: Suite, own: Members = ()) -> Suite:
    """The suite with a member in each cell of a class, and notes on those that it never reaches.

    The first tests keep their `own` members, where these belong to the classes that they have.
    """
    if not any(parameter.classes for parameter in suite.parameters):
        return suite
    members = choose_members(suite.parameters, suite.rows, own, _breaking(suite), suite.free)
    suite = replace(suite, members=members)
    repairs = (
        replace(each, new=members[each.index].get(suite.names.index(each.parameter), each.new))
        for each in suite.repairs
    )
    notes = (note for note in suite.notes if not note.message.startswith(_UNREACHED))
    return replace(suite, repairs=tuple(repairs), notes=(*notes, *_unreached(suite)))


def choose_members(
    parameters: Sequence[Parameter],
    rows: Rows,
    own: Members = (),
    breaking: Collection[int] = (),
    free: Sequence[Collection[int]] = (),
) -> tuple[dict[int, Value], ...]:
    """For each test, its members by the parameter's position.

    The tests that try a member take their turns first, and so get the boundaries.
    """
    chosen: tuple[dict[int, Value], ...] = tuple({} for _ in rows)
    for position, _, each, trying, others in _uses(parameters, rows, breaking, free):
        for index in (*trying, *others):
            mine = own[index].get(position) if index < len(own) else None
            if mine is not None and (member := each.find(mine)) is not None:
                chosen[index][position] = member
        turns = _turns(each, Counter(chosen[index].get(position) for index in trying))
        for index in (*trying, *others):
            if position not in chosen[index]:
                chosen[index][position] = next(turns)
    return chosen


def _uses(
    parameters: Sequence[Parameter],
    rows: Rows,
    breaking: Collection[int],
    free: Sequence[Collection[int]],
) -> Iterator[tuple[int, int, ValueClass, list[int], list[int]]]:
    """Each class's position, code and members, the tests that try it, and the others that have it.

    A test does not try a member if it is rejected for another reason, or if any value would do.
    """
    negatives = [(at, each.negatives) for at, each in enumerate(parameters) if each.negatives]
    # For each test, the position of its negative value.
    culprits = [next((at for at, codes in negatives if row[at] in codes), None) for row in rows]
    for position, parameter in enumerate(parameters):
        tests: dict[tuple[int, bool], list[int]] = defaultdict(list)
        for index, row in enumerate(rows if parameter.classes else ()):
            is_masked = index in breaking or culprits[index] not in (None, position)
            is_free = bool(free) and position in free[index]
            tests[row[position], is_masked or is_free].append(index)
        for code, each in enumerate(parameter.classes):
            if each:
                yield position, code, each, tests[code, False], tests[code, True]


def _turns(each: ValueClass, taken: Counter[Value | None]) -> Iterator[Value]:
    """The members, over and over. One misses a turn for each time that it is already `taken`."""
    while True:
        for member in map(each.member, _order(each)):
            if taken[member]:
                taken[member] -= 1
            else:
                yield member


def _order(each: ValueClass) -> Iterator[int]:
    """A list keeps its order. A range gives its ends, then its middle, then each half's middle."""
    if not each.is_range or each.size < 3:
        yield from range(each.size)
        return
    gaps = deque([(0, each.size - 1)])
    yield from gaps[0]
    while gaps:
        low, high = gaps.popleft()
        if (middle := (low + high) // 2) > low:
            yield middle
            gaps += (low, middle), (middle, high)


def _breaking(suite: Suite) -> set[int]:
    return {index for index in range(len(suite)) if suite.broken_rule(index)}


def _unreached(suite: Suite) -> Iterator[Problem]:
    uses = _uses(suite.parameters, suite.rows, _breaking(suite), suite.free)
    for position, code, each, trying, others in uses:
        reached = {suite.members[index][position] for index in trying}
        if not (missed := [label(m) for m in dict.fromkeys(each.members) if m not in reached]):
            continue
        parameter, them = suite.parameters[position], "them" if missed[1:] else "it"
        noun = ("end" if each.is_range else "member") + "s" * bool(missed[1:])
        if more := len(missed[_MOST_NAMED:]):
            missed[_MOST_NAMED:] = [f"{more:,} more"]
        tests = counted(len(trying), "valid test" if others else "test")
        # To split a class that is in no test would not help.
        why = f"in {tests}. To test {them}, add seeds or split the class" if trying else "in none"
        message = (
            f"{_UNREACHED[bool(others)]}{noun} {listed(missed)} of '{parameter.labels[code]}' "
            f"in '{parameter.name}', a class that is {why}."
        )
        yield Problem(message, suite.model.source, parameter.span, "note")
