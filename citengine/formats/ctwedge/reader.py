"""CTWedge text to a model, with every error that it has."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby, islice
from typing import Any

from citengine import limits
from citengine.errors import LimitError, ModelError, Span
from citengine.formats.ctwedge.classes import check_ends
from citengine.formats.ctwedge.clauses import Clauses
from citengine.formats.ctwedge.domains import Domain
from citengine.formats.ctwedge.parser import parse
from citengine.formats.ctwedge.rules import Results
from citengine.formats.ctwedge.spaces import spaced_values
from citengine.formats.ctwedge.statements import (
    Kind,
    Statement,
    is_named,
    mark_operators,
    statements,
    when_bounds,
)
from citengine.formats.ctwedge.steps import without_steps
from citengine.formats.ctwedge.tokens import OPENS_CONSTRAINT, expand, tokenize, typed, typed_value
from citengine.formats.interface import OutlineParameter, outlined
from citengine.formats.syntax import terms
from citengine.formats.syntax.builder import (
    Builder,
    already_declared,
    parameter_of,
    with_absence,
)
from citengine.formats.syntax.literals import integer
from citengine.formats.syntax.lowering import Lowering
from citengine.formats.syntax.tokens import (
    StatementError,
    Token,
    TooLargeError,
    check_nesting,
    unix_lines,
)
from citengine.model import (
    Constraint,
    Model,
    Relation,
    Result,
)
from citengine.wording import counted

_MOST_OVERSIZED = 5


def read_ctwedge(text: str, source: str) -> Model:
    reader = _Reader(text, source)
    reader.read_all(statements(tokenize(without_steps(reader.text))))
    reader.lower()
    results = reader.results.whole
    if not reader.errors:
        reader.check_complete(results)
    return replace(reader.model(), results=results)


def outline_ctwedge(text: str) -> list[OutlineParameter]:
    text = without_steps(unix_lines(text))
    lines = text.split("\n")
    # The constraints are most of a large model, and declare nothing.
    tokens = islice(tokenize(text), limits.TOKENS)
    if first := next((t.span for t in tokens if t.type in OPENS_CONSTRAINT), None):
        lines[first.line - 1 :] = [lines[first.line - 1][: first.column - 1]]
    for _ in range(_MOST_OVERSIZED):
        reader = _Reader("\n".join(lines), "")
        try:
            with suppress(ModelError):
                reader.read_all(statements(tokenize(reader.text)))
            return [
                outlined(p, typed(p.name), map(typed_value, p.declared)) for p in reader.parameters
            ]
        except LimitError as error:
            lines[(error.problems[0].span or Span.at(1)).line - 1] = ""
    return []


def with_constraints(model: Model, conditions: Sequence[str], source: str) -> Model:
    """The model and these further constraints, which count as the lines of `source`."""
    reader = _reader_within(model, "\n".join(conditions), source)
    reader.read_all(_between_hashes(conditions))
    reader.lower()
    reader.raise_errors()
    return replace(
        model,
        constraints=(*model.constraints, *reader.constraints),
        warnings=(*model.warnings, *reader.warnings),
    )


def with_whens(model: Model, conditions: Mapping[str, str], source: str) -> Model:
    """The model, with these parameters applying only where their conditions hold.

    It must have no constraints yet. The conditions count as the lines of `source`.
    """
    reader, line = _reader_within(model, "\n".join(conditions.values()), source), 1
    for name, text in conditions.items():
        with reader.statement():
            position, parameter = reader.find(name, Span.at(line))
            reader.scope.declared[name] = position, with_absence(parameter)
            reader.whens[name] = [
                Token("WHEN", "when", Span.at(line)),
                *tokenize(unix_lines(text), line),
            ]
        line += unix_lines(text).count("\n") + 1
    reader.lower()
    reader.raise_errors()
    return replace(model, parameters=reader.parameters, warnings=tuple(reader.warnings))


def read_condition(
    model: Model, text: str, line: int = 1, column: int = 1, source: str = ""
) -> Constraint:
    """A condition that starts at this place. It holds only where it is definitely true."""
    reader = _reader_within(model, "\n" * (line - 1) + " " * (column - 1) + text, source)
    tokens = [Token("WHEN", "when", Span.at(line, column)), *tokenize(reader.text)]
    with reader.statement():
        written = reader.read_when(tokens)
        return Lowering(model.parameters, reader.scope.uses_invalid).condition(written)
    raise ModelError(*reader.errors)


def _reader_within(model: Model, text: str, source: str) -> "_Reader":
    reader = _Reader(text, source)
    reader.scope.declared = {p.name: (index, p) for index, p in enumerate(model.parameters)}
    reader.named = {each.name: each.span for each in model.constraints if each.name}
    return reader


def _between_hashes(conditions: Sequence[str]) -> Iterator[Statement]:
    line = 1
    for text in map(unix_lines, conditions):
        tokens = list(tokenize(text, line))
        name = tokens[:2] if [token.type for token in tokens[:2]] == ["WORD", "_COLON"] else []
        del tokens[: len(name)]
        if not tokens or tokens[0].type not in OPENS_CONSTRAINT:
            first, last = (tokens[0].span, tokens[-1].span) if tokens else (Span.at(line),) * 2
            tokens = [Token("_HASH", "", first), *tokens, Token("_HASH", "", last)]
        yield "constraint", name + tokens
        line += text.count("\n") + 1


class _Reader(Builder):
    example = "browser : {Chrome, Safari}"
    most_warnings = math.inf

    def __init__(self, text: str, source: str) -> None:
        super().__init__(unix_lines(text), source)
        self.results = Results()
        self.named: dict[str, Span] = {}
        self.whens: dict[str, list[Token]] = {}
        self._clauses = Clauses(self.scope)

    def read_all(self, found: Iterable[Statement]) -> None:
        # Cutting the text into statements can meet a limit too.
        with self.statement():
            for kind, tokens in found:
                errors = len(self.errors)
                with self.statement():
                    self._read(kind, tokens)
                if kind == "parameter" and len(self.errors) > errors:
                    self.scope.broken.add(tokens[0].text)

    def read_when(self, tokens: list[Token]) -> Constraint:
        (_, term), condition = self._parse("when", tokens)
        return self._condition(term, condition, _span(condition))

    def lower(self) -> None:
        """Once all is read, since a `when` and `invalid` may depend on what is declared later."""
        whens = {}
        for name, tokens in self.whens.items():
            with self.statement():
                whens[self.scope.declared[name][0]] = self.read_when(tokens)
        parameters = self.parameters
        lowering = Lowering(parameters, self.scope.uses_invalid)
        with self.statement():
            lowering.check_order(whens)
        for position, when in whens.items():
            with self.statement():
                parameter = replace(parameters[position], when=lowering.condition(when))
                self.scope.declared[parameter.name] = position, parameter
        for index, constraint in enumerate(self.constraints if lowering.is_needed else ()):
            with self.statement():
                self.constraints[index] = lowering.constraint(constraint)
        for _, rules in self.results.by_name.values():
            for index, rule in enumerate(rules):
                with self.statement():
                    rules[index] = lowering.rule(rule)

    def check_complete(self, results: Iterable[Result]) -> None:
        self.check_has_parameters()
        if self.abstract and len(self.abstract) == len(self.scope.declared):
            message = "Every parameter is abstract, which leaves nothing to cover."
            self.fail(message, self.parameters[0].span)
        for result in results:
            if not result.rules:
                message = f"'{result.name}' needs a rule, such as 'if guest then Refused'."
                self.fail(message, result.span)

    def _read(self, kind: Kind, tokens: list[Token]) -> None:
        if kind == "parameter":
            self._read_parameter(tokens)
        elif kind == "rule":
            self._read_rule(tokens)
        elif kind == "constraint" and is_named(tokens):
            self._read_named(tokens[0], tokens[2:])
        elif kind == "constraint":
            self.constraints.append(self._constraint(tokens))
        else:
            parts, _ = self._parse(kind, tokens)
            if kind == "header":
                self.name, self.header_end = parts[0].text, tokens[-1].span
            elif kind == "relation":
                self._relate(parts[1:-1], parts[-1], _span(tokens))
            else:
                self.results.begin_result()
                self.check_new(parts[0])
                self.results.name(parts[0])

    def _parse(self, kind: Kind, tokens: list[Token]) -> tuple[tuple[Any, ...], list[Token]]:
        """The statement's parts, and the tokens of its condition."""
        if tokens and tokens[0].type == "CLAUSE":
            tokens = expand(tokens[0])
        has_condition = kind in ("constraint", "rule", "when")
        end = mark_operators(tokens, self.scope.declared) if has_condition else 0
        check_nesting(tokens)
        return parse(kind, tokens, self.scope, end), tokens[1:end]

    def _constraint(self, tokens: list[Token]) -> Constraint:
        if tokens[0].type == "CLAUSE" and (clause := self._clauses.read(tokens[0])):
            return clause
        (term,), condition = self._parse("constraint", tokens)
        return self._condition(term, condition, _span(tokens))

    def _read_named(self, name: Token, tokens: list[Token]) -> None:
        if not (text := name.text.strip()):
            raise StatementError("This needs a name.", name.span)
        if (earlier := self.named.setdefault(text, name.span)) is not name.span:
            message = f"The constraint on line {earlier.line} is already called '{text}'."
            raise StatementError(message, name.span)
        self.constraints.append(replace(self._constraint(tokens), name=text))

    def _read_parameter(self, tokens: list[Token]) -> None:
        when: list[Token] = []
        if any(token.type == "WHEN" for token in tokens):
            start, end = when_bounds(tokens)
            tokens, when = tokens[: start - 1] + tokens[end:], tokens[start - 1 : end]
        check_ends(tokens)
        (name, domain, abstract), _ = self._parse("parameter", tokens)
        self._declare(name, domain, abstract, when)
        self._warn_of_values(domain, tokens)

    def _read_rule(self, tokens: list[Token]) -> None:
        self.results.begin_rule(tokens)
        chained = tokens[0].type == "CHAIN"
        parts, words = self._parse("rule", tokens[chained:])
        condition = self._condition(parts[1], words, _span(tokens)) if words else None
        self.results.expect(parts[-1], condition, _span(tokens), chained)

    def check_new(self, name: Token) -> None:
        if not name.text.strip():
            raise StatementError("This needs a name.", name.span)
        super().check_new(name)
        if name.text in self.results.by_name:
            raise already_declared(name, self.results.by_name[name.text][0])

    def _declare(
        self, name: Token, domain: Domain, abstract: Token | None, when: list[Token]
    ) -> None:
        self.check_new(name)
        parameter = parameter_of(name, domain.values, domain.entries)
        if when:
            parameter = with_absence(parameter)
        if abstract and parameter.negatives:
            message = "A negative value is there to be covered, so its parameter is not abstract."
            raise StatementError(message, abstract.span)
        if abstract:
            self.abstract.add(len(self.scope.declared))
        self.scope.declare(name.text, parameter)
        if when:
            self.whens[name.text] = when
        if name.spells("relations") and all(v in self.scope.declared for v in domain.values):
            message = "This declares a parameter. For a group, add a strength such as 'strength 3'."
            self.warn(message, name.span)

    def _warn_of_values(self, domain: Domain, tokens: list[Token]) -> None:
        if spaced := spaced_values(tokens, self.lines, self.source):
            # In `{ Windows 10, Windows 11 }`, the spaces are the cause of the repeat.
            self.warnings.append(spaced)
        else:
            for word in domain.repeats:
                self.listed_twice(word.text, word.span)

    def _relate(self, names: Sequence[Token], strength: Token, span: Span) -> None:
        members: set[int] = set()
        for name in names:
            if (index := self.find(name.text, name.span)[0]) in members:
                raise StatementError(f"'{name.text}' is already in this group.", name.span)
            if index in self.abstract:
                message = f"'{name.text}' is abstract, so no group can ask to cover it."
                raise StatementError(message, name.span)
            members.add(index)
        if (count := integer(strength.text)) is None or not 1 <= count <= len(members):
            raise StatementError(
                f"This group has {counted(len(members), 'parameter')}, so its strength must be "
                f"a whole number from 1 to {len(members)}.",
                strength.span,
            )
        self.relations.append(Relation(tuple(sorted(members)), count, span))

    def _condition(self, term: terms.Term, tokens: list[Token], span: Span) -> Constraint:
        condition = terms.expect(term, "condition")
        if condition.size > limits.EXPANSION * len(tokens):
            raise TooLargeError(
                f"Written without 'in' and 'else', this would be over {limits.EXPANSION} times "
                "as long. Split it up.",
                span,
            )
        for arrow in _chained_arrows(tokens):
            self.warn(terms.CHAINED_ARROWS, arrow.span)
        return Constraint(condition.expression, self._written(tokens), span)

    def _written(self, tokens: list[Token]) -> str:
        """The text of these tokens on one line, so without the comments that end their lines."""
        pieces = []
        for line, group in groupby(tokens, lambda token: token.span.line):
            spans = [token.span for token in group]
            pieces.append(self.lines[line - 1][spans[0].column - 1 : spans[-1].end_column - 1])
        return " ".join(pieces)


def _span(tokens: list[Token]) -> Span:
    return tokens[0].span.through(tokens[-1].span)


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
