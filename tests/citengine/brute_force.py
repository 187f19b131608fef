"""An oracle for small models. It tries every test, and shares no code with the engine.

A test is a dict from names to values, and may be partial. A tuple is a frozenset of its
(name, value) items. Constraints are given by their positions.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product
from typing import NamedTuple

from citengine import parse_model


class Term(NamedTuple):
    """An expression as the model's text has it, and as a function of a whole test."""

    text: str
    value: Callable
    operators: int = 0


def tuples_in(tests, strength):
    return {frozenset(found) for test in tests for found in combinations(test.items(), strength)}


def subsets(items):
    """Smallest first."""
    items = list(items)
    return (some for size in range(len(items) + 1) for some in combinations(items, size))


@dataclass(frozen=True, repr=False)
class System:
    """Parameters' values by name, and constraints. `model` is the engine's reading of `text`."""

    domains: dict[str, tuple]
    constraints: tuple[Term, ...] = ()

    def __repr__(self):
        return self.text

    @cached_property
    def text(self):
        lines = [f"  {name} : {_declared(values)}" for name, values in self.domains.items()]
        lines += ["Constraints:", *(f"  # {term.text} #" for term in self.constraints)]
        return "\n".join(["Model Random", "Parameters:", *lines, ""])

    @cached_property
    def model(self):
        return parse_model(self.text)

    @cached_property
    def tests(self):
        """Every whole test, valid or not."""
        rows = product(*self.domains.values())
        return [dict(zip(self.domains, row, strict=True)) for row in rows]

    @cached_property
    def valid(self):
        return self.satisfying(range(len(self.constraints)))

    def broken_by(self, test):
        return {index for index, term in enumerate(self.constraints) if not term.value(test)}

    def satisfying(self, constraints):
        return [test for test, broken in self._verdicts if broken.isdisjoint(constraints)]

    def allows(self, partial, constraints=None):
        """Whether it can be completed under these constraints, or else under all."""
        tests = self.valid if constraints is None else self.satisfying(constraints)
        return any(partial.items() <= test.items() for test in tests)

    def counting(self, tests):
        """The tests as they count toward coverage: an invalid one states nothing."""
        return [test if self.allows(test) else {} for test in tests]

    def feasible(self, strength):
        return tuples_in(self.valid, strength)

    def fewest_ruling_out(self, wanted, among=None):
        """The size of the smallest set of constraints that no test with `wanted(test)` meets."""
        among = range(len(self.constraints)) if among is None else among
        return next(len(s) for s in subsets(among) if not any(map(wanted, self.satisfying(s))))

    def repaired(self, seed):
        """The most cells that a seed can keep. On a tie, the earlier parameters stay."""
        cells = [(name, seed[name]) for name in self.domains if name in seed]
        choices = (dict(c) for n in range(len(cells), -1, -1) for c in combinations(cells, n))
        return next(filter(self.allows, choices))

    def optimum(self, strength, seeds=()):
        """The size of the smallest complete suite that keeps the seeds. Only for tiny models."""
        covers = [tuples_in([test], strength) for test in self.valid]
        completions = [
            [c for c, test in zip(covers, self.valid, strict=True) if seed.items() <= test.items()]
            for seed in seeds
        ]

        def can_cover(missing, rows):
            if not missing or len(missing) > rows * len(covers[0]):
                return not missing
            holders = min(([c for c in covers if one in c] for one in missing), key=len)
            return any(can_cover(missing - cover, rows - 1) for cover in holders)

        feasible = frozenset(self.feasible(strength))
        left = {feasible.difference(*chosen) for chosen in product(*completions)}
        sizes = range(len(feasible) + 1)
        return len(seeds) + next(n for n in sizes if any(can_cover(m, n) for m in left))

    def codes(self, test):
        """Each value's position, or -1 where the test states none."""
        return [vs.index(test[name]) if name in test else -1 for name, vs in self.domains.items()]

    def positions(self, constraints):
        """Where the engine's constraints stand in the model."""
        return [self.model.constraints.index(constraint) for constraint in constraints]

    @cached_property
    def _verdicts(self):
        return [(test, self.broken_by(test)) for test in self.tests]


def spelled(value):
    return str(value).lower() if isinstance(value, bool) else str(value)


def _declared(values):
    if isinstance(values[0], bool):
        return "Boolean"
    if isinstance(values[0], int) and len(values) > 1 and (step := values[1] - values[0]) > 0:
        evenly = range(values[0], values[-1] + 1, step)
        if values == tuple(evenly):
            return f"[{values[0]} .. {values[-1]}] step {step}"
    return "{ " + ", ".join(map(spelled, values)) + " }"
