"""Random models in the CT-Competition's categories. Each has a valid test, by construction."""

import operator
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from citengine.bench.records import Source
from citengine.errors import OptionError
from citengine.wording import listed

_MOST_MODELS = 10_000
_RELATIONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_CONNECTIVES = {"&&": operator.and_, "||": operator.or_, "=>": operator.le, "<=>": operator.eq}


class _Variable(NamedTuple):
    """`planted` is its value's position in the test that every constraint must allow."""

    name: str
    kind: str
    size: int
    planted: int

    def __str__(self) -> str:
        if self.kind == "enumeration":
            return f"{self.name}: {{ {', '.join(f'v{code}' for code in range(self.size))} }}"
        return f"{self.name}: {'Boolean' if self.kind == 'boolean' else f'[0 .. {self.size - 1}]'}"


class _Condition(NamedTuple):
    text: str
    holds: bool

    def negated(self) -> "_Condition":
        return _Condition(f"!({self.text})", not self.holds)

    def made_true(self) -> str:
        return (self if self.holds else self.negated()).text


Variables = Sequence[_Variable]


def _atom(chance: Random, variable: _Variable, variables: Variables) -> _Condition:
    code = chance.randrange(variable.size)
    if variable.kind == "boolean":
        return _Condition("!" * (1 - code) + variable.name, variable.planted == code)
    if variable.kind == "enumeration":
        sign = chance.choice(["=", "!="])
        holds = (variable.planted == code) == (sign == "=")
        return _Condition(f"{variable.name} {sign} v{code}", holds)
    other = chance.choice([each for each in variables if each.kind == "integer"])
    operation, relation = chance.choice([*_ARITHMETIC]), chance.choice([*_RELATIONS])
    apply = _ARITHMETIC[operation]
    bound = apply(code, chance.randrange(other.size))
    holds = _RELATIONS[relation](apply(variable.planted, other.planted), bound)
    return _Condition(f"{variable.name} {operation} {other.name} {relation} {bound}", holds)


def _formula(chance: Random, variables: Variables) -> str:
    members = chance.sample(variables, chance.randint(2, 5))
    parts = [_atom(chance, member, variables) for member in members]
    while len(parts) > 1:
        left, right, sign = parts.pop(), parts.pop(), chance.choice([*_CONNECTIVES])
        holds = _CONNECTIVES[sign](left.holds, right.holds)
        whole = _Condition(f"({left.text}) {sign} ({right.text})", holds)
        parts.insert(chance.randint(0, len(parts)), whole)
    return parts[0].made_true()


def _clause(chance: Random, variables: Variables) -> str:
    members = chance.sample(variables, chance.randint(2, 4))
    first, *others = (_atom(chance, member, variables) for member in members)
    start = first.text if any(other.holds for other in others) else first.made_true()
    return " || ".join([start, *(other.text for other in others)])


def _dependency(chance: Random, variables: Variables) -> str:
    """A feature requires another, or excludes it."""
    left, right = chance.sample(variables, 2)
    excludes = not right.planted if left.planted else chance.random() < 0.3
    return f"{left.name} => {'!' * excludes}{right.name}"


class _Category(NamedTuple):
    kinds: tuple[str, ...]
    constraint: Callable[[Random, Variables], str] = _formula
    per_parameter: tuple[float, float] = (0, 0)
    is_uniform: bool = False


_MIXED = ("boolean", "enumeration")
CATEGORIES = {
    "UNIFORM_BOOLEAN": _Category(("boolean",)),
    "UNIFORM_ALL": _Category(("enumeration",), is_uniform=True),
    "MCA": _Category(_MIXED),
    "BOOLC": _Category(("boolean",), _formula, (0.1, 0.5)),
    "MCAC": _Category(_MIXED, _formula, (0.1, 0.5)),
    "NUMC": _Category((*_MIXED, "integer"), _formula, (0.1, 0.5)),
    "CNF": _Category(_MIXED, _clause, (0.5, 2)),
    "FM": _Category(("boolean",), _dependency, (0.5, 1)),
    "HIGHLY_CONSTRAINED": _Category(_MIXED, _formula, (0.8, 1.5)),
}


def synthesize(categories: Sequence[str], count: int, random_seed: int = 0) -> list[Source]:
    """`count` models of each category. Each depends only on its name and the random seed."""
    for category in categories:
        if category not in CATEGORIES:
            known = listed([*CATEGORIES])
            raise OptionError(f"There is no category '{category}'. The choices are {known}.")
    if count * len(categories) > _MOST_MODELS:
        raise OptionError(f"That is more than the limit of {_MOST_MODELS:,} synthetic models.")
    return [
        _model(f"SYN_{name}_{index}", CATEGORIES[name], Random(f"{name} {index} {random_seed}"))
        for name in dict.fromkeys(categories)
        for index in range(count)
    ]


def _model(name: str, category: _Category, chance: Random) -> Source:
    variables, common_size = [], chance.randint(3, 10)
    for index in range(chance.randint(6, 30)):
        # Each kind is there at least once.
        kinds = category.kinds[index : index + 1] or category.kinds
        kind = chance.choice(kinds)
        size = common_size if category.is_uniform else chance.randint(3, 10)
        size = 2 if kind == "boolean" else size
        variables.append(_Variable(f"p{index}", kind, size, chance.randrange(size)))
    count = round(chance.uniform(*category.per_parameter) * len(variables))
    constraints = [f"  # {category.constraint(chance, variables)} #" for _ in range(count)]
    lines = [f"Model {name}", "Parameters:", *(f"  {variable}" for variable in variables)]
    lines += ["Constraints:", *constraints] if constraints else []
    return Source(name, "\n".join(lines) + "\n")
