"""The system under test, as parameters and constraints."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property

from citengine.errors import OptionError, Problem, Span
from citengine.model.classes import MemberIndex, ValueClass
from citengine.model.expressions import (
    Expression,
    Operation,
    Operator,
    Reference,
    Value,
    joined,
    label,
    one_of,
)
from citengine.model.tests import Table

# Inside the engine a test is a row of codes: each value's position in its parameter, or FREE.
FREE = -1
# The last value of a parameter that does not always apply.
NOT_APPLICABLE = "N/A"
_NUMBER = re.compile(r"-?[0-9]{1,1000}(?:\.[0-9]{1,1000})?")


@dataclass(frozen=True)
class Parameter:
    """Its values are distinct, and are either the two Booleans or hold no Boolean.

    `negatives` are the codes of values that provoke an error; at least one value is not among
    them. `weights` and `aliases` (a value's further names) are empty, or have an entry per value.
    So has `classes`: the value of a class is its name, and a plain value has None there.

    A parameter that applies only `when` something holds has one more value, `NOT_APPLICABLE`,
    even if it is Boolean. That is the last, and its code is `absent`.
    """

    name: str
    values: tuple[Value, ...]
    span: Span
    negatives: frozenset[int] = frozenset()
    weights: tuple[int, ...] = ()
    aliases: tuple[tuple[str, ...], ...] = ()
    classes: tuple[ValueClass | None, ...] = ()
    absent: int | None = None
    when: "Constraint | None" = field(default=None, repr=False, metadata={"exclude": True})

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return tuple(map(label, self.values))

    def marked_label(self, code: int) -> str:
        """A negative value has the `~` that it has in the model."""
        return "~" * (code in self.negatives) + self.labels[code]

    @cached_property
    def codes(self) -> dict[str, int]:
        """Each value's position, by its label."""
        return {text: code for code, text in reversed(list(enumerate(self.labels)))}

    @cached_property
    def value_codes(self) -> dict[Value, int]:
        return {value: code for code, value in enumerate(self.values)}

    @property
    def present(self) -> range:
        """The codes of the values that were declared, which is all but `absent`."""
        return range(len(self.values) - (self.absent is not None))

    @property
    def declared(self) -> tuple[Value, ...]:
        """The values without N/A."""
        return self.values[: len(self.present)]

    def class_at(self, code: int) -> ValueClass | None:
        return self.classes[code] if self.classes else None

    def code_of(self, text: str) -> int | None:
        """The code of the value or the class of this name, or of the class that has this member."""
        found = self.member_named(text)
        return self.codes.get(text, found[0] if found else None)

    def member_named(self, text: str) -> tuple[int, Value] | None:
        """The code of the class that has this member, and the member."""
        found = self.member_index.find(text)
        return found or (self.member_index.find(Decimal(text)) if _NUMBER.fullmatch(text) else None)

    @cached_property
    def member_index(self) -> MemberIndex:
        return MemberIndex(self.classes)

    def members_at(self, code: int) -> tuple[Value, ...]:
        """A plain value, the members that a class lists, or the ends of its range."""
        return each.members if (each := self.class_at(code)) else (self.values[code],)

    @cached_property
    def positives(self) -> tuple[int, ...]:
        """The codes of the values that are not negative."""
        return tuple(code for code in range(len(self.values)) if code not in self.negatives)

    @cached_property
    def has_decimal(self) -> bool:
        members = (member for each in self.classes if each for member in each.members)
        return Decimal in map(type, (*self.values, *members))

    @cached_property
    def is_boolean(self) -> bool:
        return isinstance(self.values[0], bool)

    @cached_property
    def is_numeric(self) -> bool:
        return all(type(value) in (int, Decimal) for value in self.values)

    @cached_property
    def needs_lowering(self) -> bool:
        """Whether it has classes, or can be unknown to a condition."""
        has_text_negative = self.holds_numbers and not self.is_numeric
        return bool(self.classes) or self.absent is not None or has_text_negative

    @cached_property
    def holds_numbers(self) -> bool:
        """Whether a condition may use it as a number. A negative value may still be text."""
        codes = (code for code in self.present if code not in self.negatives)
        return all(type(v) in (int, Decimal) for code in codes for v in self.members_at(code))


@dataclass(frozen=True)
class Quote:
    """A constraint's words and place, without its meaning. Unlike that, it is never too deep to
    store or to pickle.
    """

    text: str
    span: Span
    name: str = field(default="", metadata={"exclude_if": lambda name: not name})

    @property
    def place(self) -> str:
        """The constraint's name, or else its line."""
        return self.name or f"line {self.span.line}"

    def __str__(self) -> str:
        shown = self.text if len(self.text) <= 200 else self.text[:199] + "…"
        return f"'{shown}' ({self.place})"


@dataclass(frozen=True)
class Constraint:
    """`text` is the condition as the user wrote it, on one line.

    `expression` is always true or false. Where it took lowering to make it so, `written` is the
    expression of the text.
    """

    expression: Expression = field(repr=False)
    text: str
    span: Span
    name: str = ""
    written: Expression | None = field(default=None, repr=False)

    @property
    def quote(self) -> Quote:
        return Quote(self.text, self.span, self.name)

    def __str__(self) -> str:
        return str(self.quote)


@dataclass(frozen=True)
class Relation:
    """Asks for every tuple of this strength among these parameters, given by sorted positions."""

    parameters: tuple[int, ...]
    strength: int
    span: Span


@dataclass(frozen=True)
class Rule:
    """Expects `value` where the condition holds or, if it has none, where no other rule applies.

    A `chained` rule is an `else if`. Its condition's expression leaves out the tests that the
    earlier rules of its chain take, and `alone` is that expression before it does.
    """

    value: Value
    condition: Constraint | None
    span: Span
    chained: bool = False
    alone: Expression | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Result:
    """A column of expected outcomes. It follows from a test, and is no part of any tuple."""

    name: str
    rules: tuple[Rule, ...]
    span: Span

    @property
    def is_ordered(self) -> bool:
        """Whether its rules are one chain, so that no two apply together."""
        return sum(bool(rule.condition) and not rule.chained for rule in self.rules) <= 1

    @property
    def gap(self) -> Expression:
        """Where no rule with a condition applies."""
        conditions = [r.alone or r.condition.expression for r in self.rules if r.condition]
        return Operation(Operator.NOT, (joined(Operator.OR, conditions, self.span),), self.span)


@dataclass(frozen=True, eq=False)
class Model:
    """`text` is what it was read from, and `source` names that text in messages.

    `seeds` are tests that the text itself holds. `abstract` has the positions of the parameters
    that take part in constraints, but in no tuple. They are never all the parameters, have no
    negative value, and are in no relation.
    """

    name: str
    parameters: tuple[Parameter, ...]
    constraints: tuple[Constraint, ...] = ()
    warnings: tuple[Problem, ...] = field(default=(), repr=False)
    text: str = field(default="", repr=False)
    source: str = ""
    language: str = "ctwedge"
    relations: tuple[Relation, ...] = ()
    results: tuple[Result, ...] = ()
    seeds: Table | None = field(default=None, repr=False)
    abstract: frozenset[int] = frozenset()

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(parameter.name for parameter in self.parameters)

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        return tuple(len(parameter.values) for parameter in self.parameters)

    @cached_property
    def concrete(self) -> tuple[int, ...]:
        """The positions of the parameters whose combinations are to be covered."""
        return tuple(at for at in range(len(self.parameters)) if at not in self.abstract)

    @cached_property
    def negative_cells(self) -> tuple[tuple[int, int], ...]:
        """Each negative value, as its parameter's position and its code."""
        each = enumerate(self.parameters)
        return tuple((at, code) for at, parameter in each for code in sorted(parameter.negatives))

    @cached_property
    def has_absent(self) -> bool:
        """Whether some parameter does not always apply."""
        return any(parameter.absent is not None for parameter in self.parameters)

    @cached_property
    def stated_constraints(self) -> tuple[Constraint, ...]:
        """Those written, then one for each `when`."""
        each = enumerate(self.parameters)
        return (*self.constraints, *(_presence(at, p, p.when) for at, p in each if p.when))

    @cached_property
    def all_constraints(self) -> tuple[Constraint, ...]:
        """Those stated, then the one that negative values imply."""
        if len(held := negative_conditions(self.parameters)) < 2:
            return self.stated_constraints
        rule = Constraint(at_most_one_of(held), "at most one negative value", held[0].span)
        return (*self.stated_constraints, rule)

    def without_negatives(self) -> "Model":
        """The model with a constraint that rules its negative values out. It must have some."""
        held = negative_conditions(self.parameters)
        return replace(
            self,
            parameters=tuple(replace(p, negatives=frozenset()) for p in self.parameters),
            constraints=(
                *self.constraints,
                Constraint(_none_of(held), "no negative value", held[0].span),
            ),
        )


def negative_conditions(parameters: Sequence[Parameter]) -> list[Expression]:
    """For each parameter that has negative values, the condition that it has one of them."""
    return [
        one_of(Reference(position, p.span), [p.values[c] for c in sorted(p.negatives)], p.span)
        for position, p in enumerate(parameters)
        if p.negatives
    ]


def _presence(position: int, parameter: Parameter, when: Constraint) -> Constraint:
    applies = one_of(Reference(position, when.span), [NOT_APPLICABLE], when.span, wanted=False)
    exactly = Operation(Operator.IFF, (applies, when.expression), when.span)
    return Constraint(exactly, f"{parameter.name} applies when {when.text}", when.span)


def _none_of(conditions: Sequence[Expression]) -> Expression:
    return _joined(Operator.AND, [Operation(Operator.NOT, (one,), one.span) for one in conditions])


def at_most_one_of(conditions: Sequence[Expression]) -> Expression:
    """Sets each half against the other, which takes n log n terms where all pairs take n²."""
    pieces: list[Expression] = []
    pending = [conditions]
    while pending:
        some = pending.pop()
        halves = some[: len(some) // 2], some[len(some) // 2 :]
        both = _joined(Operator.AND, [_joined(Operator.OR, half) for half in halves])
        pieces.append(_none_of([both]))
        pending += [half for half in halves if half[1:]]
    return _joined(Operator.AND, pieces)


def _joined(operator: Operator, conditions: Sequence[Expression]) -> Expression:
    return joined(operator, conditions, conditions[0].span)


def disagreement(rules: Sequence[Rule], span: Span) -> Expression:
    """When rules that expect different values apply. Halving keeps it near the rules' own size."""
    by_value = defaultdict(list)
    for rule in rules:
        if rule.condition:
            by_value[label(rule.value)].append(rule.condition.expression)
    level, clashes = [joined(Operator.OR, each, span) for each in by_value.values()], []
    while len(level) > 1:
        pairs = [level[start : start + 2] for start in range(0, len(level), 2)]
        clashes += [joined(Operator.AND, pair, span) for pair in pairs if len(pair) == 2]
        level = [joined(Operator.OR, pair, span) for pair in pairs]
    return joined(Operator.OR, clashes, span)


def require_model(model: object) -> None:
    if not isinstance(model, Model):
        raise OptionError(
            f"Expected a Model, not {type(model).__name__}. Make one with load_model(path), "
            "parse_model(text) or build_model(parameters)."
        )


def tuple_counts(sizes: Sequence[int], strength: int) -> list[int]:
    """How many tuples, feasible or not, parameters of these sizes have at strengths from 0 up."""
    # The commonest size has a closed form, which saves the most where the strength is high.
    usual, many = Counter(sizes).most_common(1)[0] if sizes else (0, 0)
    counts = [1]
    for members in range(strength):
        counts.append(counts[-1] * usual * (many - members) // (members + 1))
    for size in (size for size in sizes if size != usual):
        for members in range(strength, 0, -1):
            counts[members] += counts[members - 1] * size
    return counts
