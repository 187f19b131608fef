"""Why a partial test cannot be completed."""

from collections.abc import Iterable, Sequence

from citengine.space.diagram import Diagram
from citengine.space.sat import Sat

# An explanation is not worth a long wait. Past this it stays correct, but may not be the shortest.
_CONFLICTS = 20_000


class Blame:
    """A solver in which each constraint can be switched off."""

    def __init__(
        self, sizes: Sequence[int], parameters: Sequence[int], pieces: Iterable[tuple[int, Diagram]]
    ) -> None:
        self.sat = Sat(sizes, parameters)
        self.switch: dict[int, int] = {}
        for constraint, diagram in pieces:
            if constraint not in self.switch:
                self.switch[constraint] = next(self.sat.encoding.fresh)
            for clause in self.sat.encoding.clauses(diagram):
                self.sat.solver.add_clause([-self.switch[constraint], *clause])

    def forbidding(self, codes: Sequence[int]) -> list[int]:
        """Constraints that together rule out `codes`, which must be ruled out. None is spare."""
        stated = list(self.sat.stated(codes).values())
        needed: list[int] = []
        suspects = list(self.switch)
        if self._allows(stated, suspects) is None:
            return suspects
        suspects = self._in_core(suspects)
        while suspects:
            suspect = suspects.pop()
            answer = self._allows(stated, needed + suspects)
            if answer is None:
                return sorted([*needed, *suspects, suspect])
            if answer:
                needed.append(suspect)
            else:
                suspects = self._in_core(suspects)
        return sorted(needed)

    def _allows(self, stated: list[int], constraints: list[int]) -> bool | None:
        return self.sat.attempt([*stated, *map(self.switch.__getitem__, constraints)], _CONFLICTS)

    def _in_core(self, constraints: list[int]) -> list[int]:
        core = set(self.sat.solver.get_core() or ())
        return [constraint for constraint in constraints if self.switch[constraint] in core]
