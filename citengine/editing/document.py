"""A model's statements, each as its tokens. One with an error is kept like any other."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import sha256

from citengine import limits
from citengine.editing.declarations import Declaration
from citengine.editing.source import Source, Splice, Tokens, shape
from citengine.editing.spelling import EditError
from citengine.formats.ctwedge.statements import mark_condition, statements
from citengine.formats.ctwedge.steps import without_steps
from citengine.formats.ctwedge.tokens import expand, tokenize
from citengine.formats.syntax.literals import number, truth
from citengine.formats.syntax.tokens import StatementError, Token, unix_lines
from citengine.wording import file_size

INDENT = "  "
_READABLE = {
    "constraint": re.compile(r"(?:w:)?#[^#:]++#"),
    "relation": re.compile(r"\{(?:w,?)++\}@w;?"),
    "rule": re.compile(r"(?:C?I[^#:]+T|O)-?w;?"),
}


@dataclass(frozen=True)
class Statement:
    """A constraint, a group or a rule. Its `key` changes with its own text, and with no other."""

    key: str
    tokens: Tokens
    condition: Tokens
    is_readable: bool

    @property
    def keywords(self) -> int:
        """How many tokens a rule has before its condition: 1 for `if`, and 2 for `else if`."""
        return shape(self.tokens[:2]).find("I") + 1

    @property
    def name(self) -> str:
        return self.tokens[0].text if shape(self.tokens[:2]) == "w:" else ""


@dataclass(frozen=True)
class Result:
    tokens: Tokens
    rules: list[Statement] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.tokens[0].text

    @property
    def conditional(self) -> list[Statement]:
        return [rule for rule in self.rules if rule.keywords]

    @property
    def is_ordered(self) -> bool:
        return all(rule.keywords == 2 for rule in self.conditional[1:])


class Document(Source):
    """`notes` gathers what an edit has to tell the user."""

    def __init__(self, text: str) -> None:
        if len(text) > limits.MODEL_BYTES:
            raise EditError(
                f"The model is larger than the limit of {file_size(limits.MODEL_BYTES)}."
            )
        super().__init__(text)
        self.tokens = list(tokenize(unix_lines(without_steps(text))))
        try:
            (_, self.header), *found = statements(iter(self.tokens))
        except StatementError as error:
            raise EditError(str(error)) from None
        self.declarations = [
            Declaration.of(tokens) for kind, tokens in found if kind == "parameter"
        ]
        named = (each for each in self.declarations if shape(each.tokens[:2]) == "w:")
        self.parameters: dict[str, Declaration] = {}
        for declaration in named:
            self.parameters.setdefault(declaration.name, declaration)
        self.constraints: list[Statement] = []
        self.groups: list[Statement] = []
        self.results: list[Result] = []
        self.notes: list[str] = []
        self._titles = _titles(self.tokens, [self.header, *(tokens for _, tokens in found)])
        self._seen: Counter[str] = Counter()
        for kind, tokens in found:
            self._take(kind, tokens)

    def _take(self, kind: str, tokens: list[Token]) -> None:
        if tokens[-1].type == "CLAUSE":
            tokens = [*tokens[:-1], *expand(tokens[-1])]
        condition = tokens[slice(*mark_condition(tokens, self.parameters))]
        if kind == "result":
            self.results.append(Result(tokens))
        elif kind == "rule" and self.results:
            self.results[-1].rules.append(self._statement(kind, tokens, condition))
        elif kind in ("constraint", "relation"):
            among = self.constraints if kind == "constraint" else self.groups
            among.append(self._statement(kind, tokens, condition))

    def _statement(self, kind: str, tokens: Tokens, condition: Tokens) -> Statement:
        # A rule stays itself when it moves, and so gains or loses its `else`.
        text = self.written(tokens[tokens[0].type == "CHAIN" :] or tokens)
        text += self.results[-1].name if kind == "rule" else ""
        self._seen[text] += 1
        key = sha256(f"{self._seen[text]} {text!a}".encode()).hexdigest()[:16]
        return Statement(key, tokens, condition, bool(_READABLE[kind].fullmatch(shape(tokens))))

    def parameter(self, name: str) -> Declaration:
        if name not in self.parameters:
            raise EditError(f"There is no parameter '{name}'. It may have been renamed or deleted.")
        return self.parameters[name]

    def readable(self, name: str) -> Declaration:
        if not (declaration := self.parameter(name)).domain:
            line = declaration.tokens[0].span.line
            raise EditError(f"First mend the error in '{name}', on line {line} of the text.")
        return declaration

    def result(self, name: str) -> Result:
        for result in self.results:
            if result.name == name:
                return result
        raise EditError(f"There is no result '{name}'. It may have been renamed or deleted.")

    def check_free(self, name: str) -> None:
        """For a new name of a parameter or a result."""
        if name in self.parameters or any(result.name == name for result in self.results):
            raise EditError(f"There is already something called '{name}'. Choose another name.")
        if number(name) is not None or truth(name) is not None or name.lower() == "invalid":
            raise EditError(f"'{name}' already means something in a condition. Add a word to it.")

    def added(self, title: str, last: Tokens, lines: Sequence[str]) -> Splice:
        """New lines at the end of a section, whose last statement is `last`, if it has any."""
        if last:
            indent = self.indent(last)
            return self.below(last, [(INDENT if indent is None else indent) + x for x in lines])
        lines = [INDENT + line for line in lines]
        if found := self.header if title == "Parameters" else self._titles.get(title.lower()):
            return self.below(found, lines)
        if title == "Constraints" and self.declarations:
            return self.below(self.declarations[-1].tokens, ["", f"{title}:", *lines])
        if title != "Parameters":
            if not self.tokens:
                raise EditError("Add a parameter first.")
            return self.below(self.tokens[-1:], ["", f"{title}:", *lines])
        return Splice(0, 0, "\n".join(["Model Untitled", "", "Parameters:", *lines, ""]))


def keyed(among: Iterable[Statement], key: str, noun: str) -> Statement:
    for statement in among:
        if statement.key == key:
            return statement
    raise EditError(f"This {noun} has been changed or deleted in the meantime.")


def readable(among: Iterable[Statement], key: str, noun: str) -> Statement:
    if not (statement := keyed(among, key, noun)).is_readable:
        line = statement.tokens[0].span.line
        raise EditError(f"First mend the error in this {noun}, on line {line} of the text.")
    return statement


def _titles(tokens: Tokens, found: Iterable[Tokens]) -> dict[str, Tokens]:
    """A section's title is what belongs to no statement."""
    taken = {id(token) for statement in found for token in statement}

    def each() -> Iterator[tuple[str, Tokens]]:
        for at, token in enumerate(tokens):
            if token.type == "WORD" and id(token) not in taken:
                yield (
                    token.text.lower(),
                    tokens[at : at + 1 + (shape(tokens[at + 1 : at + 2]) == ":")],
                )

    return dict(each())
