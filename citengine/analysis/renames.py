"""Which parameters and values of a changed model are the old ones under new names.

A respelling is a rename, and so is a parameter that keeps its named values. Anything else is only
a guess, until the user says that it is a rename.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

from citengine.errors import OptionError
from citengine.formats.tables.spelling import Values, Words, fold, numbers
from citengine.model import FREE, NOT_APPLICABLE, Model, Parameter, label
from citengine.model.system import require_model
from citengine.model.tests import Table

# It ends the title of the extra column that keeps a removed parameter's values.
REMOVED = " (removed)"

# Past this many pairs of a name that went and one that came, only respellings are recognised.
_MOST_PAIRS = 40_000
_SIMILAR = 0.7
# A match must beat its rivals by this much.
_MARGIN = 0.05
_ACCENT = re.compile(r"[\u0300-\u036f]")
# What parts two words. It has a meaning between two digits, as in 1-10, and where it may be a
# number's sign or decimal mark, as in UTC-5.
_JOINT = re.compile(
    r"(?<=[^\W_])[ _,.:;/|-]+(?=[^\W\d_])|(?<=[^\W\d_])[ _,.:;/|-]+(?<![,.-])(?=\d)"
)
_YES_OR_NO = frozenset(("true", "false", "yes", "no", "y", "n", "on", "off", "enabled", "disabled"))

Score = Callable[[str, str], float]


class Rename(NamedTuple):
    """Of a value of `parameter`, which has its new name. Without one, of whatever it fits."""

    old: str
    new: str
    parameter: str = ""

    def __str__(self) -> str:
        return f"{self.parameter}{':' * bool(self.parameter)}{self.old}={self.new}"


Told = Mapping[str, str] | Iterable[Sequence[str]]


@dataclass(frozen=True)
class Renames:
    """Each mapping leads from old to new. `values` is by the parameter's new name, and as text.

    `removed` and `added` name the parameters that have no counterpart. `guesses` may be renames,
    but are not taken as such. `confirmed` are those of the user's own that fitted.
    """

    parameters: dict[str, str]
    values: dict[str, dict[str, str]]
    removed: tuple[str, ...]
    added: tuple[str, ...]
    guesses: tuple[Rename, ...] = ()
    confirmed: tuple[Rename, ...] = ()

    def returning(self, titles: Sequence[str]) -> dict[str, str]:
        """Those of the titles that keep the values of a parameter which is back, with its name."""
        names = {fold(name + REMOVED): name for name in self.added}
        return {title: names[fold(title)] for title in titles if fold(title) in names}

    def apply(self, table: Table) -> Table:
        """The table with the new names. A column keeps its name if another has the new one."""
        titles = self.parameters | self.returning(table.header)
        header = _renamed(table.header, titles, taken=table.header)
        owners = list(self.values)
        words = Words(owners)
        columns = list(zip(*table.rows, strict=True))
        for position, title in enumerate(header if columns else ()):
            if len(found := words.find(title)) == 1:
                columns[position] = _renamed(columns[position], self.values[owners[found[0]]])
        return replace(table, header=header, rows=tuple(zip(*columns, strict=True)) or table.rows)

    def notes(self) -> list[str]:
        said = [f"The parameter '{a}' is now '{b}'." for a, b in self.parameters.items()]
        return said + [
            f"The value '{a}' of '{name}' is now '{b}'."
            for name, values in self.values.items()
            for a, b in values.items()
        ]


def as_renames(told: Told) -> list[Rename]:
    try:
        each = list(told.items() if isinstance(told, Mapping) else told)
        if not any(isinstance(rename, str) for rename in each):
            return [Rename(*map(str, rename)) for rename in each]
    except TypeError:
        pass
    raise OptionError("Give renames as {old: new}, or as a list of (old, new, parameter).")


def find_renames(old: Model, new: Model, renames: Told = ()) -> Renames:
    """What was renamed between two versions of a model. `renames` are those that the user knows."""
    require_model(old)
    require_model(new)
    told = as_renames(renames)
    before, after = ({p.name: p for p in model.parameters} for model in (old, new))
    labels = cache(
        lambda side, name: frozenset(map(_spelling, _declared((before, after)[side][name])))
    )
    has_names = cache(lambda name: any(map(_is_name, _positive_labels(before[name]))))

    def shared(a: str, b: str) -> float:
        """The share of their values that two parameters have in common, if it is at least half."""
        ours, theirs = labels(0, a), labels(1, b)
        share = len(ours & theirs) / max(len(ours), len(theirs))
        return share if share >= 0.5 else 0

    pairing = _Pairing(old.names, new.names, [each for each in told if not each.parameter])
    # Any two Booleans have the same values, and many ranges do.
    pairing.match(lambda a, b: has_names(a) and labels(0, a) <= labels(1, b))
    parameters, pairs = pairing.renames(), dict(pairing.pairs)
    removed, added, confirmed = tuple(pairing.gone), tuple(pairing.fresh), pairing.confirmed
    guesses = pairing.guess(
        lambda a, b: shared(a, b) and _similarity(a, b),
        lambda a, b: has_names(a) and shared(a, b),
        lambda a, b: pairing.same_place(a, b) and bool(shared(a, b)),
    )
    values = {}
    for a, b in pairs.items():
        was, now = _named_values(before[a], after[b]), _named_values(after[b], before[a])
        if was == now:
            continue
        fitting = [each for each in told if each.parameter in ("", a, b)]
        own = _Pairing(was, now, fitting + _synonyms(before[a], after[b]))
        confirmed += [each for each in own.confirmed if each in fitting]
        if renamed := own.renames():
            values[b] = renamed
        guesses += [guess._replace(parameter=b) for guess in _value_guesses(own)]
    return Renames(
        parameters, values, removed, added, tuple(guesses), tuple(dict.fromkeys(confirmed))
    )


def _declared(parameter: Parameter) -> tuple[str, ...]:
    return parameter.labels[: len(parameter.present)]


def _named_values(parameter: Parameter, other: Parameter) -> list[str]:
    """Its values and listed members, but for the numbers that the `other` has in a range."""
    texts, ranges = [], {code for code, each in enumerate(other.classes) if each and each.is_range}
    for code, name in enumerate(parameter.labels):
        each = parameter.class_at(code)
        texts += [name, *map(label, each.members if each and not each.is_range else ())]
    return [t for t in dict.fromkeys(texts) if t in other.codes or other.code_of(t) not in ranges]


def _synonyms(old: Parameter, new: Parameter) -> list[Rename]:
    """Old values that a table could still be written with, such as `Yes` for `true`, and classes
    that keep their members.
    """
    values, names = Values(new), dict(zip(map(str, new.classes), new.labels, strict=False))
    meanings = ((t, values.read(t)) for t in _named_values(old, new) if new.code_of(t) is None)
    return [
        Rename(text, values.text(readings[0]))
        for text, (readings, doubtful) in meanings
        if len(readings) == 1 and readings[0].code != FREE and not doubtful
    ] + [
        Rename(name, names[str(each)])
        for name, each in zip(old.labels, old.classes, strict=False)
        if each and str(each) in names
    ]


def _value_guesses(pairing: "_Pairing") -> list[Rename]:
    # 10 in the place of 5 is another quantity, and not another name.
    is_word = cache(lambda text: text != NOT_APPLICABLE and not numbers(fold(text)))
    return pairing.guess(
        lambda a, b: is_word(a) and is_word(b) and _similarity(a, b),
        lambda a, b: is_word(a) and is_word(b) and pairing.same_place(a, b),
    )


def _positive_labels(parameter: Parameter) -> list[str]:
    return [parameter.labels[code] for code in parameter.positives if code != parameter.absent]


def _is_name(text: str) -> bool:
    return fold(text) not in _YES_OR_NO and not numbers(fold(text))


def _spelling(text: str) -> str:
    """The same for `Credit card`, `credit_card` and `CreditCard`, but not for `C` and `C++`."""
    return _JOINT.sub("", _ACCENT.sub("", unicodedata.normalize("NFD", fold(text))))


class _Pairing:
    """Pairs old names with new ones: first the same, then those `told`, then respellings."""

    def __init__(self, old: Sequence[str], new: Sequence[str], told: Sequence[Rename]) -> None:
        self._old, self._new = old, new
        staying = set(new)
        self.pairs = {name: name for name in old if name in staying}
        self.confirmed: list[Rename] = []
        self._take_stock()
        for rename in told:
            if rename.old in self._old_gaps and rename.new in self._new_gaps:
                self.pairs[rename.old] = rename.new
                self.confirmed.append(rename)
                self._take_stock()
        for key in (fold, _spelling):
            fresh = _grouped(self.fresh, key)
            for spelling, (first, *rivals) in _grouped(self.gone, key).items():
                if not rivals and len(fresh[spelling]) == 1:
                    self.pairs[first] = fresh[spelling][0]
            self._take_stock()

    def guess(self, *scores: Score) -> list[Rename]:
        """Matches by each score in turn, and gives the pairs that this adds."""
        doubtful = self.gone
        for score in scores:
            self.match(score)
        return [Rename(name, self.pairs[name]) for name in doubtful if name in self.pairs]

    def match(self, score: Score) -> None:
        """Pairs the names that are clearly each other's best. A score of 0 means no match."""
        if len(self.gone) * len(self.fresh) > _MOST_PAIRS:
            return
        scores = {(a, b): score(a, b) for a in self.gone for b in self.fresh}
        for a in self.gone:
            b = _clear_best({b: scores[a, b] for b in self.fresh})
            if b is not None and _clear_best({rival: scores[rival, b] for rival in self.gone}) == a:
                self.pairs[a] = b
        self._take_stock()

    def same_place(self, a: str, b: str) -> bool:
        """Whether both lie between the same paired neighbours, and at the same place there."""
        return self._old_gaps[a] == self._new_gaps[b]

    def renames(self) -> dict[str, str]:
        return {a: self.pairs[a] for a in self._old if self.pairs.get(a, a) != a}

    def _take_stock(self) -> None:
        self._old_gaps = _gaps(self._old, self.pairs)
        self._new_gaps = _gaps(self._new, {name: name for name in self.pairs.values()})
        self.gone, self.fresh = list(self._old_gaps), list(self._new_gaps)


