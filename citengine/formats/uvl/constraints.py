"""UVL's constraints. An attribute is its number times its feature, until amounts.py removes it."""

import math
from collections.abc import Sequence
from decimal import Decimal

from citengine.errors import Span, did_you_mean
from citengine.formats.syntax import terms
from citengine.formats.syntax.precedence import Cursor, Sign, parse
from citengine.formats.syntax.terms import Term, Typed
from citengine.formats.syntax.tokens import AlreadyReportedError, StatementError, Token
from citengine.formats.uvl.amounts import compare
from citengine.formats.uvl.tree import Tree, read_name, read_number
from citengine.model import Constant, Constraint, Operation, Operator, Reference

_ROUNDINGS = {"floor": math.floor, "ceil": math.ceil}
_NO_TEXT = "Constraints on text are not read."
_OTHER_LANGUAGES = {"and": "&", "or": "|", "=": "=="}


def read_constraint(tokens: Sequence[Token], tree: Tree) -> None:
    def comparison(left: Term, sign: Token, right: Term) -> Typed:
        sides = terms.expect(left, "number"), terms.expect(right, "number")
        return compare(terms.OPERATORS[sign.text], *sides, tree)

    infixes = {
        "<=>": Sign(1, terms.connect),
        "=>": Sign(2, terms.connect),
        "|": Sign(3, terms.disjunction, True),
        "&": Sign(4, terms.conjunction, True),
        **dict.fromkeys(("==", "!=", "<", "<=", ">", ">="), Sign(6, comparison)),
        **dict.fromkeys("+-", Sign(7, terms.calculate)),
        **dict.fromkeys("*/", Sign(8, terms.calculate)),
    }
    prefixes = {"!": Sign(5, terms.negate), "-": Sign(9, terms.change_sign)}
    cursor = Cursor(tokens)
    term = parse(cursor, lambda cursor: _operand(cursor, tree), prefixes, infixes)
    if cursor.next_type:
        spelling = _OTHER_LANGUAGES.get(cursor.next.text.lower())
        hint = f" In UVL, write '{spelling}'." if spelling else ""
        raise cursor.unexpected("an operator or the end of the line", hint)
    span = tokens[0].span.through(tokens[-1].span)
    expression = terms.expect(term, "condition").expression
    tree.constraints.append(Constraint(expression, tree.text_at(span), span))


def _operand(cursor: Cursor, tree: Tree) -> Typed:
    if word := cursor.take("NUMBER"):
        if (value := read_number(word.text)) is None:
            raise StatementError("This number has too many digits.", word.span)
        return _constant(value, word.span)
    if word := cursor.take("STRING"):
        raise StatementError(f"{_NO_TEXT} A feature's name takes double quotes.", word.span)
    name = read_name(cursor, "a feature, a number or '('")
    if name.type == "WORD" and cursor.take("("):
        term = _function(name, cursor, tree)
        return term._replace(span=name.span.through(cursor.expect("')'", ")").span))
    if name.text in tree.scope.broken:
        raise AlreadyReportedError
    if cursor.next_type == ".":
        return _weighted(*_attribute(name, cursor, tree), name.span.through(cursor.last.span))
    return tree.named(name)


def _function(function: Token, cursor: Cursor, tree: Tree) -> Typed:
    name, span = read_name(cursor, "a name"), function.span
    if name.text in tree.scope.broken:
        raise AlreadyReportedError
    if rounded := _ROUNDINGS.get(function.text):
        position, value = _attribute(name, cursor, tree)
        return _weighted(position, rounded(value), span)
    if function.text not in ("sum", "avg"):
        unknown = f"There is no function '{function.text}'. Use sum, avg, floor or ceil."
        raise StatementError(_NO_TEXT if function.text == "len" else unknown, span)
    top, key = 0, name
    if cursor.take(","):
        top, key = tree.find(name.text, name.span)[0], read_name(cursor, "an attribute")
    holders = tree.numbers.get(key.text, {})
    values = {at: _number(at, key, tree) for at in _below(top, tree, span) if at in holders}
    if not values:
        hint = did_you_mean(key.text, tree.numbers.keys() - {key.text})
        raise StatementError(f"No feature here has an attribute '{key.text}'.{hint}", key.span)
    total = _sum([_weighted(position, value, span) for position, value in values.items()])
    if function.text == "sum":
        return total
    count = _sum([_weighted(position, 1, span) for position in values])
    return terms.calculate(total, Token("/", "/", span), count)


def _below(top: int, tree: Tree, span: Span) -> range:
    """This feature and all under it, which are declared straight after it."""
    end = top + 1
    while tree.parents.get(end, -1) >= top:
        end += 1
    tree.expand(end - top, span)
    return range(top, end)


def _attribute(feature: Token, cursor: Cursor, tree: Tree) -> tuple[int, int | Decimal]:
    position, _ = tree.find(feature.text, feature.span)
    cursor.expect("'.' and an attribute", ".")
    return position, _number(position, read_name(cursor, "an attribute"), tree)


def _number(position: int, key: Token, tree: Tree) -> int | Decimal:
    if (value := tree.numbers.get(key.text, {}).get(position)) is None:
        name = tree.parameters[position].name
        raise StatementError(f"'{name}' has no attribute '{key.text}' that is a number.", key.span)
    return value


def _constant(value: int | Decimal, span: Span) -> Typed:
    return Typed(Constant(value, span), "number", span)


def _weighted(position: int, value: int | Decimal, span: Span) -> Typed:
    operands = Reference(position, span), Constant(value, span)
    return Typed(Operation(Operator.TIMES, operands, span), "number", span)


def _sum(numbers: Sequence[Typed]) -> Typed:
    """By halves, which keeps it far smaller once it is written out."""
    if len(numbers) == 1:
        return numbers[0]
    middle, plus = len(numbers) // 2, Token("+", "+", numbers[0].span)
    return terms.calculate(_sum(numbers[:middle]), plus, _sum(numbers[middle:]))
