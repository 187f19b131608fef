"""One statement's tokens to what it means, with lark."""

from functools import cache
from types import SimpleNamespace
from typing import Any

import lark

from citengine.formats.ctwedge import domains, literals, terms
from citengine.formats.ctwedge.messages import syntax_error
from citengine.formats.ctwedge.statements import Kind
from citengine.formats.ctwedge.tokens import END, Token

_RULES = (
    domains.boolean,
    domains.entry,
    domains.enumeration,
    domains.interval,
    domains.weight,
    literals.negative,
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
_KINDS = ["header", "parameter", "constraint", "relation", "result", "rule"]


def parse(
    kind: Kind, tokens: list[Token], scope: terms.Scope, condition_end: int
) -> tuple[Any, ...]:
    """The parts that the statement's rule in the grammar has."""
    state = _parser().parse_interactive(start=kind).parser_state
    for index, token in enumerate([*tokens, END]):
        fed = _Fed(token.type, token)
        if token.type == "WORD" and index < condition_end:
            fed.value = terms.Word(token.text, token.span, scope)
        try:
            parts: tuple[Any, ...] = state.feed_token(fed, token is END)  # type: ignore[arg-type]
        except lark.UnexpectedToken:
            raise syntax_error(kind, tokens, index, _accepted(kind, tokens[:index])) from None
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
