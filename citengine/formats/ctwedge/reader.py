"""CTWedge text to a model, with every error that it has."""

import gc
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import groupby

from citengine import limits
from citengine.errors import ModelError, Problem, Span, did_you_mean
from citengine.formats.ctwedge import terms
from citengine.formats.ctwedge.bounds import check_nesting, refusing
from citengine.formats.ctwedge.clauses import read_clause
from citengine.formats.ctwedge.domains import Domain
from citengine.formats.ctwedge.keywords import mark_operators
from citengine.formats.ctwedge.literals import integer, truth, value_named
from citengine.formats.ctwedge.parser import parse
from citengine.formats.ctwedge.statements import Kind, Statement, statements
from citengine.formats.ctwedge.tokens import StatementError, Token, TooLargeError, expand, tokenize
from citengine.model import Constraint, Model, Parameter, Relation, Result, Rule
from citengine.wording import counted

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
    reader = _Reader(text, source)
    errors = reader.read_all(statements(tokenize(reader.text)))
    return reader.model(), errors or list(reader.omissions())


def with_constraints(model: Model, conditions: Sequence[str], source: str) -> Model:
    """The model and these further constraints, which count as the lines of `source`."""
    reader = _Reader("\n".join(conditions), source)
    reader.scope.declared = {p.name: (index, p) for index, p in enumerate(model.parameters)}
    if errors := reader.read_all(_between_hashes(conditions)):
        raise ModelError(*errors)
    return replace(
        model,
        constraints=(*model.constraints, *reader.constraints),
        warnings=(*model.warnings, *reader.warnings),
    )


def _between_hashes(conditions: Sequence[str]) -> Iterator[Statement]:
    line = 1
    for text in map(_with_unix_lines, conditions):
        tokens = list(tokenize(text, line))
        if not tokens or tokens[0].type not in ("_HASH", "CLAUSE"):
            first, last = (tokens[0].span, tokens[-1].span) if tokens else (Span.at(line),) * 2
            tokens = [Token("_HASH", "", first), *tokens, Token("_HASH", "", last)]
        yield "constraint", tokens
        line += text.count("\n") + 1


def _with_unix_lines(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text)


