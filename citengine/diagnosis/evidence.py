"""Sorting executed tests by what they can tell."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from citengine.analysis.evaluate import broken_constraints
from citengine.analysis.reasons import UnknownValues, breaks
from citengine.diagnosis.columns import Columns, Row
from citengine.model import FREE, Model
from citengine.model.tests import GivenTest
from citengine.space import valid_space
from citengine.wording import listed


@dataclass
class Evidence:
    """Each distinct test, with its positions among the outcomes.

    `breaking` has the failed tests that break a constraint, and `set_aside` those that cannot be
    used, each by its position and with the reason. `rows` has every outcome's test.
    """

    passed: dict[Row, list[int]] = field(default_factory=dict)
    failed: dict[Row, list[int]] = field(default_factory=dict)
    flaky: dict[Row, list[int]] = field(default_factory=dict)
    breaking: dict[int, str] = field(default_factory=dict)
    set_aside: dict[int, str] = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)


def sorted_out(columns: Columns, tests: Sequence[GivenTest], passed: Sequence[bool]) -> Evidence:
    model, evidence = columns.model, Evidence(rows=list(map(columns.row, tests)))
    invalid, unknown = _invalid(model, tests), UnknownValues(model)
    executions: dict[Row, list[int]] = defaultdict(list)
    for at, test in enumerate(tests):
        if test.unknown:
            reasons = (unknown.explain(*cell).reason for cell in test.unknown.items())
            evidence.set_aside[at] = " ".join(reasons)
        elif at in invalid:
            if not passed[at]:
                evidence.breaking[at] = invalid[at]
        elif FREE in test.codes and not passed[at]:
            # What a passed test states is cleared, but a failure may lie in what it leaves out.
            names = [name for name, c in zip(model.names, test.codes, strict=True) if c == FREE]
            evidence.set_aside[at] = f"Fill in the value that was used for {listed(names, 4)}."
        else:
            executions[evidence.rows[at]].append(at)
    for row, positions in executions.items():
        verdicts = {passed[at] for at in positions}
        if len(verdicts) > 1:
            evidence.flaky[row] = positions
        else:
            (evidence.passed if verdicts.pop() else evidence.failed)[row] = positions
    return evidence


def _invalid(model: Model, tests: Sequence[GivenTest]) -> dict[int, str]:
    whole = [at for at, test in enumerate(tests) if FREE not in test.codes]
    codes = np.array([tests[at].codes for at in whole], np.int16).reshape(-1, len(model.names))
    reasons = {
        whole[index]: breaks([model.all_constraints[at] for at in broken], together=False)
        for index, broken in broken_constraints(model, codes).items()
    }
    for at, test in enumerate(tests):
        if FREE in test.codes and (together := valid_space(model).why_not(test.codes)):
            reasons[at] = breaks(together, together=True)
    return reasons
