"""What goes on around the pipeline: tests that break a rule, the room for them, and the order."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from citengine.analysis.goal import Goal
from citengine.errors import OptionError, Problem
from citengine.generation.breakers import bound_with, new_breakers, with_breakers
from citengine.generation.costly import cheapest_order
from citengine.generation.entries import entries_of, with_entries
from citengine.generation.notes import noted, order_notes, size_notes
from citengine.generation.pipeline import shrink_suite
from citengine.model import Model
from citengine.model.tests import GivenTests
from citengine.options import Options
from citengine.progress import Monitor
from citengine.seeds.breaking import sort_out
from citengine.seeds.repair import plan_seeds
from citengine.space.breaking import BreakingSpace
from citengine.suites.planning import Planning
from citengine.suites.suite import Suite
from citengine.wording import counted, listed

Make = Callable[[Goal, GivenTests, Options, Monitor], Suite]


def planned_suite(
    make: Make, goal: Goal, given: GivenTests, options: Options, monitor: Monitor
) -> Suite:
    """`make` gives the ordinary tests, and is told to leave room for the others."""
    model, most, space = goal.model, options.max_tests, BreakingSpace(goal.model)
    given, kept, dropped = sort_out(model, space, given, options.on_conflict)
    _check_room(model, given, len(kept), options, monitor)
    added, notes = new_breakers(model, space, kept, monitor) if options.break_rules else ([], [])
    room = most and max(1, most - len(kept) - len(added))
    suite = make(goal, given, replace(options, max_tests=room), monitor)
    if full_size := suite.planning.full_size:
        full_size += len(kept) + len(added)
    if most:
        spare = most - len(suite) - len(kept)
        if unbroken := [f"'{breaker.rule}'" for breaker in added[spare:]]:
            message = f"There is no room for a test that breaks {listed(unbroken)}."
            notes.append(Problem(message, severity="warning"))
        added = added[:spare]
    planning = Planning(options.break_rules, most, options.costly, full_size)
    suite = replace(suite, planning=planning, dropped=(*suite.dropped, *dropped))
    if kept or added:
        suite = with_breakers(suite, goal, [*kept, *added], given.extra_columns, options.jobs)
    return noted(_in_cheapest_order(suite, goal, options.jobs), notes)


def shrink_planned(suite: Suite, options: Options, monitor: Monitor) -> Suite:
    """The tests that break a rule stay as they are."""
    goal, entries = Goal.of(suite.model, suite.report), entries_of(suite)
    breakers = {index: entry for index, entry in enumerate(entries) if entry.rule}
    plain = suite
    if breakers:
        plain = with_entries(suite, goal, [e for e in entries if not e.rule], options.jobs)
        own = replace(suite.lower_bound, size=suite.lower_bound.size - len(breakers))
        plain = replace(plain, lower_bound=own)
    smaller = shrink_suite(plain, options, monitor)
    if breakers:
        has_risen = smaller.lower_bound.size > plain.lower_bound.size
        bound = bound_with(smaller.lower_bound, len(breakers)) if has_risen else suite.lower_bound
        smaller = replace(smaller, lower_bound=bound)
    if len(smaller) == len(plain):
        return replace(suite, notes=smaller.notes, lower_bound=smaller.lower_bound)
    if breakers:
        entries = entries_of(smaller)
        for index, entry in breakers.items():
            entries.insert(index if entry.seed else len(entries), entry)
        smaller = with_entries(smaller, goal, entries, options.jobs)
    stale = (*size_notes(suite), *order_notes(suite))
    others = [note for note in suite.planning.notes if note not in stale]
    smaller = replace(
        smaller, notes=tuple(n for n in smaller.notes if n not in suite.planning.notes)
    )
    return noted(_in_cheapest_order(smaller, goal, options.jobs), others)


def _check_room(
    model: Model, given: GivenTests, breakers: int, options: Options, monitor: Monitor
) -> None:
    """Refuses at once a limit that has no room for the tests which must stay."""
    most, seeds = options.max_tests, len(given.tests) + len(model.seeds.rows if model.seeds else ())
    if not most or breakers + max(1, seeds) <= most:
        return
    # Some may be left out.
    seeds = len(plan_seeds(model, given, options.on_conflict, monitor)[0].seeds)
    if (size := breakers + max(1, seeds)) > most:
        also = "" if seeds else ", and needs one that breaks no rule"
        raise OptionError(
            f"The suite may have at most {counted(most, 'test')}, but must keep "
            f"{seeds + breakers:,} as seeds or from an earlier suite{also}. "
            f"Allow at least {size:,}, or keep fewer."
        )


def _in_cheapest_order(suite: Suite, goal: Goal, jobs: int) -> Suite:
    """The seeds keep their places."""
    if not (names := suite.planning.costly):
        return suite
    if suite.members:
        suite = _with_only_ends(suite, [suite.names.index(name) for name in names])
    setups = [tuple(map(suite.texts(index).__getitem__, names)) for index in range(len(suite))]
    entries, first = entries_of(suite), len(suite.seeds)
    order = cheapest_order(setups[first:], setups[first - 1] if first else None)
    return with_entries(
        suite, goal, [*entries[:first], *(entries[first + at] for at in order)], jobs
    )


def _with_only_ends(suite: Suite, positions: Sequence[int]) -> Suite:
    """A range would give each test another member, and so another setup. Its two ends will do."""
    members = tuple(dict(each) for each in suite.members)
    for row, own in list(zip(suite.rows, members, strict=True))[len(suite.seeds) :]:
        for position in own.keys() & positions:
            if own[position] not in (ends := suite.parameters[position].members_at(row[position])):
                own[position] = ends[0]
    return replace(suite, members=members)
