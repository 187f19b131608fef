"""PICT's comparisons as the model's expressions.

The model cannot ignore case, order text or match patterns, so those become lists of values.
"""

from collections.abc import Iterable
from typing import NamedTuple

from citengine.errors import Span, did_you_mean
from citengine.formats.pict.values import Key, Keys, matches, number, upper
from citengine.formats.syntax.builder import Builder
from citengine.formats.syntax.literals import check_digits, value_named
from citengine.formats.syntax.tokens import StatementError, Token
from citengine.model import Constant, Expression, Operation, Operator, Parameter, Reference
from citengine.model.expressions import COMPARISONS, EQUALITIES, joined, one_of


class Named(NamedTuple):
    """A parameter where a constraint names it."""

    parameter: Parameter
    reference: Reference
    keys: Keys


class Comparisons:
    """Tokens here are without their quotes or brackets."""

    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._keys: dict[int, Keys] = {}

    def named(self, name: Token) -> Named:
        index, parameter = self._builder.find(name.text, name.span)
        if index not in self._keys:
            self._keys[index] = Keys(parameter.labels)
        return Named(parameter, Reference(index, name.span), self._keys[index])

    def among(self, left: Named, values: Iterable[Token], wanted: bool, span: Span) -> Expression:
        codes = []
        for value in values:
            found = left.keys.codes.get(self._key(left, value), [])
            self._builder.expand(len(found[1:]), span)
            codes += found
            if not found and self._builder.wants_warnings:
                hint = did_you_mean(value.text, left.parameter.labels)
                if any(upper(value.text) == upper(a) for x in left.parameter.aliases for a in x):
                    hint = " Only the first of a value's names counts in constraints."
                message = f"'{left.parameter.name}' has no value '{value.text}', so none matches."
                self._builder.warn(message + hint, value.span)
        return _among(left, codes, wanted, span)

    def like(self, left: Named, pattern: Token, wanted: bool, span: Span) -> Expression:
        if left.keys.numeric:
            message = f"LIKE compares text, but the values of '{left.parameter.name}' are numbers."
            raise StatementError(message, span)
        self._builder.expand(len(left.parameter.values), span)
        like = upper(pattern.text)
        codes = [code for code, key in enumerate(left.keys.by_code) if matches(like, str(key))]
        if not codes:
            message = f"No value of '{left.parameter.name}' is like '{pattern.text}'."
            self._builder.warn(message, pattern.span)
        return _among(left, codes, wanted, span)

    def ordered(self, left: Named, operator: Operator, value: Token, span: Span) -> Expression:
        key, constant = self._key(left, value), value_named(value.text, quoted=False)
        if left.parameter.is_numeric and not isinstance(constant, str):
            return Operation(operator, (left.reference, Constant(constant, value.span)), span)
        return self._satisfying(left, operator, key, span)

    def between(self, left: Named, operator: Operator, right: Named, span: Span) -> Expression:
        if left.keys.numeric != right.keys.numeric:
            numbers, text = (left, right) if left.keys.numeric else (right, left)
            raise StatementError(
                f"The values of '{numbers.parameter.name}' are numbers and those of "
                f"'{text.parameter.name}' are text, so they cannot be compared.",
                span,
            )
        direct = Operation(operator, (left.reference, right.reference), span)
        if left.parameter.is_numeric and right.parameter.is_numeric:
            return direct
        if operator not in EQUALITIES:
            cases = [
                (codes, self._satisfying(left, operator, key, span))
                for key, codes in right.keys.codes.items()
            ]
            rules = [
                Operation(Operator.IMPLIES, (_among(right, codes, True, span), then), span)
                for codes, then in cases
            ]
            return joined(Operator.AND, rules, span)
        self._builder.expand(len(left.parameter.values) + len(right.parameter.values), span)
        shared = [key for key in left.keys.codes if key in right.keys.codes]
        if left.parameter.is_boolean == right.parameter.is_boolean and all(
            len({x.parameter.values[c] for x in (left, right) for c in x.keys.codes[key]}) == 1
            for key in shared
        ):
            return direct
        pairs = [
            [_among(x, x.keys.codes[key], True, span) for x in (left, right)] for key in shared
        ]
        same = joined(Operator.OR, [joined(Operator.AND, pair, span) for pair in pairs], span)
        return same if operator is Operator.EQUAL else Operation(Operator.NOT, (same,), span)

    def negative(self, named: Named, wanted: bool, span: Span) -> Expression:
        self._builder.expand(len(named.parameter.negatives), span)
        return _among(named, sorted(named.parameter.negatives), wanted, span)

    def any_negative(self, wanted: bool, span: Span) -> Expression:
        parameters = self._builder.parameters
        self._builder.expand(len(parameters), span)
        names = [p.name for p in parameters if p.negatives and not p.name.startswith("$")]
        each = [self.negative(self.named(Token("NAME", x, span)), wanted, span) for x in names]
        return joined(Operator.OR if wanted else Operator.AND, each, span)

    def _satisfying(self, left: Named, operator: Operator, key: Key, span: Span) -> Expression:
        self._builder.expand(len(left.parameter.values), span)
        holds = COMPARISONS[operator]
        codes = [code for code, own in enumerate(left.keys.by_code) if holds(own, key)]
        return _among(left, codes, True, span)

    def _key(self, left: Named, value: Token) -> Key:
        name = left.parameter.name
        if not left.keys.numeric:
            if value.type == "STRING":
                return upper(value.text)
            message = f"Not every value of '{name}' is a number, so write \"{value.text}\"."
        elif (key := number(value.text)) is None:
            check_digits(value.text, value.span)
            message = f"The values of '{name}' are numbers, and '{value.text}' is not."
        elif value.type == "STRING":
            message = f"The values of '{name}' are numbers, so write {value.text} without quotes."
        else:
            return key
        raise StatementError(message, value.span)


def _among(named: Named, codes: Iterable[int], wanted: bool, span: Span) -> Expression:
    values = (named.parameter.values[code] for code in dict.fromkeys(codes))
    return one_of(named.reference, values, span, wanted)
