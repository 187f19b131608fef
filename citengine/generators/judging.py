"""Our verifier's verdict on what any generator gave."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from citengine.analysis.goal import Goal
from citengine.analysis.report import Report
from citengine.analysis.verification import verify_given
from citengine.jit import Array
from citengine.model import FREE
from citengine.model.tests import GivenTests
from citengine.wording import counted


class Verdict(NamedTuple):
    outcome: Literal["success", "invalid", "incomplete"]
    reason: str
    report: Report


def judge(goal: Goal, output: GivenTests, seeds: Sequence[Sequence[int]], jobs: int) -> Verdict:
    report = verify_given(goal, output.tests, jobs, most_listed=1)
    if report.invalid:
        first = report.invalid_tests[0]
        reason = f"{counted(report.invalid, 'invalid test')}. Test {first.index + 1}: "
        return Verdict("invalid", reason + first.reason, report)
    if report.missing:
        missing = counted(report.missing, f"feasible {report.noun}")
        return Verdict("incomplete", f"It misses {missing}.", report)
    codes = as_array(goal, [test.codes for test in output.tests])
    lost = sum(
        not (index < len(codes) and holding(codes[index], seed)) and not holding(codes, seed).any()
        for index, seed in enumerate(as_array(goal, seeds))
    )
    if lost:
        return Verdict("incomplete", f"It leaves out {counted(lost, 'seed')}.", report)
    return Verdict("success", "", report)


def as_array(goal: Goal, rows: Sequence[Sequence[int]]) -> Array:
    return np.array(rows, np.int16).reshape(-1, len(goal.model.names))


def holding(tests: Array, seed: Array) -> Array:
    """For each test, whether it has all of the seed's cells."""
    return np.asarray(((tests == seed) | (seed == FREE)).all(axis=-1))
