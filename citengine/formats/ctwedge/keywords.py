"""Which words in a condition are operators. Anywhere else, `OR` and `not` are names."""

from collections.abc import Container

from citengine.formats.ctwedge.tokens import Token

_INFIX = {"or": "_OR", "OR": "_OR", "and": "_AND", "AND": "_AND"}
_PREFIX = {"not": "NOT", "NOT": "NOT"}
_ENDS_OPERAND = ("WORD", "RPAR")
_STARTS_OPERAND = ("WORD", "LPAR", "NOT")


def mark_operators(tokens: list[Token], parameters: Container[str]) -> None:
    for previous, token, following in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if token.type != "WORD" or token.quoted:
            continue
        if previous.type in _ENDS_OPERAND:
            token.type = _INFIX.get(token.text, "WORD")
        elif token.text in _PREFIX and following.type in _STARTS_OPERAND:
            may_be_name = previous.type == "EQUALITY" or token.text in parameters
            if not (may_be_name and following.text in _INFIX and not following.quoted):
                token.type = _PREFIX[token.text]
