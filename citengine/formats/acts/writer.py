"""A model as ACTS text."""

import re
from collections.abc import Iterator
from typing import ClassVar

from citengine.errors import Span
from citengine.formats.interface import Conversion
from citengine.formats.tables import match_tests
from citengine.formats.writing.formulas import Choice, Comparison, Dialect
from citengine.formats.writing.notes import Notes
from citengine.formats.writing.rewriting import Rewriter
from citengine.model import (
    FREE,
    Constant,
    Model,
    Operation,
    Operator,
    Parameter,
    Reference,
    Value,
    fold,
)
from citengine.model.expressions import parameters_in
from citengine.wording import listed

_INTEGERS = range(-(2**31), 2**31)


def write_acts(model: Model) -> Conversion:
    notes = Notes(model, "ACTS")
    names = notes.respelled(model.names, [p.span for p in model.parameters], _legal_name)
    labels = [
        notes.respelled(p.labels, [p.span] * len(p.labels), _legal_value) for p in model.parameters
    ]
    dialect = _Acts(model, names, labels)
    constraints = list(map(dialect.text, Rewriter(model, dialect).constraints(notes)))
    _note_losses(model, notes)
    sections = {
        "[System]": [f"Name: {' '.join(model.name.split())}"],
        "[Parameter]": list(map(_declaration, model.parameters, names, labels)),
        "[Relation]": [
            f"R{number} : ({', '.join(names[p] for p in relation.parameters)}, {relation.strength})"
            for number, relation in enumerate(model.relations, 1)
        ],
        "[Constraint]": constraints,
        "[Test Set]": list(_test_set(model, names, labels, notes)),
    }
    return notes.with_text([title, *lines] for title, lines in sections.items() if lines)


class _Acts(Dialect):
    title = "ACTS"
    signs: ClassVar = {sign: sign.value for sign in (Operator.AND, Operator.OR, Operator.IMPLIES)}

    def __init__(self, model: Model, names: list[str], labels: list[list[str]]) -> None:
        self._types = list(map(_type, model.parameters))
        self.names = names
        self.values = [
            [f'"{text}"' for text in each] if kind == "enum" else each
            for kind, each in zip(self._types, labels, strict=True)
        ]

    def is_ordered(self, parameter: int) -> bool:
        return self._types[parameter] == "int"

    def comparison(self, node: Operation) -> Comparison | None:
        left, right = (fold(side, self._number, self._arithmetic) for side in node.operands)
        if left is None or right is None or not parameters_in(node):
            return None
        return Comparison(left, node.operator, right)

    def listed(self, choice: Choice) -> str:
        name, values = self.names[choice.parameter], self.values[choice.parameter]
        sign, between = ("=", " || ") if choice.wanted else ("!=", " && ")
        return f"({between.join(f'{name} {sign} {values[code]}' for code in choice.codes)})"

    def _number(self, node: Constant | Reference) -> str | None:
        if isinstance(node, Reference):
            return self.names[node.parameter] if self.is_ordered(node.parameter) else None
        return str(node.value) if _is_integer(node.value) else None

    def _arithmetic(self, node: Operation, operands: list[str | None]) -> str | None:
        divisor = node.operands[1]
        # What ACTS makes of a division by zero is not known.
        is_safe = isinstance(divisor, Constant) and divisor.value != 0
        if None in operands or (node.operator.value in "/%" and not is_safe):
            return None
        left, right = (
            f"({text})" if isinstance(operand, Operation) else text
            for operand, text in zip(node.operands, operands, strict=True)
        )
        return f"{left} {node.operator.value} {right}"


def _is_integer(value: Value) -> bool:
    return type(value) is int and value in _INTEGERS


def _type(parameter: Parameter) -> str:
    if parameter.is_boolean and parameter.absent is None:
        return "boolean"
    return "int" if all(map(_is_integer, parameter.values)) else "enum"


def _legal_name(name: str) -> str:
    name = re.sub(r"[^\w\x80-\U0010ffff]|[\s“”„\ufeff]", "_", name)
    return f"_{name}" if re.match(r"\d|$|(?:true|false)$", name, re.IGNORECASE) else name


def _legal_value(text: str) -> str:
    text = re.sub(r'[,;"\x00-\x1f\x7f]|^\[|^\*$|^-(?=-)', "_", text.strip())
    return text or "_"


def _declaration(parameter: Parameter, name: str, labels: list[str]) -> str:
    groups = (
        ", ".join(x for code, x in enumerate(labels) if (code in parameter.negatives) is negative)
        for negative in (False, True)
    )
    return f"{name} ({_type(parameter)}) : {' ; '.join(filter(None, groups))}"


def _note_losses(model: Model, notes: Notes) -> None:
    notes.no_abstract_parameters()
    notes.no_additions()
    for parameter in model.parameters:
        for noun, has in (("weights", parameter.weights), ("aliases", parameter.aliases)):
            if has:
                message = f"ACTS has no {noun}, so those of '{parameter.name}' are left out."
                notes.warn(message, parameter.span)
    for result in model.results:
        notes.warn(f"ACTS has no expected results, so '{result.name}' is left out.", result.span)


def _test_set(
    model: Model, names: list[str], labels: list[list[str]], notes: Notes
) -> Iterator[str]:
    if not model.seeds:
        return
    seeds = match_tests(model, model.seeds)
    if seeds.extra_columns:
        columns = listed([f"'{column}'" for column in seeds.extra_columns])
        message = f"The seeds' columns that are no parameters are left out: {columns}."
        notes.warn(message, Span.at(model.seeds.header_row))
    yield ",".join(names)
    for seed in seeds.tests:
        for position, text in seed.unknown.items():
            message = f"'{model.names[position]}' has no value '{text}', so this seed gets a '*'."
            notes.warn(message, Span.at(seed.row))
        yield ",".join(
            "*" if code == FREE else labels[p][code] for p, code in enumerate(seed.codes)
        )
