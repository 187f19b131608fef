"""A model, and the problems in its text, gathered statement by statement."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from pathlib import PurePath
from typing import ClassVar, NamedTuple

from citengine import limits
from citengine.errors import LimitError, ModelError, Problem, Span, did_you_mean
from citengine.formats.syntax.literals import value_named
from citengine.formats.syntax.terms import Scope
from citengine.formats.syntax.tokens import (
    AlreadyReportedError,
    StatementError,
    Token,
    TooLargeError,
)
from citengine.model import (
    NOT_APPLICABLE,
    Constraint,
    Model,
    Parameter,
    Relation,
    Value,
    ValueClass,
)
from citengine.wording import counted

MOST_ERRORS = 50
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")


class Entry(NamedTuple):
    """One value as it is declared."""

    label: str
    span: Span
    negative: bool = False
    weight: int = 1
    aliases: tuple[str, ...] = ()
    members: ValueClass | None = None


def entries_of(parameter: Parameter) -> Iterator[Entry]:
    for code, label in enumerate(parameter.labels):
        weight = parameter.weights[code] if parameter.weights else 1
        aliases = parameter.aliases[code] if parameter.aliases else ()
        yield Entry(
            label,
            parameter.span,
            code in parameter.negatives,
            weight,
            aliases,
            parameter.class_at(code),
        )


def parameter_of(name: Token, values: Iterable[Value], entries: Sequence[Entry]) -> Parameter:
    if not entries:
        return Parameter(name.text, tuple(values), name.span)
    _, _, negatives, weights, aliases, classes = zip(*entries, strict=True)
    return Parameter(
        name.text,
        tuple(values),
        name.span,
        frozenset(code for code, negative in enumerate(negatives) if negative),
        weights if max(weights) > 1 else (),
        aliases if any(aliases) else (),
        classes if any(classes) else (),
    )


def with_absence(parameter: Parameter) -> Parameter:
    """With a last value for where it does not apply."""
    name, span = parameter.name, parameter.span
    if parameter.code_of(NOT_APPLICABLE) is not None or NOT_APPLICABLE in chain(*parameter.aliases):
        raise StatementError(
            f"With 'when', '{name}' is N/A wherever it does not apply, so N/A cannot be one of "
            "its values too. Remove that value, or rename it.",
            span,
        )
    entries = [*entries_of(parameter), Entry(NOT_APPLICABLE, span)]
    longer = parameter_of(Token("WORD", name, span), (*parameter.values, NOT_APPLICABLE), entries)
    return replace(longer, absent=len(parameter.values))


class Builder:
    """Each language's reader extends it. `text` has one kind of line end."""

    # A declaration in the language, for a model that has none.
    example: ClassVar[str]
    # What the language calls a parameter.
    noun: ClassVar[str] = "parameter"
    most_warnings: ClassVar[float] = 200
    too_expanded: ClassVar[str] = (
        "Written out, the model's references, patterns and comparisons of text take more than "
        "{:,} values. Give these parameters fewer values."
    )

    def __init__(self, text: str, source: str) -> None:
        self.text, self.source = text, source
        self.name = PurePath(source).stem or "Untitled"
        self.header_end = Span.at(1)
        self.scope = Scope()
        self.constraints: list[Constraint] = []
        self.relations: list[Relation] = []
        self.abstract: set[int] = set()
        self.errors: list[Problem] = []
        self.warnings: list[Problem] = []
        self.lines = self.text.split("\n")
        self._expanded = 0

    @property
    def parameters(self) -> tuple[Parameter, ...]:
        return self.scope.parameters

    @property
    def wants_warnings(self) -> bool:
        return len(self.warnings) < self.most_warnings

    @contextmanager
    def statement(self) -> Iterator[None]:
        """Keeps an error in one statement from hiding those in the next."""
        try:
            yield
        except TooLargeError as error:
            raise LimitError(Problem(str(error), self.source, error.span)) from None
        except StatementError as error:
            self.fail(str(error), error.span)
        except AlreadyReportedError:
            pass

    def fail(self, message: str, span: Span) -> None:
        self.errors.append(Problem(message, self.source, span))
        if len(self.errors) == MOST_ERRORS:
            self.raise_errors()

    def raise_errors(self) -> None:
        if self.errors:
            raise ModelError(*in_order(self.errors))

    def warn(self, message: str, span: Span) -> None:
        if self.wants_warnings:
            self.warnings.append(Problem(message, self.source, span, "warning"))

    def note(self, message: str, span: Span) -> None:
        """Says something once, where it first applies."""
        if all(warning.message != message for warning in self.warnings):
            self.warnings.append(Problem(message, self.source, span, "note"))

    def expand(self, values: int, span: Span) -> None:
        """Counts values that a few characters stand for."""
        self.check_expansion(values, span)
        self._expanded += values

    def check_expansion(self, values: int, span: Span) -> None:
        if self._expanded + values > limits.EXPANDED_VALUES:
            raise TooLargeError(self.too_expanded.format(limits.EXPANDED_VALUES), span)

    def key(self, name: str) -> str:
        """The same for all spellings of one name."""
        return name

    def find(self, name: str, span: Span) -> tuple[int, Parameter]:
        if found := self.scope.declared.get(self.key(name)):
            return found
        if self.key(name) in self.scope.broken:
            raise AlreadyReportedError
        hint = did_you_mean(name, (parameter.name for parameter in self.parameters))
        raise StatementError(f"There is no {self.noun} '{name}'.{hint}", span)

    def check_new(self, name: Token) -> None:
        if earlier := self.scope.declared.get(self.key(name.text)):
            raise already_declared(name, earlier[1].span)

    def listed_twice(self, label: str, span: Span) -> None:
        self.warn(f"'{label}' is listed twice, and counts once.", span)

    def declare(self, name: Token, entries: Iterable[Entry]) -> None:
        key = self.key(name.text)
        if not name.text:
            raise StatementError(f"A {self.noun} needs a name.", name.span)
        _check_visible(name.text, name.span)
        self.check_new(name)
        self.scope.broken.add(key)
        values = self._distinct(name, entries)
        if all(entry.negative for entry in values):
            which = " that is not negative" if values else ""
            raise StatementError(f"'{name.text}' needs at least one value{which}.", name.span)
        self.scope.broken.remove(key)
        labels = [entry.label for entry in values]
        self.scope.declare(key, parameter_of(name, _values(labels), values))

    def members(self, names: Iterable[Token]) -> tuple[int, ...]:
        return tuple(sorted({self.find(name.text, name.span)[0] for name in names}))

    def relate(self, members: tuple[int, ...], strength: Token, span: Span) -> None:
        if not re.fullmatch("[1-9][0-9]{0,8}", strength.text):
            message = "Expected a strength here: a whole number from 1 up."
            raise StatementError(message, strength.span)
        if int(strength.text) > len(members):
            raise StatementError(
                f"The strength is {strength.text}, but the group has only "
                f"{counted(len(members), 'parameter')}.",
                strength.span,
            )
        self.relations.append(Relation(members, int(strength.text), span))

    def text_at(self, span: Span) -> str:
        """On one line, and without comment lines."""
        if span.line == span.end_line:
            return self.lines[span.line - 1][span.column - 1 : span.end_column - 1]
        first, *middle, last = self.lines[span.line - 1 : span.end_line]
        lines = map(str.strip, [first[span.column - 1 :], *middle, last[: span.end_column - 1]])
        return " ".join(line for line in lines if line and line[0] != "#")

    def check_has_parameters(self) -> None:
        if not self.errors and not self.scope.declared:
            message = f"A model needs at least one {self.noun}, such as '{self.example}'."
            self.fail(message, self.header_end)

    def model(self) -> Model:
        self.check_has_parameters()
        self.raise_errors()
        if not self.wants_warnings:
            message = f"Only the first {self.most_warnings} warnings are listed."
            self.note(message, self.warnings[-1].span or Span.at(1))
        return Model(
            self.name,
            self.parameters,
            tuple(self.constraints),
            warnings=in_order(self.warnings),
            text=self.text,
            source=self.source,
            relations=tuple(self.relations),
            abstract=frozenset(self.abstract),
        )

    def _distinct(self, name: Token, entries: Iterable[Entry]) -> list[Entry]:
        by_label: dict[str, Entry] = {}
        names: dict[str, dict[str, None]] = {}
        for entry in entries:
            _check_visible(entry.label, entry.span)
            if entry.label in by_label:
                self.listed_twice(entry.label, entry.span)
            by_label.setdefault(entry.label, entry)
            if entry.aliases:
                names.setdefault(entry.label, {}).update(dict.fromkeys(entry.aliases))
            if len(by_label) > limits.VALUES:
                message = f"This parameter has more than {limits.VALUES:,} values. List fewer."
                raise TooLargeError(message, name.span)
        for label, aliases in names.items():
            aliases.pop(label, None)
            by_label[label] = by_label[label]._replace(aliases=tuple(aliases))
        return list(by_label.values())


def already_declared(name: Token, where: Span) -> StatementError:
    return StatementError(f"'{name.text}' is already declared, on line {where.line}.", name.span)


def _check_visible(text: str, span: Span) -> None:
    if found := _CONTROL.search(text):
        message = f"This holds the invisible control character U+{ord(found[0]):04X}. Remove it."
        raise StatementError(message, span)


def _values(labels: Sequence[str]) -> tuple[Value, ...]:
    """Every value keeps its spelling, so 'True' is text, and so are the versions 1.1 and 1.10."""
    if set(labels) == {"true", "false"}:
        return tuple(label == "true" for label in labels)
    values = tuple(value_named(label, quoted=False) for label in labels)
    if len(set(values)) == len(values) and not any(isinstance(value, str) for value in values):
        return values
    return tuple(v if type(v) is int else label for v, label in zip(values, labels, strict=True))


def in_order(problems: Iterable[Problem]) -> tuple[Problem, ...]:
    return tuple(sorted(problems, key=lambda problem: problem.span or Span.at(1)))