class _Reader:
    def __init__(self, text: str, source: str) -> None:
        self.text, self.source = _with_unix_lines(text), source
        self.lines = self.text.split("\n")
        self.name, self.header_end = "", Span.at(1)
        self.scope = terms.Scope()
        self.constraints: list[Constraint] = []
        self.relations: list[Relation] = []
        self.results: dict[str, tuple[Span, list[Rule]]] = {}
        self.rules: list[Rule] | None = None
        self.warnings: list[Problem] = []

    def model(self) -> Model:
        return Model(
            self.name,
            self.scope.parameters,
            tuple(self.constraints),
            tuple(self.warnings),
            self.text,
            self.source,
            relations=tuple(self.relations),
            results=tuple(
                Result(name, tuple(rules), span) for name, (span, rules) in self.results.items()
            ),
        )

    def omissions(self) -> Iterator[Problem]:
        if not self.scope.declared:
            message = "A model needs at least one parameter, such as 'browser : {Chrome, Safari}'."
            yield Problem(message, self.source, self.header_end)
        for name, (span, rules) in self.results.items():
            if not rules:
                message = f"'{name}' needs a rule, such as 'if guest then Refused'."
                yield Problem(message, self.source, span)

    def read_all(self, found: Iterable[Statement]) -> list[Problem]:
        with refusing(self.source):
            return self._errors_in(found)

    def _errors_in(self, found: Iterable[Statement]) -> list[Problem]:
        errors = []
        for kind, tokens in found:
            try:
                self._read(kind, tokens)
            except StatementError as error:
                errors.append(Problem(str(error), self.source, error.span))
                if kind == "parameter":
                    self.scope.broken.add(tokens[0].text)
                if len(errors) == MOST_ERRORS:
                    break
            except terms.AlreadyReportedError:
                pass
        return errors

    def _read(self, kind: Kind, tokens: list[Token]) -> None:
        if tokens and tokens[0].type == "CLAUSE":
            if kind == "constraint" and (clause := read_clause(tokens[0], self.scope)):
                self.constraints.append(clause)
                return
            tokens = expand(tokens[0])
        end = mark_operators(tokens, self.scope.declared) if kind in ("constraint", "rule") else 0
        check_nesting(tokens)
        parts = parse(kind, tokens, self.scope, end)
        span = tokens[0].span.through(tokens[-1].span)
        if kind == "header":
            self.name, self.header_end = parts[0].text, tokens[-1].span
        elif kind == "parameter":
            self._declare(*parts)
        elif kind == "constraint":
            self.constraints.append(self._condition(parts[0], tokens[1:end], span))
        elif kind == "relation":
            self._relate(parts[1:-1], parts[-1], span)
        elif kind == "result":
            self.rules = []
            self._check_new(parts[0])
            self.results[parts[0].text] = parts[0].span, self.rules
        else:
            condition = self._condition(parts[1], tokens[1:end], span) if end else None
            self._expect(parts[-1], condition, span)

    def _check_new(self, name: Token) -> None:
        if not name.text.strip():
            raise StatementError("This needs a name.", name.span)
        if name.text in self.scope.declared:
            line = self.scope.declared[name.text][1].span.line
        elif name.text in self.results:
            line = self.results[name.text][0].line
        else:
            return
        raise StatementError(f"'{name.text}' is already declared, on line {line}.", name.span)

    def _declare(self, name: Token, domain: Domain) -> None:
        declared = self.scope.declared
        self._check_new(name)
        values, negatives, weights, aliases, repeats = domain
        parameter = Parameter(name.text, values, name.span, negatives, weights, aliases)
        self.scope.declare(name.text, parameter)
        if name.spells("relations") and all(value in declared for value in values):
            message = "This declares a parameter. For a group, add a strength such as 'strength 3'."
            self._warn(message, name.span)
        for word in repeats:
            self._warn(f"'{word.text}' is listed twice, and counts once.", word.span)

    def _relate(self, names: Sequence[Token], strength: Token, span: Span) -> None:
        members: set[int] = set()
        for name in names:
            if name.text not in self.scope.declared:
                if name.text in self.scope.broken:
                    raise terms.AlreadyReportedError
                hint = did_you_mean(name.text, self.scope.declared)
                raise StatementError(f"There is no parameter '{name.text}'.{hint}", name.span)
            if (index := self.scope.declared[name.text][0]) in members:
                raise StatementError(f"'{name.text}' is already in this group.", name.span)
            members.add(index)
        if (count := integer(strength.text)) is None or not 1 <= count <= len(members):
            raise StatementError(
                f"This group has {counted(len(members), 'parameter')}, so its strength must be "
                f"a whole number from 1 to {len(members)}.",
                strength.span,
            )
        self.relations.append(Relation(tuple(sorted(members)), count, span))

    def _expect(self, word: Token, condition: Constraint | None, span: Span) -> None:
        if self.rules is None:
            self.rules = []
            raise StatementError("Name the result above its rules, as in 'outcome:'.", span)
        if not condition and (earlier := [rule for rule in self.rules if not rule.condition]):
            message = f"This result already has an 'otherwise', on line {earlier[0].span.line}."
            raise StatementError(message, span)
        state = None if word.quoted else truth(word.text)
        value = value_named(word.text, word.quoted) if state is None else state
        self.rules.append(Rule(value, condition, span))

    def _condition(self, term: terms.Term, tokens: list[Token], span: Span) -> Constraint:
        condition = terms.expect(term, "condition")
        if condition.size > limits.EXPANSION * len(tokens):
            raise TooLargeError(
                f"Written without 'in' and 'else', this would be over {limits.EXPANSION} times "
                "as long. Split it up.",
                span,
            )
        for arrow in _chained_arrows(tokens):
            self._warn(
                "Arrows group from the left: 'a => b => c' means '(a => b) => c'. "
                "Add brackets to say which you mean.",
                arrow.span,
            )
        return Constraint(condition.expression, self._written(tokens), span)

    def _written(self, tokens: list[Token]) -> str:
        """The text of these tokens on one line, so without the comments that end their lines."""
        pieces = []
        for line, group in groupby(tokens, lambda token: token.span.line):
            spans = [token.span for token in group]
            pieces.append(self.lines[line - 1][spans[0].column - 1 : spans[-1].end_column - 1])
        return " ".join(pieces)

    def _warn(self, message: str, span: Span) -> None:
        self.warnings.append(Problem(message, self.source, span, "warning"))


def _chained_arrows(tokens: list[Token]) -> Iterator[Token]:
    """Each arrow that follows another inside the same brackets. A run of <=> is harmless."""
    earlier: list[Token | None] = [None]
    for token in tokens:
        if token.type == "LPAR":
            earlier.append(None)
        elif token.type == "RPAR":
            earlier.pop()
        elif token.type in ("_THEN", "_ELSE"):
            earlier[-1] = None
        elif token.type == "IMPLICATION":
            if earlier[-1] and not (earlier[-1].text[0] == token.text[0] == "<"):
                yield token
            earlier[-1] = token
