"""Few tests for the tuples that others leave, and those that avoided values put out of reach."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from citengine.analysis.bound import find_baseline
from citengine.analysis.counting import TupleCounter
from citengine.analysis.goal import Goal
from citengine.analysis.parts import NONE, Part, negative_holders
from citengine.analysis.verification import LISTED_MISSING
from citengine.generation.build.starts import smallest_build
from citengine.generation.fit.search import Search
from citengine.generation.preparation import jobs_for
from citengine.jit import Array
from citengine.model import Value
from citengine.options import Options
from citengine.progress import Monitor

_WORK = 15_000_000


def further_tests(
    goal: Goal, open_goal: Goal, done: Array, only: Array | None, options: Options, monitor: Monitor
) -> Array:
    """Tests of `open_goal`, whose model is the goal's with more constraints.

    They cover all that it can of what `done` lacks and `only` holds. Those are valid in `goal`.
    """
    tests = [nothing := done[:0]]
    baseline = find_baseline(open_goal, nothing, options.jobs, monitor.tick)
    for share, job in zip(
        baseline.shares, jobs_for(baseline, nothing, options, monitor), strict=True
    ):
        part, rows = share.part, smallest_build(job, share.feasible)
        search = Search(open_goal, part, job, rows)
        search.wanted &= search.holders(_within(goal, part, done)) == 0
        if only is not None:
            search.wanted &= search.holders(_within(goal, part, only)) > 0
        tests.append(part.outward(_fewest(search, rows)))
        monitor.tick()
    return np.concatenate(tests)


def _within(goal: Goal, part: Part, tests: Array) -> Array:
    if part.negative:
        return part.inward(tests[tests[:, part.negative[0]] == part.negative[1]])
    return part.inward(tests[negative_holders(goal, tests) == NONE])


def _fewest(search: Search, rows: Array) -> Array:
    """Rows that hold every wanted tuple, as `rows` do."""
    lacking, useful = search.wanted.copy(), []
    gains = [int(lacking[search.tuples_in(row)].sum()) for row in rows]
    for index in np.argsort(np.negative(gains), kind="stable"):
        if lacking[tuples := search.tuples_in(rows[index])].any():
            lacking[tuples] = False
            useful.append(index)
    rows, too_few = rows[useful], search.fewest_conceivable - 1
    while len(rows) - too_few > 1:
        found = search.improved(rows[: (len(rows) + too_few) // 2], _WORK)
        rows, too_few = (rows, len(found.rows)) if found.missing else (found.rows, too_few)
    return rows


def deferred(
    goal: Goal, tests: Array, only: Array | None, jobs: int
) -> tuple[int, tuple[dict[str, Value], ...]]:
    """How many tuples the tests lack, of those that `only` holds, and the first of them."""
    without = TupleCounter(goal, tests)
    together = None if only is None else TupleCounter(goal, np.concatenate([tests, only]))
    count, groups = 0, list[Array]()
    for counts in without.counts(jobs):
        lacking = counts.missing
        if together:
            lacking = lacking - next(together.counts(1, [counts.groups])).missing
        count += int(lacking.sum())
        groups += list(counts.groups[lacking > 0][: LISTED_MISSING - len(groups)])

    def listing() -> Iterator[dict[str, Value]]:
        for group in groups:
            unasked = set(map(tuple, together.missing_in(group).tolist())) if together else ()
            members = [goal.model.parameters[position] for position in group]
            for codes in without.missing_in(group).tolist():
                if tuple(codes) not in unasked:
                    yield {p.name: p.values[code] for p, code in zip(members, codes, strict=True)}

    return count, tuple(islice(listing(), LISTED_MISSING))
