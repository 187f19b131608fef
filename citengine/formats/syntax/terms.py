"""Names resolved and types checked, as the parser reduces a constraint."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal, NamedTuple

from citengine import limits
from citengine.errors import Span, did_you_mean
from citengine.formats.syntax.literals import check_digits, number, truth
from citengine.formats.syntax.tokens import (
    AlreadyReportedError,
    StatementError,
    Token,
    TooLargeError,
    too_deep,
)
from citengine.model import (
    NOT_APPLICABLE,
    Constant,
    Expression,
    Operation,
    Operator,
    Parameter,
    Reference,
    Value,
    label,
)
from citengine.model.expressions import INVALID, ORDERINGS

Type = Literal["condition", "number", "name"]
OPERATORS = {operator.value: operator for operator in Operator} | {
    "->": Operator.IMPLIES,
    "<->": Operator.IFF,
    "==": Operator.EQUAL,
}
_NO_ABSENCE = (
    "A condition cannot ask whether a parameter applies. Use the condition after its 'when'."
)
CHAINED_ARROWS = (
    "Arrows group from the left: 'a => b => c' means '(a => b) => c'. "
    "Add brackets to say which you mean."
)


@dataclass
class Scope:
    """The parameters declared so far, by name, and the names whose declarations failed."""

    declared: dict[str, tuple[int, Parameter]] = field(default_factory=dict)
    broken: set[str] = field(default_factory=set)
    value_count: int = 0
    uses_invalid: bool = False

    @property
    def parameters(self) -> tuple[Parameter, ...]:
        return tuple(parameter for _, parameter in self.declared.values())

    def declare(self, key: str, parameter: Parameter) -> None:
        self.value_count += len(parameter.values)
        for count, limit, what in (
            (len(self.declared) + 1, limits.PARAMETERS, "parameters. Split it up"),
            (self.value_count, limits.MODEL_VALUES, "values in all. Keep those worth testing"),
        ):
            if count > limit:
                raise TooLargeError(f"The model has more than {limit:,} {what}.", parameter.span)
        self.declared[key] = len(self.declared), parameter


class Word(NamedTuple):
    """A parameter or a value. Which one depends on what it is compared with."""

    text: str
    span: Span
    scope: Scope
    spells_invalid: bool = False

    @property
    def parameter(self) -> Parameter | None:
        found = self.scope.declared.get(self.text)
        return found[1] if found else None


class Typed(NamedTuple):
    expression: Expression
    type: Type
    span: Span
    depth: int = 0
    size: int = 1


class NegatedName(NamedTuple):
    """`!p` for a p that is no Boolean. The error waits to see whether `= v` follows."""

    word: Word
    span: Span

    def misplaced(self, comparison: str) -> StatementError:
        name = self.word.text
        message = f"The negation applies to '{name}' alone, which is not Boolean."
        return StatementError(f"{message} Did you mean '{name} {comparison}'?", self.span)


Term = Word | Typed | NegatedName


def choose(keyword: Token, test: Term, then: Term, otherwise: Term | None = None) -> Typed:
    """`if a then b else c` is `(a => b) && (a || c)`."""
    span = keyword.span.through((otherwise or then).span)
    condition = expect(test, "condition")
    first = _operation(Operator.IMPLIES, "condition", [condition, expect(then, "condition")], span)
    if not otherwise:
        return first
    second = _operation(Operator.OR, "condition", [condition, expect(otherwise, "condition")], span)
    return _operation(Operator.AND, "condition", [first, second], span)


def among(term: Term, negation: Token | None, brace: Token, *members: Term) -> Typed:
    """`p in {a, b}` is `p = a || p = b`, and `p not in {a, b}` is `p != a && p != b`."""
    if isinstance(term, NegatedName):
        raise term.misplaced(f"{'in' if negation else 'not in'} {{ … }}")
    sign = Token("EQUALITY", "!=" if negation else "=", brace.span)
    cases = [equate(term, sign, member) for member in members]
    return _logical(Operator.AND if negation else Operator.OR, *cases) if cases[1:] else cases[0]


def connect(left: Term, sign: Token, right: Term) -> Typed:
    return _logical(OPERATORS[sign.text], left, right)


def disjunction(*terms: Term) -> Typed:
    return _logical(Operator.OR, *terms)


def conjunction(*terms: Term) -> Typed:
    return _logical(Operator.AND, *terms)


def negate(sign: Token, term: Term) -> Term:
    span = sign.span.through(term.span)
    if isinstance(term, Word) and (parameter := term.parameter) and not parameter.is_boolean:
        return NegatedName(term, span)
    return _operation(Operator.NOT, "condition", [expect(term, "condition")], span)


def calculate(left: Term, sign: Token, right: Term) -> Typed:
    operator = OPERATORS[sign.text]
    match left, sign.text, right:
        case Word("N", _, scope), "/", Word("A") if "N" not in scope.declared:
            message = f'A value called "N/A" needs its quotes. {_NO_ABSENCE}'
            raise StatementError(message, left.span.through(right.span))
    result: Type = "condition" if operator in ORDERINGS else "number"
    if operator in ORDERINGS and isinstance(left, Typed) and left.type == "condition":
        raise StatementError(
            "Comparisons cannot be chained. Write 'a < b && b < c' for 'a < b < c'.", sign.span
        )
    return _operation(operator, result, [expect(left, "number"), expect(right, "number")])


def change_sign(sign: Token, term: Term) -> Term:
    if (
        isinstance(term, Word)
        and not term.parameter
        and term.text[:1] != "-"
        and number(term.text) is not None
    ):
        return Word("-" + term.text, sign.span.through(term.span), term.scope)
    zero = Typed(Constant(0, sign.span), "number", sign.span)
    return _operation(Operator.MINUS, "number", [zero, expect(term, "number")])


def group(opening: Token, term: Term, closing: Token) -> Term:
    if isinstance(term, Typed):
        return term._replace(span=opening.span.through(closing.span))
    return term


def equate(left: Term, sign: Token, right: Term) -> Typed:
    operator = OPERATORS[sign.text]
    if isinstance(left, NegatedName) and isinstance(right, Word):
        raise left.misplaced(f"{'!=' if operator is Operator.EQUAL else '='} {right.text}")
    if value := _value_of(left, right):
        return _operation(operator, "condition", [_resolve(left), value])
    if value := _value_of(right, left):
        return _operation(operator, "condition", [value, _resolve(right)])
    operands = [_resolve(left, right), _resolve(right, left)]
    if (operands[0].type == "condition") != (operands[1].type == "condition"):
        raise StatementError(
            "This compares something that is true or false with something that is not.",
            left.span.through(right.span),
        )
    return _operation(operator, "condition", operands)


def _value_of(owner: Term, word: Term) -> Typed | None:
    """`word` as one of the values of the parameter `owner`, if it is one."""
    if not (isinstance(owner, Word) and isinstance(word, Word) and (parameter := owner.parameter)):
        return None
    value: Value | None
    if parameter.absent is not None and word.text == NOT_APPLICABLE:
        raise StatementError(_NO_ABSENCE, word.span)
    if parameter.is_boolean:
        value = truth(word.text)
    elif word.text in parameter.codes:
        value = parameter.values[parameter.codes[word.text]]
    elif parameter.classes and (member := parameter.member_named(word.text)):
        value = member[1]
    elif truth(word.text) is not None:
        value = next((name for name in parameter.labels if truth(name) is truth(word.text)), None)
    else:
        value = None
    return None if value is None else Typed(Constant(value, word.span), "name", word.span)


def _resolve(term: Term, compared_with: Term | None = None) -> Typed:
    if isinstance(term, Typed):
        return term
    if isinstance(term, NegatedName):
        raise StatementError(
            f"'{term.word.text}' is not Boolean, so it cannot be negated.", term.span
        )
    text, span, scope, spells_invalid = term
    if text in scope.declared:
        index, parameter = scope.declared[text]
        if parameter.is_boolean:
            return Typed(Reference(index, span), "condition", span)
        return Typed(Reference(index, span), "number" if parameter.holds_numbers else "name", span)
    other = compared_with if isinstance(compared_with, Word) else None
    if text in scope.broken or (other and other.text in scope.broken):
        raise AlreadyReportedError
    owner = other.parameter if other else None
    if spells_invalid and (not owner or owner.is_boolean):
        scope.uses_invalid = True
        return Typed(Reference(INVALID, span), "condition", span)
    if not owner or _has_number(owner):
        check_digits(text, span)
    if (amount := number(text)) is not None:
        if not owner or _has_number(owner):
            return Typed(Constant(amount, span), "number", span)
    elif (state := truth(text)) is not None and not owner:
        return Typed(Constant(state, span), "condition", span)
    if not owner:
        holder = next((p for _, p in scope.declared.values() if text in p.codes), None)
        if holder and not other:
            hint = f" Did you mean '{holder.name} = {text}'?"
        else:
            hint = did_you_mean(text, scope.declared)
        raise StatementError(f"There is no parameter '{text}'.{hint}", span)
    for name, aliases in zip(owner.labels, owner.aliases, strict=False):
        if text in aliases:
            raise StatementError(f"'{text}' is an alias. Here, write '{name}'.", span)
    labels = owner.labels[: len(owner.present)]
    shown = ", ".join(labels[:8]) + (", …" if len(labels) > 8 else "")
    members = [label(member) for each in owner.classes if each for member in each.members]
    hint = did_you_mean(text, [*labels, *members]) or did_you_mean(
        text, scope.declared.keys() - {owner.name}
    )
    raise StatementError(
        f"'{owner.name}' has no value '{text}'.{hint or f' Its values are {shown}.'}", span
    )


def _has_number(parameter: Parameter) -> bool:
    members = (member for code in parameter.present for member in parameter.members_at(code))
    return any(type(member) in (int, Decimal) for member in members)


def expect(term: Term, wanted: Type) -> Typed:
    typed = _resolve(term)
    if typed.type == wanted:
        return typed
    subject = f"'{term.text}'" if isinstance(term, Word) else "This"
    if wanted == "number":
        message = f"{subject} is not a number, so only '=' and '!=' can compare it."
    elif isinstance(term, Word) and (parameter := term.parameter):
        example = f"{parameter.name} = {parameter.labels[0]}"
        message = f"{subject} is not Boolean. Compare it with a value, as in '{example}'."
    else:
        message = f"{subject} is a number, where a condition is needed. Compare it with something."
    raise StatementError(message, term.span)


def _logical(operator: Operator, *terms: Term) -> Typed:
    return _operation(operator, "condition", [expect(term, "condition") for term in terms])


def _operation(
    operator: Operator, result: Type, operands: list[Typed], span: Span | None = None
) -> Typed:
    span = span or operands[0].span.through(operands[-1].span)
    depth = 1 + max([operand.depth for operand in operands])
    if depth > limits.NESTING:
        raise too_deep("operators", span)
    expressions = tuple([operand.expression for operand in operands])
    size = 1 + sum([operand.size for operand in operands])
    return Typed(Operation(operator, expressions, span), result, span, depth, size)
