"""ACTS text to a model, with every error that it has."""

import re
from collections import defaultdict
from dataclasses import replace

from citengine.errors import ModelError, TableError, nearest
from citengine.formats.acts.constraints import read_constraint
from citengine.formats.acts.declarations import EXAMPLE, read_parameter, read_relation
from citengine.formats.ctwedge.tokens import Token
from citengine.formats.foreign.builder import Builder
from citengine.formats.foreign.lines import lines_of
from citengine.formats.tables import read_table
from citengine.model import Model
from citengine.model.tests import Table

SECTIONS = ("[System]", "[Parameter]", "[Relation]", "[Constraint]", "[Test Set]")
_SECTION_NAMED = {title[1:-1].replace(" ", "").lower(): title for title in (*SECTIONS, "[Misc]")}
_TITLE = re.compile(r"\[([^\]:,]*+)\]?")
_NAME = re.compile(r"name\s*+:\s*+(.*)", re.IGNORECASE)


def read_acts(text: str, source: str = "") -> Model:
    builder = Builder(text, source, "acts")
    sections = declare(builder)
    for title, read in (("[Relation]", read_relation), ("[Constraint]", read_constraint)):
        for line in sections[title]:
            with builder.statement():
                read(line, builder)
    model = builder.model(EXAMPLE)
    return replace(model, seeds=_seeds(sections["[Test Set]"], model))


def declare(builder: Builder) -> dict[str, list[Token]]:
    """Reads the name and the parameters, and returns the lines of each section."""
    sections = _sections(builder)
    for line in sections["[Parameter]"]:
        with builder.statement():
            read_parameter(line, builder)
    for line in (*sections["[System]"], *sections["[Misc]"]):
        if name := _NAME.fullmatch(line.text):
            builder.name = name[1] or builder.name
        elif "(" in line.text and not builder.scope.declared:
            builder.fail("Put a line '[Parameter]' above the parameters.", line.span)
            sections.clear()
            break
        else:
            builder.warn("This line is not read. Start a comment with '--'.", line.span)
    return sections


def _sections(builder: Builder) -> dict[str, list[Token]]:
    sections: dict[str, list[Token]] = defaultdict(list)
    current = "[System]"
    for line in lines_of(builder.text, "--"):
        if not (title := _TITLE.fullmatch(line.text)):
            sections[current].append(line)
            continue
        word = "".join(title[1].split()).lower().removesuffix("s")
        current = _SECTION_NAMED.get(nearest(word, _SECTION_NAMED) or "", "")
        if word not in _SECTION_NAMED or not line.text.endswith("]"):
            hint = f"Did you mean '{current}'?" if current else f"Use one of {', '.join(SECTIONS)}."
            builder.fail(f"There is no section '{line.text}'. {hint}", line.span)
    return sections


def _seeds(lines: list[Token], model: Model) -> Table | None:
    if not lines:
        return None
    # Blank lines stand for the rest of the text, so that a row's number is its line's.
    rows = [""] * lines[-1].span.line
    for line in lines:
        rows[line.span.line - 1] = line.text
    try:
        table = read_table("\n".join(rows), model, model.source)
    except TableError as error:
        raise ModelError(*error.problems) from None
    return table if table.rows else None
