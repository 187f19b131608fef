"""The SAT back end, for a component that is too large for one diagram."""

from collections.abc import Iterable, Sequence

from pysat.card import ITotalizer
from pysat.solvers import Solver

from citengine import limits
from citengine.errors import LimitError
from citengine.model import FREE
from citengine.space.clauses import Encoding
from citengine.space.diagram import Diagram

# Python hears Ctrl-C only between slices of this many conflicts.
_SLICE = 50_000


class Sat:
    """A solver that holds some diagrams. Its answers depend on the questions asked before."""

    def __init__(
        self, sizes: Sequence[int], parameters: Sequence[int], diagrams: Iterable[Diagram] = ()
    ) -> None:
        self.encoding = Encoding(sizes, parameters)
        self.literals = self.encoding.literals
        self.solver = Solver("minisat22", bootstrap_with=self.encoding.one_value_each())
        for diagram in diagrams:
            self.solver.append_formula(self.encoding.clauses(diagram))

    def stated(self, codes: Sequence[int]) -> dict[int, int]:
        """The literal of each parameter that has a value in `codes`."""
        return {p: literals[codes[p]] for p, literals in self.literals.items() if codes[p] != FREE}

    def attempt(self, assumptions: Iterable[int], conflicts: int) -> bool | None:
        """Whether there is a solution, or None if that is unknown after so many conflicts."""
        literals = list(assumptions)
        for spent in range(0, conflicts, _SLICE):
            self.solver.conf_budget(min(_SLICE, conflicts - spent))
            # Unless it expects an interrupt, the solver takes Ctrl-C for an error of its own.
            answer: bool | None = self.solver.solve_limited(literals, expect_interrupt=True)
            if answer is not None:
                return answer
        return None

    def allows(self, assumptions: Iterable[int]) -> bool:
        answer = self.attempt(assumptions, limits.SAT_CONFLICTS)
        if answer is None:
            raise LimitError(
                f"The constraints are too hard to solve within {limits.SAT_CONFLICTS:,} "
                "conflicts. Simplify them, or split the model."
            )
        return answer

    def solution(self) -> dict[int, int]:
        """The code of each parameter in the solution that was just found."""
        true = set(self.solver.get_model())
        return {
            parameter: next(code for code, literal in enumerate(literals) if literal in true)
            for parameter, literals in self.literals.items()
        }

    def least_release(self, codes: Sequence[int]) -> list[int]:
        """The fewest stated parameters to free for a solution. Ties keep earlier ones."""
        stated = dict(sorted(self.stated(codes).items()))
        # The count of changes is bounded by cores, as in MSU3: only cells in some core can change.
        firm, loose, budget = dict.fromkeys(stated.values()), list[int](), 0
        bound: list[int] = []
        while not self.allows([*firm, *bound]):
            for literal in self.solver.get_core():
                if literal in firm:
                    del firm[literal]
                    loose.append(literal)
            budget += 1
            bound = self._at_most(budget, loose)
        # Another choice of as many cells may lie outside the cores, so the tie is over all cells.
        kept = self._at_most(budget, list(stated.values()))
        released = []
        self.allows(kept)
        true = set(self.solver.get_model())
        for parameter, literal in stated.items():
            if literal not in true and self.allows([*kept, literal]):
                true = set(self.solver.get_model())
            if literal in true:
                kept.append(literal)
            else:
                released.append(parameter)
        return released

    def _at_most(self, changes: int, literals: list[int]) -> list[int]:
        """Assumptions under which at most so many of the literals are false."""
        if changes >= len(literals):
            return []
        counter = ITotalizer([-x for x in literals], changes, next(self.encoding.fresh))
        self.solver.append_formula(counter.cnf.clauses)
        while next(self.encoding.fresh) < counter.top_id:
            pass
        return [-counter.rhs[changes]]
