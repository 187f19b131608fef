"""The fewest cells to free in a test, for a component that SAT solves."""

from collections.abc import Callable, Sequence

from pysat.card import ITotalizer

from citengine.space.sat import Sat


class Releaser:
    """Each question leaves clauses behind, which slow the next ones. So once they outnumber the
    component's own, it takes a new solver. Its answers do not depend on the solver's state.
    """

    def __init__(self, new_solver: Callable[[], Sat]) -> None:
        self._new_solver = new_solver
        self._renew()

    def least_release(self, codes: Sequence[int]) -> list[int]:
        """The fewest stated parameters to free for a solution. Ties keep earlier ones."""
        if self._room < 0:
            self._renew()
        sat = self._sat
        stated = dict(sorted(sat.stated(codes).items()))
        if not (changes := self._fewest_changes(list(stated.values()))):
            return []
        # Another choice of as many cells may lie outside the cores, so the tie is over all cells.
        kept = self._at_most(changes, list(stated.values()))
        released = []
        sat.allows(kept)
        true = set(sat.solver.get_model())
        for parameter, literal in stated.items():
            if literal not in true and sat.allows([*kept, literal]):
                true = set(sat.solver.get_model())
            if literal in true:
                kept.append(literal)
            else:
                released.append(parameter)
        return released

    def _fewest_changes(self, literals: list[int]) -> int:
        """It is bounded by cores, as in MSU3: only the literals in some core can be false."""
        firm, loose, changes = dict.fromkeys(literals), list[int](), 0
        bound: list[int] = []
        while not self._sat.allows([*firm, *bound]):
            for literal in self._sat.solver.get_core():
                if literal in firm:
                    del firm[literal]
                    loose.append(literal)
            changes += 1
            bound = self._at_most(changes, loose)
        return changes

    def _at_most(self, changes: int, literals: list[int]) -> list[int]:
        """Assumptions under which at most so many of the literals are false."""
        if changes >= len(literals):
            return []
        fresh = self._sat.encoding.fresh
        counter = ITotalizer([-x for x in literals], changes, next(fresh))
        self._sat.solver.append_formula(counter.cnf.clauses)
        self._room -= len(counter.cnf.clauses)
        while next(fresh) < counter.top_id:
            pass
        return [-counter.rhs[changes]]

    def _renew(self) -> None:
        self._sat = self._new_solver()
        self._room: int = self._sat.solver.nof_clauses()
