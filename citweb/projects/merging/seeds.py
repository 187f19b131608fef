"""A three-way merge of seed tables: first their columns, and then their rows."""

from collections import Counter

from citweb.models import Seeds
from citweb.projects.merging.lines import Conflict, Merge, merge_lines
from citweb.seeds.table import make_seeds

# A column's name, and how many before it have the same. It keeps this through a rename.
Key = tuple[str, int]
Row = tuple[str, ...]


class _Side:
    """A table whose columns are known by the base's keys."""

    def __init__(self, seeds: Seeds, base: "_Side | None" = None) -> None:
        seen: Counter[str] = Counter()
        self.rows, self.names = seeds["rows"], dict[Key, str]()
        for name in seeds["header"]:
            self.names[name, seen[name]] = name
            seen[name] += 1
        self._places = {key: place for place, key in enumerate(self.names)}
        if base and not self.rows:
            self.names = base.names
        elif base:
            self._follow_renames(base)

    def values(self, key: Key) -> Counter[str]:
        place = self._places.get(key)
        return Counter(() if place is None else filter(str.strip, (r[place] for r in self.rows)))

    def rows_under(self, keys: list[Key]) -> list[Row]:
        places = [self._places.get(key) for key in keys]
        return [tuple("" if at is None else row[at] for at in places) for row in self.rows]

    def _follow_renames(self, base: "_Side") -> None:
        """A column was renamed if a new one holds most of its cells."""
        new = {key: self.values(key) for key in self.names if key not in base.names}
        old_keys = {}
        for gone in (key for key in base.names if key not in self.names):
            cells = base.values(gone)
            heirs = (key for key in new if 2 * (cells & new[key]).total() > cells.total())
            if heir := next(heirs, None):
                old_keys[heir] = gone
                del new[heir]
        self.names = {old_keys.get(key, key): name for key, name in self.names.items()}
        self._places = {key: place for place, key in enumerate(self.names)}


def merge_seeds(base_seeds: Seeds, my_seeds: Seeds, their_seeds: Seeds) -> Merge[Seeds]:
    base = _Side(base_seeds)
    mine, theirs = _Side(my_seeds, base), _Side(their_seeds, base)
    keys = [key for key in _in_order(base, mine, theirs) if _stays(key, base, mine, theirs)]
    names = theirs.names | mine.names
    titles = [names[key] for key in keys]

    def show(row: Row) -> str:
        return " · ".join(f"{a}: {b}" for a, b in zip(titles, row, strict=True) if b.strip())

    rows = merge_lines(
        base.rows_under(keys), mine.rows_under(keys), theirs.rows_under(keys), "Row", show
    )
    own, other = _header(keys, base, mine, theirs), _header(keys, base, theirs, mine)
    renamed = [Conflict("Column", [a], [b]) for a, b in zip(own, other, strict=True) if a != b]
    return Merge(
        make_seeds(own, rows.with_mine),
        make_seeds(other, rows.with_theirs),
        make_seeds(own, rows.with_both),
        renamed + rows.conflicts,
    )


def _in_order(base: _Side, mine: _Side, theirs: _Side) -> list[Key]:
    """Every column of either side. One that only the second has follows its left neighbour."""
    first, second = (mine, theirs) if list(theirs.names) == list(base.names) else (theirs, mine)
    keys, place = list(first.names), 0
    for key in second.names:
        if key not in first.names:
            keys.insert(place, key)
        place = keys.index(key) + 1
    return keys


def _stays(key: Key, base: _Side, mine: _Side, theirs: _Side) -> bool:
    """A column that one side deleted stays if the other wrote in it."""
    if key in mine.names and key in theirs.names:
        return True
    keeper, other = (mine, theirs) if key in mine.names else (theirs, mine)
    written = bool(keeper.values(key) - base.values(key))
    if key in base.names:
        return written
    # A grid gives a new parameter an empty column, even where the other side renamed one to it.
    return written or keeper.names[key] not in other.names.values()


def _header(keys: list[Key], base: _Side, winner: _Side, loser: _Side) -> list[str]:
    renamed = {key: name for key, name in winner.names.items() if name != base.names.get(key)}
    names = winner.names | loser.names | renamed
    return [names[key] for key in keys]
