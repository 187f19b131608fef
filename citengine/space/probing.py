"""The feasible tuples of a component that SAT solves.

Each solution proves many tuples at once, so most are settled with no question of their own. For a
stem, one more question then asks for any value not yet seen with it, until there is none.
"""

from collections.abc import Callable, Iterator
from itertools import combinations, product

import numpy as np

from citengine.jit import Array
from citengine.space.component import Component

_FIRST_SOLUTIONS = 200


def probe(
    component: Component, strength: int, tick: Callable[[], None]
) -> Iterator[tuple[tuple[int, ...], Array]]:
    """Each stem, as levels, with `feasible[later value, stem tuple]`, first member fastest."""
    prober = _Prober(component, _FIRST_SOLUTIONS if strength > 1 else 1)
    if strength > 1:
        # A solution has one negative value at most, so it pays to start from those.
        for value in np.flatnonzero(prober.is_negative).tolist():
            prober.companions((value,), 0)
            tick()
    levels = range(len(component.parameters) - 1)
    for members in range(strength):
        for stem in combinations(levels, members):
            later = prober.first[stem[-1] + 1] if stem else 0
            choices = [range(prober.first[level], prober.first[level + 1]) for level in stem[::-1]]
            yield stem, np.array([prober.companions(x, later) for x in product(*choices)]).T
            tick()


class _Prober:
    """Values are numbered across the component, from `first[level]`."""

    def __init__(self, component: Component, first_solutions: int) -> None:
        self.sat = component.new_solver()
        literals = [self.sat.literals[parameter] for parameter in component.parameters]
        self.first: list[int] = np.cumsum([0, *map(len, literals)]).tolist()
        self.literals = np.array([literal for some in literals for literal in some])
        self.levels = np.repeat(np.arange(len(literals)), np.diff(self.first))
        self.is_negative = np.zeros(len(self.literals), np.bool_)
        self.so_far = np.zeros_like(self.literals)
        for first, parameter in zip(self.first, component.parameters, strict=False):
            for code in component.model.parameters[parameter].negatives:
                self.is_negative[first + code] = True
            if so_far := self.sat.encoding.so_far.get(parameter):
                self.so_far[first + 1 : first + 1 + len(so_far)] = so_far
        self.variables = int(np.abs(self.literals).max())
        # Each solution has a bit for each value.
        self.solutions = np.zeros((first_solutions, -(-len(self.literals) // 8)), np.uint8)
        self.count = 0
        self.known: dict[tuple[int, ...], Array] = {}
        shape = first_solutions, len(literals)
        for chosen in np.random.default_rng(0).integers(self.first[:-1], self.first[1:], shape):
            self._prefer(chosen)
            self.sat.allows([])
            self._record()

    def companions(self, values: tuple[int, ...], later: int) -> Array:
        """Which of the values from `later` on can be in one valid test with all of `values`."""
        seen_in = self.solutions[: self.count]
        for value in values:
            seen_in = seen_in[seen_in[:, value // 8] & (128 >> value % 8) != 0]
        seen: Array = np.unpackbits(np.bitwise_or.reduce(seen_in))[later : len(self.literals)] != 0
        stem = self.literals[list(values)].tolist()
        possible = self._not_ruled_out(values, later)
        while len(unsettled := later + np.flatnonzero(possible & ~seen)):
            if (solution := self._with_any(stem, unsettled)) is None:
                break
            seen |= solution[later:]
        if len(values) < 2:
            self.known[values] = seen
        return seen

    def _not_ruled_out(self, values: tuple[int, ...], later: int) -> Array:
        possible = np.ones(len(self.literals) - later, np.bool_)
        for part in [(), *((value,) for value in values)]:
            if part in self.known:
                possible &= self.known[part][-len(possible) :]
        return possible

    def _with_any(self, stem: list[int], wanted: Array) -> Array | None:
        switch = next(self.sat.encoding.fresh)
        self.sat.solver.add_clause([-switch, *self.literals[wanted].tolist()])
        self._prefer(wanted)
        solution = self._record() if self.sat.allows([*stem, switch]) else None
        self.sat.solver.add_clause([-switch])
        return solution

    def _prefer(self, values: Array) -> None:
        """Has the solver try one of these values for each of their parameters, but no negative."""
        values = values[~self.is_negative[values]]
        if not self.sat.encoding.so_far:
            self.sat.solver.set_phases(self.literals[values].tolist())
            return
        chosen = np.full(len(self.first), -1)
        np.maximum.at(chosen, self.levels[values], values)
        # A variable that the solver decides first could force another value, so all get a phase.
        own = chosen[self.levels]
        past = np.arange(len(own)) - own
        literals = np.where(past == 0, self.literals, -self.literals)[own >= 0]
        so_far = np.where(past >= 0, self.so_far, -self.so_far)[own >= 0]
        self.sat.solver.set_phases([*literals.tolist(), *so_far[so_far != 0].tolist()])

    def _record(self) -> Array:
        model = np.fromiter(self.sat.solver.get_model(), np.int64, self.variables)
        if self.count == len(self.solutions):
            self.solutions = np.concatenate([self.solutions, np.zeros_like(self.solutions)])
        solution: Array = model[np.abs(self.literals) - 1] == self.literals
        self.solutions[self.count] = np.packbits(solution)
        self.count += 1
        return solution
