"""What the constraints rule out entirely, and which of them say nothing new.

Constraints and parameters are positions in the model, and values are codes.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from citengine.model import FREE
from citengine.space.blame import CONFLICTS, Blame
from citengine.space.component import Component
from citengine.space.diagram import ACCEPT, REJECT, Diagram
from citengine.space.sweeps import Sweep
from citengine.space.valid import ValidSpace

# Work is counted as `Blame.work` counts it, so that the findings are the same on every machine.
PROBING_WORK = 400_000_000
REDUNDANCY_WORK = 60_000_000
BLAMING_WORK = 40_000_000
SEARCH_WORK = 2_000_000
# Past this many findings of one kind, the rest are only counted.
MOST_FINDINGS = 200


class Finding(NamedTuple):
    """`subject` is a parameter, with the `codes` in question, or else a constraint."""

    subject: int
    blamed: tuple[int, ...] = ()
    codes: tuple[int, ...] = ()


@dataclass
class Findings:
    """Those of one kind. `unlisted` counts more that were found, `unchecked` what was not tried."""

    listed: list[Finding] = field(default_factory=list)
    unlisted: int = 0
    unchecked: int = 0


class Lint:
    """All the `redundant` constraints can be removed together: none is blamed for another."""

    def __init__(self, space: ValidSpace) -> None:
        self.forced, self.dead, self.redundant = Findings(), Findings(), Findings()
        self._sizes, self._written = space.model.sizes, len(space.model.constraints)
        self._probing = self._blaming = self._deciding = 0
        self._sweep = Sweep(np.full((1, len(self._sizes)), FREE, np.int16))
        # Hashing a diagram walks all of it, so each is looked up by identity.
        self._swept: dict[int, dict[int, list[int]]] = {}

        pieces: dict[int, list[Diagram]] = {c: [] for c in range(len(space.model.all_constraints))}
        for component in space.components:
            for piece, diagram in zip(component.pieces, component.parts, strict=True):
                if diagram.layers:
                    pieces[piece.constraint].append(diagram)
        self._pieces = pieces
        idle = [Finding(constraint) for constraint, diagrams in pieces.items() if not diagrams]
        self.always_true = Findings(idle[:MOST_FINDINGS], len(idle[MOST_FINDINGS:]))
        for component in space.components:
            self._check_values(component)
        for constraints in sorted(self._clusters(space), key=len):
            self._check_redundancy(constraints)

    def _check_values(self, component: Component) -> None:
        pairs = zip(component.pieces, component.parts, strict=True)
        pieces = [(piece.constraint, diagram) for piece, diagram in pairs if diagram.layers]
        blame = Blame(self._sizes, component.order, pieces)
        on = defaultdict(list)
        for constraint, diagram in pieces:
            for parameter in diagram.parameters:
                on[parameter].append((constraint, diagram))

        def blamed(parameter: int, codes: list[int], forced: bool) -> tuple[int, ...] | None:
            """The constraints that rule out these values: all but one if `forced`, or else one."""
            for constraint, diagram in on[parameter]:
                if not any(self._possible(diagram)[parameter][code] for code in codes):
                    return (constraint,)
            literals = blame.sat.literals[parameter]
            if forced:
                (only,) = set(range(len(literals))).difference(codes)
                return self._blamed(blame, -literals[only], blame.constraints)
            return self._blamed(blame, literals[codes[0]], blame.constraints)

        for parameter, dead in self._dead_values(component, blame):
            alive = set(range(self._sizes[parameter])).difference(dead)
            if len(alive) == 1:
                room = len(self.forced.listed) < MOST_FINDINGS
                if room and (found := blamed(parameter, dead, True)):
                    self.forced.listed.append(Finding(parameter, found, tuple(alive)))
                else:
                    self.forced.unlisted += 1
                continue
            by_cause = defaultdict(list)
            for code in dead:
                room = len(self.dead.listed) < MOST_FINDINGS
                if room and (found := blamed(parameter, [code], False)):
                    by_cause[found].append(code)
                else:
                    self.dead.unlisted += 1
            self.dead.listed += [Finding(parameter, c, tuple(v)) for c, v in by_cause.items()]

    def _possible(self, diagram: Diagram) -> dict[int, list[int]]:
        if id(diagram) not in self._swept:
            self._swept[id(diagram)] = self._sweep.possible(diagram)
        return self._swept[id(diagram)]

    def _dead_values(self, component: Component, blame: Blame) -> Iterator[tuple[int, list[int]]]:
        if component.whole:
            for parameter, by_value in sorted(self._possible(component.whole).items()):
                if not all(by_value):
                    yield parameter, [code for code, alive in enumerate(by_value) if not alive]
            return
        sat = component.new_solver()
        unseen = {literal for literals in sat.literals.values() for literal in literals}
        for parameter, literals in sorted(sat.literals.items()):
            dead = []
            for code, literal in enumerate(literals):
                if literal not in unseen:
                    continue
                self._probing += blame.size
                answer = None
                if self._probing <= PROBING_WORK:
                    # One solution can vouch for many values, so it leans toward those not yet seen.
                    sat.solver.set_phases(sorted(unseen))
                    answer = sat.attempt([literal], CONFLICTS)
                if answer:
                    unseen.difference_update(sat.solver.get_model())
                elif answer is None:
                    self.dead.unchecked += 1
                else:
                    dead.append(code)
                    unseen.remove(literal)
            if dead:
                yield parameter, dead

    def _clusters(self, space: ValidSpace) -> list[list[int]]:
        """The constraints that say something, in lists that share no parameter.

        A constraint may span components, since each operand of its "and" is a piece of its own.
        """
        cluster_of: dict[int, list[int]] = {}
        for component in space.components:
            members = (x.constraint for x in component.pieces if self._pieces[x.constraint])
            met = {id(m): m for m in [cluster_of.setdefault(c, [c]) for c in members]}
            largest, *others = sorted(met.values(), key=len, reverse=True) or [[]]
            for other in others:
                largest += other
                cluster_of.update(dict.fromkeys(other, largest))
        return [sorted(cluster) for cluster in {id(c): c for c in cluster_of.values()}.values()]

    def _check_redundancy(self, constraints: list[int]) -> None:
        if len(constraints) == 1:
            return
        judge = self._blame_of(constraints)
        if self._deciding + len(constraints) * judge.size > REDUNDANCY_WORK:
            self.redundant.unchecked += len(constraints)
            return
        # From the last up, so that of two duplicates the first stays. Each verdict is final.
        undecided, kept, removable = constraints.copy(), list[int](), list[int]()
        while undecided:
            constraint = undecided.pop()
            broken = self._breaking(judge, constraint)
            answer = constraint >= self._written or judge.allows([broken], undecided)
            switch = judge.switch[constraint]
            judge.sat.solver.append_formula([[-broken], [-switch if answer is False else switch]])
            (removable if answer is False else kept).append(constraint)
            self.redundant.unchecked += answer is None
        self._deciding += judge.work
        blame = self._blame_of(constraints)
        for constraint in reversed(removable):
            room = len(self.redundant.listed) < MOST_FINDINGS
            if room and (found := self._blamed(blame, self._breaking(blame, constraint), kept)):
                self.redundant.listed.append(Finding(constraint, found))
            else:
                self.redundant.unlisted += 1

    def _blame_of(self, constraints: list[int]) -> Blame:
        pieces = [(c, diagram) for c in constraints for diagram in self._pieces[c]]
        return Blame(self._sizes, sorted({p for _, d in pieces for p in d.parameters}), pieces)

    def _breaking(self, blame: Blame, constraint: int) -> int:
        """A new literal that holds only where the constraint does not."""
        diagrams = self._pieces[constraint]
        broken, *each = (next(blame.sat.encoding.fresh) for _ in range(1 + len(diagrams)))
        blame.sat.solver.add_clause([-broken, *each])
        for literal, diagram in zip(each, diagrams, strict=True):
            blame.add_when(literal, _negated(diagram))
        return broken

    def _blamed(self, blame: Blame, literal: int, suspects: list[int]) -> tuple[int, ...] | None:
        if self._blaming > BLAMING_WORK:
            return None
        before = blame.work
        found = blame.refuting([literal], suspects, self._blaming < SEARCH_WORK)
        self._blaming += blame.work - before
        return tuple(found)


def _negated(diagram: Diagram) -> Diagram:
    swapped = {ACCEPT: REJECT, REJECT: ACCEPT}
    layers = tuple(
        tuple(tuple(swapped.get(child, child) for child in node) for node in layer)
        for layer in diagram.layers
    )
    return Diagram(diagram.parameters, layers)
