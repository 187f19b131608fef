"""Splits a goal by negative value.

A test that holds a negative value covers only the tuples that include it. So the tests without
one, and those with each one, share no tuple, and are suites of their own for smaller models.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

from citengine.analysis.goal import Goal
from citengine.model import FREE, Model, Parameter, Relation
from citengine.space.valid import Completer, ValidSpace, VariantSpace

Codes = NDArray[Any]
Cell = tuple[int, int]
NONE, UNSTATED = -1, -2


class Part:
    """The tests that hold the cell `negative`, or no negative value. `goal` has its own codes.

    `positive` is the space of the part that has no negative value, if that is at hand.
    """

    def __init__(
        self, whole: Goal, negative: Cell | None, positive: ValidSpace | None = None
    ) -> None:
        self.negative, self.goal = negative, whole
        each = enumerate(whole.model.parameters)
        self._codes = {position: p.positives for position, p in each if p.negatives}
        if negative:
            self._codes[negative[0]] = (negative[1],)
        if self._codes:
            self.goal = _PartGoal(whole, self._codes, negative, positive)

    def holding(self, tests: Codes) -> Codes:
        """Flags the whole tests that belong here."""
        flags = np.ones(len(tests), np.bool_)
        for position, codes in self._codes.items():
            flags &= np.isin(tests[:, position], codes)
        return flags

    def inward(self, tests: Codes) -> Codes:
        """The same tests in the part's codes."""
        tests = tests.copy()
        for position, codes in self._codes.items() if len(tests) else ():
            stated = tests[:, position] != FREE
            tests[stated, position] = np.searchsorted(codes, tests[stated, position])
        return tests

    def outward(self, tests: Codes) -> Codes:
        """The part's whole tests in the model's codes."""
        tests = tests.copy()
        for position, codes in self._codes.items():
            tests[:, position] = np.array(codes)[tests[:, position]]
        return tests


class _PartGoal(Goal):
    def __init__(
        self,
        whole: Goal,
        codes: Mapping[int, Sequence[int]],
        negative: Cell | None,
        positive: ValidSpace | None,
    ) -> None:
        parameters = list((positive.model if positive else whole.model).parameters)
        for position in negative[:1] if negative and positive else codes:
            parameters[position] = _narrowed(whole.model.parameters[position], codes[position])
        model = replace(whole.model, parameters=tuple(parameters), relations=tuple(whole.relations))
        self._aim(*(_beside(whole, model, negative[0]) if negative else (model, whole.strength)))
        if negative and positive:
            varied = [parameter for parameter, _ in whole.model.negative_cells]
            self.space = VariantSpace(self.model, positive, negative[0], varied)
        else:
            self.space = ValidSpace(self.model)


def _beside(whole: Goal, model: Model, held: int) -> tuple[Model, int]:
    """What is to be covered beside the negative value of parameter `held`, and at what strength."""
    alone = Relation((held,), 1, model.parameters[held].span)
    if whole.negative_tests == "once":
        return replace(model, relations=(alone,)), 0
    # Every tuple has the negative value, so what is left to choose is one member fewer.
    strength = whole.strength - 1
    relations = [
        replace(r, parameters=tuple(p for p in r.parameters if p != held), strength=r.strength - 1)
        for r in model.relations
        if held in r.parameters
    ]
    # Smaller tuples follow from larger ones, unless the other members may be N/A. Then the value
    # alone must be asked for, or else must not be.
    if not relations or (whole.has_absent and not strength):
        relations.append(alone)
    abstract = model.abstract | {held} if whole.has_absent and strength else model.abstract
    return replace(model, relations=tuple(relations), abstract=abstract), strength


def split(goal: Goal, seeds: Codes) -> list[tuple[Part, Codes]]:
    """The parts that have a valid test, each with the positions of its seeds.

    A seed is given a negative value that it does not state only if it is valid with no other.
    """
    model = goal.model
    if not model.negative_cells:
        return [(Part(goal, None), np.arange(len(seeds)))]
    seeds, completer = seeds.copy(), Completer(goal.space)
    for row in np.flatnonzero(negative_holders(goal, seeds) == UNSTATED):
        seeds[row] = completer.complete(seeds[row].tolist())
    parts = []
    if goal.space.positive:
        parts.append((Part(goal, None), np.flatnonzero(negative_holders(goal, seeds) == NONE)))
    positive = parts[0][0].goal.space if parts else None
    for parameter, code in model.negative_cells:
        if goal.space.allows([code if p == parameter else FREE for p in range(goal.width)]):
            rows = np.flatnonzero(seeds[:, parameter] == code)
            parts.append((Part(goal, (parameter, code), positive), rows))
    return parts


def negative_holders(goal: Goal, tests: Codes) -> Codes:
    """For each valid test, the parameter that has its negative value.

    It is NONE if the test can do without one, and UNSTATED if it cannot but does not say which.
    """
    holders = np.full(len(tests), NONE, np.int32)
    for parameter, code in goal.model.negative_cells:
        holders[tests[:, parameter] == code] = parameter
    if goal.model.negative_cells:
        positive = goal.space.positive
        for row in np.flatnonzero((holders == NONE) & (tests == FREE).any(axis=1)):
            if not (positive and positive.allows(tests[row].tolist())):
                holders[row] = UNSTATED
    return holders


def _narrowed(parameter: Parameter, codes: Sequence[int]) -> Parameter:
    values = [parameter.values[code] for code in codes]
    # One decimal among a parameter's values decides how all of them divide.
    if parameter.has_decimal:
        values = [Decimal(value) if type(value) is int else value for value in values]
    weights = tuple(parameter.weights[code] for code in codes) if parameter.weights else ()
    absent = len(codes) - 1 if parameter.absent in codes else None
    return Parameter(
        parameter.name,
        tuple(values),
        parameter.span,
        weights=weights,
        absent=absent,
        when=parameter.when,
    )
