"""The lines above the constraints: parameters and sub-models."""

import re
from collections.abc import Iterator

from citengine.errors import Span
from citengine.formats.ctwedge.domains import WEIGHTS
from citengine.formats.ctwedge.tokens import StatementError, Token
from citengine.formats.foreign.builder import Builder, Entry
from citengine.formats.foreign.lines import part, split
from citengine.formats.pict.values import number
from citengine.model import Parameter, Relation


def read_parameter(line: Token, builder: Builder) -> Token | None:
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


def weighted(text: str) -> tuple[int, int] | None:
    """Where a value's weight starts, and the weight, if it has one."""
    start = text.rfind("(")
    weight = number(text[start + 1 : -1].strip()) if start >= 0 and text[-1] == ")" else None
    return (start, int(min(weight, WEIGHTS[-1]))) if weight and weight >= 1 else None


def _entries(values: Token, builder: Builder) -> Iterator[Entry]:
    if "," not in values.text and re.search("[;\t\N{FULLWIDTH COMMA}].", values.text):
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


def _reused(parameter: Parameter, span: Span, builder: Builder) -> Iterator[Entry]:
    builder.expand(len(parameter.values) + sum(map(len, parameter.aliases)), span)
    for code, label in enumerate(parameter.labels):
        weight = parameter.weights[code] if parameter.weights else 1
        aliases = parameter.aliases[code] if parameter.aliases else ()
        yield Entry(label, span, code in parameter.negatives, weight, aliases)


def read_submodel(line: Token, builder: Builder) -> None:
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


def read_orders(orders: list[Token], builder: Builder) -> None:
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
