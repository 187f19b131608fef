"""Tests for the values that are in no combination.

Where all else applies only `when type = Member`, no pair holds `type = Guest`. A suite is complete
without it, but no tester would be content.
"""

import numpy as np

from citengine.analysis.counting import TupleCounter
from citengine.analysis.goal import Goal
from citengine.errors import Problem
from citengine.jit import Array
from citengine.model import FREE, Model
from citengine.space import ValidSpace
from citengine.space.valid import Completer
from citengine.wording import counted, listed


def with_every_value(goal: Goal, codes: Array) -> tuple[Array, tuple[Problem, ...]]:
    """The tests, then more for the values that they lack, and a note that says so."""
    if not goal.has_absent:
        return codes, ()
    model, lacking = goal.model, untested_values(goal.model, codes)
    negative = set(model.negative_cells)
    added = _packed(goal.space.positive or goal.space, [c for c in lacking if c not in negative])
    for cell in sorted(negative.intersection(lacking)):
        added += _packed(goal.space, [cell])
    if not added:
        # Where nothing ever applies, there is still that one test.
        return (codes if len(codes) else _any_test(goal)), ()
    values = listed([f"{model.names[p]} = {model.parameters[p].labels[c]}" for p, c in lacking])
    message = (
        f"Too few other parameters apply to make a combination with {values}. "
        f"The suite has {counted(len(added), 'more test')}, so that every value is tested."
    )
    return np.concatenate([codes, np.array(added, np.int16)]), (Problem(message, severity="note"),)


def untested_values(model: Model, codes: Array) -> list[tuple[int, int]]:
    """The position and the code of each value that a test could cover, and none of these does."""
    counter = TupleCounter(Goal(model, 1), codes)
    return [
        (position, code)
        for position in model.concrete
        for code in counter.missing_in(np.array([position], np.int32)).ravel().tolist()
    ]


def _packed(space: ValidSpace, cells: list[tuple[int, int]]) -> list[list[int]]:
    """Whole tests. Each cell goes into the first that allows it."""
    tests: list[list[int]] = []
    for position, code in cells:
        for test in tests:
            if test[position] == FREE:
                test[position] = code
                if space.allows(test):
                    break
                test[position] = FREE
        else:
            tests.append([code if p == position else FREE for p in range(len(space.model.sizes))])
    return list(map(Completer(space).complete, tests))


def _any_test(goal: Goal) -> Array:
    return np.array([Completer(goal.space).complete([FREE] * goal.width)], np.int16)
