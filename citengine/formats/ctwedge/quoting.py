"""How a name or a value must be typed in a model."""

from citengine.formats.ctwedge.tokens import tokenize
from citengine.formats.syntax.literals import truth
from citengine.model import Value, label

_KEYWORDS = frozenset(["model", "parameters", "constraints", "boolean", "step", "and", "or", "not"])
_QUOTES = (('"', '"', '"'), ("'", "'", "'"), ("“", "”", "“”„"), ("‘", "’", "‘’"))


def typed(text: str) -> str:
    """The text as it is, or in quotes. It must be `writable`."""
    token = next(tokenize(text), None)
    is_word = token and token.type == "WORD" and token.text == text
    if is_word and "." not in text and text.lower() not in _KEYWORDS:
        return text
    return next(left + text + right for left, right, barred in _QUOTES if _lacks(text, barred))


def typed_value(value: Value) -> str:
    if not isinstance(value, str):
        return label(value)
    return typed(value) if truth(value) is None else f'"{value}"'


def writable(text: str) -> str:
    """The text, or if no quotes can hold it, one that a table's reader takes for the same."""
    if "\n" in text or "\r" in text:
        text = " ".join(text.split())
    if not any(_lacks(text, barred) for _, _, barred in _QUOTES):
        text = text.replace('"', "\N{FULLWIDTH QUOTATION MARK}")
    return text


def _lacks(text: str, characters: str) -> bool:
    return not any(character in text for character in characters)
