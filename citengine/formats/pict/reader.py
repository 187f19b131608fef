"""PICT text to a model, with every error that it has."""

import re
from collections.abc import Iterator
from contextlib import suppress

from citengine.errors import CitError, Span
from citengine.formats.interface import OutlineParameter, outlined
from citengine.formats.pict.constraints import read_constraints
from citengine.formats.pict.results import take_rules, with_results
from citengine.formats.pict.values import number, typed_name, typed_values, upper, weighted
from citengine.formats.syntax.builder import Builder, Entry, entries_of
from citengine.formats.syntax.tokens import StatementError, Token, lines_of, normalised, part, split
from citengine.model import Model, Parameter, Relation

# This takes in first lines that PICT mistakes for parameters, such as one that starts with NOT.
_CONSTRAINT = re.compile(
    r"""(?:IF|NOT|[\s(])*+(?:\[|IS(?:NEGA|POSI)TIVE\s*+\(|$)
      | IF\b[^:,]*+$
      | [^:\[]*+\[[^:]*;$""",
    re.VERBOSE | re.IGNORECASE,
)
_DECLARATION = re.compile(r'[^\[\]"“(:#]++:|\{[^"}]*+\}\s*+@')
_OTHER_SEPARATOR = re.compile("[;\t\N{FULLWIDTH COMMA}].")


class _Builder(Builder):
    example = "Browser: Chrome, Safari"

    def key(self, name: str) -> str:
        return upper(name)


def read_pict(text: str, source: str) -> Model:
    builder = _Builder(normalised(text), source)
    statements = read_constraints(_in_place(_declare(builder), builder), builder)
    results = take_rules(statements, builder)
    return with_results(builder.model(), results)


def outline_pict(text: str) -> list[OutlineParameter]:
    builder = _Builder(normalised(text), "")
    with suppress(CitError):
        _declare(builder)
    return [outlined(p, typed_name(p.name), typed_values(p.labels)) for p in builder.parameters]


def _declare(builder: Builder) -> list[Token]:
    """Reads the parameters and the sub-models, and returns the lines that follow them."""
    lines = list(lines_of(builder.text, "#"))
    end = next((i for i, line in enumerate(lines) if _CONSTRAINT.match(line.text)), len(lines))
    orders, submodels = [], []
    for line in lines[:end]:
        with builder.statement():
            if line.text.startswith("{") and ("}" in line.text or ":" not in line.text):
                submodels.append(line)
            elif order := _read_parameter(line, builder):
                orders.append(order)
    _check_separators(builder)
    _check_shape(lines, builder)
    _read_orders(orders, builder)
    for line in submodels:
        with builder.statement():
            _read_submodel(line, builder)
    return lines[end:]


def _in_place(lines: list[Token], builder: Builder) -> Iterator[Token]:
    for line in lines:
        if _DECLARATION.match(line.text):
            builder.scope.broken.add(builder.key(line.text.partition(":")[0].strip()))
            builder.fail("Put parameters and sub-models above the first constraint.", line.span)
        else:
            yield line


def _read_parameter(line: Token, builder: Builder) -> Token | None:
    """Returns the order that follows the name in `Name @ 3`, if there is one."""
    end = line.text.find(":")
    if end < 0:
        end = line.text.find(",")
        if end < 0:
            builder.scope.broken.add(builder.key(line.text))
            message = "Expected a name, ':' and values, as in 'Browser: Chrome, Safari'."
            raise StatementError(message, line.span)
        message = "This line has no ':', so the text up to its first comma is the parameter's name."
        builder.note(message, part(line, 0, end).span)
    name, order = part(line, 0, end), None
    if name.text.count("@") == 1:
        before, after = split(name, "@")
        if number(after.text) is not None:
            name, order = before, after
    builder.declare(name, _entries(part(line, end + 1), builder))
    return order


