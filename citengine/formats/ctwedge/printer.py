"""Expressions as CTWedge conditions that read back with the same meaning."""

from collections.abc import Container, Sequence
from decimal import Decimal
from typing import NamedTuple

from citengine.formats.ctwedge.quoting import typed, typed_value
from citengine.formats.syntax.literals import truth
from citengine.model import (
    Constant,
    Expression,
    Operation,
    Operator,
    Parameter,
    Reference,
    Value,
    fold,
    label,
)
from citengine.model.expressions import COMPARISONS, EQUALITIES, LOGICAL, ORDERINGS

_LEVELS = (
    (Operator.IMPLIES, Operator.IFF),
    # One level, so that a mixture of the two gets brackets, which spare the reader the rule.
    (Operator.OR, Operator.AND),
    (*EQUALITIES, *ORDERINGS),
    (Operator.PLUS, Operator.MINUS),
    (Operator.TIMES, Operator.DIVIDE, Operator.REMAINDER),
    (Operator.NOT,),
)
_LEVEL = {operator: level for level, operators in enumerate(_LEVELS) for operator in operators}
_ATOM = len(_LEVELS)
_MIRRORED = dict(zip(ORDERINGS, ORDERINGS[2:] + ORDERINGS[:2], strict=True))
_RULE_WORDS = ("if", "then", "else", "otherwise", "in", "relations", "results")


class _Text(NamedTuple):
    text: str
    level: int = _ATOM


class Printer:
    """`written` holds the parameters as the text declares them, where that had to differ."""

    def __init__(
        self, parameters: Sequence[Parameter], written: Sequence[Parameter], quotes_keywords: bool
    ) -> None:
        self.parameters, self.written = parameters, written
        self.keywords = _RULE_WORDS if quotes_keywords else ()
        self.names = {parameter.name for parameter in written}
        self.references = [_Text(self.word(parameter.name)) for parameter in written]

    def text(self, expression: Expression) -> str:
        return fold(expression, self._leaf, self._combine).text

    def word(self, text: str) -> str:
        return f'"{text}"' if text.lower() in self.keywords else typed(text)

    def value(self, value: Value) -> str:
        text = typed_value(value)
        return f'"{text}"' if text.lower() in self.keywords else text

    def _leaf(self, node: Constant | Reference) -> _Text:
        if isinstance(node, Reference):
            return self.references[node.parameter]
        if isinstance(node.value, bool):
            return self._truth(node.value)
        # Text stands only in a comparison, which spells it anew.
        return _Text("") if isinstance(node.value, str) else self._number(node.value)

    def _truth(self, holds: bool) -> _Text:
        if label(holds) not in self.names:
            return _Text(label(holds))
        return _joined(Operator.EQUAL if holds else Operator.UNEQUAL, [self._number(0)] * 2)

    def _number(self, value: int | Decimal, labels: Container[str] = ()) -> _Text:
        """Zeros in front keep it from being taken for a parameter, or for a value of one."""
        sign, digits = "-" * (value < 0), label(value).lstrip("-")
        if isinstance(value, Decimal) and "." not in digits:
            digits += ".0"
        while digits in self.names or sign + digits in self.names or sign + digits in labels:
            digits = "0" + digits
        return _Text(sign + digits)

    def _combine(self, node: Operation, operands: list[_Text]) -> _Text:
        operator, left, right = node.operator, node.operands[0], node.operands[-1]
        if operator not in COMPARISONS:
            return _joined(operator, operands)
        if isinstance(left, Constant) and isinstance(right, Constant):
            return self._truth(COMPARISONS[operator](left.value, right.value))
        if isinstance(left, Reference) and isinstance(right, Constant):
            return self._against_value(operator, left.parameter, right.value)
        if isinstance(left, Constant) and isinstance(right, Reference):
            # A word on the left would be taken for the parameter of that name, if there is one.
            mirrored = _MIRRORED.get(operator, operator)
            return self._against_value(mirrored, right.parameter, left.value)
        if isinstance(left, Reference) and isinstance(right, Reference):
            return self._against_parameter(operator, left.parameter, right.parameter)
        return _joined(operator, operands)

    def _against_value(self, operator: Operator, parameter: int, value: Value) -> _Text:
        declared = self.parameters[parameter]
        if operator in EQUALITIES and value in declared.value_codes:
            return self._has(parameter, declared.value_codes[value], operator)
        if declared.is_numeric and isinstance(value, int | Decimal):
            number = self._number(
                value, self.written[parameter].labels if operator in EQUALITIES else ()
            )
            return _joined(operator, [self.references[parameter], number])
        holds = COMPARISONS[operator]
        return self._among(parameter, [holds(own, value) for own in declared.values])

    def _against_parameter(self, operator: Operator, first: int, second: int) -> _Text:
        one, other = self.parameters[first], self.parameters[second]
        if operator in ORDERINGS:
            is_direct = one.is_numeric and other.is_numeric
        else:
            a, b = self.written[first], self.written[second]
            is_direct = _matches(one, other) == _matches(a, b) and not (
                _is_value(a, b.name) or _is_value(b, a.name)
            )
        if is_direct:
            return _joined(operator, [self.references[first], self.references[second]])
        if operator is Operator.UNEQUAL:
            return _joined(Operator.NOT, [self._against_parameter(Operator.EQUAL, first, second)])
        if operator is Operator.EQUAL:
            partners = {code: self._has(second, match) for code, match in _matches(one, other)}
        else:
            holds = COMPARISONS[operator]
            rows = ([holds(own, value) for value in other.values] for own in one.values)
            partners = {c: self._among(second, row) for c, row in enumerate(rows) if any(row)}
        cases = [_joined(Operator.AND, [self._has(first, c), t]) for c, t in partners.items()]
        return _joined(Operator.OR, cases) if cases else self._truth(False)

    def _among(self, parameter: int, chosen: list[bool]) -> _Text:
        cases = [self._has(parameter, code) for code, is_chosen in enumerate(chosen) if is_chosen]
        if len(cases) in (0, len(chosen)):
            return self._truth(bool(cases))
        return _joined(Operator.OR, cases)

    def _has(self, parameter: int, code: int, operator: Operator = Operator.EQUAL) -> _Text:
        text = self.value(self.written[parameter].values[code])
        if text.startswith("-") and text[1:] in self.names:
            text = f'"{text}"'
        return _joined(operator, [self.references[parameter], _Text(text)])


def _matches(one: Parameter, other: Parameter) -> list[tuple[int, int]]:
    codes = other.value_codes
    return [(code, codes[value]) for code, value in enumerate(one.values) if value in codes]


def _is_value(parameter: Parameter, word: str) -> bool:
    """Whether the reader may take the word for a value, when the parameter is compared with it."""
    return word in parameter.labels or truth(word) is not None


def _joined(operator: Operator, operands: list[_Text]) -> _Text:
    level = _LEVEL[operator]
    if operator is Operator.NOT:
        (operand,) = operands
        return _Text(f"!{operand.text}" if operand.level >= level else f"!({operand.text})", level)
    if len(operands) == 1:
        return operands[0]
    texts = [each.text if each.level > level else f"({each.text})" for each in operands]
    if operator not in LOGICAL and operator not in COMPARISONS and operands[0].level == level:
        texts[0] = operands[0].text
    return _Text(f" {operator.value} ".join(texts), level)
