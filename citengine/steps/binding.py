"""A template's steps with their names looked up in a model, and the mistakes that this finds."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from citengine.errors import CitError, Problem, Span, did_you_mean
from citengine.formats.ctwedge.reader import read_condition
from citengine.model import Constraint, Model
from citengine.model.expressions import parameters_in
from citengine.steps.placeholders import Names, placeholder, placeholders
from citengine.steps.renaming import in_terms_of
from citengine.steps.template import Line, Template, WrittenStep
from citengine.suites.ids import ID_COLUMN
from citengine.wording import listed

_MOST_PROBLEMS = 100
_UNCLOSED = re.compile(r"\{(?=\w[^{}:]*+(?:$|\{))")
_OTHER_BRACKETS = re.compile(r"<([^<>]++)>|\[([^\[\]]++)\]")
# Steps quote JSON and style sheets too.
_NO_NAME = re.compile(r'^$|[:"]')


class Slot(NamedTuple):
    """Where a test's cell goes."""

    name: str


Text = tuple[str | Slot, ...]


@dataclass(frozen=True, eq=False)
class BoundStep:
    """`asked` is the condition as it was written, and `condition` None if that has a mistake."""

    action: Text
    expected: Text = ()
    asked: str = ""
    condition: Constraint | None = None


def slots(text: Text) -> list[str]:
    return [piece.name for piece in text if isinstance(piece, Slot)]


class Binding:
    """A mistake is a warning, and leaves its step as it was typed.

    Placeholders may name the model's parameters and results, the test's ID, and other `columns`.
    """

    def __init__(self, model: Model, template: Template, columns: Sequence[str] = ()) -> None:
        template.check_size()
        if template.renames:
            template = in_terms_of(model, template)
        self._model, self._source = model, template.source
        results = (result.name for result in model.results)
        self._names = Names(list(dict.fromkeys((*model.names, *results, ID_COLUMN, *columns))))
        self._problems: list[Problem] = []
        written = [each for each in template.written if each.step.action or each.step.expected]
        self.steps = tuple(map(self._bind, written))
        self._check_layout(template.written)
        self._check_losses(written)
        self._problems.sort(key=lambda problem: problem.span or ())
        self.problems = (*template.notes, *self._problems)

    @property
    def given(self) -> set[str]:
        """The parameters whose values the steps tell, and the results that they mention.

        A step that depends on a Boolean tells its value by being there or not.
        """
        conditions = (step.condition.expression for step in self.steps if step.condition)
        asked = (self._model.parameters[p] for each in conditions for p in parameters_in(each))
        expected = {name for step in self.steps for name in slots(step.expected)}
        return {parameter.name for parameter in asked if parameter.is_boolean}.union(
            expected.difference(self._model.names), *(slots(step.action) for step in self.steps)
        )

    def _warn(self, message: str, span: Span | None) -> None:
        if len(self._problems) < _MOST_PROBLEMS:
            self._problems.append(Problem(message, self._source, span, "warning"))

    def _bind(self, written: WrittenStep) -> BoundStep:
        step = BoundStep(self._text(written.action), self._text(written.expected))
        if not (asked := written.step.condition):
            return step
        condition = self._condition(written.condition)
        return replace(step, asked=" ".join(asked.split()), condition=condition)

    def _text(self, lines: Sequence[Line]) -> Text:
        pieces: list[str | Slot] = []
        for line in lines:
            pieces += ["\n"] * bool(pieces)
            pieces += filter(None, self._pieces(line))
        while pieces[-1:] == ["\n"]:
            pieces.pop()
        return tuple(pieces)

    def _pieces(self, line: Line) -> Iterator[str | Slot]:
        done, opened = 0, set[int]()
        for name, start, end in placeholders(line.text):
            opened.update(range(start, end))
            if (known := self._names.find(name)) or name == "{":
                yield from (line.text[done:start], Slot(known) if known else name)
                done = end
            elif not _NO_NAME.search(name) and len(self._problems) < _MOST_PROBLEMS:
                hint = did_you_mean(name, self._names.all) or " It is shown as it was typed."
                message = f"There is no parameter or expected result '{name}'.{hint}"
                self._warn(message, line.span(start, end))
        yield line.text[done:]
        for brace in _UNCLOSED.finditer(line.text):
            if brace.start() not in opened:
                self._warn("This '{' has no '}' to end its name.", line.span(*brace.span()))

    def _condition(self, lines: Sequence[Line]) -> Constraint | None:
        first, text = lines[0], lines[0].text
        for above, line in pairwise(lines):
            text += "\n" * (line.number - above.number) + " " * (line.column - 1) + line.text
        try:
            return read_condition(self._model, text, first.number, first.column, self._source)
        except CitError as error:
            for problem in error.problems:
                self._warn(problem.message, problem.span or first.span())
        return None

    def _check_layout(self, written: Sequence[WrittenStep]) -> None:
        some_marked = any(each.marked for each in written)
        has_slots = any(slots(step.action + step.expected) for step in self.steps)
        for each in written:
            first = [*each.action, *each.expected, *each.condition][0]
            if not each.action:
                self._warn("This belongs under a step, and there is none above it.", first.span())
            elif first.text.startswith("#") and first.text.endswith("#") and not each.marked:
                message = "This is read as a step. A constraint goes under 'Constraints:'."
                self._warn(message, first.span())
            elif some_marked and not each.marked:
                message = (
                    "This line is read as a step of its own. Start it with '- ' if it is one, or "
                    "indent it if it goes on from the line above."
                )
                self._warn(message, first.span())
            for line in () if has_slots else (*each.action, *each.expected):
                self._check_brackets(line)

    def _check_brackets(self, line: Line) -> None:
        for found in _OTHER_BRACKETS.finditer(line.text):
            if name := self._names.find(found[1] or found[2]):
                message = f"For the value of '{name}', write {placeholder(name)}."
                self._warn(message, line.span(*found.span()))

    def _check_losses(self, written: Sequence[WrittenStep]) -> None:
        """A step that is left out takes its other values with it."""
        parameters = dict(zip(self._model.names, self._model.parameters, strict=True))
        given = [[n for n in slots(step.action) if n in parameters] for step in self.steps]
        optional = [{n for n in names if parameters[n].absent is not None} for names in given]
        safe = {n for names, may in zip(given, optional, strict=True) for n in names if may <= {n}}
        for each, names, may in zip(written, given, optional, strict=True):
            lost = [n for n in dict.fromkeys(names) if n not in safe and n not in may]
            if lost:
                message = (
                    f"This step is left out where '{min(may)}' does not apply, and then no step "
                    f"gives {listed([f'{name!r}' for name in lost])}. Split it in two."
                )
                self._warn(message, each.action[0].span())
