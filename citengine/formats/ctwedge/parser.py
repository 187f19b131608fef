"""One statement's tokens to what it means, with lark, and syntax errors in plain words."""

from functools import cache
from types import SimpleNamespace
from typing import Any, get_args

import lark

from citengine.errors import Span, did_you_mean
from citengine.formats.ctwedge import classes, domains
from citengine.formats.ctwedge.statements import Kind, starts_domain
from citengine.formats.ctwedge.tokens import END
from citengine.formats.syntax import terms
from citengine.formats.syntax.tokens import StatementError, Token

_RULES = (
    classes.member_list,
    classes.member_range,
    domains.value_class,
    domains.boolean,
    domains.entry,
    domains.enumeration,
    domains.interval,
    domains.weight,
    domains.negative,
    terms.among,
    terms.calculate,
    terms.change_sign,
    terms.choose,
    terms.conjunction,
    terms.connect,
    terms.disjunction,
    terms.equate,
    terms.group,
    terms.negate,
)
_KINDS = list(get_args(Kind))

_QUOTE_HINT = " Put a name or value that has spaces or punctuation in double quotes."
_NAME_HINT = ' With a name, a constraint is written as in "BR-1": # a => b #.'
# The original CTWedge has escapes. Here they would change what "C:\temp\" means.
_NO_ESCAPES = (
    "A backslash is an ordinary character, so the quote after it ends this text. "
    """For text with a " in it, use single quotes, as in '15" screen'."""
)

# By the first of these terminals that the parser would have accepted.
_EXPECTED = {
    "_MODEL": "'Model' and a name, as in 'Model Shop'",
    "_PARAMETERS": "'Parameters:'",
    "_COLON": "':'",
    "BOOLEAN": "'Boolean', values such as {a, b}, or a range such as [1 .. 5]",
    "_OTHERWISE": "a rule, such as 'if guest then Refused' or 'otherwise Accepted'",
    "_STRENGTH": "a strength, such as 'strength 3'",
    "LBRACE": "a list in braces, such as {a, b}",
    "_RBRACE": "a value or '}'",
    "_DOTS": "'..'",
    "_RBRACKET": "']'",
    "_THEN": "an operator or 'then'",
    "RPAR": "an operator or ')'",
    "_OR": "an operator or the closing '#'",
    "_HASH": "'#', which goes before and after each constraint",
    "LPAR": "a parameter, a value or '('",
    "MINUS": "a value",
    "$END": "the next parameter or 'Constraints:'",
}
# Where a kind of statement calls for other words.
_EXPECTED_IN: dict[tuple[Kind, str], str] = {
    ("parameter", "RPAR"): "')' after the weight",
    ("when", "_RBRACE"): "',' or '}'",
    ("when", "_OR"): "an operator or the next parameter",
    ("constraint", "_RBRACE"): "',' or '}'",
    ("rule", "_RBRACE"): "',' or '}'",
    ("rule", "$END"): "the next rule",
    ("relation", "LBRACE"): "a group, such as '{a, b, c} strength 3'",
    ("relation", "_RBRACE"): "a parameter or '}'",
    ("relation", "$END"): "the next group",
}
_TITLES = ("Constraints:", "Relations:", "Results:")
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
    "in": "in",
    "then": "then",
    "else": "else",
    "elif": "else if",
    "elseif": "else if",
    "elsif": "else if",
}


def parse(
    kind: Kind, tokens: list[Token], scope: terms.Scope, condition_end: int
) -> tuple[Any, ...]:
    """The parts that the statement's rule in the grammar has."""
    state = _parser().parse_interactive(start=kind).parser_state
    for index, token in enumerate([*tokens, END]):
        fed = _Fed(token.type, token)
        if token.type == "WORD" and index < condition_end:
            fed.value = terms.Word(token.text, token.span, scope, token.spells("invalid"))
        try:
            parts: tuple[Any, ...] = state.feed_token(fed, token is END)  # type: ignore[arg-type]
        except lark.UnexpectedToken:
            raise _syntax_error(kind, tokens, index, _accepted(kind, tokens[:index])) from None
    return parts


class _Fed:
    """All that lark needs of a token. Its own class is several times slower to make."""

    __slots__ = ("type", "value")

    def __init__(self, terminal: str, value: Token | terms.Word) -> None:
        self.type, self.value = terminal, value


def _accepted(kind: Kind, tokens: list[Token]) -> set[str]:
    """The terminals that could follow these tokens."""
    parser = _parser(builds=False).parse_interactive(start=kind)
    for token in tokens:
        parser.feed_token(lark.Token(token.type, ""))
    return set(parser.accepts())  # type: ignore[no-untyped-call]


