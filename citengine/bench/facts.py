"""A model's measures and features, as Bombarda, Crippa and Gargantini (2021) define them."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import citengine
from citengine.bench.isolation import Deadline, Ending
from citengine.bench.records import Facts
from citengine.model import Constant, Model, Operation, Operator, Reference, fold
from citengine.model.expressions import ARITHMETIC, EQUALITIES, ORDERINGS, nodes, parameters_in

FEATURES = {
    "uniform": "Parameters all with the same cardinality",
    "booleans": "Only Booleans",
    "enumerations": "With enumerations",
    "integers": "With integers",
    "unconstrained": "Without constraints",
    "forbidden": "Constraints as forbidden tuples",
    "cnf": "Constraints in clausal normal form",
    "relational": "With relational operators",
    "arithmetic": "With arithmetic",
}
MEASURES = {
    "parameters": "Parameters",
    "constraints": "Constraints",
    "operators": "Logical operators",
    "log_size": "Size (power of ten)",
    "tuple_validity_ratio": "Tuple validity ratio",
    "test_validity_ratio": "Test validity ratio",
}

_SOLVING_SECONDS = 10


def describe(name: str, text: str) -> Iterator[Facts | Deadline]:
    """First what needs no solving, and then all."""
    from citengine.analysis.measures import logical_operators

    model = citengine.parse_model(text, name)
    measures = {
        "parameters": len(model.parameters),
        "constraints": len(model.constraints),
        "operators": logical_operators(model),
        "log_size": sum(math.log10(len(p.present)) for p in model.parameters),
    }
    facts = Facts(model=name, features=features(model), measures=measures)
    yield facts
    yield Deadline(_SOLVING_SECONDS)
    try:
        solved = citengine.stats(model, jobs=1)
    except citengine.ModelError as error:
        yield Facts(model=name, problem=str(error.problems[0]))
        return
    ratios = {ratio: getattr(solved, ratio) for ratio in MEASURES if ratio not in measures}
    known = {ratio: value for ratio, value in ratios.items() if value is not None}
    yield facts.model_copy(update={"measures": facts.measures | known})


def facts_of(name: str, ending: Ending) -> Facts:
    return ending.latest or Facts(model=name, problem=ending.failure)


def features(model: Model) -> tuple[str, ...]:
    expressions = [each.written or each.expression for each in model.stated_constraints]
    used = {n.operator for each in expressions for n in nodes(each) if isinstance(n, Operation)}
    shapes = [fold(each, lambda node: _leaf(model, node), _combine) for each in expressions]
    has = {
        "uniform": len({len(p.present) for p in model.parameters}) == 1,
        "booleans": all(p.is_boolean for p in model.parameters),
        "enumerations": any(not (p.is_boolean or p.holds_numbers) for p in model.parameters),
        "integers": any(p.holds_numbers for p in model.parameters),
        "unconstrained": not expressions,
        "forbidden": shapes and all(shape.forbids for shape in shapes),
        "cnf": shapes and all(shape.clauses for shape in shapes),
        "relational": used.intersection(ORDERINGS),
        "arithmetic": used.intersection(ARITHMETIC),
    }
    return tuple(feature for feature in FEATURES if has[feature])


class _Shape(NamedTuple):
    """What a condition is, as written. `states` a tuple is `a = 1 && b`. `forbids` negates one."""

    literal: bool = False
    clause: bool = False
    clauses: bool = False
    states: bool = False
    forbids: bool = False


def _leaf(model: Model, node: Constant | Reference) -> _Shape:
    is_boolean = isinstance(node, Reference) and model.parameters[node.parameter].is_boolean
    return _Shape(*[is_boolean] * len(_Shape._fields))


def _combine(node: Operation, parts: list[_Shape]) -> _Shape:
    every = _Shape(*map(all, zip(*parts, strict=True)))
    if node.operator is Operator.NOT:
        return _Shape(every.literal, every.literal, every.literal, every.forbids, every.states)
    if node.operator is Operator.AND:
        return _Shape(clauses=every.clauses, states=every.states)
    if node.operator is Operator.OR:
        return _Shape(clause=every.clause, clauses=every.clause, forbids=every.forbids)
    is_atom = not any(isinstance(side, Operation) for side in node.operands)
    if node.operator in EQUALITIES and is_atom and len(parameters_in(node)) == 1:
        is_boolean, is_equal = any(part.literal for part in parts), node.operator is Operator.EQUAL
        return _Shape(True, True, True, is_boolean or is_equal, is_boolean or not is_equal)
    return _Shape()
