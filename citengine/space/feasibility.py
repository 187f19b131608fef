"""Which tuples are feasible: one bit for each tuple that lies inside a component.

A tuple that spans components is feasible when each of its parts is. Within a component, a part is
a stem (its members but the last, in diagram order) and one later value. Each stem has a table,
`bits[start + later value * stem tuples + stem tuple]`, found by the stem's colexicographic rank.
"""

from collections.abc import Callable, Sequence
from math import comb
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from citengine import limits
from citengine.errors import LimitError
from citengine.jit import ONE, Array, step
from citengine.model.system import tuple_counts
from citengine.space.component import Component
from citengine.space.probing import probe
from citengine.space.projection import project
from citengine.space.valid import ValidSpace

UNTIED = -1


class Feasibility(NamedTuple):
    """The first four are by parameter. `slots[component, members]` is where ranks count from.

    A tuple of n members needs no covering if `exempt[n - 1, first[p] + code]` flags one of its
    values. Where there is no such tuple, `exempt` is empty.
    """

    sizes: Array
    component: Array
    level: Array
    values_before: Array
    binomial: Array
    slots: Array
    starts: Array
    bits: Array
    first: Array
    exempt: Array


class Mask(NamedTuple):
    """Scratch space for one thread. `flags` has one entry more than a group has tuples."""

    flags: Array
    positions: Array
    strides: Array


_latest: WeakKeyDictionary[ValidSpace, Feasibility] = WeakKeyDictionary()


def feasibility(space: ValidSpace, strength: int, tick: Callable[[], None]) -> Feasibility:
    """Tables for tuples of up to `strength` values. `tick` is called often, and may raise."""
    known = _latest.get(space)
    if known is None or known.slots.shape[1] < strength:
        known = _latest[space] = _tabulate(space, strength, tick)
    return known


def feasible_pairs(tables: Feasibility) -> Array:
    """By value and value: whether a valid test has both. The strength must be 2 or more."""
    bits = np.unpackbits(tables.bits.view(np.uint8), bitorder="little").view(np.bool_)
    owner = np.repeat(np.arange(len(tables.sizes)), tables.sizes)
    pairs: Array = owner[:, None] != owner
    alive = np.ones(len(owner), np.bool_)
    in_order = np.argsort(tables.level[owner], kind="stable")
    for component, slots in enumerate(tables.slots):
        values = in_order[tables.component[owner[in_order]] == component]
        alive[values] = bits[tables.starts[slots[0]] :][: len(values)]
        for parameter in np.unique(owner[values]):
            own = slice(*tables.first[parameter : parameter + 2])
            size, start = tables.sizes[parameter], tables.starts[slots[1] + tables.level[parameter]]
            later = values[tables.values_before[parameter] + size :]
            pairs[later, own] = bits[start:][: len(later) * size].reshape(-1, size)
    pairs &= pairs.T
    np.fill_diagonal(pairs, True)
    pairs[~alive] = pairs[:, ~alive] = False
    return pairs


def new_mask(largest_group: int, strength: int) -> Mask:
    return Mask(
        np.empty(largest_group + 1, np.uint8),
        np.empty(largest_group, np.int64),
        np.empty(strength, np.int64),
    )


