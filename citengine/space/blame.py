"""Which constraints to blame for something that cannot be."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from citengine.space.diagram import Diagram
from citengine.space.sat import Sat

# An explanation is not worth a long wait. Past these it stays correct, but may not be the shortest.
CONFLICTS = 20_000
_SEARCH_CONSTRAINTS = 400
_SEARCH_STEPS = 1_000


class Blame:
    """A solver in which each constraint can be switched off.

    `pieces` pairs each diagram with its constraint's position. `work` counts what the questions
    have cost so far: each costs the solver's `size`.
    """

    def __init__(
        self, sizes: Sequence[int], parameters: Sequence[int], pieces: Iterable[tuple[int, Diagram]]
    ) -> None:
        self.sizes, self.parameters, self.pieces = sizes, parameters, list(pieces)
        self.constraints = list(dict.fromkeys(constraint for constraint, _ in self.pieces))
        self.work = 0

    @cached_property
    def size(self) -> int:
        nodes = sum(len(layer) for _, diagram in self.pieces for layer in diagram.layers)
        return nodes + sum(self.sizes[parameter] for parameter in self.parameters)

    @cached_property
    def sat(self) -> Sat:
        return Sat(self.sizes, self.parameters)

    @cached_property
    def switch(self) -> dict[int, int]:
        """The literal that turns each constraint on."""
        switch = {constraint: next(self.sat.encoding.fresh) for constraint in self.constraints}
        for constraint, diagram in self.pieces:
            self.add_when(switch[constraint], diagram)
        return switch

    def add_when(self, literal: int, diagram: Diagram) -> None:
        for clause in self.sat.encoding.clauses(diagram):
            self.sat.solver.add_clause([-literal, *clause])

    def forbidding(self, codes: Sequence[int]) -> list[int]:
        """Constraints that together rule out `codes`, which must be ruled out. See `refuting`."""
        for constraint, diagram in self.pieces:
            if diagram.path(codes) is None:
                return [constraint]
        return self.refuting(list(self.sat.stated(codes).values()), self.constraints)

    def narrowed(self, codes: Sequence[int], found: list[int]) -> list[int]:
        """Those of `found` that rule out `codes` here, or all of them if they do not."""
        if not (suspects := [constraint for constraint in found if constraint in self.constraints]):
            return found
        given = list(self.sat.stated(codes).values())
        return self.refuting(given, suspects) if self.allows(given, suspects) is False else found

    def refuting(self, given: list[int], suspects: list[int], search: bool = True) -> list[int]:
        """Those of the suspects that rule out the given literals, as all of them together must.

        None is spare. With `search`, and unless that takes long, no smaller set would do.
        """
        found = self._without_spares(given, suspects)
        if search and len(suspects) <= _SEARCH_CONSTRAINTS:
            found = self._fewer_than(len(found), given, suspects) or found
        return sorted(found)

    def allows(self, given: list[int], constraints: Iterable[int]) -> bool | None:
        self.work += self.size
        return self.sat.attempt([*given, *map(self.switch.__getitem__, constraints)], CONFLICTS)

    def _without_spares(self, given: list[int], suspects: list[int]) -> list[int]:
        if self.allows(given, suspects) is None:
            return suspects
        needed: list[int] = []
        suspects = self._in_core(suspects)
        while suspects:
            suspect = suspects.pop()
            answer = self.allows(given, needed + suspects)
            if answer is None:
                return [*needed, *suspects, suspect]
            if answer:
                needed.append(suspect)
            else:
                suspects = self._in_core(suspects)
        return needed

    def _fewer_than(self, most: int, given: list[int], suspects: list[int]) -> list[int] | None:
        """A smallest set, if one of fewer than `most` is found in time.

        A correction is a set whose removal leaves a solution, so every answer has a member in
        every correction. The search finds corrections as it goes, and tries small sets first.
        """
        corrections: list[set[int]] = []
        pending: list[frozenset[int]] = [frozenset()]
        seen = set(pending)
        for step, chosen in enumerate(pending):
            if step == _SEARCH_STEPS:
                break
            unmet = min(filter(chosen.isdisjoint, corrections), key=len, default=None)
            if unmet is None:
                if self.allows(given, chosen) is False:
                    return list(chosen)
                if not (unmet := self._correction(given, chosen, suspects)):
                    break
                corrections.append(unmet)
            if len(chosen) + 1 < most:
                larger = [chosen | {constraint} for constraint in sorted(unmet)]
                pending += [candidate for candidate in larger if candidate not in seen]
                seen.update(larger)
        return None

    def _correction(self, given: list[int], kept: frozenset[int], suspects: list[int]) -> set[int]:
        """A correction with no member in `kept`. It is empty where the solver gives up."""
        removed = set()
        others = [constraint for constraint in suspects if constraint not in kept]
        while (answer := self.allows(given, [*kept, *others])) is False:
            if not (core := self._in_core(others)):
                return set()
            others.remove(core[-1])
            removed.add(core[-1])
        return removed if answer else set()

    def _in_core(self, constraints: list[int]) -> list[int]:
        core = set(self.sat.solver.get_core() or ())
        return [constraint for constraint in constraints if self.switch[constraint] in core]
