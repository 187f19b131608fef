"""The brute-force oracle, extended to negative values, mixed strength and abstract parameters."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from hypothesis import strategies as st

from citengine import parse_model
from tests.citengine.brute_force import System, spelled
from tests.citengine.strategies import MOST_TRIES, random_system, random_tests


@dataclass(frozen=True, repr=False)
class RichSystem:
    """`negatives` holds (name, value) items, and `relations` (names, strength) pairs."""

    plain: System
    negatives: frozenset
    relations: tuple
    abstract: frozenset = frozenset()

    def __repr__(self):
        return self.text

    @cached_property
    def text(self):
        lines = ["Model Rich", "Parameters:"]
        for name, values in self.plain.domains.items():
            marked = ("~" * ((name, value) in self.negatives) + spelled(value) for value in values)
            lines.append(
                f"  {name} : {{ {', '.join(marked)} }}" + " abstract" * (name in self.abstract)
            )
        lines += ["Constraints:", *(f"  # {term.text} #" for term in self.plain.constraints)]
        lines += ["Relations:"] * bool(self.relations)
        lines += [f"  {{ {', '.join(names)} }} strength {n}" for names, n in self.relations]
        return "\n".join([*lines, ""])

    @cached_property
    def model(self):
        return parse_model(self.text)

    @cached_property
    def valid(self):
        return [test for test in self.plain.valid if len(self.held_by(test)) <= 1]

    def held_by(self, test):
        return self.negatives.intersection(test.items())

    def completions(self, partial):
        return [test for test in self.valid if partial.items() <= test.items()]

    def groups(self, strength):
        names = [name for name in self.plain.domains if name not in self.abstract]
        strength = min(strength, len(names))
        asked = [(names, strength), *(r for r in self.relations if r[1] > strength)]
        return {frozenset(group) for some, n in asked for group in combinations(some, n)}

    def covered(self, tests, strength):
        """A partial test covers what it states, unless every completion masks that."""
        found = set()
        for test in tests:
            held = [self.held_by(whole) for whole in self.completions(test)]
            for group in self.groups(strength):
                if group <= test.keys():
                    cells = frozenset((name, test[name]) for name in group)
                    if any(negative <= cells for negative in held):
                        found.add(cells)
        return found

    def feasible(self, strength):
        return {
            cells
            for test in self.valid
            for group in self.groups(strength)
            if self.held_by(test) <= (cells := frozenset((name, test[name]) for name in group))
        }


def random_rich_system(rng, **shape):
    for _ in range(MOST_TRIES):
        plain = random_system(rng, **shape)
        share = rng.choice([0, 0.3, 0.7])
        negatives = frozenset(
            (name, value)
            for name, values in plain.domains.items()
            if len(values) > 1 and rng.random() < share
            for value in rng.sample(values, rng.randint(1, len(values) - 1))
        )
        relations = []
        for _ in range(rng.choice([0, 1, 1, 3])):
            names = rng.sample(list(plain.domains), rng.randint(2, len(plain.domains)))
            relations.append((tuple(names), rng.randint(max(1, len(names) - 2), len(names))))
        needed = {name for name, _ in negatives}.union(*(names for names, _ in relations))
        spare = [name for name in plain.domains if name not in needed]
        count = rng.randint(0, min(len(spare), len(plain.domains) - 1))
        abstract = frozenset(rng.sample(spare, count))
        if (system := RichSystem(plain, negatives, tuple(relations), abstract)).valid:
            return system
    raise AssertionError("Every system that was drawn had no valid test.")


@st.composite
def rich_systems_with_tests(draw, most_tests=6, **shape):
    rng = draw(st.randoms(use_true_random=True))
    system = random_rich_system(rng, **shape)
    return system, random_tests(rng, system.plain, rng.randint(0, most_tests))
