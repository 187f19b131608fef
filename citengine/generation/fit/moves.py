"""The annealing: put a missing tuple in a row, and mostly undo that if more is lost than won."""

from typing import NamedTuple

from citengine.jit import Array, kernel, random_below, step, wide
from citengine.model import FREE
from citengine.space.walk import WORK, FlatSpace, Walk, steer, undo

# The entries of `Ledger.counts`: how many tuples are missing, now and in the best rows.
MISSING, FEWEST = range(2)
# Odds are so many in this many.
CERTAIN = 1024


class Ledger(NamedTuple):
    """Whole valid `rows`, and how many of them hold each tuple. `fixed` has the seeds' cells.

    Group g has the tuples from `starts[g]` on. The groups that hold parameter p are
    `links[first_link[p] : first_link[p + 1]]`. The `wanted` tuples that no row holds are
    `missing[: counts[MISSING]]`, and `places` says where in that list each is.
    """

    rows: Array
    fixed: Array
    best: Array
    groups: Array
    starts: Array
    first_link: Array
    links: Array
    wanted: Array
    holders: Array
    missing: Array
    places: Array
    counts: Array
    target: Array


@kernel
def anneal(space: FlatSpace, walk: Walk, ledger: Ledger, odds: int, work: int) -> None:
    """A move that loses n tuples is kept if it wins n draws at these odds."""
    counts, walk.clock[WORK] = ledger.counts, 0
    while counts[MISSING] and walk.clock[WORK] < work:
        walk.clock[WORK] += 10
        row, members = _propose(space, walk, ledger)
        if row < 0:
            continue
        cells, before = ledger.rows[row], counts[MISSING]
        parameters, values = ledger.target[0, :members], ledger.target[1, :members]
        if not steer(space, walk, cells, ledger.fixed[row], parameters, values):
            continue
        # The ledger follows one cell at a time, so it starts from the row as it was.
        changed = walk.changed[: walk.changes[0]]
        for index in range(len(changed)):
            walk.guide[index] = cells[changed[index]]
        undo(walk, cells)
        _set_cells(space, walk, ledger, cells, walk.guide)
        loss = counts[MISSING] - before
        while loss > 0 and random_below(walk.random, wide(CERTAIN)) < odds:
            loss -= 1
        if loss > 0:
            _set_cells(space, walk, ledger, cells, walk.old)
        elif counts[MISSING] < counts[FEWEST]:
            _keep(walk, ledger)


@step
def _propose(space: FlatSpace, walk: Walk, ledger: Ledger) -> tuple[int, int]:
    """Writes some cells to `target`. Returns the row that is to take them, and their number."""
    rows, target = ledger.rows, ledger.target
    if random_below(walk.random, wide(4)) == 0:
        # Changes that aim at nothing let the cells that no tuple needs drift.
        row = random_below(walk.random, len(rows))
        parameter = random_below(walk.random, rows.shape[1])
        target[0, 0] = parameter
        target[1, 0] = random_below(walk.random, wide(space.sizes[parameter]))
        return (row if ledger.fixed[row, parameter] == FREE else -1), 1
    number = ledger.missing[random_below(walk.random, ledger.counts[MISSING])]
    low, high = 0, len(ledger.groups)
    while high - low > 1:
        middle = (low + high) >> 1
        low, high = (middle, high) if ledger.starts[middle] <= number else (low, middle)
    place, members = wide(number - ledger.starts[low]), ledger.groups.shape[1]
    for member in range(members - 1, -1, -1):
        parameter = wide(ledger.groups[low, member])
        target[0, member], target[1, member] = parameter, place % space.sizes[parameter]
        place //= space.sizes[parameter]
    return _near_row(walk, ledger), members


@step
def _near_row(walk: Walk, ledger: Ledger) -> int:
    """At random, one of the rows that lack least of the target, and whose seed allows it."""
    rows, target, members = ledger.rows, ledger.target, ledger.groups.shape[1]
    nearest, least = -1, members + 1
    enough = members if random_below(walk.random, wide(8)) == 0 else 1
    first = random_below(walk.random, len(rows))
    for offset in range(len(rows)):
        row, lacking = (first + offset) % len(rows), 0
        walk.clock[WORK] += 1
        for member in range(members):
            if rows[row, target[0, member]] != target[1, member]:
                lacking += 1 if ledger.fixed[row, target[0, member]] == FREE else members + 1
        if lacking < least:
            nearest, least = row, lacking
            if lacking <= enough:
                break
    return nearest


@step
def _set_cells(space: FlatSpace, walk: Walk, ledger: Ledger, cells: Array, values: Array) -> None:
    """Gives these values to the cells that `steer` last changed."""
    groups, sizes = ledger.groups, space.sizes
    for index in range(walk.changes[0]):
        parameter, value = walk.changed[index], values[index]
        links = ledger.links[ledger.first_link[parameter] : ledger.first_link[parameter + 1]]
        walk.clock[WORK] += len(links)
        for group in links:
            old = new = 0
            for position in range(groups.shape[1]):
                member = groups[group, position]
                old = old * sizes[member] + cells[member]
                new = new * sizes[member] + (value if member == parameter else cells[member])
            _move_holder(ledger, ledger.starts[group] + old, ledger.starts[group] + new)
        cells[parameter] = value


@step
def _move_holder(ledger: Ledger, old: int, new: int) -> None:
    holders, missing, places, counts = ledger.holders, ledger.missing, ledger.places, ledger.counts
    holders[old] -= 1
    if holders[old] == 0 and ledger.wanted[old]:
        missing[counts[MISSING]], places[old] = old, counts[MISSING]
        counts[MISSING] += 1
    holders[new] += 1
    if holders[new] == 1 and ledger.wanted[new]:
        counts[MISSING] -= 1
        last = missing[counts[MISSING]]
        missing[places[new]], places[last] = last, places[new]


@step
def _keep(walk: Walk, ledger: Ledger) -> None:
    ledger.counts[FEWEST] = ledger.counts[MISSING]
    walk.clock[WORK] += ledger.rows.size >> 4
    for row in range(len(ledger.rows)):
        for parameter in range(ledger.rows.shape[1]):
            ledger.best[row, parameter] = ledger.rows[row, parameter]
