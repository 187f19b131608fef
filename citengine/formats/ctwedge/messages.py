"""Syntax errors in plain words."""

from citengine.errors import Span
from citengine.formats.ctwedge.statements import Kind
from citengine.formats.ctwedge.tokens import StatementError, Token

_QUOTE_HINT = " Put a name or value that has spaces or punctuation in double quotes."

# By the first of these terminals that the parser would have accepted.
_EXPECTED = {
    "_MODEL": "'Model' and a name, as in 'Model Shop'",
    "_PARAMETERS": "'Parameters:'",
    "_COLON": "':'",
    "BOOLEAN": "'Boolean', values such as {a, b}, or a range such as [1 .. 5]",
    "_RBRACE": "a value or '}'",
    "_DOTS": "'..'",
    "_RBRACKET": "']'",
    "RPAR": "an operator or ')'",
    "_OR": "an operator or the closing '#'",
    "_HASH": "'#', which goes before and after each constraint",
    "LPAR": "a parameter, a value or '('",
    "MINUS": "a whole number",
    "$END": "the next parameter or 'Constraints:'",
}


def syntax_error(kind: Kind, tokens: list[Token], index: int, accepted: set[str]) -> StatementError:
    """The error for a statement whose token at `index` (or whose end) was not accepted."""
    expected = next((words for t, words in _EXPECTED.items() if t in accepted), "a name")
    if index == len(tokens):
        if not tokens:
            return StatementError(f"Expected {expected}.", Span.at(1))
        return StatementError(f"Expected {expected} after '{tokens[-1].text}'.", tokens[-1].span)
    token = tokens[index]
    if token.type == "UNCLOSED":
        return StatementError("This comment has no closing '*/'.", token.span)
    if token.type == "STRAY" and token.text in "\"'“„‘":
        return StatementError("This quote is not closed on its line.", token.span)
    shown = token.text if token.text.isprintable() else ascii(token.text)[1:-1]
    message = f"Expected {expected}, but found '{shown}'."
    if index and _continues_word(kind, tokens[index - 1], token):
        message += _QUOTE_HINT
    return StatementError(message, token.span)


def _continues_word(kind: Kind, previous: Token, token: Token) -> bool:
    if previous.type != "WORD" or token.starts_line:
        return False
    touches = previous.span.end_column == token.span.column
    is_punctuation = token.type == "STRAY" or (
        kind != "constraint" and token.type in ("MINUS", "PLUS", "FACTOR", "LPAR")
    )
    return token.type == "WORD" or (touches and is_punctuation)
