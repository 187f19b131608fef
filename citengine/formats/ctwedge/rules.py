"""The results of a model, gathered rule by rule."""

from citengine.errors import Span
from citengine.formats.syntax.literals import truth, value_named
from citengine.formats.syntax.tokens import StatementError, Token
from citengine.model import Constraint, Result, Rule


class Results:
    def __init__(self) -> None:
        self.by_name: dict[str, tuple[Span, list[Rule]]] = {}
        self._rules: list[Rule] | None = None
        # It counts a rule that has an error too, so that the next is not blamed for it.
        self._begun = 0

    @property
    def whole(self) -> tuple[Result, ...]:
        return tuple(Result(name, tuple(rules), at) for name, (at, rules) in self.by_name.items())

    def begin_result(self) -> None:
        self._rules, self._begun = [], 0

    def name(self, name: Token) -> None:
        self.by_name[name.text] = name.span, self._rules if self._rules is not None else []

    def begin_rule(self, tokens: list[Token]) -> None:
        self._begun += 1
        if tokens[0].type != "CHAIN":
            return
        span = tokens[0].span.through(tokens[1].span)
        if self._rules and not self._rules[-1].condition:
            raise StatementError("This comes after the last 'else'. Move it above that.", span)
        if self._begun == 1 and self._rules is not None:
            raise StatementError("The first rule starts with 'if', not with 'else if'.", span)

    def expect(self, word: Token, condition: Constraint | None, span: Span, chained: bool) -> None:
        if self._rules is None:
            self._rules = []
            raise StatementError("Name the result above its rules, as in 'outcome:'.", span)
        if not condition and (earlier := [rule for rule in self._rules if not rule.condition]):
            message = f"This result already has an 'otherwise', on line {earlier[0].span.line}."
            raise StatementError(message, span)
        state = None if word.quoted else truth(word.text)
        value = value_named(word.text, word.quoted) if state is None else state
        self._rules.append(Rule(value, condition, span, chained))
