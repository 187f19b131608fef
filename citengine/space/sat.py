"""The SAT back end, for a component that is too large for one diagram."""

from collections.abc import Iterable, Sequence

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
