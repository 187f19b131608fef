"""Reviewing coverage: the curve, the pair matrix, the missing tuples, and cutting a suite.

Each function imports what it needs when it is called, so that this module and its results load
no numba.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Unpack

from citengine.analysis.coverage.curve import Curve, check_percent
from citengine.analysis.coverage.cutting import cut_notes
from citengine.analysis.coverage.execution import Execution, check_statuses, execution_of
from citengine.analysis.coverage.matrix import PairMatrix, PairState
from citengine.analysis.coverage.review import MissingPage, PairDetail, Review, counted_codes
from citengine.analysis.report import LowerBound, Report
from citengine.api import Tests, as_read, given_tests, goal_for, require_suite, with_id_column
from citengine.errors import OptionError
from citengine.formats.tables.choices import Choices
from citengine.model import FREE, Model
from citengine.options import NegativeTests
from citengine.suites.members import with_members
from citengine.suites.suite import DroppedSeed, Seed, Suite
from citengine.threads import job_count
from citengine.wording import counted, listed

if TYPE_CHECKING:
    from citengine.jit import Array

__all__ = [
    "Curve",
    "Execution",
    "MissingPage",
    "NegativeTests",
    "PairDetail",
    "PairMatrix",
    "PairState",
    "Review",
    "covered_by",
    "cut",
    "explain_pair",
    "missing_tuples",
    "review",
]


def review(
    model: Model,
    suite: Tests,
    strength: int | None = None,
    *,
    tests: int | None = None,
    percent: float | None = None,
    negative_tests: NegativeTests | None = None,
    statuses: Sequence[str | None] | None = None,
    jobs: int | None = None,
    **choices: Unpack[Choices],
) -> Review:
    """The coverage of a `Suite`, or of any tests that `verify` takes.

    The strength and `negative_tests` are by default the suite's own, or else 2 and "pairs". With
    `tests` or `percent`, only the start of the suite is reviewed: so many tests, or the fewest that
    reach that coverage. `statuses` are the tests' outcomes, where no column of a table has them.
    """
    _check_cut(tests, percent)
    given, jobs = given_tests(model, as_read(model, suite, choices)), job_count(jobs)
    if statuses is not None:
        check_statuses(statuses, len(given.tests))

    from citengine.analysis.coverage.measuring import curve_of, review_tests
    from citengine.analysis.verification import verify_given

    goal, uncut = goal_for(model, suite, strength, negative_tests), len(given.tests)
    report = verify_given(goal, given.tests[:tests], jobs)
    if percent is not None and (enough := curve_of(report).tests_for(percent)):
        report = verify_given(goal, given.tests[:enough], jobs)
    notes = (*report.notes, *given.notes, *cut_notes(model, given.tests, report, percent))
    given = with_id_column(replace(given, tests=given.tests[: report.tests]), model, suite)
    seeds, fixed = _own_cells(model, suite, report.tests), _fixed_cells(model, suite)
    report = replace(report, notes=notes)
    fixed, bound = fixed[: report.tests], _own_bound(model, suite, report)
    found = review_tests(model, given, uncut, report, seeds, fixed, bound, jobs)
    # A status that came with a generated suite's seeds is from before that suite.
    if statuses is None and isinstance(suite, Suite):
        return found
    return replace(found, execution=execution_of(model, given, report, statuses, jobs))


def cut(
    suite: Suite, *, tests: int | None = None, percent: float | None = None, jobs: int | None = None
) -> Suite:
    """The start of a suite: so many tests, or the fewest that reach a percentage of coverage.

    Its report is recounted, and a note says what the cut costs. Seeds past the cut move to
    `dropped`, with all that they said.
    """
    require_suite(suite)
    _check_cut(tests, percent)
    if tests is None and percent is None:
        raise OptionError("Give a number of tests or a percentage to cut the suite to.")

    from citengine.analysis.coverage.measuring import count_curve, curve_of
    from citengine.analysis.goal import Goal
    from citengine.analysis.rising import quick_baseline
    from citengine.analysis.verification import verify_given

    model, given = suite.model, given_tests(suite.model, suite).tests
    if percent is not None:
        tests = curve_of(suite.report).tests_for(percent)
    if tests is None or tests >= len(suite):
        return replace(suite, notes=(*suite.notes, *cut_notes(model, given, suite.report, percent)))
    goal, jobs = Goal.of(model, suite.report), job_count(jobs)
    report = verify_given(goal, given[:tests], jobs)
    notes = (note for note in suite.notes if note not in suite.planning.notes)
    shorter = replace(
        suite,
        rows=suite.rows[:tests],
        report=report,
        seeds=suite.seeds[:tests],
        free=suite.free[:tests],
        extra_cells=suite.extra_cells[:tests],
        ids=suite.ids[:tests],
        repairs=tuple(repair for repair in suite.repairs if repair.index < tests),
        dropped=(*suite.dropped, *_seeds_past(suite, tests)),
        notes=(*notes, *cut_notes(model, given, report, percent)),
        planning=replace(suite.planning, notes=()),
    )
    shorter = with_members(shorter, suite.members)
    if tests >= len(suite.seeds):
        return shorter
    bound = quick_baseline(goal, _fixed_cells(model, shorter), jobs).bound
    by_seeds = count_curve(goal, _own_cells(model, shorter, tests), jobs).covered[-1]
    return replace(shorter, lower_bound=bound, covered_by_seeds=by_seeds)


def covered_by(suite: Suite, indices: Iterable[int], *, jobs: int | None = None) -> Report:
    """The report on some of a suite's tests, given by their positions, by the suite's own goal."""
    require_suite(suite)
    tests, indices = given_tests(suite.model, suite).tests, list(indices)
    if outside := [index for index in indices if index not in range(len(tests))]:
        raise OptionError(f"The suite has no test at position {outside[0]!r}.")

    from citengine.analysis.goal import Goal
    from citengine.analysis.verification import verify_given

    goal = Goal.of(suite.model, suite.report)
    return verify_given(goal, [tests[index] for index in indices], job_count(jobs))


def explain_pair(review: Review, one: tuple[int, int], other: tuple[int, int]) -> PairDetail:
    """One cell of the matrix. Each side is a parameter's position, and a value's position in it."""
    from citengine.space import valid_space

    sizes = review.model.sizes
    codes = [FREE] * len(sizes)
    for parameter, code in (one, other):
        if parameter not in range(len(sizes)) or code not in range(sizes[parameter]):
            raise OptionError(f"The model has no value {code!r} of a parameter {parameter!r}.")
        codes[parameter] = code
    if one[0] == other[0]:
        raise OptionError("A pair needs values of two different parameters.")
    if reason := _why_exempt(review, sorted([one, other])):
        return PairDetail((), (), (), reason, exempt=True)
    holding = [
        number
        for number, test in enumerate(review.given.tests, 1)
        if test.codes[one[0]] == one[1] and test.codes[other[0]] == other[1]
    ]
    invalid = {test.index + 1 for test in review.report.invalid_tests}.intersection(holding)
    on_purpose = tuple(number for number in holding if number - 1 in review.report.broken_rules)
    covering = tuple(n for n in holding if n not in invalid and n not in on_purpose)
    space = valid_space(review.model)
    if review.model.negative_cells and {one, other}.isdisjoint(review.model.negative_cells):
        positive = space.positive
        covering = tuple(
            n for n in covering if positive and positive.allows(review.given.tests[n - 1].codes)
        )
        if space.allows(codes) and not (positive and positive.allows(codes)):
            reason = "It occurs only beside a negative value, which masks it."
            return PairDetail((), tuple(sorted(invalid)), (), reason, rule_tests=on_purpose)
    forbidding = () if covering else space.why_not(codes)
    verb = "forbid it together" if len(forbidding) > 1 else "forbids it"
    reason = f"{listed(forbidding)} {verb}." if forbidding else ""
    return PairDetail(covering, tuple(sorted(invalid)), forbidding, reason, rule_tests=on_purpose)


def _why_exempt(review: Review, cells: Iterable[tuple[int, int]]) -> str:
    for position, code in cells:
        parameter = review.model.parameters[position]
        if position in review.model.abstract:
            return f"'{parameter.name}' is abstract, so its pairs need no covering."
        if code == parameter.absent:
            return f"Where '{parameter.name}' does not apply, it is in no pair."
        if code in parameter.negatives and review.report.negative_tests == "once":
            return (
                f"{parameter.name} = {parameter.labels[code]} is an invalid input. Each is tested "
                "once, so its pairs need no covering."
            )
    return ""


def missing_tuples(
    review: Review,
    *,
    parameter: str = "",
    value: str = "",
    start: int = 0,
    count: int = 100,
    jobs: int | None = None,
) -> MissingPage:
    """A page of the missing tuples in which one member has such a parameter and such a value.

    A filter is a whole name or, failing that, any part of one, in any letter case. A negative
    value may be given with its `~`.
    """
    _check_count("The start", start, 0)
    _check_count("The count", count, 0)
    model, report = review.model, review.report
    if report.complete:
        return MissingPage(0, ())

    from citengine.analysis.coverage.missing import missing_page
    from citengine.analysis.goal import Goal

    codes = counted_codes(model, review.given, report)
    page = range(start, start + count)
    return missing_page(Goal.of(model, report), codes, parameter, value, page, job_count(jobs))


def _check_cut(tests: int | None, percent: float | None) -> None:
    if tests is not None and percent is not None:
        raise OptionError("Give a number of tests or a percentage, not both.")
    if tests is not None:
        _check_count("The number of tests", tests, 1)
    if percent is not None:
        check_percent(percent)


def _check_count(what: str, count: object, least: int) -> None:
    if isinstance(count, bool) or not isinstance(count, int) or count < least:
        raise OptionError(f"{what} must be a whole number from {least} up, not {count!r}.")


def _own_bound(model: Model, tests: Tests, report: Report) -> LowerBound | None:
    """A generated suite's, if the report is by the same goal and on all that the bound counts."""
    if not isinstance(tests, Suite) or tests.model is not model or tests.report.rule_tests:
        return None
    goals = {(each.strength, each.negative_tests) for each in (report, tests.report)}
    return tests.lower_bound if len(goals) == 1 and report.tests >= len(tests.seeds) else None


