"""Which of a suite's tests are shown, and in what order."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple, Self

import numpy as np
from django.http import QueryDict
from numpy.typing import NDArray

from citengine.tables import fold
from citweb.suites.columns import ANY_VALUE, UNSETTLED, Column

_FILTER = re.compile(r"origin$|(value|result|extra)\.")
_WORD = re.compile(r'["“„]([^"“”]*)["“”]?|([^\s,;]+)')
_ID = re.compile(r"t[0-9]+")
_SAY_NOTHING = ("", ANY_VALUE, UNSETTLED)

Columns = Mapping[str, Column]


class Offer(NamedTuple):
    """A value to filter by. `tests` counts those that have it, and pass the other filters.

    A member of a class follows that class, which is its `group`.
    """

    text: str
    tests: int
    is_chosen: bool
    group: str = ""


@dataclass(frozen=True)
class Selection:
    """A test must have every one of `words`, and one of the texts of each of the `filters`."""

    MOST_WORDS: ClassVar[int] = 20

    words: list[str]
    filters: dict[str, list[str]]
    sort: str
    is_descending: bool

    @classmethod
    def of(cls, query: QueryDict) -> Self:
        found = _WORD.findall(fold(query.get("search", "")))
        words = [word for quoted, bare in found if (word := quoted.strip() or bare)]
        filters = {key: texts for key, texts in query.lists() if _FILTER.match(key)}
        sort = query.get("sort", "")
        return cls(list(dict.fromkeys(words)), filters, sort.removeprefix("-"), sort[:1] == "-")

    @property
    def is_too_long(self) -> bool:
        return len(self.words) > self.MOST_WORDS

    def indexes(self, columns: Columns) -> NDArray[np.intp]:
        """Tests that tie stay in the suite's order, and those with nothing to sort by come last."""
        found = np.flatnonzero(self._passing(columns))
        if (column := columns.get(self.sort)) is None:
            return found
        ranks = -column.ranks if self.is_descending else column.ranks
        is_last = column.where(text in _SAY_NOTHING for text in column.texts)
        return found[np.lexsort((ranks[column.codes[found]], is_last[found]))]

    def offers(self, columns: Columns, column: Column) -> list[Offer]:
        others = {key: texts for key, texts in self.filters.items() if key != column.key}
        passing, size = replace(self, filters=others)._passing(columns), len(column.texts)
        counts = np.bincount(column.codes[passing], minlength=size).tolist()
        is_used = np.bincount(column.codes, minlength=size) > 0
        chosen = set(self.filters.get(column.key, ()))
        by_group: dict[str, list[Offer]] = defaultdict(list)
        for code in np.argsort(column.ranks).tolist():
            if is_used[code]:
                text, group = column.texts[code], column.groups[code] if column.groups else ""
                by_group[group or text].append(Offer(text, counts[code], text in chosen, group))
        offers = []
        for name, own in by_group.items():
            if own[0].group:
                offers.append(Offer(name, sum(offer.tests for offer in own), name in chosen))
            offers += own
        return offers

    def finds(self, column: Column, code: int) -> bool:
        """Whether the search is what brought this cell up."""
        return any(_has(column, code, word) for word in self.words)

    def _passing(self, columns: Columns) -> NDArray[np.bool_]:
        passing = self._searched(columns)
        for key, texts in self.filters.items():
            column, chosen = columns.get(key), set(texts)
            # A filter may have been set on another run's suite.
            passing &= column.where(column.among(chosen)) if column else False
        return passing

    def _searched(self, columns: Columns) -> NDArray[np.bool_]:
        ids = columns["id"]
        passing = np.ones(len(ids.codes), np.bool_)
        words = set(self.words)
        # No test has two IDs, so a list of them means any of them.
        if len(words) > 1 and all(map(_ID.fullmatch, words)) and not words.isdisjoint(ids.folded):
            return ids.where(text in words for text in ids.folded)
        if self.is_too_long:
            return ~passing
        for word in words:
            found = np.zeros_like(passing)
            for column in columns.values():
                found |= column.where(_has(column, at, word) for at in range(len(column.texts)))
            passing &= found
        return passing


def _has(column: Column, code: int, word: str) -> bool:
    """An ID must be whole, or T1 would bring up T10. An origin is for filters alone."""
    folded = column.folded[code]
    if column.kind == "id":
        return word == folded
    return column.kind != "origin" and (word in folded or word in column.folded_groups[code])
