"""A model as PICT text."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import ClassVar

from citengine.errors import Problem, Span
from citengine.formats.foreign.dialect import Dialect
from citengine.formats.foreign.formulas import Choice, Comparison, Formula, Join, join
from citengine.formats.foreign.report import Report
from citengine.formats.foreign.rewriting import Rewriter
from citengine.formats.foreign.truth import may_hold
from citengine.formats.pict.declarations import weighted
from citengine.formats.pict.spelling import legal_alias, legal_name, spell_values
from citengine.formats.pict.values import Keys, typed_name, typed_values
from citengine.model import (
    Constant,
    Expression,
    Model,
    Operation,
    Operator,
    Parameter,
    Reference,
    Result,
    label,
)
from citengine.model.expressions import EQUALITIES, joined, parameters_in
from citengine.model.rules import disagreement

# PICT compares numbers as floats, which tell apart all those of this many digits.
_EXACT_DIGITS = 15

# A result's value, when it is expected, and the rule that says so.
_Case = tuple[str, Expression, Span]


def write_pict(model: Model) -> tuple[str, tuple[Problem, ...]]:
    """The text, and a report of all that it does not say just as the model does."""
    report = Report(model, "PICT")
    # PICT crashes on a model with both sub-models and `$` parameters.
    plain = bool(model.relations)
    rules = [list(_exclusive_rules(result, model, total=plain)) for result in model.results]
    outcomes = tuple(map(_as_parameter, model.results, rules))
    conditions = [constraint.expression for constraint in model.constraints]
    conditions += [r.condition.expression for x in model.results for r in x.rules if r.condition]
    compared = {index for condition in conditions for index in parameters_in(condition)}
    compared.update(range(len(model.parameters), len(model.parameters) + len(outcomes)))

    names = _names(model, outcomes, plain, report)
    parameters = (*model.parameters, *outcomes)
    labels = [spell_values(p, index in compared, report) for index, p in enumerate(parameters)]
    dialect = _Pict(parameters, names, labels)
    rewriter = Rewriter(model, dialect)

    constraints: list[str] = []
    for constraint in model.constraints:
        formula = rewriter.formula(constraint.expression, constraint.span)
        if formula is True:
            report.always_true(constraint.span)
        constraints += dialect.lines(formula)
    for index, cases in enumerate(rules, len(model.parameters)):
        for value, condition, span in cases:
            otherwise = rewriter.formula(Operation(Operator.NOT, (condition,), span), span)
            expected = Choice(index, (parameters[index].codes[value],))
            constraints += dialect.lines(join(Operator.IMPLIES, [otherwise, expected]))
    if model.seeds:
        message = "The seeds are left out. PICT takes them from a file of their own, with /e."
        report.warn(message, Span.at(model.seeds.header_row))

    blocks = [
        [f"# {' '.join(model.name.split())}"],
        [_declaration(*each, report) for each in zip(parameters, names, labels, strict=True)],
        list(_submodels(model, names, report)),
        constraints,
    ]
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n", tuple(report.problems)


class _Pict(Dialect):
    title = "PICT"
    signs: ClassVar = {Operator.AND: "AND", Operator.OR: "OR", Operator.UNEQUAL: "<>"}

    def __init__(
        self, parameters: Sequence[Parameter], names: list[str], labels: list[list[str]]
    ) -> None:
        self.names, self.values = list(map(typed_name, names)), list(map(typed_values, labels))
        self._parameters, self._keys = parameters, list(map(Keys, labels))
        self._ordered = [
            parameter.is_numeric and keys.numeric and all(map(_is_exact, parameter.labels))
            for parameter, keys in zip(parameters, self._keys, strict=True)
        ]

    def is_ordered(self, parameter: int) -> bool:
        return self._ordered[parameter]

    def comparison(self, node: Operation) -> Comparison | None:
        match node.operands:
            case Reference(a), Constant(value) if self._ordered[a] and _is_exact(label(value)):
                return Comparison(self.names[a], node.operator, label(value))
            case Reference(a), Reference(b) if a != b:
                ordered = self._ordered[a] and self._ordered[b]
                if ordered or (node.operator in EQUALITIES and self._equal_alike(a, b)):
                    return Comparison(self.names[a], node.operator, self.names[b])
        return None

    def listed(self, choice: Choice) -> str:
        values = ", ".join(self.values[choice.parameter][code] for code in choice.codes)
        return f"{self.names[choice.parameter]} {'IN' if choice.wanted else 'NOT IN'} {{{values}}}"

    def lines(self, formula: Formula) -> Iterator[str]:
        for statement in self.statements(formula):
            match statement:
                case Join(Operator.IMPLIES, (otherwise, then)):
                    yield f"IF {self.text(otherwise, negated=True)} THEN {self.text(then)};"
                case _:
                    yield f"{self.text(statement)};"

    def _equal_alike(self, a: int, b: int) -> bool:
        """Whether PICT finds just those values of the two equal that the model does."""
        left, right = (
            dict(zip(self._parameters[p].values, self._keys[p].by_code, strict=True))
            for p in (a, b)
        )
        equal = {left[value] for value in left if value in right and left[value] == right[value]}
        return (
            self._keys[a].numeric == self._keys[b].numeric
            and len(equal) == len(left.keys() & right.keys())
            and equal == set(left.values()) & set(right.values())
        )


def _is_exact(number: str) -> bool:
    return len(number) <= _EXACT_DIGITS


def _names(model: Model, outcomes: Sequence[Parameter], plain: bool, report: Report) -> list[str]:
    every = (*model.parameters, *outcomes)
    declared = {p.name: " ".join(chain(p.labels, *p.aliases)) for p in every}
    results = {outcome.name for outcome in outcomes}

    def legal(name: str) -> str:
        if name not in results:
            return legal_name(name, declared[name])
        return "$" * (not plain) + legal_name(name.removeprefix("$"), declared[name])

    for outcome in outcomes if plain else ():
        report.warn(
            f"PICT cannot have both sub-models and expected results, so '{outcome.name}' becomes "
            "a parameter whose value follows from the others.",
            outcome.span,
        )
    return report.respelled([p.name for p in every], [p.span for p in every], legal, str.upper)


def _declaration(parameter: Parameter, name: str, labels: list[str], report: Report) -> str:
    values = []
    for code, first in enumerate(labels):
        aliases = parameter.aliases[code] if parameter.aliases else ()
        names = [first, *report.respelled(aliases, [parameter.span] * len(aliases), legal_alias)]
        text = "~" * (code in parameter.negatives) + " | ".join(names)
        weight = parameter.weights[code] if parameter.weights else 1
        # A weight also keeps brackets at the end of a value from being read as something else.
        needs_weight = weight != 1 or weighted(text) or text.endswith(">")
        values.append(f"{text} ({weight})" if needs_weight else text)
    return f"{name}: {', '.join(values)}"


def _submodels(model: Model, names: list[str], report: Report) -> Iterator[str]:
    for relation in model.relations:
        report.warn(
            "This becomes a sub-model, which PICT also treats as one compound parameter. "
            "Its suites may be larger, and cover no more than this strength within the group.",
            relation.span,
        )
        members = ", ".join(names[index] for index in relation.parameters)
        yield f"{{ {members} }} @ {relation.strength}"


def _as_parameter(result: Result, cases: Sequence[_Case]) -> Parameter:
    labels = dict.fromkeys([*(label(rule.value) for rule in result.rules), *(c[0] for c in cases)])
    # PICT prints a lone value in every test. Where no rule applies it should print "?".
    for spare in ("?", "??"):
        if len(labels) < 2 and all(rule.condition for rule in result.rules):
            labels[spare] = None
    return Parameter(result.name, tuple(labels), result.span)


def _exclusive_rules(result: Result, model: Model, total: bool) -> Iterator[_Case]:
    """PICT would rule out a test whose rules disagree. With these it shows "?" for it.

    An ordinary parameter needs a value in every test: `total` adds a case for that "?".
    """

    def negated(conditions: list[Expression]) -> Expression:
        return Operation(Operator.NOT, (joined(Operator.OR, conditions, result.span),), result.span)

    cases = [(label(r.value), r.condition.expression, r.span) for r in result.rules if r.condition]
    defaults = {label(rule.value): rule.span for rule in result.rules if not rule.condition}
    clash = disagreement(result.rules, result.span)
    overlap = may_hold(clash, model.parameters) is not False
    for value, condition, span in cases:
        rivals = [rival for other, rival, _ in cases if other != value] if overlap else []
        yield value, joined(Operator.AND, [condition, negated(rivals)], span), span
    rest = negated([condition for _, condition, _ in cases])
    if len(defaults) == 1:
        ((value, span),) = defaults.items()
        yield value, rest, span
    elif total and may_hold(rest, model.parameters) is not False:
        yield "?", rest, result.span
    if total and overlap:
        yield "?", clash, result.span