def _tabulate(space: ValidSpace, strength: int, tick: Callable[[], None]) -> Feasibility:
    sizes = np.array(space.model.sizes, np.int32)
    components = [component for component in space.components if component.parameters]
    widths = [len(component.parameters) for component in components]
    stems = [comb(width, members) for width in widths for members in range(strength)]
    tuples = [
        sum(tuple_counts([space.model.sizes[p] for p in component.parameters], strength)[1:])
        for component in components
    ]
    if sum(stems) > limits.GROUPS or sum(tuples) > limits.TUPLES:
        raise LimitError(
            f"At strength {strength} the constraints tie {sum(tuples):,} combinations together, "
            "which is too many to work out. Lower the strength."
        )
    rows = range(max(widths, default=0) + 1)
    tables = Feasibility(
        sizes,
        component=np.full(len(sizes), UNTIED, np.int32),
        level=np.zeros(len(sizes), np.int32),
        values_before=np.zeros(len(sizes), np.int64),
        binomial=np.array([[comb(n, k) for k in range(strength)] for n in rows], np.int64),
        slots=np.cumsum([0, *stems])[:-1].reshape(-1, strength),
        starts=np.zeros(sum(stems), np.int64),
        bits=np.zeros(sum(tuples) // 64 + 3, np.uint64),
        first=np.cumsum([0, *sizes], dtype=np.int64),
        exempt=np.zeros((0, 0), np.bool_),
    )
    for index, component in enumerate(components):
        members = list(component.parameters)
        tables.component[members] = index
        tables.level[members] = range(len(members))
        tables.values_before[members] = np.cumsum(sizes[members]) - sizes[members]
        slots, first_bit = tables.slots[index], sum(tuples[:index])
        if component.whole:
            project(
                component.whole, tables.binomial, slots, tables.starts, tables.bits, first_bit, tick
            )
        else:
            _store_probes(component, tables, slots.tolist(), first_bit, tick)
    return tables


def _store_probes(
    component: Component,
    tables: Feasibility,
    slots: Sequence[int],
    bit: int,
    tick: Callable[[], None],
) -> None:
    octets = tables.bits.view(np.uint8)
    for stem, feasible in probe(component, len(slots), tick):
        rank = sum(comb(level, members) for members, level in enumerate(stem, 1))
        tables.starts[slots[len(stem)] + rank] = bit
        shifted = np.concatenate([np.zeros(bit % 8, np.bool_), feasible.ravel()])
        packed = np.packbits(shifted, bitorder="little")
        octets[bit // 8 : bit // 8 + len(packed)] |= packed
        bit += feasible.size


@step
def mark_feasible(tables: Feasibility, group: Array, tuples: int, mask: Mask) -> int:
    """Counts and flags a group's feasible tuples but the exempt, the last parameter fastest."""
    flags = mask.flags[:tuples]
    for index in range(tuples):
        flags[index] = 1
    restricted = len(tables.exempt) > 0 and _clear_exempt(tables, group, flags)
    for position in range(len(group)):
        if tables.component[group[position]] != UNTIED:
            bit, length = _locate(tables, group, position, mask.strides)
            if not _all_set(tables.bits, bit, length):
                _restrict(tables, group, bit, mask)
                restricted = True
    if not restricted:
        return tuples
    feasible = 0
    for index in range(tuples):
        feasible += flags[index]
    return feasible


@step
def _clear_exempt(tables: Feasibility, group: Array, flags: Array) -> bool:
    """Says whether there was any."""
    exempt, span, found = tables.exempt[len(group) - 1], len(flags), False
    for parameter in group:
        stride = span // tables.sizes[parameter]
        for code in range(tables.sizes[parameter]):
            if exempt[tables.first[parameter] + code]:
                found = True
                for start in range(code * stride, len(flags), span):
                    for index in range(start, start + stride):
                        flags[index] = 0
        span = stride
    return found


@step
def _locate(tables: Feasibility, group: Array, last: int, strides: Array) -> tuple[int, int]:
    """The bits of the part that ends at `group[last]`, and each member's stride among them.

    There are none unless that member is the last of its component in the group.
    """
    component, top = tables.component[group[last]], tables.level[group[last]]
    members, rank, skipped = 0, 0, 0
    for position in range(len(group)):
        parameter = group[position]
        strides[position] = 0
        if tables.component[parameter] != component:
            continue
        level = tables.level[parameter]
        if level > top:
            return 0, 0
        place, stride = 1, 1
        for other in group:
            if tables.component[other] == component and tables.level[other] < level:
                place += 1
                stride *= tables.sizes[other]
        strides[position] = stride
        if position != last:
            members += 1
            rank += tables.binomial[level, place]
            skipped = max(skipped, tables.values_before[parameter] + tables.sizes[parameter])
    start = tables.starts[tables.slots[component, members] + rank]
    later = tables.values_before[group[last]] - skipped
    return start + later * strides[last], tables.sizes[group[last]] * strides[last]


@step
def _all_set(bits: Array, bit: int, length: int) -> bool:
    while length > 0:
        count = min(length, 64 - (bit & 63))
        wanted = ~np.uint64(0) >> np.uint64(64 - count) << np.uint64(bit & 63)
        if bits[bit >> 6] & wanted != wanted:
            return False
        bit += count
        length -= count
    return True


@step
def _restrict(tables: Feasibility, group: Array, first_bit: int, mask: Mask) -> None:
    """Clears the flags of the tuples whose part, as `_locate` found it, is infeasible."""
    positions, count = mask.positions, 1
    positions[0] = first_bit
    for member in range(len(group) - 1, -1, -1):
        size, stride = tables.sizes[group[member]], mask.strides[member]
        for value in range(1, size):
            block = positions[value * count :]
            for index in range(count):
                block[index] = positions[index] + value * stride
        count *= size
    for index in range(count):
        bit = np.uint64(positions[index])
        mask.flags[index] &= tables.bits[bit >> np.uint64(6)] >> (bit & np.uint64(63)) & ONE
