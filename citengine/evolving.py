"""The exported functions that take a suite along as its model and its seeds change.

Each imports what it needs when it is called, so that importing the package loads no solver.
"""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

from citengine.analysis.renames import Rename, Told, as_renames, find_renames
from citengine.api import Tests, as_read, generate, given_tests, strength_for
from citengine.errors import CancelledError, OptionError, Problem
from citengine.formats.tables.choices import Choices
from citengine.model import Model
from citengine.model.tests import Table
from citengine.suites.files import SuiteFile, load_suite_file, without_repeats
from citengine.suites.ids import with_ids
from citengine.suites.numbering import numbered
from citengine.suites.planning import inherited
from citengine.suites.suite import BaseSuite, Suite

if TYPE_CHECKING:
    from citengine.seeds.updating import OldTests, Update


def update(
    old: Model,
    new: Model,
    suite: Tests,
    strength: int | None = None,
    *,
    seeds: Tests | None = None,
    all_seeds: bool = False,
    renames: Told = (),
    remove: Collection[int] = (),
    **options: Any,
) -> "Update":
    """A suite for the new model that keeps as much as it can of the old model's suite.

    The strength is by default that of `suite`, if it has one, or else 2. The other options are
    those of `generate`, and a `Suite` passes on those for its error tests, its size and its order.
    The old tests come first, then those of the new model's own seeds and of
    `seeds` that no old test holds. An old test keeps its ID, and a new one has none yet.

    A seed with an old test's ID gives that test its values. With `all_seeds`, `seeds` is the whole
    of today's table, so one that is like a missing seed does too. `renames` are those that would
    otherwise only be guessed, and `remove` has the positions of old tests to leave out.
    Options such as `sheet` say how to read the file of `suite`.
    """
    tests = _old_tests(old, new, as_read(old, suite, _choices(options)), renames)
    options = inherited(suite, tests.renames.parameters, new.names) | options
    return _updated(tests, new, strength_for(suite, strength), options, seeds, all_seeds, remove)


def update_file(
    model: Model,
    file: SuiteFile | str | os.PathLike[str],
    strength: int = 2,
    *,
    old: Model | None = None,
    ids: bool = False,
    seeds: Tests | None = None,
    renames: Told = (),
    **options: Any,
) -> "Update":
    """As `update`, for a suite in a file. Its table stands in for the `old` model, if need be.

    If it has a column of IDs, or with `ids`, each test has one afterwards.
    """
    from citengine.seeds.former import former_of

    if not isinstance(file, SuiteFile):
        file = load_suite_file(file, old or model, **_choices(options))
    table, guesses = without_repeats(file), tuple[Rename, ...]()
    if old:
        tests = _old_tests(old, model, table, renames)
    else:
        # The table's reader knows some renamed parameters by their values.
        taken = set(model.names).intersection(table.header)
        told = [each for each in as_renames(renames) if each.parameter or each.new not in taken]
        former, given, results, guesses = former_of(model, table, told)
        tests = _old_tests(former, model, given, told, results)
    made = _updated(tests, model, strength, options, seeds)
    # Beside the old model, a column that repeats itself is taken for labels, and stays as it is.
    labels = [label for label in file.ids if label]
    if ids or (file.has_ids and not (old and len(set(labels)) < len(labels))):
        made = replace(
            made, suite=numbered(made.suite, file.last_id, table.source, file.ids_by_row)
        )
    return replace(made, renames=replace(made.renames, guesses=(*guesses, *made.renames.guesses)))


def _choices(options: dict[str, Any]) -> Choices:
    """Takes them out of the options."""
    return cast(Choices, {k: options.pop(k) for k in Choices.__annotations__ if k in options})


