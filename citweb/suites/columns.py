"""A suite as columns of text, to search, filter and sort without visiting each test."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from citengine.suites import Origin, extras_with_ids
from citengine.suites.stored import StoredSuite
from citengine.tables import fold

ANY_VALUE, UNSETTLED = "*", "not settled"
ORIGINS = {Origin.SEED: "Seed", Origin.CARRIED: "Carried over", Origin.GENERATED: "Generated"}

_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_DIGITS = re.compile(r"([0-9]+)")

Kind = Literal["id", "origin", "value", "result", "extra"]


@dataclass(frozen=True, eq=False)
class Column:
    """`texts` are what its cells can say, and `codes` gives each test's position among them.

    If its parameter has classes, `groups` has an entry for each text: its class, or nothing.
    """

    kind: Kind
    title: str
    texts: Sequence[str]
    codes: NDArray[np.integer]
    groups: Sequence[str] = ()

    @property
    def key(self) -> str:
        """Its name in an address, which holds from one suite to the next."""
        return self.kind if self.kind in ("id", "origin") else f"{self.kind}.{self.title}"

    @cached_property
    def folded(self) -> list[str]:
        return list(map(fold, self.texts))

    @cached_property
    def folded_groups(self) -> list[str]:
        return list(map(fold, self.groups or [""] * len(self.texts)))

    def among(self, chosen: Collection[str]) -> list[bool]:
        """For each text, whether it or its class is chosen."""
        each = zip(self.texts, self.groups or self.texts, strict=True)
        return [text in chosen or (group or text) in chosen for text, group in each]

    @cached_property
    def ranks(self) -> NDArray[np.intp]:
        """Each text's place in ascending order."""
        return np.argsort(sorted(range(len(self.texts)), key=lambda n: _order(self.folded[n])))

    def where(self, passing: Iterable[bool]) -> NDArray[np.bool_]:
        """A flag for each test, from a flag for each text."""
        flags = np.fromiter(passing, np.bool_)
        return flags[self.codes] if flags.any() else np.zeros(len(self.codes), np.bool_)


@lru_cache(maxsize=2)
def columns_of(suite: StoredSuite) -> dict[str, Column]:
    """By key, in the order of the table."""
    (id_title, *titles), extras = extras_with_ids(suite)
    ids, *extra_cells = zip(*extras, strict=True)
    codes = np.array(suite.rows, np.int16).T.copy()
    for index, free in enumerate(suite.free):
        for position in free:
            codes[position, index] = len(suite.parameters[position].values)
    columns = [_column("id", id_title, ids), _column("origin", "Origin", _origins(suite))]
    columns += [_values(suite, position, cells) for position, cells in enumerate(codes)]
    for result in suite.results:
        expected = (UNSETTLED if cell is None else cell for cell in result.cells)
        columns.append(_column("result", result.name, expected))
    columns += [_column("extra", *each) for each in zip(titles, extra_cells, strict=True)]
    return {column.key: column for column in columns}


def _values(suite: StoredSuite, position: int, codes: NDArray[np.int16]) -> Column:
    """In `codes`, any value comes after the parameter's own."""
    parameter = suite.parameters[position]
    texts = [*map(parameter.marked_label, range(len(parameter.values))), ANY_VALUE]
    if not parameter.classes:
        return Column("value", parameter.name, texts, codes)
    cells, groups = [], {}
    for code, text in zip(codes.tolist(), suite.column(position), strict=True):
        if code < len(parameter.values) and parameter.class_at(code):
            cells.append("~" * (code in parameter.negatives) + text)
            groups[cells[-1]] = texts[code]
        else:
            cells.append(texts[code])
    column = _column("value", parameter.name, cells)
    return replace(column, groups=[groups.get(text, "") for text in column.texts])


def _column(kind: Kind, title: str, cells: Iterable[str]) -> Column:
    positions: dict[str, int] = {}
    codes = np.array([positions.setdefault(cell, len(positions)) for cell in cells], np.int32)
    return Column(kind, title, list(positions), codes)


def _origins(suite: StoredSuite) -> list[str]:
    repaired = {repair.index for repair in suite.repairs}
    return [
        ORIGINS[suite.test_origin(index)] + ", repaired" * (index in repaired)
        for index in range(len(suite))
    ]


def _order(folded: str) -> tuple[int, list[str | Decimal]]:
    """Numbers by size, and then words, with T9 before T10. An invalid input's `~` is no letter."""
    text = folded.removeprefix("~")
    if _NUMBER.fullmatch(text):
        return 0, [Decimal(text)]
    return 1, [Decimal(part) if n % 2 else part for n, part in enumerate(_DIGITS.split(text))]
