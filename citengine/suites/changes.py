"""What became of each test, from one suite to the next."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from citengine.analysis.renames import Renames
from citengine.errors import Problem
from citengine.model import label
from citengine.suites.suite import BaseSuite, Change, Difference, DroppedSeed

Texts = Mapping[str, str | None]


class Tally(NamedTuple):
    """An update's tests by their kind of change, and then those whose expected result changes."""

    kept: int
    repaired: int
    edited: int
    added: int
    removed: int
    results: int

    def __str__(self) -> str:
        return ", ".join(self.phrases())

    def phrases(self) -> list[str]:
        counts = self._asdict()
        results = counts.pop("results")
        said = [f"{n:,} {k}" for k, n in counts.items() if n or k not in ("edited", "removed")]
        return said + [f"{results:,} with another expected result"] * bool(results)


def every_change(suite: BaseSuite) -> Iterator[Change]:
    """Of an update, each test and then each removed one. Of another suite, just its `changes`."""
    told = {change.index: change for change in suite.changes}
    for index in range(len(suite)):
        test_id = suite.ids[index] if suite.ids else None
        if index in told:
            yield told[index]
        elif suite.updated and index < len(suite.seeds) and suite.seeds[index].carried:
            yield Change("kept", index, suite.seeds[index].row, test_id)
        elif suite.updated:
            yield Change("added", index, None, test_id)
    yield from (change for change in suite.changes if change.index is None)


def tally(suite: BaseSuite) -> Tally:
    changes = list(every_change(suite))
    kinds: Counter[str] = Counter(change.kind for change in changes)
    counts = [kinds[kind] for kind in Tally._fields[:-1]]
    return Tally._make([*counts, sum(bool(change.results) for change in changes)])


def cell_differences(old: Texts, new: Texts, renames: Renames) -> tuple[Difference, ...]:
    """Each test is under its own model's names. To fill an empty cell is no change.

    Nor is a parameter that comes or goes, unless one seems to take another's place.
    """
    found = []
    for was, text in old.items():
        name = renames.parameters.get(was, was)
        same = text if text is None else renames.values.get(name, {}).get(text, text)
        if same not in (None, new.get(name, same)):
            found.append(Difference(name, text, new[name]))
    for gone, fresh, parameter in renames.guesses:
        if not parameter and old.get(gone) is not None:
            found += [Difference(gone, old[gone], None), Difference(fresh, None, new[fresh])]
    return tuple(found)


def result_differences(
    old: Mapping[str, Sequence[str | None]],
    new: Mapping[str, Sequence[str | None]],
    old_index: int,
    index: int,
) -> tuple[Difference, ...]:
    """From two suites' `result_cells`."""
    successors = replaced_results(old, new)
    was = {successors.get(name, name): cells[old_index] for name, cells in old.items()}
    now = {name: cells[index] for name, cells in new.items()}
    pairs = (Difference(name, was.get(name), now.get(name)) for name in now | was)
    return tuple(pair for pair in pairs if pair.old != pair.new)


def replaced_results(old: Collection[str], new: Collection[str]) -> dict[str, str]:
    """The names that went, each with one that came. A test that expects the same is unchanged."""
    gone, fresh = [n for n in old if n not in new], [n for n in new if n not in old]
    return dict(zip(gone, fresh, strict=False))


def model_notes(renames: Renames, extra_columns: Sequence[str]) -> list[Problem]:
    """What happens alike to every earlier test, which has these extra columns."""
    back = renames.returning(extra_columns).values()
    messages = renames.notes()
    messages += [f"The parameter '{name}' is gone." for name in renames.removed]
    messages += [
        f"The parameter '{name}' is back, so earlier tests get the values that they last had."
        if name in back
        else f"The parameter '{name}' is new, so earlier tests gain a value."
        for name in renames.added
    ]
    return [Problem(message, severity="note") for message in messages]


def repair_reasons(suite: BaseSuite) -> dict[int, str]:
    """By the test's position."""
    reasons: dict[int, dict[str, None]] = defaultdict(dict)
    for repair in suite.repairs:
        reasons[repair.index][repair.reason] = None
    return {index: " ".join(each) for index, each in reasons.items()}


def repairs_as_changes(
    suite: BaseSuite, dropped: Sequence[DroppedSeed], dropped_ids: Sequence[int]
) -> tuple[Change, ...]:
    """For an update that was stored before suites had `changes`."""
    cells = defaultdict(list)
    for repair in suite.repairs:
        if suite.seeds[repair.index].carried:
            cells[repair.index].append(Difference(repair.parameter, repair.old, label(repair.new)))
    reasons, ids = repair_reasons(suite), suite.ids or (None,) * len(suite)
    return (
        *(
            Change("repaired", at, suite.seeds[at].row, ids[at], tuple(each), (), reasons[at])
            for at, each in cells.items()
        ),
        *(
            Change("removed", None, seed.row, test_id, reason=seed.reason)
            for seed, test_id in zip(dropped, dropped_ids, strict=False)
        ),
    )
