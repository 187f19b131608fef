"""A step template as it is written, before it meets a model.

static/js/steps/template.js reads the same lines for the Steps tab. Change the two together.
"""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from citengine import limits
from citengine.errors import LimitError, ModelError, OptionError, Problem, Span
from citengine.formats.ctwedge.steps import steps_section
from citengine.formats.files import read_bytes, read_text
from citengine.steps.placeholders import Names, placeholders

_LINE_END = re.compile(r"\r\n|\r|\n")
_SKIPPED = re.compile(r"\s*+(?:steps\s*+:\s*+)?(?://.*)?", re.IGNORECASE)
_OPENING = re.compile(
    r"""(?P<indent>\s*+)(?:
        (?P<action>[-*•–]|[0-9]{1,4}[.)])(?:\s++|$)
      | (?P<expected>expect(?:ed(?:\ result)?)?)\s*+:\s*+
      | (?P<condition>when)\s*+:\s*+
      | (?P<more>\|)(?:\s|$)
    )?""",
    re.IGNORECASE | re.VERBOSE,
)


@dataclass(frozen=True)
class Step:
    """What to do, what should then happen, and in which tests. The last two may be empty."""

    action: str
    expected: str = ""
    condition: str = ""


class Line(NamedTuple):
    """A line's text after any dash or label, and where that starts."""

    text: str
    number: int
    column: int

    def span(self, start: int = 0, end: int | None = None) -> Span:
        end = max(len(self.text), 1) if end is None else end
        return Span(self.number, self.column + start, self.number, self.column + end)


@dataclass
class WrittenStep:
    """It is `marked` if it starts with a dash or a number."""

    indent: int
    marked: bool
    action: list[Line] = field(default_factory=list)
    expected: list[Line] = field(default_factory=list)
    condition: list[Line] = field(default_factory=list)

    @property
    def step(self) -> Step:
        parts = self.action, self.expected, self.condition
        return Step(*("\n".join(line.text for line in lines).strip() for lines in parts))


@dataclass(frozen=True)
class Template:
    """`text` starts on line `first_line` of `source`. `notes` tell how a file was read.

    `renames` has (old, new) names that the steps have followed, for a model from before them.
    """

    text: str = field(default="", repr=False)
    source: str = ""
    first_line: int = 1
    notes: tuple[Problem, ...] = ()
    renames: tuple[tuple[str, str], ...] = ()

    def __bool__(self) -> bool:
        return any(step.action or step.expected for step in self.steps)

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(each.step for each in self.written)

    @property
    def lines(self) -> list[str]:
        return _LINE_END.split(self.text)

    @cached_property
    def written(self) -> tuple[WrittenStep, ...]:
        return tuple(_read(self.lines, self.first_line))

    def check_size(self) -> None:
        if len(self.text) > limits.STEP_CHARACTERS:
            fault = f"The steps have {len(self.text):,} characters"
            raise self._past(fault, limits.STEP_CHARACTERS)
        if len(self.written) > limits.STEPS:
            raise self._past(f"There are {len(self.written):,} steps", limits.STEPS)

    def _past(self, fault: str, limit: int) -> LimitError:
        message = f"{fault}, and the limit is {limit:,}. Leave some out."
        return LimitError(Problem(message, self.source, Span.at(self.first_line)))

    def mentions(self, names: Sequence[str]) -> list[tuple[str, Span]]:
        """Each placeholder that stands for one of these names."""
        known = Names(names)
        return [
            (name, line.span(found.start, found.end))
            for each in self.written
            for line in (*each.action, *each.expected)
            for found in placeholders(line.text)
            if (name := known.find(found.name))
        ]

    def condition_spans(self) -> list[Span]:
        return [line.span() for each in self.written for line in each.condition if line.text]


def parse_steps(text: str, source: str = "") -> Template:
    """From a text that holds nothing but steps. `source` names it in messages."""
    if not isinstance(text, str):
        raise OptionError("Expected the steps' text here. To read a file, use load_steps(path).")
    return Template(text.removeprefix("\ufeff"), source)


def find_steps(model_text: str, source: str = "") -> Template:
    """The `Steps:` section of a model, which may have errors. Without one, it has no steps."""
    if (section := steps_section(model_text)) is None:
        return Template(source=source)
    return Template(model_text[section], source, model_text.count("\n", 0, section.start) + 1)


def load_steps(path: str | os.PathLike[str], *, encoding: str | None = None) -> Template:
    """From a text file of steps, or from the `Steps:` section of a .ctw file."""
    source = os.fspath(path)
    if "\n" in source:
        raise OptionError("Expected a file's path here. To read text, use parse_steps(text).")
    data = read_bytes(Path(path), limits.MODEL_BYTES, ModelError)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")):
        message = "is a document or a workbook. Save the steps as plain text, one to a line."
        raise ModelError(Problem(message, source))
    text, _, notes = read_text(data, source, ModelError, encoding)
    read = find_steps if source.lower().endswith(".ctw") else parse_steps
    found = read(_LINE_END.sub("\n", text), source)
    template = Template(found.text, source, found.first_line, notes)
    template.check_size()
    if not template:
        raise ModelError(Problem("holds no steps.", source))
    return template


def _read(lines: Sequence[str], first_line: int) -> Iterator[WrittenStep]:
    """Each step is yielded at its first line, and gains the rest afterwards."""
    step: WrittenStep | None = None
    part: list[Line] = []
    for number, line in enumerate(lines, first_line):
        if _SKIPPED.fullmatch(line) or not (opening := _OPENING.match(line)):
            continue
        kind, indent = opening.lastgroup, len(opening["indent"])
        runs_on = step is not None and step.marked and indent > step.indent
        if step is None or kind == "action" or (kind == "indent" and not runs_on):
            step = WrittenStep(indent, marked=kind == "action")
            part = step.action
            yield step
        part = {"expected": step.expected, "condition": step.condition}.get(kind or "", part)
        part.append(Line(line[opening.end() :].rstrip(), number, opening.end() + 1))
