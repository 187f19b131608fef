"""The valid space as what each value allows and implies, and the clauses that this leaves out.

Values are numbered across the model. A set of them is an array of words, with a bit for each.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from citengine.errors import LimitError
from citengine.jit import ONE, Array, kernel, step, trailing_zeros, wide
from citengine.space.diagram import ACCEPT, REJECT, Diagram
from citengine.space.valid import ValidSpace

# For all clauses together, and the edges that are followed to find them. A sum has far more.
_LITERALS, _LITERALS_PER_DIAGRAM = 50_000, 20


class Logic(NamedTuple):
    """A set of values is a valid test if each allows the others, has what it implies, and the set
    has a value of each clause.

    `allows` and `implies` have a set for each value. Clause c is `literals[start[c]:start[c + 1]]`,
    and those with value v are `clauses[first_clause[v] : first_clause[v + 1]]`.
    """

    allows: Array
    implies: Array
    start: Array
    literals: Array
    first_clause: Array
    clauses: Array


def packed(flags: Array) -> Array:
    """Each row of flags as a set."""
    octets = np.zeros((len(flags), (flags.shape[1] // 64 + 1) * 8), np.uint8)
    octets[:, : -(-flags.shape[1] // 8)] = np.packbits(flags, axis=1, bitorder="little")
    return octets.view(np.uint64)


def unpacked(sets: Array, count: int) -> Array:
    return np.unpackbits(sets.view(np.uint8), axis=1, count=count, bitorder="little").view(np.bool_)


def logic_of(allows: Array, implies: Array, clauses: Sequence[Sequence[int]]) -> Logic:
    """`allows` and `implies` are flags, by value and value."""
    lengths = np.array([len(clause) for clause in clauses], np.int64)
    literals = np.array([value for clause in clauses for value in clause], np.int32)
    holding = np.repeat(np.arange(len(clauses), dtype=np.int32), lengths)
    return Logic(
        packed(allows),
        packed(implies),
        start=np.cumsum([0, *lengths], dtype=np.int32),
        literals=literals,
        first_clause=np.cumsum([0, *np.bincount(literals, minlength=len(allows))], dtype=np.int32),
        clauses=holding[np.argsort(literals, kind="stable")],
    )


def longer_clauses(space: ValidSpace, pairs: Array) -> list[list[int]] | None:
    """What a test must satisfy besides having only feasible `pairs`. None if that is too much."""
    first = np.cumsum([0, *space.model.sizes]).tolist()
    allows = [int.from_bytes(each.tobytes(), "little") for each in packed(pairs)]
    clauses = [list(range(*first[p : p + 2])) for p in range(len(first) - 1)]
    try:
        diagrams = dict.fromkeys(part for each in space.components for part in each.parts)
    except LimitError:  # A constraint may be larger on its own than with the others.
        return None
    room = _LITERALS + _LITERALS_PER_DIAGRAM * len(diagrams)
    for diagram in diagrams:
        for clause, is_whole in _paths(diagram, first, allows) if len(diagram.layers) > 2 else ():
            if (room := room - (len(clause) if is_whole else 1)) < 0:
                return None
            clauses += [clause] if is_whole else []
    return clauses


def _paths(
    diagram: Diagram, first: Sequence[int], allows: Sequence[int]
) -> Iterator[tuple[list[int], bool]]:
    """For each path with only feasible pairs: the values that leave it, and whether it rejects."""
    pending = [(0, 0, -1, list[int]())]
    while pending:
        depth, node, allowed, leaving = pending.pop()
        yield leaving, node == REJECT
        if node == REJECT:
            continue
        children = list(enumerate(diagram.layers[depth][node], first[diagram.parameters[depth]]))
        for child in sorted({child for _, child in children} - {ACCEPT}):
            beside = 0
            for value, its in children:
                beside |= allows[value] if its == child and allowed >> value & 1 else 0
            if beside:
                others = [value for value, its in children if its != child]
                pending.append((depth + 1, child, allowed & beside, leaving + others))


@step
def has(values: Array, value: int) -> bool:
    word = values[np.uint64(value) >> np.uint64(6)]
    return bool(word >> (np.uint64(value) & np.uint64(63)) & ONE)


@step
def flip(values: Array, value: int) -> None:
    values[np.uint64(value) >> np.uint64(6)] ^= ONE << (np.uint64(value) & np.uint64(63))


@step
def take_first(values: Array) -> int:
    """Removes the lowest value from the set. It is -1 if there is none."""
    for word in range(len(values)):
        bits = values[word]
        if bits:
            values[word] = bits & (bits - ONE)
            return 64 * word + wide(trailing_zeros(bits))
    return -1


@step
def narrow(logic: Logic, allowed: Array, value: int, pending: Array) -> None:
    """Takes from `allowed` what the value rules out, by unit propagation.

    `pending` is an empty set, before and after.
    """
    _rule_out(logic.allows[value], allowed, pending)
    while True:
        gone = take_first(pending)
        if gone < 0:
            break
        for index in range(logic.first_clause[gone], logic.first_clause[gone + 1]):
            clause, left, last = logic.clauses[index], 0, 0
            for place in range(logic.start[clause], logic.start[clause + 1]):
                if has(allowed, wide(logic.literals[place])):
                    left, last = left + 1, wide(logic.literals[place])
                    if left > 1:
                        break
            if left == 1:
                _rule_out(logic.allows[last], allowed, pending)


@step
def _rule_out(allows: Array, allowed: Array, pending: Array) -> None:
    for word in range(len(allowed)):
        pending[word] |= allowed[word] & ~allows[word]
        allowed[word] &= allows[word]


@kernel
def narrow_each(logic: Logic, tuples: Array, allowed: Array, pending: Array) -> None:
    """Narrows each set by the values of its tuple. A number below 0 is no value."""
    for index in range(len(tuples)):
        for value in tuples[index]:
            if value >= 0:
                narrow(logic, allowed[index], wide(value), pending)
