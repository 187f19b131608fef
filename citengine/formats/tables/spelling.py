"""The ways in which people and spreadsheets write a name or a value."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from citengine.formats.tables.cells import unguard
from citengine.model import FREE, Model, Parameter

ANY_VALUE = ("", "*")

# Excel writes Booleans to CSV in the user's language.
_TRUE = ["true", "t", "yes", "y", "on", "wahr", "vrai", "vero", "verdadero", "verdadeiro", "waar"]
_FALSE = ["false", "f", "no", "n", "off", "falsch", "faux", "falso", "onwaar"]
BOOLEANS = dict.fromkeys(_TRUE, True) | dict.fromkeys(_FALSE, False)

_GAPS = re.compile(r"[ _]+")
_PLAIN_NUMBER = re.compile(r"[+-]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:e[+-]?[0-9]{1,3})?")
_GROUPED_NUMBER = re.compile(
    r"([+-]?[1-9][0-9]{0,2}([., '’])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?"
)


def any_value(parameter: Parameter) -> str:
    """The text that leaves a cell open. A star also keeps a row of such cells from being blank."""
    return "" if "*" in parameter.codes else "*"


def fold(text: str) -> str:
    """What is left of a text once letter case, spacing and Unicode form are set aside."""
    return " ".join(unicodedata.normalize("NFKC", unguard(text.strip())).casefold().split())


def numbers(folded: str) -> set[Decimal]:
    """The numbers that a text may mean. `1,000` is one or a thousand, by the writer's country."""
    text = folded.replace("−", "-")
    found = set()
    if _PLAIN_NUMBER.fullmatch(text):
        found.add(Decimal(text.replace(",", ".")))
    if grouped := _GROUPED_NUMBER.fullmatch(text):
        whole, separator, fraction = grouped.groups("0")
        found.add(Decimal(f"{whole.replace(separator, '')}.{fraction}"))
    return found


def is_number(text: str) -> bool:
    return bool(_PLAIN_NUMBER.fullmatch(text))


class Words:
    """Finds a text among some words: as it stands, or failing that when folded."""

    def __init__(self, words: Sequence[str]) -> None:
        self._exact = {word: position for position, word in enumerate(words)}

    def find(self, text: str) -> list[int]:
        for spelling in (text, text.strip()):
            if spelling in self._exact:
                return [self._exact[spelling]]
        return self.folded.get(fold(text), [])

    @cached_property
    def folded(self) -> dict[str, list[int]]:
        positions = defaultdict(list)
        for word, position in self._exact.items():
            positions[fold(word)].append(position)
        return dict(positions)


class Names(Words):
    """Finds a header among names. Failing all else, `Paper size` and `paper_size` are one."""

    def find(self, text: str) -> list[int]:
        return super().find(text) or self._joined.get(_GAPS.sub("", fold(text)), [])

    @cached_property
    def _joined(self) -> dict[str, list[int]]:
        positions: dict[str, list[int]] = defaultdict(list)
        for word, found in self.folded.items():
            positions[_GAPS.sub("", word)] += found
        return {word: found for word, found in positions.items() if word}


class Meaning(NamedTuple):
    """The codes that a cell may stand for. `doubtful` marks a reading that the user should see."""

    codes: list[int]
    doubtful: bool = False


class Values:
    """Finds the value of one parameter that a cell names."""

    def __init__(self, parameter: Parameter) -> None:
        self.parameter = parameter
        aliases = {name: code for code, names in enumerate(parameter.aliases) for name in names}
        codes = aliases | {name: code for code, name in enumerate(parameter.labels)}
        self._names, self._codes = Words(list(codes)), list(codes.values())

    def find(self, text: str) -> Meaning:
        if text.strip() in ANY_VALUE and text not in self.parameter.codes:
            return Meaning([FREE])
        meaning = self._named(text)
        if meaning.codes or not text.lstrip().startswith("~"):
            return meaning
        # PICT marks a negative value so, and allpairs a value that was chosen freely.
        codes, doubtful = self._named(text.lstrip()[1:])
        return Meaning([c for c in codes if c in self.parameter.negatives] or codes, doubtful)

    def _named(self, text: str) -> Meaning:
        if found := self._names.find(text):
            return Meaning(sorted({self._codes[position] for position in found}))
        folded = fold(text)
        if self.parameter.is_boolean and folded in BOOLEANS:
            return Meaning([self.parameter.values.index(BOOLEANS[folded])])
        readings = numbers(folded)
        codes = sorted({code for number in readings for code in self._by_number.get(number, ())})
        # A spreadsheet turns the version 1.10 into 1.1, but the two may also be different versions.
        textual = any(isinstance(self.parameter.values[code], str) for code in codes)
        return Meaning(codes, doubtful=textual or len(readings) > 1)

    @cached_property
    def _by_number(self) -> dict[Decimal, list[int]]:
        codes = defaultdict(list)
        for code, value in enumerate(self.parameter.values):
            for number in numbers(fold(value)) if isinstance(value, str) else [Decimal(value)]:
                codes[number].append(code)
        return dict(codes)


class Vocabulary:
    """A model's names and values, ready for look-up. It is empty when there is no model."""

    def __init__(self, model: Model | None) -> None:
        self.parameters = model.parameters if model else ()
        self.names = Names(model.names if model else ())
        self.values = [Values(parameter) for parameter in self.parameters]

    def __contains__(self, text: object) -> bool:
        return text in self._all_words

    def is_value(self, text: str) -> bool:
        """Whether the text is some parameter's value, in any letter case."""
        return bool(self.parameters and text) and fold(text) in self._folded_values

    def fits(self, title: str, cell: str) -> bool:
        """Whether the title names a parameter, and the cell is one of its values or a `*`."""
        found = self.names.find(title)
        return bool(cell and found and self.values[found[0]].find(cell).codes)

    @cached_property
    def has_quoted_word(self) -> bool:
        return any(word.startswith('"') for word in self._all_words)

    @cached_property
    def _folded_values(self) -> frozenset[str]:
        labels = {word for p in self.parameters for word in chain(p.labels, *p.aliases)}
        answers = BOOLEANS if any(p.is_boolean for p in self.parameters) else ()
        return frozenset([*map(fold, labels), *answers, "*"])

    @cached_property
    def has_blank_test(self) -> bool:
        """Whether every parameter has the value "", which makes a row of empty cells a test."""
        return bool(self.parameters) and all("" in p.labels for p in self.parameters)

    @cached_property
    def _all_words(self) -> frozenset[str]:
        return frozenset(word for p in self.parameters for word in (p.name, *p.labels))
