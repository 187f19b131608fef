"""PICT's `$Name` parameters as expected results.

PICT leaves such a parameter out of the pairs, and shows its value only where the constraints
leave just one. So a constraint that gives it one value is a rule.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress

from citengine.formats.pict.constraints import Branch, Statement
from citengine.formats.syntax.builder import Builder
from citengine.model import (
    Constant,
    Constraint,
    Expression,
    Model,
    Operation,
    Operator,
    Parameter,
    Reference,
    Result,
    Rule,
    Value,
    fold,
)
from citengine.model.expressions import joined, parameters_in
from citengine.model.system import disagreement
from citengine.model.truth import may_hold, truth_table


def take_rules(statements: list[Statement], builder: Builder) -> dict[int, Result]:
    """The results, by their parameters' positions. The builder gets the other constraints."""
    parameters = builder.parameters
    rules: dict[int, list[Rule]] = {index: [] for index in _result_positions(statements, builder)}
    for statement in statements:
        if rules and not rules.keys().isdisjoint(parameters_in(statement.constraint().expression)):
            others: dict[int, list[Branch]] = defaultdict(list)
            for condition, consequence in _parts(statement):
                index = next(iter(parameters_in(consequence)), None)
                if index not in rules:
                    others[id(condition)].append(Branch(condition, consequence))
                    continue
                (value,) = _allowed(consequence, parameters)
                always = Constraint(Constant(True, statement.span), "true", statement.span)
                rules[index].append(Rule(value, condition or always, statement.span))
            branches = (
                Branch(
                    parts[0].condition, joined(Operator.AND, [x for _, x in parts], statement.span)
                )
                for parts in others.values()
            )
            statement = statement._replace(branches=tuple(branches))
        if statement.branches:
            builder.constraints.append(statement.constraint())
    return {index: _result(parameters[index], found, builder) for index, found in rules.items()}


def with_results(model: Model, results: dict[int, Result]) -> Model:
    """The model with these results in place of the parameters at their positions."""
    if not results:
        return model
    kept = [index for index in range(len(model.parameters)) if index not in results]
    moved = {old: new for new, old in enumerate(kept)}

    def leaf(node: Constant | Reference) -> Expression:
        return node if isinstance(node, Constant) else Reference(moved[node.parameter], node.span)

    def renumbered(constraint: Constraint) -> Constraint:
        expression = fold(constraint.expression, leaf, lambda n, x: replace(n, operands=tuple(x)))
        return replace(constraint, expression=expression)

    def rules(result: Result) -> tuple[Rule, ...]:
        return tuple(
            replace(r, condition=r.condition and renumbered(r.condition)) for r in result.rules
        )

    return replace(
        model,
        parameters=tuple(model.parameters[index] for index in kept),
        constraints=tuple(map(renumbered, model.constraints)),
        relations=tuple(
            replace(relation, parameters=tuple(moved[index] for index in relation.parameters))
            for relation in model.relations
        ),
        results=tuple(replace(result, rules=rules(result)) for result in results.values()),
    )


def _result_positions(statements: list[Statement], builder: Builder) -> list[int]:
    parameters = builder.parameters
    marked = {index for index, p in enumerate(parameters) if p.name.startswith("$")}
    ordinary = {index for index in marked if parameters[index].negatives}
    ordinary.update(index for index in marked if parameters[index].aliases)
    ordinary.update(*(relation.parameters for relation in builder.relations))
    if len(marked) == len(parameters):
        ordinary |= marked
    for statement in statements if marked else ():
        for condition, _ in statement.branches:
            ordinary.update(parameters_in(condition.expression) if condition else ())
        for _, consequence in _parts(statement):
            named = parameters_in(consequence)
            if named[1:] or (marked & {*named} and len(_allowed(consequence, parameters)) != 1):
                ordinary.update(named)
    for index in sorted(marked & ordinary):
        name = parameters[index].name
        builder.warn(
            f"'{name}' is read as an ordinary parameter. To be an expected result, it must have "
            f"plain values and be used only as in 'IF … THEN [{name}] = …;'.",
            parameters[index].span,
        )
    return sorted(marked - ordinary)


def _parts(statement: Statement) -> Iterator[Branch]:
    """A branch for each thing that an AND joins in a consequence."""
    for condition, consequence in statement.branches:
        pending = [consequence]
        while pending:
            node = pending.pop()
            if isinstance(node, Operation) and node.operator is Operator.AND:
                pending += reversed(node.operands)
            else:
                yield Branch(condition, node)


def _allowed(consequence: Expression, parameters: Sequence[Parameter]) -> list[Value]:
    """The values that satisfy a condition on one parameter."""
    match consequence:
        case Operation(Operator.EQUAL, (Reference(), Constant(value))):
            return [value]
    values = parameters[parameters_in(consequence)[0]].values
    found = truth_table(consequence, parameters, len(values))
    return list(compress(values, found[1].flat if found else ()))


def _result(parameter: Parameter, rules: list[Rule], builder: Builder) -> Result:
    name, span = parameter.name, parameter.span
    if len(parameter.values) == 1:
        return Result(name, (Rule(parameter.values[0], None, span),), span)
    match rules:
        case [Rule(_, Constraint(first)), Rule(_, Constraint(Operation(Operator.NOT, (second,))))]:
            if first is second:
                return Result(name, (rules[0], replace(rules[1], condition=None)), span)
    clash = disagreement(rules, span)
    if (possible := may_hold(clash, builder.parameters)) is not False:
        agreement = Operation(Operator.NOT, (clash,), span)
        builder.constraints.append(Constraint(agreement, f"the rules for [{name}] agree", span))
    if possible:
        message = f"Some tests would give '{name}' two values. As in PICT, they are ruled out."
        builder.warn(message, span)
    return Result(name, tuple(rules), span)
