"""What is wrong with each of many partial tests, and what would put it right."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from citengine.model import FREE
from citengine.space.blame import Blame
from citengine.space.component import Component
from citengine.space.diagram import Diagram
from citengine.space.releases import Releaser
from citengine.space.sweeps import Codes, Sweep, least_releases
from citengine.space.valid import ValidSpace

# Once its solver has done this much work, a conflict has no spare constraint but may not be least.
_SEARCH_WORK = 2_000_000


class Conflict(NamedTuple):
    """Constraints that together rule a test out, and the stated parameters that they speak of."""

    constraints: tuple[int, ...]
    parameters: tuple[int, ...]


class Repairer:
    """It has solvers of its own, so earlier questions to the space cannot sway it."""

    def __init__(self, space: ValidSpace) -> None:
        self._sizes = space.model.sizes
        self._components = [component for component in space.components if component.parameters]
        self._component_of = {p: c for c in self._components for p in c.parameters}
        self._solver = cache(Component.new_solver)
        self._releaser = cache(lambda component: Releaser(component.new_solver))
        self._explainer = cache(_Explainer)

    def releases(self, codes: Codes, tick: Callable[[], None]) -> dict[int, list[int]]:
        """`ValidSpace.least_release` for each test that cannot be completed, by its position."""
        sweep = Sweep(codes)
        released: dict[int, list[int]] = defaultdict(list)
        for component in self._components if len(codes) else ():
            tick()
            accepted = sweep.everyone
            for diagram in component.diagrams:
                accepted &= sweep.accepted(diagram)
            doubtful = ~sweep.flags(accepted)
            if component.whole:
                tests = np.flatnonzero(doubtful).tolist()
                each = least_releases(component.whole, codes[tests]) if tests else []
                for test, parameters in zip(tests, each, strict=True):
                    released[test] += parameters
                continue
            # A partial test may pass each diagram, and still not all of them together.
            doubtful |= (codes[:, component.parameters] == FREE).any(axis=1)
            for test in np.flatnonzero(doubtful).tolist():
                tick()
                if parameters := self._releaser(component).least_release(codes[test].tolist()):
                    released[test] += parameters
        return {test: sorted(parameters) for test, parameters in released.items()}

    def conflict(self, codes: Sequence[int], parameter: int) -> Conflict:
        """Why a test is ruled out, given that it would not be if this parameter were free."""
        return self._explainer(self._component_of[parameter]).conflict(codes, parameter)

    def choices(self, codes: Codes, cells: Sequence[tuple[int, int]]) -> list[Sequence[int]]:
        """For each free cell (test, parameter), the values with which its test can be completed."""
        sweep = Sweep(codes)
        possible = cache(lambda component: sweep.possible(component.whole))
        table = cache(lambda c, p: np.array([sweep.flags(tests) for tests in possible(c)[p]]))
        found: list[Sequence[int]] = []
        for test, parameter in cells:
            component = self._component_of.get(parameter)
            if component is None:
                found.append(range(self._sizes[parameter]))
            elif component.whole:
                found.append(table(component, parameter)[:, test].nonzero()[0].tolist())
            else:
                solver = self._solver(component)
                stated = solver.stated(codes[test].tolist()).values()
                literals = enumerate(solver.literals[parameter])
                found.append([code for code, x in literals if solver.allows([*stated, x])])
        return found


class _Explainer:
    """Many tests go wrong in the same few ways, so it remembers each verdict."""

    def __init__(self, component: Component) -> None:
        pieces = [(x.constraint, d) for x, d in zip(component.pieces, component.parts, strict=True)]
        self._blame = Blame(component.model.sizes, component.order, pieces)
        self._mentioned: dict[int, set[int]] = defaultdict(set)
        self._on: dict[int, list[_Judge]] = defaultdict(list)
        for constraint, diagram in pieces:
            self._mentioned[constraint].update(diagram.parameters)
            if diagram.parameters:
                judge = _Judge(constraint, diagram)
                for parameter in diagram.parameters:
                    self._on[parameter].append(judge)
        self._known: dict[int, dict[tuple[int, ...], dict[object, Conflict]]] = defaultdict(dict)

    def conflict(self, codes: Sequence[int], parameter: int) -> Conflict:
        for judge in self._on[parameter]:
            if conflict := judge.conflict(codes):
                return conflict
        for mentioned, verdicts in self._known[parameter].items():
            if conflict := verdicts.get(itemgetter(*mentioned)(codes)):
                return conflict
        blame = self._blame
        stated = list(blame.sat.stated(codes).values())
        constraints = blame.refuting(stated, blame.constraints, blame.work < _SEARCH_WORK)
        mentioned = tuple(sorted({p for c in constraints for p in self._mentioned[c]}))
        conflict = Conflict(tuple(constraints), tuple(p for p in mentioned if codes[p] != FREE))
        self._known[parameter].setdefault(mentioned, {})[itemgetter(*mentioned)(codes)] = conflict
        return conflict


class _Judge:
    """Whether one piece of a constraint rules a test out by itself."""

    def __init__(self, constraint: int, diagram: Diagram) -> None:
        self._constraint, self._diagram = constraint, diagram
        self._cells = itemgetter(*diagram.parameters)
        self._verdicts: dict[object, Conflict | None] = {}

    def conflict(self, codes: Sequence[int]) -> Conflict | None:
        cells = self._cells(codes)
        if cells not in self._verdicts:
            stated = tuple(sorted(p for p in self._diagram.parameters if codes[p] != FREE))
            broken = self._diagram.path(codes) is None
            self._verdicts[cells] = Conflict((self._constraint,), stated) if broken else None
        return self._verdicts[cells]
