"""The brute-force oracle for the whole language: classes, `when`, names, and ordered results.

It works on what a user sees, and lowers nothing. A cell is a value, a class's name or member, or
None for N/A. A condition is True, False or None, as in SQL.
"""

import operator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product
from typing import NamedTuple

from hypothesis import strategies as st

from citengine import parse_model
from tests.citengine.brute_force import Term, spelled
from tests.citengine.strategies import MOST_TRIES

ADDITIONS = ("classes", "when", "names", "results", "text negatives", "negatives", "relations")

_WORDS = ("red", "green", "blue", "grey", "pink", "teal", "gold", "rust", "plum", "sand")
_EQUALITIES = {"=": operator.eq, "!=": operator.ne}
_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}


class Choice(NamedTuple):
    """A value, or a class's name with all its members."""

    value: object
    members: tuple = ()
    is_negative: bool = False

    @property
    def text(self):
        text = "~" * self.is_negative + spelled(self.value)
        if not self.members:
            return text
        first, last = self.members[0], self.members[-1]
        if isinstance(first, int) and self.members == tuple(range(first, last + 1)) != (first,):
            return f"{text} = {first} .. {last}"
        return f"{text} = {{ {', '.join(map(spelled, self.members))} }}"


class Chain(NamedTuple):
    """The result `r`: (condition, value) pairs in order, and the value of a last `else` or None."""

    rules: tuple
    otherwise: str | None


@dataclass(frozen=True, repr=False)
class FullSystem:
    """`names` has an entry for each constraint, which may be empty.

    A `when` names only parameters that come before its own.
    """

    choices: dict[str, tuple[Choice, ...]]
    whens: dict[str, Term]
    constraints: tuple[Term, ...] = ()
    names: tuple[str, ...] = ()
    relations: tuple = ()
    chain: Chain | None = None

    def __repr__(self):
        return self.text

    @cached_property
    def text(self):
        lines = ["Model Full", "Parameters:"]
        for name, choices in self.choices.items():
            values = f"{{ {', '.join(choice.text for choice in choices)} }}"
            when = f" when {self.whens[name].text}" if name in self.whens else ""
            lines.append(f"  {name} : {'Boolean' if values == '{ false, true }' else values}{when}")
        lines.append("Constraints:")
        for name, term in zip(self.names, self.constraints, strict=True):
            lines.append("  " + f'"{name}": ' * bool(name) + f"# {term.text} #")
        lines += ["Relations:"] * bool(self.relations)
        lines += [f"  {{ {', '.join(names)} }} strength {n}" for names, n in self.relations]
        if self.chain:
            rules = [f"if {term.text} then {value}" for term, value in self.chain.rules]
            rules += filter(None, [self.chain.otherwise])
            lines += ["Results:", "  r:", "    " + "\n    else ".join(rules)]
        return "\n".join([*lines, ""])

    @cached_property
    def model(self):
        return parse_model(self.text)

    @cached_property
    def tests(self):
        """Every whole test, valid or not, with classes by their names."""
        columns = [
            [choice.value for choice in choices] + [None] * (name in self.whens)
            for name, choices in self.choices.items()
        ]
        return [dict(zip(self.choices, row, strict=True)) for row in product(*columns)]

    @cached_property
    def valid(self):
        return [t for t in self.tests if self.is_well_formed(t) and not self.broken_by(t)]

    def is_well_formed(self, test):
        """Whether it is N/A just where it should be, and has at most one negative value."""
        cells = self._shown(test)
        applying = all(
            (test[name] is not None) == (when.value(cells) is True)
            for name, when in self.whens.items()
        )
        return applying and len(self.held_by(test)) <= 1

    def broken_by(self, test):
        """The positions of the constraints that are definitely false."""
        cells = self._shown(test)
        return {index for index, term in enumerate(self.constraints) if term.value(cells) is False}

    def expected(self, test):
        """The value of the result `r`, or None."""
        cells = self._shown(test) | {"invalid": bool(self.held_by(test))}
        applying = (value for term, value in self.chain.rules if term.value(cells) is True)
        return next(applying, self.chain.otherwise)

    def held_by(self, test):
        """Its negative values, as items."""
        return frozenset(item for item in self.classed(test).items() if item in self._negatives)

    def classed(self, test):
        """With each member replaced by its class's name."""
        return {name: self._classes.get((name, cell), cell) for name, cell in test.items()}

    def of_row(self, codes):
        """The test that the engine's codes stand for."""
        return {
            name: choices[code].value if code < len(choices) else None
            for (name, choices), code in zip(self.choices.items(), codes, strict=True)
        }

    def completions(self, partial):
        stated = self.classed(partial).items()
        return [test for test in self.valid if stated <= test.items()]

    def groups(self, strength):
        names = list(self.choices)
        strength = min(strength, len(names))
        asked = [(names, strength), *(r for r in self.relations if r[1] > strength)]
        return {frozenset(group) for some, n in asked for group in combinations(some, n)}

    def combinations(self, strength, once=False):
        """All that there would be to cover, were it feasible."""
        found = {
            frozenset(cells)
            for group in self.groups(strength)
            for cells in product(*([(n, c.value) for c in self.choices[n]] for n in group))
        }
        if not once:
            return found
        alone = {frozenset([item]) for item in self._negatives}
        return {cells for cells in found if cells.isdisjoint(self._negatives)} | alone

    def covered(self, tests, strength, once=False):
        """A partial test covers what it states, unless every completion masks that."""
        found, wanted = set(), self.combinations(strength, once)
        for test in map(self.classed, tests):
            held, stated = set(map(self.held_by, self.completions(test))), set(test.items())
            found |= {c for c in wanted if c <= stated and any(one <= c for one in held)}
        return found

    def feasible(self, strength, once=False):
        sizes = {1, *map(len, self.groups(strength))}
        found = {
            cells
            for test in self.valid
            for held in [self.held_by(test)]
            for size in sizes
            for cells in map(frozenset, combinations(test.items(), size))
            if held <= cells
        }
        return found & self.combinations(strength, once)

    def with_members(self, rng, test):
        """With most classes' names replaced by a member."""
        return {
            name: rng.choice([cell, *self._members.get((name, cell), ())])
            for name, cell in test.items()
        }

    def _shown(self, test):
        """A class stands as its first member: no condition here tells the members apart."""
        return {name: self._members.get((name, cell), [cell])[0] for name, cell in test.items()}

    @cached_property
    def _members(self):
        return {(n, c.value): c.members for n, cs in self.choices.items() for c in cs if c.members}

    @cached_property
    def _classes(self):
        return {(n, m): title for (n, title), members in self._members.items() for m in members}

    @cached_property
    def _negatives(self):
        return {(n, c.value) for n, cs in self.choices.items() for c in cs if c.is_negative}


