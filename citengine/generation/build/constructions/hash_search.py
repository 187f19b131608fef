"""Simulated annealing for a covering perfect hash family.

Each block gives each column a point of a projective space. A *gap* is a group of columns whose
points lie on one hyperplane in every block. A *stem* is a group that lacks one column.
"""

from typing import NamedTuple

from citengine.generation.build.constructions.subsets import Subsets
from citengine.jit import ONE, Array, kernel, random_below, step, trailing_zeros, wide

# The entries of `Family.state`.
FAULTS, _LEAST, _COLUMN = range(3)

# In `Family.covering`, any two bits say that no single move opens a gap.
_SAFE = 3
# A broken tie counts as so many faults. At 1, it is a cheap way to close gaps, and stays broken.
_TIE = 4


class Geometry(NamedTuple):
    """`holds[hyperplane, point]` is 0 or 1, `lies` is its transpose, and `bits` packs that.

    The last hyperplane is the whole space. It stands for points that span too little. Points have
    the same `kinds` if they differ only in their last coordinate.
    """

    holds: Array
    lies: Array
    bits: Array
    kinds: Array


class Family(NamedTuple):
    """`points[block, column]` is the family, and `best` is it as it was with the fewest faults.

    A fault is a gap, or a point in one of the `tied` blocks after the first that is not of the
    first's kind. `spans[block, stem]` is a hyperplane. For the column in hand, `covering[stem]` has
    a bit for each block that covers the two, and `costs[block, point]` is what moving there adds to
    the faults. `odds[n]` is for a move that costs n more than the best.
    """

    points: Array
    best: Array
    tied: int
    spans: Array
    covering: Array
    costs: Array
    common: Array
    odds: Array
    random: Array
    state: Array


@kernel
def anneal(geometry: Geometry, stems: Subsets, family: Family, work: int) -> int:
    """Moves one point of each column in turn, until no fault is left. Returns the work done."""
    state, points, done = family.state, family.points, 0
    while done < work and state[FAULTS]:
        column = state[_COLUMN] = (state[_COLUMN] + 1) % points.shape[1]
        done += _count_gaps(geometry, stems, family, column)
        _count_broken_ties(geometry, family, column)
        block, point = _draw_move(family, column)
        if point != points[block, column]:
            state[FAULTS] += family.costs[block, point]
            points[block, column] = point
            done += _find_spans(geometry, stems, family, block, column)
        if state[FAULTS] < state[_LEAST]:
            state[_LEAST] = state[FAULTS]
            for index in range(points.size):
                family.best.flat[index] = points.flat[index]
    return done


@step
def _count_gaps(geometry: Geometry, stems: Subsets, family: Family, column: int) -> int:
    costs, covering, counted = family.costs, family.covering, 0
    for stem in range(len(covering)):
        covering[stem] = 0
    for block in range(len(costs)):
        lies, spans = geometry.lies[family.points[block, column]], family.spans[block]
        for stem in range(len(covering)):
            covering[stem] |= (lies[spans[stem]] ^ 1) << block
        for point in range(costs.shape[1]):
            costs[block, point] = 0
    for stem in stems.holding[column]:
        covering[stem] = _SAFE
    for stem in range(len(covering)):
        by = wide(covering[stem])
        if by & (by - 1) == 0:
            first = wide(trailing_zeros(by)) if by else 0
            for block in range(first, first + 1 if by else len(costs)):
                own, holds = costs[block], geometry.holds[family.spans[block, stem]]
                for point in range(len(own)):
                    own[point] += holds[point]
                counted += 1
    return int(family.spans.size + counted * (12 + costs.shape[1] // 8) + 4 * costs.size) // 12


@step
def _count_broken_ties(geometry: Geometry, family: Family, column: int) -> None:
    kinds = geometry.kinds
    for block in range(1, 1 + family.tied):
        first, own = kinds[family.points[0, column]], kinds[family.points[block, column]]
        for point in range(len(kinds)):
            family.costs[block, point] += _TIE * (kinds[point] != first)
            family.costs[0, point] += _TIE * (kinds[point] != own)


@step
def _draw_move(family: Family, column: int) -> tuple[int, int]:
    """Turns the counts into costs, and draws a block and a point by their odds."""
    costs, odds, least, total = family.costs, family.odds, 0, 0
    for block in range(len(costs)):
        own = costs[block]
        now = own[family.points[block, column]]
        for point in range(len(own)):
            own[point] -= now
            least = min(least, own[point])
    for cost in costs.flat:
        total += odds[min(cost - least, len(odds) - 1)]
    move, left = -1, random_below(family.random, total)
    while left >= 0:
        move += 1
        left -= odds[min(costs.flat[move] - least, len(odds) - 1)]
    return move // costs.shape[1], move % costs.shape[1]


@step
def _find_spans(geometry: Geometry, stems: Subsets, family: Family, block: int, column: int) -> int:
    """For each stem with this column, the one hyperplane that holds all its points."""
    points, common, whole = family.points[block], family.common, len(geometry.holds) - 1
    for stem in stems.holding[column]:
        first = geometry.bits[points[column]]
        for word in range(len(common)):
            common[word] = first[word]
        for member in stems.members[stem]:
            bits = geometry.bits[points[member]]
            for word in range(len(common)):
                common[word] &= bits[word]
        span, found = whole, 0
        for word in range(len(common)):
            shared = common[word]
            if shared:
                span = 64 * word + wide(trailing_zeros(shared))
                found += 2 if shared & (shared - ONE) else 1
        family.spans[block, stem] = span if found == 1 else whole
    return int(stems.holding.shape[1] * (stems.members.shape[1] + 2) * (16 + len(common)) // 50)
