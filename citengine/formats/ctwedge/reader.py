"""CTWedge text to a model, with every error that it has."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, groupby, islice

from citengine import limits
from citengine.errors import LimitError, ModelError, Span
from citengine.formats.ctwedge.domains import Domain
from citengine.formats.ctwedge.parser import parse
from citengine.formats.ctwedge.spaces import spaced_values
from citengine.formats.ctwedge.statements import (
    Kind,
    Statement,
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
    Entry,
    already_declared,
    entries_of,
    parameter_of,
)
from citengine.formats.syntax.literals import integer, truth, value_named
from citengine.formats.syntax.lowering import Lowering
from citengine.formats.syntax.tokens import (
    StatementError,
    Token,
    TooLargeError,
    check_nesting,
    unix_lines,
)
from citengine.model import (
    NOT_APPLICABLE,
    Constraint,
    Expression,
    Model,
    Operation,
    Operator,
    Parameter,
    Reference,
    Relation,
    Result,
    Rule,
)
from citengine.wording import counted

_LITERAL = re.compile(r"(!?)(\w+)")
_MOST_OVERSIZED = 5


def read_ctwedge(text: str, source: str) -> Model:
    reader = _Reader(text, source)
    reader.read_all(statements(tokenize(without_steps(reader.text))))
    reader.lower()
    results = tuple(Result(name, tuple(rules), at) for name, (at, rules) in reader.results.items())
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
                outlined(p, typed(p.name), map(typed_value, p.values[: len(p.present)]))
                for p in reader.parameters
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
        self.results: dict[str, tuple[Span, list[Rule]]] = {}
        self.rules: list[Rule] | None = None
        self.named: dict[str, Span] = {}
        self._whens: dict[str, list[Token]] = {}
        self._literals: dict[str, Expression] = {}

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
        end = mark_operators(tokens, self.scope.declared)
        check_nesting(tokens)
        _, term = parse("when", tokens, self.scope, end)
        return self._condition(term, tokens[1:], tokens[1].span.through(tokens[-1].span))

    def lower(self) -> None:
        """Once all is read, since a `when` and `invalid` may depend on what is declared later."""
        whens = {}
        for name, tokens in self._whens.items():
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
        for _, rules in self.results.values():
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

    def _clause(self, clause: Token) -> Constraint | None:
        """A short cut for `# !a || b || c #`, or None if a word is no Boolean parameter.

        A feature model is thousands of such lines. Each distinct literal is made once, and has the
        span of its first use: with objects for every use, collecting garbage doubles the time.
        """
        line, offset = clause.span[:2]

        def span(start: int, end: int) -> Span:
            return Span(line, offset + start, line, offset + end)

        matches = list(_LITERAL.finditer(clause.text))
        for match in matches:
            if match[0] not in self._literals:
                found = self.scope.declared.get(match[2])
                if not found or not found[1].is_boolean:
                    return None
                literal: Expression = Reference(found[0], span(*match.span(2)))
                if match[1]:
                    literal = Operation(Operator.NOT, (literal,), span(*match.span()))
                self._literals[match[0]] = literal
        operands = tuple(self._literals[match[0]] for match in matches)
        either = Operation(Operator.OR, operands, span(matches[0].start(), matches[-1].end()))
        return Constraint(either, clause.text[1:-1].strip(), clause.span)

    def _read(self, kind: Kind, tokens: list[Token]) -> None:
        if (
            kind == "constraint"
            and tokens[2:]
            and tokens[1].type == "_COLON"
            and tokens[2].type in OPENS_CONSTRAINT
        ):
            self._read_named(tokens[0], tokens[2:])
        elif kind == "parameter":
            self._read_parameter(tokens)
        elif kind == "rule" and tokens[0].type == "CHAIN":
            self._read_chained(tokens)
        else:
            self._read_plain(kind, tokens)

    def _read_named(self, name: Token, tokens: list[Token]) -> None:
        if not (text := name.text.strip()):
            raise StatementError("This needs a name.", name.span)
        if (earlier := self.named.setdefault(text, name.span)) is not name.span:
            message = f"The constraint on line {earlier.line} is already called '{text}'."
            raise StatementError(message, name.span)
        self._read_plain("constraint", tokens)
        self.constraints[-1] = replace(self.constraints[-1], name=text)

    def _read_parameter(self, tokens: list[Token]) -> None:
        when: list[Token] = []
        if any(token.type == "WHEN" for token in tokens):
            start, end = when_bounds(tokens)
            tokens, when = tokens[: start - 1] + tokens[end:], tokens[start - 1 : end]
        check_nesting(tokens)
        name, domain, abstract = parse("parameter", tokens, self.scope, 0)
        self._declare(name, domain, abstract, when)
        self._warn_of_values(domain, tokens)

    def _read_chained(self, tokens: list[Token]) -> None:
        if self.rules and not self.rules[-1].condition:
            message = "This comes after the last 'else'. Move it above that."
            raise StatementError(message, tokens[0].span.through(tokens[1].span))
        if self.rules == [] and not self.errors:
            message = "The first rule starts with 'if', not with 'else if'."
            raise StatementError(message, tokens[0].span.through(tokens[1].span))
        self._read_plain("rule", tokens[1:])
        if rules := self.rules:
            rules[-1] = replace(
                rules[-1], span=tokens[0].span.through(rules[-1].span), chained=True
            )

    def _read_plain(self, kind: Kind, tokens: list[Token]) -> None:
        if tokens and tokens[0].type == "CLAUSE":
            if kind == "constraint" and (clause := self._clause(tokens[0])):
                self.constraints.append(clause)
                return
            tokens = expand(tokens[0])
        end = mark_operators(tokens, self.scope.declared) if kind in ("constraint", "rule") else 0
        check_nesting(tokens)
        parts = parse(kind, tokens, self.scope, end)
        span = tokens[0].span.through(tokens[-1].span)
        if kind == "header":
            self.name, self.header_end = parts[0].text, tokens[-1].span
        elif kind == "constraint":
            self.constraints.append(self._condition(parts[0], tokens[1:end], span))
        elif kind == "relation":
            self._relate(parts[1:-1], parts[-1], span)
        elif kind == "result":
            self.rules = []
            self.check_new(parts[0])
            self.results[parts[0].text] = parts[0].span, self.rules
        else:
            condition = self._condition(parts[1], tokens[1:end], span) if end else None
            self._expect(parts[-1], condition, span)

    def check_new(self, name: Token) -> None:
        if not name.text.strip():
            raise StatementError("This needs a name.", name.span)
        super().check_new(name)
        if name.text in self.results:
            raise already_declared(name, self.results[name.text][0])

    def _declare(
        self, name: Token, domain: Domain, abstract: Token | None, when: list[Token]
    ) -> None:
        self.check_new(name)
        parameter = parameter_of(name, domain.values, domain.entries)
        if when:
            parameter = _with_absence(parameter)
        if abstract and parameter.negatives:
            message = "A negative value is there to be covered, so its parameter is not abstract."
            raise StatementError(message, abstract.span)
        if abstract:
            self.abstract.add(len(self.scope.declared))
        self.scope.declare(name.text, parameter)
        if when:
            self._whens[name.text] = when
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
            self.warn(terms.CHAINED_ARROWS, arrow.span)
        return Constraint(condition.expression, self._written(tokens), span)

    def _written(self, tokens: list[Token]) -> str:
        """The text of these tokens on one line, so without the comments that end their lines."""
        pieces = []
        for line, group in groupby(tokens, lambda token: token.span.line):
            spans = [token.span for token in group]
            pieces.append(self.lines[line - 1][spans[0].column - 1 : spans[-1].end_column - 1])
        return " ".join(pieces)


def _with_absence(parameter: Parameter) -> Parameter:
    name = Token("WORD", parameter.name, parameter.span)
    names = (*parameter.labels, *chain(*parameter.aliases))
    if NOT_APPLICABLE in names or parameter.member_named(NOT_APPLICABLE):
        raise StatementError(
            f"With 'when', '{name.text}' is N/A wherever it does not apply, so N/A cannot be one "
            "of its values too. Remove that value, or rename it.",
            name.span,
        )
    entries = [*entries_of(parameter), Entry(NOT_APPLICABLE, name.span)]
    longer = parameter_of(name, (*parameter.values, NOT_APPLICABLE), entries)
    return replace(longer, absent=len(parameter.values))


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