def _gaps(names: Sequence[str], paired: dict[str, str]) -> dict[str, tuple[object, ...]]:
    """For each unpaired name: its paired neighbours' new names, and its place between them."""
    gaps: dict[str, tuple[object, ...]] = {}
    left: str | None = None
    run: list[str] = []
    for name in (*names, None):
        if name is not None and name not in paired:
            run.append(name)
            continue
        right = None if name is None else paired[name]
        gaps |= {each: (left, right, at, len(run)) for at, each in enumerate(run)}
        left, run = right, []
    return gaps


def _grouped(names: Sequence[str], key: Callable[[str], str]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for name in names:
        groups[key(name)].append(name)
    return groups


def _clear_best(scores: dict[str, float]) -> str | None:
    *_, second, first = [0, 0, *sorted(scores.values())]
    return max(scores, key=scores.__getitem__) if first - second >= _MARGIN else None


def _similarity(a: str, b: str) -> float:
    """From `_SIMILAR` to 1 for names that are alike or of which one holds the other, else 0."""
    short, long = sorted(("".join(filter(str.isalnum, fold(x)))[:100] for x in (a, b)), key=len)
    ratio = SequenceMatcher(None, short, long).ratio() if short else 0
    if len(short) >= 3 and short in long:
        return max(ratio, _SIMILAR)
    return ratio if ratio >= _SIMILAR else 0


def _renamed(
    texts: Sequence[str], renames: dict[str, str], taken: Sequence[str] = ()
) -> tuple[str, ...]:
    olds = list(renames)
    words = Words(olds)
    changed = {}
    for text in set(texts):
        if len(found := words.find(text)) == 1 and renames[olds[found[0]]] not in taken:
            changed[text] = renames[olds[found[0]]]
    return tuple(changed.get(text, text) for text in texts)
