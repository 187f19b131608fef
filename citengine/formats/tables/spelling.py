"""The ways in which people and spreadsheets write a name or a value."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from citengine.formats.tables.cells import unguard
from citengine.model import FREE, Model, Parameter, Value, label

ANY_VALUE = ("", "*")

# Excel writes Booleans to CSV in the user's language.
_TRUE = ["true", "t", "yes", "y", "on", "wahr", "vrai", "vero", "verdadero", "verdadeiro", "waar"]
_FALSE = ["false", "f", "no", "n", "off", "falsch", "faux", "falso", "onwaar"]
BOOLEANS = dict.fromkeys(_TRUE, True) | dict.fromkeys(_FALSE, False)

_NOT_APPLICABLE = re.compile(
    r"#?n ?[/\\.]? ?a\.?|not (applicable|asked)|does(n['’]t| not) apply|[-–—−]{1,3}"
)
_RANGE = re.compile(r"(.+?) ?(?:\.{2,3}|[-–—]| to ) ?(.+)")

_GAPS = re.compile(r"[ _]+")
_PLAIN_NUMBER = re.compile(r"[+-]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:e[+-]?[0-9]{1,3})?")
_GROUPED_NUMBER = re.compile(
    r"([+-]?[1-9][0-9]{0,2}([., '’])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?"
)


def any_value(parameter: Parameter) -> str:
    """The text that leaves a cell open. A star also keeps a row of such cells from being blank."""
    return "*" if parameter.code_of("*") is None else ""


def says_not_applicable(text: str) -> bool:
    return bool(_NOT_APPLICABLE.fullmatch(fold(text)))


def suggestions(parameter: Parameter) -> list[str]:
    """What to offer for a cell: each value, and after a class its listed members or its ends."""
    each = enumerate(parameter.labels)
    texts = (
        text for code, name in each for text in (name, *map(label, parameter.members_at(code)))
    )
    return list(dict.fromkeys(texts))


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


class Reading(NamedTuple):
    """A value. Where that is a class, a cell may name one `member` of it."""

    code: int
    member: Value | None = None


class Meaning(NamedTuple):
    """The codes that a cell may stand for. `doubtful` marks a reading that the user should see."""

    codes: list[int]
    doubtful: bool = False


class Values:
    """Finds the value of one parameter that a cell names."""

    def __init__(self, parameter: Parameter) -> None:
        self.parameter = parameter
        classes = [(code, each) for code, each in enumerate(parameter.classes) if each]
        self._ranges = [(code, each) for code, each in classes if each.is_range]
        aliases = enumerate(parameter.aliases)
        named = {name: Reading(code) for code, names in aliases for name in names}
        self._own = [
            *map(Reading, range(len(parameter.values))),
            *(
                Reading(code, m)
                for code, each in classes
                if not each.is_range
                for m in each.members
            ),
        ]
        named |= {self.text(reading): reading for reading in self._own}
        self._names, self._readings = Words(list(named)), list(named.values())

    def text(self, reading: Reading) -> str:
        return label(self._value(reading))

    def find(self, text: str) -> Meaning:
        readings, doubtful = self.read(text)
        return Meaning([reading.code for reading in readings], doubtful)

    def read(self, text: str) -> tuple[list[Reading], bool]:
        """As `find`, with the members."""
        if text.strip() in ANY_VALUE and self.parameter.code_of(text) is None:
            return [Reading(FREE)], False
        readings, doubtful = self._named(text)
        if readings or not text.lstrip().startswith("~"):
            return readings, doubtful
        # PICT marks a negative value so, and allpairs a value that was chosen freely.
        readings, doubtful = self._named(text.lstrip()[1:])
        negative = [each for each in readings if each.code in self.parameter.negatives]
        return negative or readings, doubtful

    def _named(self, text: str) -> tuple[list[Reading], bool]:
        if found := self._names.find(text):
            return _in_order(self._readings[position] for position in found), False
        folded, parameter = fold(text), self.parameter
        if parameter.is_boolean and folded in BOOLEANS:
            return [Reading(parameter.values.index(BOOLEANS[folded]))], False
        if parameter.absent is not None and says_not_applicable(text):
            return [Reading(parameter.absent)], False
        said = numbers(folded)
        readings = _in_order(each for number in sorted(said) for each in self._equal_to(number))
        # A spreadsheet turns the version 1.10 into 1.1, but the two may also be different versions.
        textual = any(isinstance(self._value(each), str) for each in readings)
        return readings or self._spanned(folded), textual or len(said) > 1

    def _equal_to(self, number: Decimal) -> list[Reading]:
        member = self.parameter.member_index.find(number)
        return [*self._by_number.get(number, ()), *([Reading(*member)] if member else ())]

    def _spanned(self, folded: str) -> list[Reading]:
        """`17-24` is the class that has those ends."""
        if not self._ranges or not (ends := _RANGE.fullmatch(folded)):
            return []
        lows, highs = map(numbers, ends.groups())
        each = self._ranges
        return [Reading(code) for code, c in each if c.members[0] in lows and c.members[1] in highs]

    def _value(self, reading: Reading) -> Value:
        return self.parameter.values[reading.code] if reading.member is None else reading.member

    @cached_property
    def _by_number(self) -> dict[Decimal, list[Reading]]:
        readings = defaultdict(list)
        for reading in self._own:
            value = self._value(reading)
            for number in numbers(fold(value)) if isinstance(value, str) else [Decimal(value)]:
                readings[number].append(reading)
        return dict(readings)


def _in_order(readings: Iterable[Reading]) -> list[Reading]:
    return sorted(dict.fromkeys(readings), key=lambda reading: reading.code)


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
        if not (self.parameters and text):
            return False
        # A dash may mean N/A, but is too common to tell by.
        open_ended = self._open_ended if text.strip("-–—− ") else ()
        return fold(text) in self._folded_values or any(v.find(text).codes for v in open_ended)

    def fits(self, title: str, cell: str) -> bool:
        """Whether the title names a parameter, and the cell is one of its values or a `*`."""
        found = self.names.find(title)
        return bool(cell and found and self.values[found[0]].find(cell).codes)

    @cached_property
    def has_quoted_word(self) -> bool:
        return any(word.startswith('"') for word in self._all_words)

    @cached_property
    def _open_ended(self) -> list[Values]:
        """Those that read more than can be listed: a range's members, or the words for N/A."""
        return [v for v in self.values if v.parameter.classes or v.parameter.absent is not None]

    @cached_property
    def _folded_values(self) -> frozenset[str]:
        labels = {word for p in self.parameters for word in chain(suggestions(p), *p.aliases)}
        answers = BOOLEANS if any(p.is_boolean for p in self.parameters) else ()
        return frozenset([*map(fold, labels), *answers, "*"])

    @cached_property
    def has_blank_test(self) -> bool:
        """Whether every parameter has the value "", which makes a row of empty cells a test."""
        return bool(self.parameters) and all("" in p.labels for p in self.parameters)

    @cached_property
    def _all_words(self) -> frozenset[str]:
        return frozenset(word for p in self.parameters for word in (p.name, *suggestions(p)))