def _updated(
    tests: "OldTests",
    new: Model,
    strength: int,
    options: dict[str, Any],
    seeds: Tests | None = None,
    all_seeds: bool = False,
    remove: Collection[int] = (),
) -> "Update":
    from citengine.seeds.joining import with_promises

    own, more = given_tests(new, new.seeds or ()), given_tests(new, () if seeds is None else seeds)
    repairing = options.get("on_conflict", "repair") == "repair"
    joined = tests.joined(own, more, all_seeds, remove := set(remove), repairing)
    joined.notes.extend(more.notes)
    given = given_tests(new, [entry.cells for entry in joined.entries])
    made = generate(
        replace(new, seeds=None) if new.seeds else new,
        strength,
        seeds=with_promises(given, joined.entries),
        **options,
    )
    return tests.account_for(made, joined, remove)


def deleted_seeds(suite: Suite, model: Model, seeds: Tests, renames: Told = ()) -> list[int]:
    """The positions of the suite's tests that came from a seed which `seeds` no longer has."""
    own, today = given_tests(model, model.seeds or ()), given_tests(model, seeds)
    return _old_tests(suite.model, model, suite, renames).joined(own, today, True, ()).unseeded


def as_seeds(
    suite: Suite, model: Model, seeds: Tests = (), renames: Told = ()
) -> tuple[Table, int]:
    """A table of seeds for `model`, which may have changed: the suite's tests with their IDs,
    above the `seeds` that none of them holds. The number of those comes with it.
    """
    from citengine.seeds.joining import join_seeds
    from citengine.seeds.stale import Statuses

    old = _old_tests(suite.model, model, suite, renames).entries()
    entries = join_seeds(model, old, given_tests(model, seeds)).entries
    tests, names = [entry.cells for entry in entries], set(model.names)
    titles = list(dict.fromkeys(title for test in tests for title in test if title not in names))
    extras = [tuple(test.get(title) or "" for title in titles) for test in tests]
    extras, cleared = Statuses(titles, extras).clear(extras, [entry.altered for entry in entries])
    (id_title, *titles), cells = with_ids(model.names, titles, extras, [e.label for e in entries])
    rows = tuple(
        (label, *(test.get(name) or "" for name in model.names), *rest)
        for test, (label, *rest) in zip(tests, cells, strict=True)
    )
    header = (id_title, *model.names, *titles)
    notes = (Problem(cleared, severity="note"),) if cleared else ()
    return Table(header, rows, tuple(range(2, len(rows) + 2)), notes=notes), len(entries) - len(old)


def regenerate(
    model: Model,
    earlier: Iterable[BaseSuite],
    strength: int = 2,
    *,
    seeds: Tests | None = None,
    renames: Told = (),
    **options: Any,
) -> Suite:
    """As `generate`, but a seed that has the ID of an `earlier` test takes that test's values for
    its empty cells. The newest suite comes first.
    """
    from citengine.seeds.recalling import recalled, with_recalled_marked

    given = given_tests(model, () if seeds is None else seeds)
    filled = recalled(model, given, earlier, as_renames(renames))
    return with_recalled_marked(generate(model, strength, seeds=filled, **options), given, filled)


def with_afresh(suite: Suite, seeds: Tests | None = None, **options: Any) -> Suite:
    """The suite with its `afresh`, if it is minimal only given the tests that it must keep.

    That takes another run: from `seeds` if tests were carried over, and otherwise from nothing.
    """
    if not (suite.minimal and suite.must_keep):
        return suite
    model = suite.model
    if not suite.carried_count:
        model, seeds = replace(model, seeds=None) if model.seeds else model, None
    options = inherited(suite) | options
    try:
        return replace(suite, afresh=len(generate(model, suite.strength, seeds=seeds, **options)))
    except CancelledError:
        return suite


def _old_tests(
    old: Model,
    new: Model,
    tests: Tests,
    renames: Told,
    results: Mapping[str, Sequence[str | None]] | None = None,
) -> "OldTests":
    from citengine.seeds.updating import OldTests

    told = as_renames(renames)
    given, found = given_tests(old, tests), find_renames(old, new, told)
    for rename in told:
        if rename not in found.confirmed:
            raise OptionError(
                f"'{rename.old}' cannot have been renamed to '{rename.new}'. The first must be a "
                "parameter or a value of the old model only, and the second of the new one only."
            )
    return OldTests(old, new, given, tests if isinstance(tests, Suite) else None, found, results)
