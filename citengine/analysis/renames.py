"""Which parameters and values of a changed model are the old ones under new names."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cache

from citengine.formats.tables.spelling import Words, fold, numbers
from citengine.model import Model, Parameter
from citengine.model.system import require_model
from citengine.model.tests import Table

# Past this many pairs of a name that went and one that came, only respellings are recognised.
_MOST_PAIRS = 40_000
_SIMILAR = 0.7
# A match must beat its rivals by this much, or it would be a guess.
_MARGIN = 0.05

Score = Callable[[str, str], float]


@dataclass(frozen=True)
class Renames:
    """Each mapping leads from old to new. `values` is by the parameter's new name, and as text.

    `removed` and `added` name the parameters that have no counterpart.
    """

    parameters: dict[str, str]
    values: dict[str, dict[str, str]]
    removed: tuple[str, ...]
    added: tuple[str, ...]

    def apply(self, table: Table) -> Table:
        """The table with the new names. A column keeps its name if another has the new one."""
        header = _renamed(table.header, self.parameters, taken=table.header)
        owners = list(self.values)
        words = Words(owners)
        columns = list(zip(*table.rows, strict=True))
        for position, title in enumerate(header if columns else ()):
            if len(found := words.find(title)) == 1:
                columns[position] = _renamed(columns[position], self.values[owners[found[0]]])
        return replace(table, header=header, rows=tuple(zip(*columns, strict=True)) or table.rows)


def find_renames(old: Model, new: Model) -> Renames:
    """What was renamed between two versions of a model. Where that is unclear, nothing was."""
    require_model(old)
    require_model(new)
    before, after = ({p.name: p for p in model.parameters} for model in (old, new))
    labels = cache(lambda model, name: frozenset(map(fold, (before, after)[model][name].labels)))

    def shared(a: str, b: str) -> float:
        """The share of their values that two parameters have in common, if it is at least half."""
        ours, theirs = labels(0, a), labels(1, b)
        share = len(ours & theirs) / max(len(ours), len(theirs))
        return share if share >= 0.5 else 0

    def telling(a: str, b: str) -> float:
        # Any two Booleans have the same values, and many ranges do.
        return 0 if before[a].is_boolean or before[a].is_numeric else shared(a, b)

    pairing = _Pairing(old.names, new.names)
    pairing.match(lambda a, b: shared(a, b) and _similarity(a, b))
    pairing.match(telling)
    pairing.match(lambda a, b: pairing.same_place(a, b) and bool(shared(a, b)))
    values = {b: _renamed_values(before[a], after[b]) for a, b in pairing.pairs.items()}
    return Renames(
        pairing.renames(),
        {name: renames for name, renames in values.items() if renames},
        tuple(pairing.gone),
        tuple(pairing.fresh),
    )


def _renamed_values(old: Parameter, new: Parameter) -> dict[str, str]:
    if old.labels == new.labels or any(p.is_boolean or p.is_numeric for p in (old, new)):
        return {}

    @cache
    def is_name(text: str) -> bool:
        # 10 in the place of 5 is another quantity, and not another name.
        return not numbers(fold(text))

    pairing = _Pairing(old.labels, new.labels)
    pairing.match(lambda a, b: is_name(a) and is_name(b) and _similarity(a, b))
    pairing.match(lambda a, b: is_name(a) and is_name(b) and pairing.same_place(a, b))
    return pairing.renames()


class _Pairing:
    """Pairs old names with new ones: first those that are the same, but for case and spacing."""

    def __init__(self, old: Sequence[str], new: Sequence[str]) -> None:
        self._old, self._new = old, new
        known = set(new)
        self.pairs = {name: name for name in old if name in known}
        self._take_stock()
        gone, fresh = Words(self.gone).folded, Words(self.fresh).folded
        for spelling, (first, *rivals) in gone.items():
            if not rivals and len(fresh.get(spelling, ())) == 1:
                self.pairs[self.gone[first]] = self.fresh[fresh[spelling][0]]
        self._take_stock()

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
        """Whether both lie between the same neighbours that have been paired."""
        return self._old_gaps[a] == self._new_gaps[b]

    def renames(self) -> dict[str, str]:
        return {a: self.pairs[a] for a in self._old if self.pairs.get(a, a) != a}

    def _take_stock(self) -> None:
        self._old_gaps = _gaps(self._old, self.pairs)
        self._new_gaps = _gaps(self._new, {name: name for name in self.pairs.values()})
        self.gone, self.fresh = list(self._old_gaps), list(self._new_gaps)


def _gaps(names: Sequence[str], paired: dict[str, str]) -> dict[str, list[str | None]]:
    """For each unpaired name, the new names of its paired neighbours."""
    gaps = {}
    gap: list[str | None] = [None]
    for name in names:
        if name in paired:
            gap.append(paired[name])
            gap = [paired[name]]
        else:
            gaps[name] = gap
    return gaps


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
