"""The `{name}` in a step's text."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from citengine.formats.ctwedge.tokens import typed
from citengine.formats.tables.spelling import Words

# Other tools double the braces, so that is taken too.
_PLACEHOLDER = re.compile(
    r"""\{(?P<twice>\{)?
        (?:\s*+(?P<quoted>"[^"]*+"|'[^']*+'|“[^“”]*+”|‘[^‘’]*+’)\s*+|(?P<bare>[^{}]++))
        \}(?(twice)\})""",
    re.VERBOSE,
)
_PLAIN = re.compile(r"""[^{}"'“‘\s](?:[^{}]*[^{}\s])?""")


class Placeholder(NamedTuple):
    """`start` and `end` are its place in the line, braces included."""

    name: str
    start: int
    end: int


def placeholder(name: str) -> str:
    """What stands for this parameter or result in a step."""
    return f"{{{name if _PLAIN.fullmatch(name) else typed(name)}}}"


def placeholders(line: str) -> Iterator[Placeholder]:
    for found in _PLACEHOLDER.finditer(line):
        name = found["quoted"][1:-1] if found["quoted"] else found["bare"].strip()
        yield Placeholder(name, *found.span())


class Names:
    """What placeholders may name. Letter case and spacing are forgiven where one name fits."""

    def __init__(self, names: Sequence[str]) -> None:
        self.all, self._words = names, Words(names)

    def find(self, name: str) -> str | None:
        found = self._words.find(name)
        return self.all[found[0]] if len(found) == 1 else None
