"""What a test's other cells say of those whose parameters do not always apply."""

from dataclasses import replace
from graphlib import TopologicalSorter

import numpy as np
from numpy.typing import NDArray

from citengine.analysis.evaluate import truths
from citengine.model import FREE, Model
from citengine.model.expressions import parameters_in
from citengine.model.tests import GivenTests


def settled(
    model: Model, stated: NDArray[np.int16], may_change: NDArray[np.bool_]
) -> NDArray[np.int16]:
    """The tests with N/A wherever a parameter does not apply, and FREE for an N/A where it does.

    A cell stays as it is if its `when` names an open one.
    """
    whens = {at: p.when.expression for at, p in enumerate(model.parameters) if p.when}
    named = {at: parameters_in(when) for at, when in whens.items()}
    codes = stated.copy()
    for at in filter(whens.__contains__, TopologicalSorter(named).static_order()):
        rows = np.flatnonzero(may_change[:, at] & (codes[:, named[at]] != FREE).all(axis=1))
        (applies,) = truths(model, [whens[at]], codes[rows])
        absent = np.array(model.parameters[at].absent)
        codes[rows[applies & (codes[rows, at] == absent)], at] = FREE
        codes[rows[~applies], at] = absent
    return codes


def with_implied(model: Model, given: GivenTests) -> GivenTests:
    """An empty cell is N/A where its parameter does not apply. Its test's `implied` says so."""
    if not (model.has_absent and given.tests):
        return given
    stated = np.array([test.codes for test in given.tests], np.int16)
    is_blank = stated == FREE
    for index, test in enumerate(given.tests):
        is_blank[index, list(test.unknown)] = False
    codes = settled(model, stated, is_blank)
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