def _entries(values: Token, builder: Builder) -> Iterator[Entry]:
    if "," not in values.text and _OTHER_SEPARATOR.search(values.text):
        builder.warn("This is one value. Only commas separate values.", values.span)
    for value in split(values, ","):
        if value.text.startswith("<") and value.text.endswith(">"):
            if other := builder.scope.declared.get(builder.key(value.text[1:-1])):
                yield from _reused(other[1], value.span, builder)
                continue
            builder.warn(
                f"No parameter above is called '{value.text[1:-1]}', so this is an ordinary value.",
                value.span,
            )
        if not value.text:
            builder.warn("This value is empty. Remove a comma if that is a slip.", value.span)
        elif re.search(r"\s#\s", value.text):
            message = "This '#' is part of the value. A comment needs a line of its own."
            builder.warn(message, value.span)
        end, weight = weighted(value.text) or (len(value.text), 1)
        first, *aliases = (name.strip() for name in value.text[:end].split("|"))
        negative = first.startswith("~")
        yield Entry(first.removeprefix("~").strip(), value.span, negative, weight, tuple(aliases))


def _check_separators(builder: Builder) -> None:
    """What may be meant on one line is a slip when every line has it."""
    if not (parameters := builder.parameters):
        return
    lines = [",".join(parameter.labels) for parameter in parameters]
    if not any("," in line for line in lines):
        if any(" " in line and not _OTHER_SEPARATOR.search(line) for line in lines):
            message = "Each line has only one value. Commas separate values, and spaces do not."
            builder.warn(message, parameters[0].span)
    elif all(re.search(";.", line) for line in lines):
        builder.warn(
            "Every line has semicolons, but only commas separate values: there is no /d here. "
            "Put commas between the values, and write 0.5 for 0,5.",
            parameters[0].span,
        )


def _check_shape(lines: list[Token], builder: Builder) -> None:
    """Under a header, values repeat down the columns. Parameters may share theirs, but then all."""
    rows = [parameter.labels for parameter in builder.parameters]
    if len(set(map(len, rows))) != 1 or ":" in lines[0].text:
        return
    body = set(rows[1:])
    repeats = any(len(set(column)) < len(body) for column in zip(*body, strict=True))
    if repeats and set(rows[0]).isdisjoint(cell for row in body for cell in row):
        builder.warn(
            "Each line is read as a name and its values, but this also looks like a table. "
            "If it is one, draft a model from it. If not, put a ':' after each name.",
            lines[0].span,
        )


def _reused(parameter: Parameter, span: Span, builder: Builder) -> Iterator[Entry]:
    builder.expand(len(parameter.values) + sum(map(len, parameter.aliases)), span)
    return (entry._replace(span=span) for entry in entries_of(parameter))


def _read_submodel(line: Token, builder: Builder) -> None:
    end = line.text.find("}")
    if end < 0:
        raise StatementError("This sub-model has no closing '}'.", line.span)
    members = builder.members(split(part(line, 1, end), ","))
    rest = part(line, end + 1)
    if not rest.text:
        builder.warn(
            "A sub-model without '@' and a strength has no effect here. "
            "PICT would treat it as one compound parameter.",
            line.span,
        )
        return
    if not rest.text.startswith("@"):
        raise StatementError(f"Expected '@' and a strength, but found '{rest.text}'.", rest.span)
    builder.relate(members, part(rest, 1), line.span)
    builder.warn(
        f"Here a sub-model only adds its combinations at strength {builder.relations[-1].strength} "
        "to those covered. PICT would also treat it as one compound parameter.",
        line.span,
    )


def _read_orders(orders: list[Token], builder: Builder) -> None:
    """PICT raises the strength of the groups that hold one parameter. All groups include those."""
    if not orders:
        return
    names = enumerate(parameter.name for parameter in builder.parameters)
    inputs = tuple(index for index, name in names if not name.startswith("$"))
    strengths = [int(min(max(1.0, number(order.text) or 1.0), len(inputs))) for order in orders]
    strength = max(strengths)
    span = orders[strengths.index(strength)].span
    builder.warn(
        f"A strength for one parameter applies to all of them here, so all are covered at strength "
        f"{strength} or more. Use a sub-model, '{{ A, B, C }} @ 3', to choose some.",
        span,
    )
    if inputs:
        builder.relations.append(Relation(inputs, strength, span))
