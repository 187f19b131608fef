"""CTWedge text to a model, with every error that it has."""

import gc
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import groupby
from types import SimpleNamespace
from typing import Any

import lark

from citengine import limits
from citengine.errors import LimitError, ModelError, Problem, Span
from citengine.formats.ctwedge import domains, terms
from citengine.formats.ctwedge.clauses import read_clause
from citengine.formats.ctwedge.keywords import mark_operators
from citengine.formats.ctwedge.messages import syntax_error
from citengine.formats.ctwedge.statements import END, Kind, statements
from citengine.formats.ctwedge.tokens import StatementError, Token, expand, tokenize
from citengine.model import Constraint, Model, Parameter

MOST_ERRORS = 50


def read_ctwedge(text: str, source: str = "") -> Model:
    model, errors = read_leniently(text, source)
    if errors:
        raise ModelError(*errors)
    return model


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A large model is millions of objects and no garbage, which Python would scan many times."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_collector_paused()
def read_leniently(text: str, source: str = "") -> tuple[Model, list[Problem]]:
    """The statements that are right, as a model, and the errors in the others."""
    text = re.sub(r"\r\n?", "\n", text)
    reader = _Reader(text, source)
    errors = []
    for kind, tokens in statements(tokenize(text)):
        try:
            reader.read(kind, tokens)
        except domains.TooLargeError as error:
            raise LimitError(Problem(str(error), source, error.span)) from None
        except StatementError as error:
            errors.append(Problem(str(error), source, error.span))
            if kind == "parameter":
                reader.scope.broken.add(tokens[0].text)
            if len(errors) == MOST_ERRORS:
                break
        except terms.AlreadyReportedError:
            pass
    model = reader.model()
    if not errors and not model.parameters:
        message = "A model needs at least one parameter, such as 'browser : {Chrome, Safari}'."
        errors.append(Problem(message, source, reader.header_end))
    return model, errors


class _Reader:
    def __init__(self, text: str, source: str) -> None:
        self.text, self.source, self.lines = text, source, text.split("\n")
        self.name, self.header_end = "", Span.at(1)
        self.scope = terms.Scope()
        self.constraints: list[Constraint] = []
        self.warnings: list[Problem] = []

    def model(self) -> Model:
        parameters = tuple(parameter for _, parameter in self.scope.declared.values())
        constraints, warnings = tuple(self.constraints), tuple(self.warnings)
        return Model(self.name, parameters, constraints, warnings, self.text, self.source)

    def read(self, kind: Kind, tokens: list[Token]) -> None:
        if kind == "constraint":
            if tokens[0].type == "CLAUSE":
                if clause := read_clause(tokens[0], self.scope):
                    self.constraints.append(clause)
                    return
                tokens = expand(tokens[0])
            mark_operators(tokens, self.scope.declared)
        result = self._parse(kind, tokens)
        if kind == "header":
            self.name, self.header_end = result.text, tokens[-1].span
        elif kind == "parameter":
            self._declare(*result)
        else:
            span = tokens[0].span.through(tokens[-1].span)
            self.constraints.append(Constraint(result, self._written(tokens[1:-1]), span))
            for arrow in _chained_arrows(tokens):
                self._warn(
                    "Arrows group from the left: 'a => b => c' means '(a => b) => c'. "
                    "Add brackets to say which you mean.",
                    arrow.span,
                )

    def _parse(self, kind: Kind, tokens: list[Token]) -> Any:
        parser = _parser().parse_interactive(start=kind)
        state = parser.parser_state
        for index, token in enumerate([*tokens, END]):
            fed = _Fed(token.type, token)
            if token.type == "WORD" and kind == "constraint":
                fed.value = terms.Word(token.text, token.span, self.scope)
            try:
                result = state.feed_token(fed, token is END)  # type: ignore[arg-type]
            except lark.UnexpectedToken:
                raise syntax_error(kind, tokens, index, _accepted(kind, tokens[:index])) from None
        return result

    def _declare(self, name: Token, domain: domains.Domain) -> None:
        declared = self.scope.declared
        if not name.text.strip():
            raise StatementError("A parameter needs a name.", name.span)
        if name.text in declared:
            line = declared[name.text][1].span.line
            raise StatementError(f"'{name.text}' is already declared, on line {line}.", name.span)
        if len(declared) == limits.PARAMETERS:
            message = f"The model has more than {limits.PARAMETERS:,} parameters. Split it up."
            raise domains.TooLargeError(message, name.span)
        declared[name.text] = len(declared), Parameter(name.text, domain.values, name.span)
        for word in domain.repeats:
            self._warn(f"'{word.text}' is listed twice, and counts once.", word.span)

    def _written(self, tokens: list[Token]) -> str:
        """The text of these tokens on one line, so without the comments that end their lines."""
        pieces = []
        for line, group in groupby(tokens, lambda token: token.span.line):
            spans = [token.span for token in group]
            pieces.append(self.lines[line - 1][spans[0].column - 1 : spans[-1].end_column - 1])
        return " ".join(pieces)

    def _warn(self, message: str, span: Span) -> None:
        self.warnings.append(Problem(message, self.source, span, "warning"))


class _Fed:
    """All that lark needs of a token. Its own class is several times slower to make."""

    __slots__ = ("type", "value")

    def __init__(self, terminal: str, value: Token | terms.Word) -> None:
        self.type, self.value = terminal, value


def _chained_arrows(tokens: list[Token]) -> Iterator[Token]:
    """Each arrow that follows another inside the same brackets. A run of <=> is harmless."""
    earlier: list[Token | None] = [None]
    for token in tokens:
        if token.type == "LPAR":
            earlier.append(None)
        elif token.type == "RPAR":
            earlier.pop()
        elif token.type == "IMPLICATION":
            if earlier[-1] and not (earlier[-1].text[0] == token.text[0] == "<"):
                yield token
            earlier[-1] = token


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

    rules = {
        "header": lambda name: name,
        "parameter": lambda name, domain: (name, domain),
        **{rule.__name__: rule for rule in _RULES},
    }
    callbacks = SimpleNamespace(**{name: with_values(rule) for name, rule in rules.items()})
    return lark.Lark.open(
        "grammar.lark",
        rel_to=__file__,
        parser="lalr",
        lexer="basic",
        start=["header", "parameter", "constraint"],
        transformer=callbacks if builds else None,
    )


_RULES = (
    domains.boolean,
    domains.enumeration,
    domains.interval,
    domains.negative,
    terms.calculate,
    terms.change_sign,
    terms.conjunction,
    terms.connect,
    terms.constraint,
    terms.disjunction,
    terms.equate,
    terms.group,
    terms.negate,
)