def random_full_system(rng, parameters=(2, 4), constraints=(0, 3), additions=None):
    """`parameters` and `constraints` give the least and the most of each.

    `additions` are those that it may use: by default one of them, or most.
    """
    if additions is None:
        additions = rng.sample(ADDITIONS, rng.choice([1, 4, 5, 6, 7, 7]))
    for _ in range(MOST_TRIES):
        choices, whens = {}, {}
        for name in (f"p{p}" for p in range(rng.randint(*parameters))):
            if choices and "when" in additions and rng.random() < 0.5:
                whens[name] = _condition(rng, choices, rng.choice([0, 0, 1]))
            choices[name] = _choices(rng, additions)
        count = rng.randint(*constraints)
        terms = tuple(_condition(rng, choices, rng.choice([1, 1, 2])) for _ in range(count))
        named = 0.8 * ("names" in additions)
        names = tuple(f"BR-{n} rule" * (rng.random() < named) for n in range(count))
        relations = []
        for _ in range(rng.choice([0, 0, 1, 2]) * ("relations" in additions and len(choices) > 1)):
            some = rng.sample(list(choices), rng.randint(2, len(choices)))
            relations.append((tuple(some), rng.randint(2, len(some))))
        chain = _chain(rng, choices) if "results" in additions else None
        system = FullSystem(choices, whens, terms, names, tuple(relations), chain)
        if system.valid:
            return system
    raise AssertionError("Every system that was drawn had no valid test.")


def random_full_tests(rng, system, count):
    """Whole and partial, valid and not. An N/A that a test states is None."""
    tests = []
    for _ in range(count):
        whole = system.with_members(
            rng, rng.choice(rng.choice([system.valid] * 2 + [system.tests]))
        )
        stated = rng.choice([0.4, 0.8, 1, 1])
        cells = {name: cell for name, cell in whole.items() if rng.random() < stated}
        tests.append(cells if any(c is not None for c in cells.values()) else whole)
    return tests


def full_systems(**shape):
    """Takes the arguments of `random_full_system`."""
    return st.randoms(use_true_random=True).map(lambda rng: random_full_system(rng, **shape))


@st.composite
def full_systems_with_tests(draw, most_tests=6, **shape):
    rng = draw(st.randoms(use_true_random=True))
    system = random_full_system(rng, **shape)
    return system, random_full_tests(rng, system, rng.randint(0, most_tests))


