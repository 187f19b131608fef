"""The values of a parameter, from the three ways to declare them."""

import re
from typing import NamedTuple

from citengine import limits
from citengine.errors import Span
from citengine.formats.ctwedge.tokens import StatementError, Token
from citengine.model import Value

_DIGITS = re.compile(rf"-?[0-9]{{1,{limits.INTEGER_DIGITS}}}")


class TooLargeError(StatementError):
    """The statement is past a limit."""


class Domain(NamedTuple):
    values: tuple[Value, ...]
    repeats: tuple[Token, ...] = ()


def integer(text: str) -> int | None:
    return int(text) if _DIGITS.fullmatch(text) else None


def truth(text: str) -> bool | None:
    return {"true": True, "false": False}.get(text.lower())


def value_named(text: str) -> Value:
    """Text is an integer only if it reads back the same: 007 is a name."""
    number = integer(text)
    return number if number is not None and str(number) == text else text


def negative(minus: Token, word: Token) -> Token:
    if integer(word.text) is None:
        raise StatementError(
            "Put a value that has a '-' in it in double quotes.", minus.span.through(word.span)
        )
    return Token("WORD", "-" + word.text, minus.span.through(word.span))


def boolean(_keyword: Token) -> Domain:
    return Domain((False, True))


def enumeration(brace: Token, *words: Token) -> Domain:
    if not words:
        raise StatementError("A parameter needs at least one value.", brace.span)
    is_boolean = {truth(word.text) for word in words} == {False, True}
    values: dict[Value, None] = {}
    repeats = []
    for previous, word in zip((brace, *words), words, strict=False):
        if previous.type == "WORD" and previous.span[2:] == word.span[:2] and not word.quoted:
            # Commas are optional, so 1-5 would quietly be the two values 1 and -5.
            raise StatementError(
                f"Put '{previous.text}{word.text}' in double quotes, or a comma between values.",
                previous.span.through(word.span),
            )
        value = bool(truth(word.text)) if is_boolean else value_named(word.text)
        if value in values:
            repeats.append(word)
        values[value] = None
    _check_count(len(values), brace.span)
    return Domain(tuple(values), tuple(repeats))


def interval(first: Token, last: Token, stride: Token | None = None) -> Domain:
    low, high = _whole_number(first), _whole_number(last)
    step = _whole_number(stride) if stride else 1
    span = first.span.through(last.span)
    if stride and step < 1:
        raise StatementError("The step must be 1 or more.", stride.span)
    if low > high:
        raise StatementError(f"This range is empty. Did you mean [{high} .. {low}]?", span)
    _check_count((high - low) // step + 1, span)
    return Domain(tuple(range(low, high + 1, step)))


def _whole_number(word: Token) -> int:
    if (number := integer(word.text)) is None:
        raise StatementError(f"Expected a whole number, but found '{word.text}'.", word.span)
    return number


def _check_count(count: int, span: Span) -> None:
    if count > limits.VALUES:
        raise TooLargeError(
            f"This parameter has {count:,} values, and the limit is {limits.VALUES:,}. "
            "List the values worth testing, or give the range a step.",
            span,
        )