def _fixed_cells(model: Model, suite: Tests) -> "Array":
    """All that the generator had to keep, of the seeds and of the carried-over tests."""
    return _cells(model, suite, lambda seed: seed.kept | seed.released)


def _own_cells(model: Model, suite: Tests, tests: int) -> "Array":
    """What the user's seeds gave, up to the last seed among so many tests."""
    codes = _cells(model, suite, lambda seed: seed.own)[:tests]
    if isinstance(suite, Suite):
        # A test that breaks a rule covers nothing, whoever brought it.
        codes[[index for index in suite.report.broken_rules if index < len(codes)]] = FREE
    (seeded,) = (codes != FREE).any(axis=1).nonzero()
    return codes[: seeded.max(initial=-1) + 1]


def _cells(model: Model, suite: Tests, positions: Callable[[Seed], frozenset[int]]) -> "Array":
    """The codes at these positions, with FREE for the others. They hold for one model only."""
    import numpy as np

    width = len(model.sizes)
    if not isinstance(suite, Suite) or not _is_same(suite.model, model):
        return np.zeros((0, width), np.int16)
    codes = np.array(suite.rows[: len(suite.seeds)], np.int16).reshape(-1, width)
    for row, wanted in zip(codes, map(positions, suite.seeds), strict=False):
        if len(wanted) < width:
            row[[p for p in range(width) if p not in wanted]] = FREE
    return codes


def _is_same(model: Model, other: Model) -> bool:
    """A suite that was pickled has its own copy of the model."""
    return model is other or (bool(model.text) and model.text == other.text)


def _seeds_past(suite: Suite, tests: int) -> Iterator[DroppedSeed]:
    reason = f"It is past the cut at {counted(tests, 'test')}."
    old = {(repair.index, repair.parameter): repair.old for repair in suite.repairs}
    for index, seed in enumerate(suite.seeds[tests:], tests):
        cells = {
            name: old.get((index, name), text)
            for position, (name, text) in enumerate(suite.texts(index).items())
            if position in seed.kept or position in seed.released
        }
        extras = {name: text for name, text in suite.extras(index).items() if text}
        yield DroppedSeed(seed.row, reason, cells | extras, seed.in_model, seed.carried)
