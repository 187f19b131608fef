"""Syntax errors in plain words."""

from citengine.errors import Span, did_you_mean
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
_MISSPELT_OPERATORS = {
    "<>": "!=",
    "=<": "<=",
    "===": "=",
    "!==": "!=",
    "≠": "!=",
    "≤": "<=",
    "≥": ">=",
    "and": "and",
    "or": "or",
}


def syntax_error(kind: Kind, tokens: list[Token], index: int, accepted: set[str]) -> StatementError:
    """The error for a statement whose token at `index` (or whose end) was not accepted."""
    expected = next((words for t, words in _EXPECTED.items() if t in accepted), "a name")
    if not tokens:
        return StatementError(f"Expected {expected}.", Span.at(1))
    if index == len(tokens):
        token = tokens[-1]
        message = f"Expected {expected} after '{token.text}'."
    else:
        token = tokens[index]
        if token.type == "UNCLOSED":
            return StatementError("This comment has no closing '*/'.", token.span)
        if token.type == "STRAY" and token.text in "\"'“„‘":
            return StatementError("This quote is not closed on its line.", token.span)
        shown = token.text if token.text.isprintable() else ascii(token.text)[1:-1]
        message = f"Expected {expected}, but found '{shown}'."
    return StatementError(message + _hint(kind, tokens, index), token.span)


def _hint(kind: Kind, tokens: list[Token], index: int) -> str:
    types = [token.type for token in tokens]
    if kind == "parameter" and types == ["WORD", "_COLON"]:
        return did_you_mean(tokens[0].text + ":", ["Constraints:"])
    if kind == "constraint" and types[:2] == ["WORD", "_COLON"]:
        return " Parameters go above 'Constraints:'."
    if not 0 < index < len(tokens):
        return ""
    previous, token = tokens[index - 1 : index + 1]
    if kind == "constraint":
        for spelling in (previous.text + token.text, token.text.lower()):
            if (meant := _MISSPELT_OPERATORS.get(spelling, token.text)) != token.text:
                return f" Did you mean '{meant}'?"
        if types[-1] != "_HASH" and set(types[1 : index + 1]) == {"WORD"}:
            return " A comment starts with '//'."
    return _QUOTE_HINT if _continues_word(kind, previous, token) else ""


def _continues_word(kind: Kind, previous: Token, token: Token) -> bool:
    if previous.type != "WORD" or token.starts_line:
        return False
    touches = previous.span.end_column == token.span.column
    is_punctuation = token.type == "STRAY" or (
        kind != "constraint" and token.type in ("MINUS", "PLUS", "FACTOR", "LPAR")
    )
    return token.type == "WORD" or (touches and is_punctuation)
