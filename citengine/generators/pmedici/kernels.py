"""The steps of Algorithm 2, over a buffer of tuples."""

from typing import NamedTuple

import numpy as np

from citengine.jit import ONE, Array, kernel, step, trailing_zeros, wide
from citengine.space.feasibility import Feasibility, Mask, mark_feasible
from citengine.space.walk import FlatSpace, Walk, steer


class Contexts(NamedTuple):
    """The first `used[0]` rows are test contexts: assignments, and a valid test that has them.

    `sets` holds a bit for each context: row `first[p]` for those that leave parameter p free, and
    row `first[p] + 1 + v` for those that give it the value v.
    """

    cells: Array
    witnesses: Array
    used: Array
    first: Array
    sets: Array


class Tuples(NamedTuple):
    """A row of each array for each tuple."""

    parameters: Array
    values: Array


@kernel
def produce(tables: Feasibility, groups: Array, mask: Mask, tuples: Tuples) -> int:
    """Lists and counts the groups' tuples, but for those that even an empty context refuses."""
    count = 0
    for index in range(len(groups)):
        group, size = groups[index], 1
        for parameter in group:
            size *= tables.sizes[parameter]
        mark_feasible(tables, group, size, mask)
        for rank in range(size):
            if mask.flags[rank]:
                rest = rank
                for member in range(len(group) - 1, -1, -1):
                    tuples.parameters[count, member] = group[member]
                    tuples.values[count, member] = rest % tables.sizes[group[member]]
                    rest //= tables.sizes[group[member]]
                count += 1
    return count


@kernel
def flag_implied(contexts: Contexts, tuples: Tuples, implied: Array) -> None:
    """It needs no lock: what a context implies, it always will."""
    for index in range(len(implied)):
        implied[index] = _find_implies(contexts, tuples.parameters[index], tuples.values[index])


@kernel
def place(space: FlatSpace, walk: Walk, contexts: Contexts, tuples: Tuples, start: int) -> int:
    """Places tuples from `start` on, until one needs a context that only the caller can make."""
    for index in range(start, len(tuples.values)):
        parameters, values = tuples.parameters[index], tuples.values[index]
        if _find_implies(contexts, parameters, values):
            continue
        row = _find_compatible(space, walk, contexts, parameters, values)
        if row < 0:
            row = contexts.used[0]
            if row == len(contexts.cells) or not steer(
                space, walk, contexts.witnesses[row], contexts.cells[row], parameters, values
            ):
                return index
            contexts.used[0] += 1
        _add_assignments(contexts, row, parameters, values)
    return len(tuples.values)


@step
def _find_implies(contexts: Contexts, parameters: Array, values: Array) -> bool:
    for word in range((contexts.used[0] + 63) >> 6):
        rows = ~np.uint64(0)
        for member in range(len(parameters)):
            rows &= contexts.sets[contexts.first[parameters[member]] + 1 + values[member], word]
        if rows:
            return True
    return False


@step
def _find_compatible(
    space: FlatSpace, walk: Walk, contexts: Contexts, parameters: Array, values: Array
) -> int:
    """The first context that allows the tuple, whose witness then has it, or -1."""
    for word in range((contexts.used[0] + 63) >> 6):
        rows = ~np.uint64(0)
        for member in range(len(parameters)):
            free = contexts.first[parameters[member]]
            rows &= contexts.sets[free, word] | contexts.sets[free + 1 + values[member], word]
        while rows:
            row = 64 * word + wide(trailing_zeros(rows))
            if row >= contexts.used[0]:
                return -1
            if steer(space, walk, contexts.witnesses[row], contexts.cells[row], parameters, values):
                return row
            rows &= rows - ONE
    return -1


@step
def _add_assignments(contexts: Contexts, row: int, parameters: Array, values: Array) -> None:
    bit = ONE << np.uint64(row & 63)
    for member in range(len(parameters)):
        free = contexts.first[parameters[member]]
        contexts.cells[row, parameters[member]] = values[member]
        contexts.sets[free, row >> 6] &= ~bit
        contexts.sets[free + 1 + values[member], row >> 6] |= bit
