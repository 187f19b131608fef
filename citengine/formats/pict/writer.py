"""A model as PICT text. PICT has no quotes, so some characters in names and values must go."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import ClassVar

from citengine.errors import Span
from citengine.formats.interface import Conversion
from citengine.formats.pict.values import Keys, typed_name, typed_values, upper, weighted
from citengine.formats.syntax.builder import entries_of
from citengine.formats.writing.formulas import Choice, Comparison, Condition, Dialect, Join, join
from citengine.formats.writing.notes import Notes
from citengine.formats.writing.rewriting import Rewriter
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
from citengine.model.system import disagreement
from citengine.model.truth import may_hold

# PICT compares numbers as floats, which tell apart all those of this many digits.
_EXACT_DIGITS = 15

# A result's value, when it is expected, and the rule that says so.
_Case = tuple[str, Expression, Span]
_CONTROLS = r"\x00-\x1f\x7f\x85\u2028\u2029\ufeff"
_NOT_IN_NAMES = re.compile(rf"[:,}}{_CONTROLS}]|@(?=\s*(?:[-+.\d]|inf|nan))", re.IGNORECASE)
# What PICT, or the reader here, takes for the start of something other than a parameter.
_OTHER_LINES = re.compile(
    r"[#$({\[:]|(?:NOT|[\s(])*+(?:\[|IS(?:NEGA|POSI)TIVE\s*\()|IF.*(?:\[|IS(?:NEGA|POSI)TIVE)"
    r"|NOT[\s(]*+IF|MODEL\b[^:]*(?://|PARAMETERS\s*:)",
    re.IGNORECASE | re.DOTALL,
)


def write_pict(model: Model) -> Conversion:
    notes = Notes(model, "PICT")
    notes.no_abstract_parameters()
    notes.no_additions()
    # PICT crashes on a model with both sub-models and `$` parameters.
    plain = bool(model.relations)
    rules = [list(_exclusive_rules(result, model, total=plain)) for result in model.results]
    outcomes = tuple(map(_as_parameter, model.results, rules))
    conditions = [constraint.expression for constraint in model.stated_constraints]
    conditions += [r.condition.expression for x in model.results for r in x.rules if r.condition]
    compared = {index for condition in conditions for index in parameters_in(condition)}
    compared.update(range(len(model.parameters), len(model.parameters) + len(outcomes)))

    names = _names(model, outcomes, plain, notes)
    parameters = (*model.parameters, *outcomes)
    labels = [_spell_values(p, index in compared, notes) for index, p in enumerate(parameters)]
    dialect = _Pict(parameters, names, labels)
    rewriter = Rewriter(model, dialect)

    constraints = list(rewriter.constraints(notes))
    for index, cases in enumerate(rules, len(model.parameters)):
        for value, condition, span in cases:
            otherwise = rewriter.formula(Operation(Operator.NOT, (condition,), span), span)
            expected = Choice(index, (parameters[index].codes[value],))
            constraints += dialect.statements(join(Operator.IMPLIES, [otherwise, expected]))
    if model.seeds:
        message = "The seeds are left out. PICT takes them from a file of their own, with /e."
        notes.warn(message, Span.at(model.seeds.header_row))

    blocks = [
        [f"# {' '.join(model.name.split())}"],
        [_declaration(*each, notes) for each in zip(parameters, names, labels, strict=True)],
        list(_submodels(model, names, notes)),
        list(map(dialect.line, constraints)),
    ]
    return notes.with_text(blocks)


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

    def line(self, statement: Condition) -> str:
        match statement:
            case Join(Operator.IMPLIES, (otherwise, then)):
                return f"IF {self.text(otherwise, negated=True)} THEN {self.text(then)};"
        return f"{self.text(statement)};"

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


def _names(model: Model, outcomes: Sequence[Parameter], plain: bool, notes: Notes) -> list[str]:
    every = (*model.parameters, *outcomes)
    declared = {p.name: " ".join(chain(p.labels, *p.aliases)) for p in every}
    results = {outcome.name for outcome in outcomes}

    def legal(name: str) -> str:
        if name not in results:
            return _legal_name(name, declared[name])
        return "$" * (not plain) + _legal_name(name.removeprefix("$"), declared[name])

    for outcome in outcomes if plain else ():
        notes.warn(
            f"PICT cannot have both sub-models and expected results, so '{outcome.name}' becomes "
            "a parameter whose value follows from the others.",
            outcome.span,
        )
    return notes.respelled([p.name for p in every], [p.span for p in every], legal, upper)


def _declaration(parameter: Parameter, name: str, labels: list[str], notes: Notes) -> str:
    values = []
    for first, (_, span, negative, weight, aliases, _) in zip(
        labels, entries_of(parameter), strict=True
    ):
        names = [first, *notes.respelled(aliases, [span] * len(aliases), _legal_alias)]
        text = "~" * negative + " | ".join(names)
        # A weight also keeps brackets at the end of a value from being read as something else.
        needs_weight = weight != 1 or weighted(text) or text.endswith(">")
        values.append(f"{text} ({weight})" if needs_weight else text)
    return f"{name}: {', '.join(values)}"


def _submodels(model: Model, names: list[str], notes: Notes) -> Iterator[str]:
    for relation in model.relations:
        notes.warn(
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
    overlap = not result.is_ordered and may_hold(clash, model.parameters) is not False
    for value, condition, span in cases:
        rivals = [rival for other, rival, _ in cases if other != value] if overlap else []
        yield value, joined(Operator.AND, [condition, negated(rivals)], span), span
    rest = result.gap
    if len(defaults) == 1:
        ((value, span),) = defaults.items()
        yield value, rest, span
    elif total and may_hold(rest, model.parameters) is not False:
        yield "?", rest, result.span
    if total and overlap:
        yield "?", clash, result.span


def _legal_name(name: str, values: str = "") -> str:
    name = _NOT_IN_NAMES.sub("_", name.strip())
    return f"_{name}" if _OTHER_LINES.match(f"{name}: {values}") else name


def _legal_alias(alias: str) -> str:
    return re.sub(rf"[,|{_CONTROLS}]", "_", alias.strip())


def _spell_values(parameter: Parameter, compared: bool, notes: Notes) -> list[str]:
    """If a constraint compares the parameter, PICT must be able to tell its values apart."""
    labels, spans = parameter.labels, [parameter.span] * len(parameter.labels)
    if not compared:
        return notes.respelled(labels, spans, _legal_value)
    plain = list(map(_legal_value, labels))
    keys = Keys(plain)
    distinct = keys.numeric and len(keys.codes) == len(labels)
    as_numbers = distinct and all(math.isfinite(float(key)) for key in keys.by_code)
    # PICT types a parameter once with its negative values and once without. One value that is no
    # number makes it text both times.
    valid = [text for code, text in enumerate(plain) if code not in parameter.negatives]
    marked = valid[-1] if Keys(valid).numeric and not as_numbers else None

    def legal(text: str) -> str:
        return _legal_value(text) + "_" * (_legal_value(text) == marked)

    return notes.respelled(labels, spans, legal, upper)


def _legal_value(text: str) -> str:
    return re.sub("^~", "_", _legal_alias(text))
