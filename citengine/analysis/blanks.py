"""An empty cell is N/A where the test's other cells say that its parameter does not apply."""

from dataclasses import replace

import numpy as np

from citengine.analysis.evaluate import broken_constraints
from citengine.model import FREE, Model
from citengine.model.expressions import parameters_in
from citengine.model.tests import GivenTests


def with_implied(model: Model, given: GivenTests) -> GivenTests:
    """Each test's `implied` tells which cells these were."""
    waiting = {at: p.when for at, p in enumerate(model.parameters) if p.when}
    if not waiting or not given.tests:
        return given
    stated = np.array([test.codes for test in given.tests], np.int16)
    codes, is_blank = stated.copy(), stated == FREE
    for index, test in enumerate(given.tests):
        is_blank[index, list(test.unknown)] = False
    # These bring no constraints of their own.
    plain = tuple(replace(p, negatives=frozenset(), when=None) for p in model.parameters)
    # One parameter's condition may name another that does not apply.
    named = {at: list(parameters_in(when.expression)) for at, when in waiting.items()}
    due = set(waiting)
    while due:
        at = due.pop()
        is_settled = (codes[:, named[at]] != FREE).all(axis=1)
        rows = np.flatnonzero(is_blank[:, at] & is_settled)
        condition = Model(model.name, plain, (waiting[at],))
        if len(rows) and (false := list(broken_constraints(condition, codes[rows]))):
            codes[rows[false], at], is_blank[rows[false], at] = plain[at].absent, False
            due.update(other for other in waiting if at in named[other])
    tests = list(given.tests)
    for index in np.flatnonzero((codes != stated).any(axis=1)).tolist():
        implied = frozenset(np.flatnonzero(codes[index] != stated[index]).tolist())
        tests[index] = replace(tests[index], codes=tuple(codes[index].tolist()), implied=implied)
    return replace(given, tests=tuple(tests))


def as_stated(given: GivenTests) -> GivenTests:
    """With those cells empty again. A seed's repair may make their parameters apply."""
    tests = (
        replace(
            test,
            codes=tuple(FREE if at in test.implied else c for at, c in enumerate(test.codes)),
            implied=frozenset(),
        )
        if test.implied
        else test
        for test in given.tests
    )
    return replace(given, tests=tuple(tests))
