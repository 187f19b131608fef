"""Which words in a condition are operators. Anywhere else, `OR`, `not` and `if` are names."""

from collections.abc import Container

from citengine.formats.ctwedge.tokens import END, Token


def _in_either_case(terminals: dict[str, str]) -> dict[str, str]:
    return terminals | {word.upper(): terminal for word, terminal in terminals.items()}


_INFIX = _in_either_case(
    {"or": "_OR", "and": "_AND", "in": "_IN", "then": "_THEN", "else": "_ELSE"}
)
_PREFIX = _in_either_case({"not": "NOT", "if": "IF"})
_ENDS_OPERAND = ("WORD", "RPAR", "_RBRACE")
_STARTS_OPERAND = {"NOT": ("WORD", "LPAR", "NOT"), "IF": ("WORD", "LPAR", "NOT", "MINUS")}


def mark_operators(tokens: list[Token], parameters: Container[str]) -> int:
    """Returns where the condition ends: at the closing '#', or at a rule's own 'then'."""
    if tokens[0].type not in ("_HASH", "IF"):
        return 0
    count, depth = len(tokens), 0
    tokens = [*tokens, END, END, END]
    for index in range(1, count):
        token, previous = tokens[index], tokens[index - 1]
        depth += (token.type == "LPAR") - (token.type == "RPAR")
        if token.type != "WORD" or token.quoted:
            continue
        if previous.type in _ENDS_OPERAND:
            if _is_not_in(token, tokens[index + 1]):
                token.type, tokens[index + 1].type = "NOT", "_IN"
            else:
                token.type = _infix(token) or "WORD"
            if token.type == "_THEN" and tokens[0].type == "IF" and not depth:
                return index
        elif (prefix := _PREFIX.get(token.text)) and (
            tokens[index + 1].type in _STARTS_OPERAND[prefix]
        ):
            may_be_name = previous.type == "EQUALITY" or token.text in parameters
            if not (may_be_name and _can_follow_name(tokens[index + 1 : index + 4], parameters)):
                token.type = prefix
    return count - (tokens[count - 1].type == "_HASH")


def _infix(token: Token) -> str | None:
    return None if token.quoted else _INFIX.get(token.text)


def _is_not_in(first: Token, second: Token) -> bool:
    return not first.quoted and _PREFIX.get(first.text) == "NOT" and _infix(second) == "_IN"


def _can_follow_name(following: list[Token], parameters: Container[str]) -> bool:
    first, second, third = following
    if _is_not_in(first, second):
        return third.type == "LBRACE"
    if _infix(first) == "_IN":
        return second.type == "LBRACE"
    if _infix(first) in ("_THEN", "_ELSE"):
        return first.text not in parameters
    return first.type == "MINUS" or _infix(first) is not None
