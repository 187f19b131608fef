"""Whether so many valid tests can hold some tuples, as one question to a SAT solver."""

from collections.abc import Iterable, Sequence
from itertools import count, pairwise

from pysat.solvers import Solver

from citengine.space.clauses import Clause, Encoding
from citengine.space.together import Cells
from citengine.space.valid import ValidSpace

# Work is in the shrinking search's units, of roughly ten nanoseconds.
_WORK_PER_CLAUSE = 150
_WORK_PER_PROPAGATION = 16
_SLICE = 100_000


def opening_work(space: ValidSpace, tests: int) -> int:
    """About what it costs to make a `Covering`."""
    diagrams = (diagram for component in space.components for diagram in component.diagrams)
    nodes = sum(len(layer) for diagram in diagrams for layer in diagram.layers)
    return tests * (2 * nodes + 3 * sum(space.model.sizes)) * _WORK_PER_CLAUSE


class Covering:
    """Each test has a copy of the constraints. The first tests hold the cells of `pinned`.

    For a `second_opinion`, another solver answers.
    """

    def __init__(
        self, space: ValidSpace, tests: int, pinned: Sequence[Cells], second_opinion: bool = False
    ) -> None:
        encoding = Encoding(space.model.sizes, range(len(space.model.sizes)))
        clauses = list(encoding.one_value_each())
        for component in space.components:
            for diagram in component.diagrams:
                clauses += encoding.clauses(diagram)
        stride = next(encoding.fresh) - 1
        self._solver = Solver("glucose3" if second_opinion else "minisat22")
        self._fresh, self._written = count(tests * stride + 1), 0
        # By test and parameter, the literal of each value.
        self._rows: list[list[Clause]] = []
        for offset in range(0, tests * stride, stride):
            self._add(_shifted(clauses, offset))
            self._rows.append(_shifted(encoding.literals.values(), offset))
        self._pinned: list[Cells] = [*pinned, *({} for _ in self._rows[len(pinned) :])]
        for row, cells in zip(self._rows, self._pinned, strict=True):
            self._add([[row[p][code]] for p, code in cells.items()])
        for one, other in pairwise(self._rows[len(pinned) :]):
            self._in_order(one, other)

    @property
    def work(self) -> int:
        propagations: int = self._solver.accum_stats()["propagations"]
        return self._written * _WORK_PER_CLAUSE + propagations * _WORK_PER_PROPAGATION

    def require(self, cells: Cells) -> None:
        """Some test must hold these."""
        holders = []
        for row, pinned in zip(self._rows, self._pinned, strict=True):
            if all(pinned.get(p, code) == code for p, code in cells.items()):
                holders.append(holder := next(self._fresh))
                self._add([[-holder, row[p][code]] for p, code in cells.items()])
        self._add([holders])

    def advance(self) -> bool | None:
        """Searches for a moment. It says whether there are such tests, or None if not yet known."""
        self._solver.prop_budget(_SLICE)
        answer: bool | None = self._solver.solve_limited(expect_interrupt=True)
        return answer

    def tests(self) -> list[list[int]]:
        """The codes of the tests that were just found."""
        true = set(self._solver.get_model())
        return [[[x in true for x in values].index(True) for values in row] for row in self._rows]

    def _in_order(self, one: list[Clause], other: list[Clause]) -> None:
        """Tests that are not pinned can change places, so only one order of them need be tried."""
        self._add([[equal := next(self._fresh)]])
        for first, second in zip(one, other, strict=True):
            for x, y in zip(first, second, strict=True):
                still = next(self._fresh)
                self._add([[-equal, -x, y], [-equal, -x, still], [-equal, y, still]])
                equal = still

    def _add(self, clauses: list[Clause]) -> None:
        self._solver.append_formula(clauses)
        self._written += len(clauses)


def _shifted(clauses: Iterable[Clause], offset: int) -> list[Clause]:
    return [[x + offset if x > 0 else x - offset for x in clause] for clause in clauses]
