"""The exported function that takes the redundant tests out of a suite."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from typing import Unpack

from citengine.analysis.report import Report
from citengine.api import Tests, as_read, given_tests, goal_for
from citengine.errors import OptionError
from citengine.formats.tables.choices import Choices
from citengine.model import Model
from citengine.model.tests import GivenTests
from citengine.options import NegativeTests
from citengine.threads import job_count


@dataclass(frozen=True)
class Pruning:
    """`kept` and `dropped` are positions in the suite, and `report` is on the kept tests.

    No choice among the same tests that covers as much keeps fewer than `bound`.
    """

    kept: tuple[int, ...]
    dropped: tuple[int, ...]
    bound: int
    report: Report = field(repr=False)

    @property
    def fewest(self) -> bool:
        return len(self.kept) == self.bound


def prune(
    model: Model,
    suite: Tests,
    strength: int | None = None,
    *,
    negative_tests: NegativeTests | None = None,
    keep: Collection[int] = (),
    seeds: Tests | None = None,
    jobs: int | None = None,
    **choices: Unpack[Choices],
) -> Pruning:
    """As few of the suite's tests as can be found that cover all that it does.

    They try the same listed members and ends of classes. The tests at the positions in `keep`
    stay, and so do those that are invalid, break a rule on purpose, or hold one of the model's
    own seeds or of `seeds`. The other arguments are as for `verify`.
    """
    import numpy as np

    from citengine.analysis.pruning.cover import smallest_cover
    from citengine.analysis.pruning.holding import choices_among
    from citengine.analysis.verification import verify_given

    given = given_tests(model, as_read(model, suite, choices))
    goal = goal_for(model, suite, strength, negative_tests)
    tests, jobs = given.tests, job_count(jobs)
    if outside := [at for at in keep if at not in range(len(tests))]:
        raise OptionError(f"The suite has no test at position {outside[0]!r}.")
    before = verify_given(goal, tests, jobs, most_listed=0)
    staying = {*keep, *before.uncounted}
    for some in (model.seeds, seeds):
        staying.update(_holding(model, given, some))
    # Of tests that are the same, only one is a choice.
    distinct: dict[object, int] = {}
    counting = set(range(len(tests))).difference(before.uncounted)
    for at in (*sorted(counting & staying), *sorted(counting)):
        distinct.setdefault((tests[at].codes, frozenset(tests[at].members.items())), at)
    valid = np.array(sorted(distinct.values()), np.int64)
    needed, flags = choices_among(goal, [tests[at] for at in valid], np.isin(valid, list(staying)))
    staying.update(valid[needed].tolist())
    cover = smallest_cover(flags)
    kept = sorted([*staying, *valid[cover.columns].tolist()])
    report = verify_given(goal, [tests[at] for at in kept], jobs)
    if report.covered != before.covered:
        raise RuntimeError(f"The pruned suite failed verification, which is a bug: {report}")
    return Pruning(
        tuple(kept),
        tuple(sorted(set(range(len(tests))).difference(kept))),
        len(staying) + cover.bound,
        replace(report, notes=(*report.notes, *given.notes)),
    )


def _holding(model: Model, given: GivenTests, seeds: Tests | None) -> Iterator[int]:
    """Without these, an update would add the seeds again."""
    from citengine.seeds.joining import Entry, join_seeds
    from citengine.seeds.repair import cell_texts

    if seeds is not None and given.tests:
        entries = [Entry(cell_texts(model, test), test.row) for test in given.tests]
        joined = join_seeds(model, entries, given_tests(model, seeds), as_repaired=True)
        yield from (at for at in range(len(entries)) if joined.entries[at].seed_row)
