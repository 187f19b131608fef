"""Any model as CTWedge text. It uses an addition to the language only where the model needs it."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from citengine.errors import Span
from citengine.formats.ctwedge.original import beyond_original
from citengine.formats.ctwedge.steps import steps_section
from citengine.formats.ctwedge.tokens import quoted, typed, typed_value, writable
from citengine.formats.interface import Conversion
from citengine.formats.syntax.builder import entries_of
from citengine.formats.syntax.literals import WEIGHTS, truth, value_named
from citengine.formats.writing.notes import Notes
from citengine.model import (
    Constant,
    Constraint,
    Model,
    Operation,
    Operator,
    Parameter,
    Reference,
    Value,
    ValueClass,
    fold,
    label,
)
from citengine.model.expressions import (
    COMPARISONS,
    EQUALITIES,
    INVALID,
    LOGICAL,
    ORDERINGS,
    as_choice,
)
from citengine.wording import counted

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


def write_ctwedge(model: Model) -> Conversion:
    notes = Notes(model, "CTWedge")
    names: set[Value] = set()
    written = [
        _sayable(parameter, _new_name(parameter.name, parameter.span, names, notes), notes)
        for parameter in model.parameters
    ]
    printer = _Printer(model.parameters, written, has_results=bool(model.results))
    sections = {
        "Parameters": [
            f"{typed(each.name)} : {_domain(each)}{' abstract' * (position in model.abstract)}"
            + (f" when {printer.text(each.when)}" if each.when else "")
            for position, each in enumerate(written)
        ],
        "Constraints": [
            f"{quoted(each.name)}: " * bool(each.name) + f"# {printer.text(each)} #"
            for each in model.constraints
        ],
        "Relations": [
            f"{braced([typed(written[member].name) for member in each.parameters])} "
            f"strength {min(each.strength, len(each.parameters))}"
            for each in model.relations
        ],
        "Results": list(_results(model, printer, names, notes)),
    }
    if model.seeds and model.seeds.rows:
        seeds = counted(len(model.seeds.rows), "seed")
        notes.warn(f"CTWedge has no place for the model's {seeds}. Keep seeds in a table.", None)
    name = _title(model.name)
    if beyond := list(beyond_original(model, name, written, printer.has_decimals)):
        message = f"This reads back here, but other CTWedge tools cannot read {'; '.join(beyond)}."
        notes.note(message, Span.at(1))
    blocks = ([f"{title}:", *(f"  {x}" for x in body)] for title, body in sections.items() if body)
    section = steps_section(model.text) if model.language == "ctwedge" else None
    steps = [model.text[section].strip()] if section else []
    return notes.with_text([[f"Model {name}"], *blocks, steps])


def _title(name: str) -> str:
    word = re.sub(r"\W+", "_", name.strip()) or "Untitled"
    return f"_{word}" if word[0].isdigit() or typed(word) != word else word


def _new_name(name: str, span: Span, taken: set[Value], notes: Notes) -> str:
    text = writable(name) if name.strip() else "_"
    while text in taken:
        text += "_"
    taken.add(text)
    return _noted(name, text, span, notes)


def _noted(old: str, new: str, span: Span, notes: Notes) -> str:
    if new != old:
        notes.warn(f"CTWedge cannot say {old!r} here, so it is written as {new!r}.", span)
    return new


def _sayable(parameter: Parameter, name: str, notes: Notes) -> Parameter:
    """The parameter as it will read back."""
    span = parameter.span
    values = list(parameter.values)
    is_plain_number = parameter.holds_numbers and not parameter.classes
    if is_plain_number and "." not in "".join(parameter.labels):
        # Without a point, a decimal would read back as an integer, and divide like one.
        values = [Decimal(f"{v:f}.0") if isinstance(v, Decimal) else v for v in values]
    taken = {form for v in values if not isinstance(v, str) for form in (v, label(v))}
    for code, value in enumerate(values):
        if isinstance(value, str):
            text = writable(value)
            while text in taken or value_named(text, quoted=True) in taken:
                text += "_"
            values[code] = value_named(_noted(value, text, span, notes), quoted=True)
            taken.add(text)
    aliases = []
    for given in parameter.aliases:
        aliases.append(kept := list[str]())
        for alias in given:
            if (text := writable(alias)) in taken:
                notes.warn(f"The alias {alias!r} is left out: it already names a value.", span)
            else:
                taken.add(text)
                kept.append(_noted(alias, text, span, notes))
    weights = tuple(min(max(weight, WEIGHTS[0]), WEIGHTS[-1]) for weight in parameter.weights)
    if weights != parameter.weights:
        notes.warn(f"The weights of '{name}' are brought within 1 to {WEIGHTS[-1]:,}.", span)
    changes = {"values": tuple(values), "weights": weights, "aliases": tuple(map(tuple, aliases))}
    return replace(parameter, name=name, **changes)  # type: ignore[arg-type]


def _domain(parameter: Parameter) -> str:
    values = parameter.declared
    entries = [
        "~" * entry.negative
        + " | ".join([typed_value(value), *map(typed, entry.aliases)])
        + (f" = {_members(entry.members)}" if entry.members else "")
        + (f" ({entry.weight})" if entry.weight > 1 else "")
        for value, entry in zip(values, entries_of(parameter), strict=False)
    ]
    if entries == list(map(typed_value, values)):
        if parameter.is_boolean and not values[0]:
            return "Boolean"
        integers = [value for value in values if type(value) is int]
        if len(integers) == len(values) and (interval := typed_range(integers)):
            return interval
    return braced(entries)


def _members(found: ValueClass) -> str:
    return str(found) if found.is_range else braced(map(typed_value, found.members))


def typed_range(numbers: Sequence[int]) -> str | None:
    """The numbers as a range, if there are three or more and they rise in equal steps."""
    steps = {b - a for a, b in pairwise(numbers)}
    if len(numbers) < 3 or len(steps) > 1 or (step := min(steps)) < 1:
        return None
    return f"[{numbers[0]} .. {numbers[-1]}]" + (f" step {step}" if step > 1 else "")


def braced(entries: Iterable[str]) -> str:
    return f"{{ {', '.join(entries)} }}"


class _Text(NamedTuple):
    text: str
    level: int = _ATOM
    operands: tuple[str, ...] = ()


class _Printer:
    """Expressions as conditions that read back with the same meaning.

    `written` holds the parameters as the text declares them, where that had to differ.
    """

    def __init__(
        self, parameters: Sequence[Parameter], written: Sequence[Parameter], has_results: bool
    ) -> None:
        self.parameters, self.written = parameters, written
        self.has_decimals = False
        self.has_unknowns = any(parameter.needs_lowering for parameter in parameters)
        self.keywords = _RULE_WORDS if has_results or self.has_unknowns else ()
        self.names = {parameter.name for parameter in written}
        self.references = [_Text(self.word(parameter.name)) for parameter in written]

    def text(self, condition: Constraint) -> str:
        return fold(condition.written or condition.expression, self._leaf, self._combine).text

    def word(self, text: str) -> str:
        return f'"{text}"' if text.lower() in self.keywords else typed(text)

    def value(self, value: Value) -> str:
        text = typed_value(value)
        return f'"{text}"' if text.lower() in self.keywords else text

    def _leaf(self, node: Constant | Reference) -> _Text:
        if isinstance(node, Reference):
            return (
                _Text("invalid") if node.parameter == INVALID else self.references[node.parameter]
            )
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
        self.has_decimals |= isinstance(value, Decimal)
        if isinstance(value, Decimal) and "." not in digits:
            digits += ".0"
        while digits in self.names or sign + digits in self.names or sign + digits in labels:
            digits = "0" + digits
        return _Text(sign + digits)

    def _combine(self, node: Operation, operands: list[_Text]) -> _Text:
        operator, left, right = node.operator, node.operands[0], node.operands[-1]
        if self.has_unknowns and as_choice(node):
            # Where the test is unknown, it says more than the plain operators would.
            (test, then), (_, otherwise) = (half.operands for half in operands)
            return _Text(f"(if {test} then {then} else {otherwise})")
        sides = (side.parameter for side in node.operands if isinstance(side, Reference))
        if operator not in COMPARISONS or INVALID in sides:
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
        if declared.classes and isinstance(value, str):
            return _joined(operator, [self.references[parameter], _Text(self.value(value))])
        if (declared.is_numeric or declared.needs_lowering) and isinstance(value, int | Decimal):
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
        if is_direct or one.needs_lowering or other.needs_lowering:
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
    return _Text(f" {operator.value} ".join(texts), level, tuple(texts))


def _results(model: Model, printer: _Printer, names: set[Value], notes: Notes) -> Iterator[str]:
    for result in model.results:
        if not result.rules:
            notes.warn(f"The result '{result.name}' is left out: it has no rules.", result.span)
            continue
        yield f"{printer.word(_new_name(result.name, result.span, names, notes))}:"
        is_ordered = any(rule.chained for rule in result.rules)
        for rule in result.rules:
            value = printer.value(
                _noted(rule.value, writable(rule.value), rule.span, notes)
                if isinstance(rule.value, str)
                else rule.value
            )
            if rule.condition:
                yield f"  {'else ' * rule.chained}if {printer.text(rule.condition)} then {value}"
            else:
                yield f"  {'else' if is_ordered else 'otherwise'} {value}"
