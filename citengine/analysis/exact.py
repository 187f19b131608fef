"""Finds a suite with one test fewer, or proves that there is none.

Seeds and exclusive tuples each get a test of their own, which leaves the solver few choices. It is
told of a tuple only once a suite that it offers lacks it.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from citengine.analysis.exclusion.check import are_too_few, stated_cells
from citengine.analysis.exclusion.values import Values, holders
from citengine.jit import Array
from citengine.space.covering import Covering, opening_work
from citengine.space.together import Cells

_MOST_TUPLES = 100_000
_MOST_UNPINNED = 3
_TUPLES_AT_ONCE = 30
_CHECKING_SHARE = 4


class Outcome(NamedTuple):
    """With neither a `smaller` suite nor a proof that this one `is_minimal`, the work ran out."""

    work: int
    smaller: Array | None = None
    is_minimal: bool = False


def one_fewer(
    values: Values,
    seeds: Array,
    found: Array,
    tests: Array,
    work: int,
    go_on: Callable[[], bool],
) -> Outcome:
    """`tests` is a complete suite, and `found` has exclusive tuples that fit in no seed."""
    goal, size = values.goal, len(tests) - 1
    is_narrow = size - len(seeds) - len(found) <= _MOST_UNPINNED
    if not is_narrow or goal.tuples > _MOST_TUPLES or 2 * opening_work(goal.space, size) > work:
        return Outcome(0)
    exclusive = list(map(values.cells, found))
    tuples = values.tuples(goal.sample(goal.group_count))
    # Those that few tests cover are the hardest to fit, so they come first.
    luck = np.random.RandomState(0).random_sample(len(tuples))
    tuples = tuples[np.argsort(holders(values.held_by(tests), tuples) + luck, kind="stable")]
    covering = Covering(goal.space, size, [*stated_cells(seeds), *exclusive])
    required: list[Cells] = []
    counting = 0
    while (spent := covering.work + counting) < work and go_on():
        if (is_possible := covering.advance()) is False:
            checking = _CHECKING_SHARE * work
            is_minimal = are_too_few(goal, size, seeds, exclusive, required, checking, go_on)
            return Outcome(spent, is_minimal=is_minimal)
        if is_possible:
            offered = np.array(covering.tests(), np.int16)
            missing = tuples[holders(values.held_by(offered), tuples) == 0]
            if not len(missing):
                return Outcome(spent, offered)
            for cells in map(values.cells, missing[:_TUPLES_AT_ONCE]):
                covering.require(cells)
                required.append(cells)
            counting += 3 * tuples.size + 100 * offered.size
    return Outcome(spent)
