"""PICT text to a model, with every error that it has."""

import re
from collections.abc import Iterator

from citengine.formats.ctwedge.tokens import Token
from citengine.formats.foreign.builder import Builder
from citengine.formats.foreign.lines import lines_of
from citengine.formats.pict.constraints import read_constraints
from citengine.formats.pict.declarations import read_orders, read_parameter, read_submodel
from citengine.formats.pict.results import take_rules, with_results
from citengine.model import Model

# This takes in first lines that PICT mistakes for parameters, such as one that starts with NOT.
CONSTRAINT = re.compile(
    r"""(?:IF|NOT|[\s(])*+(?:\[|IS(?:NEGA|POSI)TIVE\s*+\(|$)
      | IF\b[^:,]*+$
      | [^:\[]*+\[[^:]*;$""",
    re.VERBOSE | re.IGNORECASE,
)
_DECLARATION = re.compile(r'[^\[\]"“(:#]++:|\{[^"}]*+\}\s*+@')


def read_pict(text: str, source: str = "") -> Model:
    builder = Builder(text, source, "pict")
    statements = read_constraints(_in_place(declare(builder), builder), builder)
    results = take_rules(statements, builder)
    return with_results(builder.model("Browser: Chrome, Safari"), results)


def declare(builder: Builder) -> list[Token]:
    """Reads the parameters and the sub-models, and returns the lines that follow them."""
    lines = list(lines_of(builder.text, "#"))
    end = next((i for i, line in enumerate(lines) if CONSTRAINT.match(line.text)), len(lines))
    orders, submodels = [], []
    for line in lines[:end]:
        with builder.statement():
            if line.text.startswith("{") and ("}" in line.text or ":" not in line.text):
                submodels.append(line)
            elif order := read_parameter(line, builder):
                orders.append(order)
    read_orders(orders, builder)
    for line in submodels:
        with builder.statement():
            read_submodel(line, builder)
    return lines[end:]


def _in_place(lines: list[Token], builder: Builder) -> Iterator[Token]:
    for line in lines:
        if _DECLARATION.match(line.text):
            builder.scope.broken.add(builder.key(line.text.partition(":")[0].strip()))
            builder.fail("Put parameters and sub-models above the first constraint.", line.span)
        else:
            yield line
