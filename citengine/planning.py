"""Further tests, for what those that could be executed leave uncovered."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from citengine.analysis.results import expected_results
from citengine.api import Tests, given_tests, goal_for
from citengine.errors import LimitError, ModelError
from citengine.model import Model, Value
from citengine.options import NegativeTests, Options
from citengine.progress import Monitor, Stop
from citengine.suites.suite import as_columns, as_texts, shown
from citengine.threads import job_count

if TYPE_CHECKING:
    from citengine.analysis.goal import Goal
    from citengine.jit import Array


@dataclass(frozen=True)
class Rest:
    """Further `tests`, with their cells as `texts` and their expected `results` as text.

    They add `covered` tuples. Another `deferred` are feasible, but only in tests that have what is
    avoided. `deferred_tuples` lists those, or the first of them when there are many.
    """

    tests: list[dict[str, Value | None]]
    texts: list[dict[str, str]] = field(repr=False)
    results: list[dict[str, str | None]] = field(repr=False)
    covered: int
    deferred: int
    deferred_tuples: tuple[dict[str, Value], ...] = field(repr=False)


def cover_rest(
    model: Model,
    done: Tests,
    strength: int | None = None,
    *,
    negative_tests: NegativeTests | None = None,
    only: Tests | None = None,
    avoid: Iterable[Mapping[str, object]] = (),
    random_seed: int = 0,
    jobs: int | None = None,
    stop: Stop | None = None,
) -> Rest:
    """Few tests that cover what the `done` tests do not or, of that, `only` what some others hold.

    None of them has all the values of any dict in `avoid`. The goal is chosen as for `verify`.
    """
    import numpy as np

    from citengine.analysis.avoiding import Avoidance
    from citengine.analysis.goal import Goal
    from citengine.analysis.verification import verify_codes
    from citengine.generation.fit.rest import deferred, further_tests
    from citengine.generation.fit.search import MOST_TUPLES
    from citengine.suites.members import choose_members

    options = Options(job_count(jobs), random_seed=random_seed)
    goal, avoidance = goal_for(model, done, strength, negative_tests), Avoidance(model, avoid)
    if goal.tuples > MOST_TUPLES:
        raise LimitError(
            f"Further tests can be found for up to {MOST_TUPLES:,} combinations, and this model "
            f"has {goal.tuples:,}. Lower the strength."
        )
    covering = _valid_codes(goal, done, options.jobs)
    held = None if only is None else _valid_codes(goal, only, options.jobs)
    open_goal = Goal(avoidance.model, goal.strength, goal.negative_tests)
    try:
        further = further_tests(goal, open_goal, covering, held, options, Monitor(None, stop))
    except ModelError:  # No valid test does without what is avoided.
        further = covering[:0]
    every = np.concatenate([covering, further])
    report = verify_codes(goal, every, options.jobs, lambda: None)
    if not report.valid:
        raise RuntimeError(f"The further tests failed verification, which is a bug: {report}")
    rows = further.tolist()
    tests = [
        shown(
            model.parameters, row, {p: avoidance.member_for(p, row[p], m) for p, m in own.items()}
        )
        for row, own in zip(rows, choose_members(model.parameters, rows), strict=True)
    ]
    results = as_columns(model, expected_results(model, rows))
    return Rest(
        tests,
        list(map(as_texts, tests)),
        [{name: cells[at] for name, cells in results.items()} for at in range(len(rows))],
        sum(report.gains[len(covering) :]),
        *deferred(goal, every, held, options.jobs),
    )


def _valid_codes(goal: "Goal", tests: Tests, jobs: int) -> "Array":
    import numpy as np

    from citengine.analysis.verification import verify_given
    from citengine.seeds.repair import codes_of

    given = given_tests(goal.model, tests).tests
    report = verify_given(goal, given, jobs, most_listed=0)
    return np.delete(codes_of(goal.model, given), report.uncounted, axis=0)
