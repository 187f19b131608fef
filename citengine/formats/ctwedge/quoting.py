"""How a name or a value must be typed in a model."""

import re

from citengine.formats.ctwedge.tokens import tokenize

_KEYWORDS = frozenset(["model", "parameters", "constraints", "boolean", "step", "and", "or", "not"])
_QUOTES = (('"', '"', '"'), ("'", "'", "'"), ("“", "”", "“”„"), ("‘", "’", "‘’"))
_INTEGER = re.compile("0|-?[1-9][0-9]{0,17}")


def typed(text: str) -> str:
    """The text as it is, or in quotes. It must be `writable`."""
    if _INTEGER.fullmatch(text):
        return text
    token = next(tokenize(text), None)
    if token and token.type == "WORD" and token.text == text and text.lower() not in _KEYWORDS:
        return text
    return next(left + text + right for left, right, barred in _QUOTES if _lacks(text, barred))


def writable(text: str) -> str:
    """The text, or if no quotes can hold it, one that a table's reader takes for the same."""
    if "\n" in text or "\r" in text:
        text = " ".join(text.split())
    if not any(_lacks(text, barred) for _, _, barred in _QUOTES):
        text = text.replace('"', "\N{FULLWIDTH QUOTATION MARK}")
    return text


def _lacks(text: str, characters: str) -> bool:
    return not any(character in text for character in characters)