def _choices(rng, additions):
    kind, size = rng.choice([bool, str, int, int]), rng.randint(2, 3)
    if kind is bool:
        return Choice(False), Choice(True)
    pool = iter(rng.sample(_WORDS, len(_WORDS)) if kind is str else range(rng.randint(-2, 2), 99))
    classes = rng.choice([0, 0.7]) * ("classes" in additions)
    negatives = rng.choice([0, 0.5]) * ("negatives" in additions)
    choices = []
    for index in range(size):
        is_negative = bool(index) and rng.random() < negatives
        if rng.random() < classes:
            members = tuple(next(pool) for _ in range(rng.randint(1, 3)))
            choices.append(Choice(f"class{index}", members, is_negative))
        else:
            choices.append(Choice(next(pool), (), is_negative))
    if kind is int and "text negatives" in additions and rng.random() < 0.5:
        choices.append(Choice("junk", (), True))
    return tuple(choices)


def _chain(rng, choices):
    terms = [_condition(rng, choices, rng.choice([0, 1])) for _ in range(rng.randint(1, 3))]
    if rng.random() < 0.6:
        terms.insert(rng.choice([0, 0, 1]), Term("invalid", operator.itemgetter("invalid")))
    rules = tuple((term, rng.choice(["Low", "High", "Error"])) for term in terms)
    return Chain(rules, rng.choice([None, "Other", "Other"]))


def _condition(rng, choices, depth):
    if not depth:
        return _comparison(rng, choices)
    (sign,) = rng.choices(list(_CONNECTIVES), [4, 4, 1, 1])
    left, right = (_condition(rng, choices, rng.randrange(depth)) for _ in range(2))
    term = Term(
        f"({left.text} {sign} {right.text})",
        lambda test: _CONNECTIVES[sign](left.value(test), right.value(test)),
    )
    return _negated(term) if rng.random() < 0.15 else term


def _not(a):
    return None if a is None else not a


def _or(a, b):
    return True if a or b else None if None in (a, b) else False


_CONNECTIVES = {
    "||": _or,
    "=>": lambda a, b: _or(_not(a), b),
    "&&": lambda a, b: _not(_or(_not(a), _not(b))),
    "<=>": lambda a, b: None if None in (a, b) else a == b,
}


def _negated(term):
    return Term(f"(!{term.text})", lambda test: _not(term.value(test)))


def _kind(choices):
    return type((choices[0].members or [choices[0].value])[0])


def _comparison(rng, choices):
    name = rng.choice(list(choices))
    own, cell = choices[name], Term(name, operator.itemgetter(name))
    if _kind(own) is bool:
        stated = _strict(cell, *rng.choice(list(_EQUALITIES.items())), _constant(True))
        return rng.choice([cell, cell, _negated(cell), stated])
    if _kind(own) is str or rng.random() < 0.35:
        choice, (sign, compare) = rng.choice(own), rng.choice(list(_EQUALITIES.items()))
        members = choice.members or [choice.value]
        return _strict(
            cell, sign, lambda a, _: compare(a in members, True), _constant(choice.value)
        )
    sign, compare = rng.choice(list(_ORDERINGS.items()))
    left, chosen = _number(name), rng.choice([c for c in own if c.value != "junk"])
    if any(choice.members for choice in own):
        members = chosen.members or [chosen.value]
        # Only at a class's edge is the answer the same for all its members.
        return _strict(left, sign, compare, _constant(members[0 if sign in ("<", ">=") else -1]))
    plain = [n for n, cs in choices.items() if _kind(cs) is int and not any(c.members for c in cs)]
    right = rng.choice([_constant(chosen.value)] * 2 + [_number(rng.choice(plain))])
    if rng.random() < 0.3:
        left = _strict(left, *rng.choice(list(_ARITHMETIC.items())), _number(rng.choice(plain)))
        sign, compare = rng.choice(list((_ORDERINGS | _EQUALITIES).items()))
        if sign in _EQUALITIES and right.text in choices:
            # To `=` and `!=`, text is a value like any other.
            right = Term(right.text, operator.itemgetter(right.text))
    return _strict(left, sign, compare, right)


def _constant(value):
    return Term(spelled(value), lambda _: value)


def _number(name):
    """Text is no number, so it acts as NULL."""
    return Term(name, lambda test: None if isinstance(test[name], str) else test[name])


def _strict(left, sign, function, right):
    """NULL if either side is."""

    def value(test):
        a, b = left.value(test), right.value(test)
        return None if a is None or b is None else function(a, b)

    return Term(f"({left.text} {sign} {right.text})", value)
