"""Algorithm 2: a producer of tuples, a bounded buffer, and builders that share the contexts."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from threading import Lock

import numpy as np

from citengine import limits
from citengine.analysis.counting import tables_for
from citengine.analysis.goal import Goal
from citengine.errors import LimitError
from citengine.generators.interface import Request
from citengine.generators.pmedici.kernels import Contexts, Tuples, flag_implied, place, produce
from citengine.jit import Array, random_state
from citengine.model import FREE
from citengine.space import valid_space
from citengine.space.feasibility import new_mask
from citengine.space.valid import Completer
from citengine.space.walk import flatten, new_walk
from citengine.threads import in_order

# A builder takes about so many tuples from the buffer at once.
_HELPING = 16_384
# The paper's 32 builders overtake each other, and its sizes depend on that: in strict order,
# suites are up to three times larger. So each tuple is held back by up to 32 places, at random.
_RACERS = 32


def build(request: Request, seeds: Sequence[Sequence[int]]) -> Array:
    """A whole test for each context. `seeds` are the first contexts' assignments."""
    goal = Goal(request.model, request.strength)
    goal.check_limits()
    builders = _Builders(request, seeds)
    size = max(1, _HELPING // goal.largest_group)
    # The buffer is the executor's queue, which `in_order` keeps just ahead of the builders.
    helpings = in_order(builders.consume, _tuples(request, goal, size), request.options.jobs)
    for done, count in enumerate(helpings, 1):
        request.monitor.tick()
        request.monitor.report("building", done * size / goal.group_count, count)
    return builders.contexts.witnesses[: builders.count]


def _tuples(request: Request, goal: Goal, size: int) -> Iterator[Tuples]:
    """Nearly in lexicographic order, for `size` groups of parameters at a time."""
    tables = tables_for(goal, request.monitor.tick)
    mask = new_mask(goal.largest_group, goal.strength)
    groups = combinations(goal.model.concrete, goal.strength)
    chance = np.random.default_rng(random_state(request.options.random_seed))
    while some := list(islice(groups, size)):
        shape = (len(some) * goal.largest_group, goal.strength)
        tuples = Tuples(np.empty(shape, np.int32), np.empty(shape, np.int16))
        count = produce(tables, np.array(some, np.int32), mask, tuples)
        order = np.argsort(np.arange(count) + _RACERS * chance.random(count))
        yield Tuples(tuples.parameters.take(order, 0), tuples.values.take(order, 0))


class _Builders:
    """What the builders share. They look for implied tuples together, and write in turn."""

    def __init__(self, request: Request, seeds: Sequence[Sequence[int]]) -> None:
        space, self._sizes = valid_space(request.model), request.model.sizes
        self._space, self._completer, self._lock = flatten(space), Completer(space), Lock()
        self._walk = new_walk(self._space, random_state(request.options.random_seed))
        self._any_test = self._completer.complete([FREE] * len(self._sizes))
        cells = np.array(seeds, np.int16).reshape(-1, len(self._sizes))
        witnesses = np.array(list(map(self._completer.complete, seeds)), np.int16)
        self.contexts = self._with_room(cells, witnesses.reshape(cells.shape))

    @property
    def count(self) -> int:
        return int(self.contexts.used[0])

    def consume(self, tuples: Tuples) -> int:
        implied = np.empty(len(tuples.values), np.bool_)
        flag_implied(self.contexts, tuples, implied)
        tuples, index = Tuples(tuples.parameters[~implied], tuples.values[~implied]), 0
        with self._lock:
            while (index := place(self._space, self._walk, self.contexts, tuples, index)) < len(
                tuples.values
            ):
                self._prepare_context(tuples.parameters[index], tuples.values[index])
            return self.count

    def _prepare_context(self, parameters: Array, values: Array) -> None:
        """Kernels can neither allocate nor call the SAT solver that a large component needs."""
        if self.count == len(self.contexts.cells):
            self.contexts = self._with_room(self.contexts.cells, self.contexts.witnesses)
        cells = np.full(len(self._sizes), FREE)
        cells[parameters] = values
        self.contexts.witnesses[self.count] = self._completer.complete(cells.tolist())

    def _with_room(self, cells: Array, witnesses: Array) -> Contexts:
        count, width = cells.shape
        if cells.size > limits.SUITE_CELLS:
            raise LimitError(f"The suite has passed the limit of {limits.SUITE_CELLS:,} cells.")
        capacity = 64 * (count // 32 + 1)
        contexts = Contexts(
            cells=np.full((capacity, width), FREE, np.int16),
            witnesses=np.tile(np.array(self._any_test, np.int16), (capacity, 1)),
            used=np.array([count]),
            first=np.cumsum([0, *(size + 1 for size in self._sizes)]),
            sets=np.zeros((sum(self._sizes) + width, capacity // 64), np.uint64),
        )
        contexts.cells[:count], contexts.witnesses[:count] = cells, witnesses
        for parameter, size in enumerate(self._sizes):
            has = np.arange(FREE, size)[:, None] == contexts.cells[:, parameter]
            rows = slice(*contexts.first[parameter : parameter + 2])
            contexts.sets[rows] = np.packbits(has, axis=1, bitorder="little").view("<u8")
        return contexts
