"""Orders tests so that the parameters which are costly to change do so rarely.

Tests with the same costly values are one setup, and stay together. What is left is the shortest
path through the setups.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Setup = tuple[str, ...]
Costs = NDArray[np.int64]

# Up to so many setups the path is the shortest. Up to the second number it is improved by search.
_EXACT = 12
_SEARCHED = 2_000
_SEARCH_WORK = 1_500_000
_MOST_KICKS = 200


def cheapest_order(setups: Sequence[Setup], before: Setup | None = None) -> list[int]:
    """The positions of tests that have these setups, to follow a test with the one `before`.

    Of orders with equally few changes, it favours those that spare the earlier parameters.
    """
    tests: dict[Setup, list[int]] = {} if before is None else {before: []}
    for index, setup in enumerate(setups):
        tests.setdefault(setup, []).append(index)
    distinct = list(tests)
    if len(distinct) > _SEARCHED:
        path = sorted(distinct, key=lambda setup: (setup != before, setup))
    elif len(distinct) > 2:
        costs = _costs(distinct, before is not None)
        tour = _shortest(costs) if len(distinct) <= _EXACT else _searched(costs)
        stops = tour[1:] if before is None or tour[1] == 1 else tour[:0:-1]
        path = [distinct[stop - 1] for stop in stops]
    else:
        path = distinct
    return [index for setup in path for index in tests[setup]]


def _costs(setups: Sequence[Setup], from_first: bool) -> Costs:
    """Between the stops of a round trip. Stop 0 joins the path's two ends, and the rest are setups.

    Where the path must begin at the first, every other way to stop 0 is dearer than any path.
    """
    columns = [np.unique(column, return_inverse=True)[1] for column in np.array(setups).T]
    change = len(setups) * len(columns) ** 2
    costs = np.zeros((len(setups) + 1,) * 2, np.int64)
    for rank, column in enumerate(reversed(columns)):
        costs[1:, 1:] += (column[:, None] != column) * (change + rank)
    if from_first:
        costs[0, 2:] = costs[2:, 0] = costs.max() * len(costs)
    return costs


def _shortest(costs: Costs) -> list[int]:
    """Held and Karp's method: the cheapest way to visit each set of stops, by the last of them."""
    count = len(costs) - 1
    stops = np.arange(count)
    least = np.full((1 << count, count), np.iinfo(np.int64).max // 2)
    least[1 << stops, stops] = costs[0, 1:]
    for visited in range(1, 1 << count):
        fresh = stops[visited >> stops & 1 == 0]
        least[visited | 1 << fresh, fresh] = (least[visited, :, None] + costs[1:, fresh + 1]).min(0)
    tour, visited = [0], (1 << count) - 1
    while visited:
        tour.append(1 + int((least[visited] + costs[1:, tour[-1]]).argmin()))
        visited ^= 1 << tour[-1] - 1
    return tour


def _searched(costs: Costs) -> list[int]:
    """From always going to the nearest stop, by 2-opt, with kicks out of each local optimum."""
    tour, left = [0], np.arange(1, len(costs))
    while len(left):
        nearest = int(costs[tour[-1], left].argmin())
        tour.append(int(left[nearest]))
        left = np.delete(left, nearest)
    best = _untangled(costs, np.array(tour))
    # The legacy generator gives the same numbers in every release of numpy.
    random = np.random.RandomState(0)
    for _ in range(min(_MOST_KICKS, _SEARCH_WORK // len(costs) ** 2)):
        a, b, c, d = np.split(best, np.sort(1 + random.permutation(len(best) - 1)[:3]))
        other = _untangled(costs, np.concatenate([a, c, b, d]))
        if _length(costs, other) <= _length(costs, best):
            best = other
    return [int(stop) for stop in best]


def _untangled(costs: Costs, tour: Costs) -> Costs:
    """Reverses stretches of the tour for as long as one makes it shorter."""
    tour, is_shorter = np.append(tour, 0), True
    while is_shorter:
        is_shorter = False
        for at in range(len(tour) - 3):
            a, b, c, d = tour[at], tour[at + 1], tour[at + 2 : -1], tour[at + 3 :]
            savings = costs[a, b] + costs[c, d] - costs[a, c] - costs[b, d]
            if savings[most := int(savings.argmax())] > 0:
                tour[at + 1 : at + most + 3] = tour[at + most + 2 : at : -1]
                is_shorter = True
    return tour[:-1]


def _length(costs: Costs, tour: Costs) -> int:
    return int(costs[tour, np.roll(tour, 1)].sum())