@cache
def _parser(builds: bool = True) -> lark.Lark:
    def with_values(rule: Any) -> Any:
        return lambda children: rule(*[c.value if type(c) is _Fed else c for c in children])

    rules = dict.fromkeys(_KINDS, lambda *parts: parts) | {r.__name__: r for r in _RULES}
    callbacks = SimpleNamespace(**{name: with_values(rule) for name, rule in rules.items()})
    return lark.Lark.open(
        "grammar.lark",
        rel_to=__file__,
        parser="lalr",
        lexer="basic",
        start=_KINDS,
        transformer=callbacks if builds else None,
    )


def _syntax_error(
    kind: Kind, tokens: list[Token], index: int, accepted: set[str]
) -> StatementError:
    """The error for a statement whose token at `index` (or whose end) was not accepted."""
    if escaping := _escaping(tokens[: index + 1], tokens):
        return StatementError(_NO_ESCAPES, escaping.span)
    expected = _expected(kind, tokens[:index], accepted)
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
        found = f"'{token.shown}'" if token.text or token.quoted else "the end"
        message = f"Expected {expected}, but found {found}."
    return StatementError(message + _hint(kind, tokens, index), token.span)


def _escaping(read: list[Token], statement: list[Token]) -> Token | None:
    """Quoted text that ends in a backslash, on a line that has something left over after it."""
    last_strays = {token.span.line: token.span for token in statement if token.type == "STRAY"}
    ending = (token for token in read if token.quoted and token.text.endswith("\\"))
    return next((t for t in ending if t.span < last_strays.get(t.span.line, t.span)), None)


def _expected(kind: Kind, before: list[Token], accepted: set[str]) -> str:
    if before and before[-1].type == "_STRENGTH":
        return "a whole number"
    if kind == "parameter" and before and before[-1].type == "EQUALITY":
        return "the members of the class, such as 17 .. 24 or {DE, FR}"
    terminal = next((terminal for terminal in _EXPECTED if terminal in accepted), "")
    return _EXPECTED_IN.get((kind, terminal)) or _EXPECTED.get(terminal, "a name")


def _hint(kind: Kind, tokens: list[Token], index: int) -> str:
    types = [token.type for token in tokens]
    if types[:2] == ["WORD", "_COLON"] and (kind == "constraint" or len(types) == 2):
        misplaced = " Parameters go above 'Constraints:'." if kind == "constraint" else ""
        is_name = misplaced and tokens[0].quoted and not starts_domain(tokens, 2)
        return did_you_mean(tokens[0].text + ":", _TITLES) or (_NAME_HINT if is_name else misplaced)
    if kind in ("relation", "rule") and types[0] == "_HASH":
        return " Only constraints have '#', and they go under 'Constraints:'."
    if kind == "parameter" and (tokens[0].spells("if") or tokens[0].spells("where")):
        return " For a parameter that does not always apply, write 'when' after its values."
    if kind == "constraint" and types[0] != "_HASH" and types[-1] == "_COLON":
        return _QUOTE_HINT
    if kind == "constraint" and (tokens[0].quoted or types[:3] == ["_HASH", "WORD", "_COLON"]):
        return _NAME_HINT
    if not 0 < index < len(tokens):
        return ""
    previous, token = tokens[index - 1 : index + 1]
    if kind == "parameter" and "LBRACE" in types[:index]:
        if token.type in ("_DOTS", "_LBRACKET") and "_DOTS" not in types[max(index - 3, 0) : index]:
            return " A range among values is a class, and needs a name, as in 'young = 17 .. 24'."
        if "_DOTS" in types[index - 1 : index + 3] or types[index - 2] == "EQUALITY":
            return " A class is a range such as 'young = 17 .. 24', or a list such as 'EU = {DE}'."
    if kind in ("constraint", "rule", "when"):
        if token.type == "TILDE":
            return " A value has its '~' only where it is declared, and 'not' is written '!'."
        if token.type == "IF":
            return " Put an 'if' in brackets when it is part of a longer condition."
        for spelling in (previous.text + token.text, token.text.lower()):
            if (meant := _MISSPELT_OPERATORS.get(spelling, token.text)) != token.text:
                return f" Did you mean '{meant}'?"
        if previous.text == "If" and token.type == "WORD":
            return " Did you mean 'if'?"
        if kind == "constraint" and types[-1] != "_HASH" and set(types[1 : index + 1]) == {"WORD"}:
            return " A comment starts with '//'."
    return _QUOTE_HINT if _continues_word(kind, previous, token) else ""


def _continues_word(kind: Kind, previous: Token, token: Token) -> bool:
    if previous.type != "WORD" or token.starts_line:
        return False
    touches = previous.span.end_column == token.span.column
    is_punctuation = token.type in ("STRAY", "_STRENGTH", "TILDE") or (
        kind not in ("constraint", "when") and token.type in ("MINUS", "PLUS", "FACTOR", "LPAR")
    )
    return token.type == "WORD" or (touches and is_punctuation)
