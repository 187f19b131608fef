"""Small random models and tests: from a `random.Random`, or as strategies for Hypothesis.

The parameters are named p0, p1 and so on.
"""

import operator
from fractions import Fraction
from math import fmod, trunc

from hypothesis import strategies as st

from tests.citengine.brute_force import System, Term, spelled

_NAMES = ("red", "green", "blue", "grey", "pink")
_EQUALITIES = {"=": operator.eq, "!=": operator.ne}
_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_ARITHMETIC = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: trunc(Fraction(a, b)) if b else None,
    "%": lambda a, b: int(fmod(a, b)) if b else None,
}
MOST_TRIES = 10_000
_CONNECTIVES = {"||": operator.or_, "=>": operator.le, "&&": operator.and_, "<=>": operator.eq}


def random_system(rng, parameters=(2, 5), most_values=4, constraints=(0, 5), satisfiable=True):
    """`parameters` and `constraints` give the least and the most of each."""
    domains = {f"p{p}": _domain(rng, most_values) for p in range(rng.randint(*parameters))}
    terms, wanted = [], rng.randint(*constraints)
    left = System(domains).tests
    for _ in range(MOST_TRIES):
        if len(terms) >= wanted and (satisfiable or not left):
            return System(domains, tuple(terms))
        term = random_condition(rng, domains, rng.choice([0, 1, 1, 1, 1, 2, 2]))
        remaining = list(filter(term.value, left))
        # Left to chance, most models would have one drastic constraint and little else to find.
        gentle = len(left) > len(remaining) >= len(left) / 2
        if (gentle or rng.random() < 0.08) and (remaining or not satisfiable):
            terms.append(term)
            left = remaining
    raise AssertionError("Too few of the constraints that were drawn were of use.")


def random_tests(rng, system, count, unknown=0.0):
    """Tests of all kinds: whole and partial, valid and not. `unknown` is the share of bad cells."""
    tests = []
    for _ in range(count):
        whole = rng.choice(rng.choice([system.valid, system.tests, system.tests]))
        stated = rng.choice([0.4, 0.8, 1, 1])
        cells = {name: value for name, value in whole.items() if rng.random() < stated}
        cells = cells or {"p0": whole["p0"]}
        tests.append({name: "gone" if rng.random() < unknown else v for name, v in cells.items()})
    return tests


def systems(**shape):
    """Takes the arguments of `random_system`."""
    return st.randoms(use_true_random=True).map(lambda rng: random_system(rng, **shape))


@st.composite
def systems_with_tests(draw, most_tests=8, unknown=0.0, **shape):
    rng = draw(st.randoms(use_true_random=True))
    system = random_system(rng, **shape)
    return system, random_tests(rng, system, rng.randint(0, most_tests), unknown)


def _domain(rng, most_values):
    size = 1 if rng.random() < 0.05 else rng.randint(2, most_values)
    low, step = rng.randint(-2, 2), rng.choice([1, 1, 2])
    return rng.choice(
        [
            (False, True),
            tuple(rng.sample(_NAMES, size)),
            tuple(range(low, low + size * step, step)),
            tuple(rng.sample(range(-3, 6), size)),
        ]
    )


def random_condition(rng, domains, depth):
    if not depth:
        return _comparison(rng, domains)
    (sign,) = rng.choices(list(_CONNECTIVES), [4, 4, 2, 1])
    sides = [random_condition(rng, domains, rng.randrange(depth)) for _ in range(2)]
    term = _joined(sides[0], sign, sides[1], _CONNECTIVES[sign])
    term = term._replace(operators=term.operators + 1)
    return _negated(term) if rng.random() < 0.15 else term


def _comparison(rng, domains):
    name = rng.choice(list(domains))
    kind = type(domains[name][0])
    alike = [other for other, values in domains.items() if type(values[0]) is kind]
    if kind is bool and rng.random() < 0.6:
        return rng.choice([_parameter(name), _negated(_parameter(name))])
    left, right = _parameter(name), _constant(rng.choice(domains[name]))
    if len(alike) > 1 and rng.random() < 0.4:
        right = _parameter(rng.choice([other for other in alike if other != name]))
    signs = _EQUALITIES | (_ORDERINGS if kind is int else {})
    for _ in range(rng.choice([0, 0, 0, 0, 0, 1, 1, 2, 3]) if kind is int else 0):
        sign = rng.choice(list(_ARITHMETIC))
        operand = rng.choice([_parameter(rng.choice(alike)), _constant(rng.randint(-2, 3))])
        left = _joined(left, sign, operand, _ARITHMETIC[sign], by_zero=None)
    sign = rng.choice(list(signs))
    return _joined(left, sign, right, signs[sign])


def _parameter(name):
    return Term(name, lambda test: test[name])


def _constant(value):
    return Term(spelled(value), lambda _: value)


def _negated(term):
    return Term(f"(!{term.text})", lambda test: not term.value(test), term.operators + 1)


def _joined(left, sign, right, function, by_zero=False):
    """`by_zero` is the result where either side divides by zero."""

    def value(test):
        a, b = left.value(test), right.value(test)
        return by_zero if a is None or b is None else function(a, b)

    return Term(f"({left.text} {sign} {right.text})", value, left.operators + right.operators)
