"""Finding valid tests that hold some values, and none of some combinations."""

from collections.abc import Iterable, Sequence

from citengine.space.sat import Sat
from citengine.space.valid import ValidSpace

# A column's position, and a code in it.
Cell = tuple[int, int]
# What `Finder.ban` returns. It only has meaning for that finder.
Ban = int


class Finder:
    """It has a solver of its own, so the same questions always get the same answers.

    Its columns are the parameters, and then one for each of the `refinements`. That is a
    parameter, and for each code of the new column the parameter's code that it falls under.
    """

    def __init__(
        self, space: ValidSpace, refinements: Sequence[tuple[int, Sequence[int]]] = ()
    ) -> None:
        sizes = [*space.model.sizes, *(len(codes) for _, codes in refinements)]
        diagrams = (diagram for part in space.components for diagram in part.diagrams)
        self._sat = Sat(sizes, range(len(sizes)), diagrams)
        self._literals = [self._sat.literals[column] for column in range(len(sizes))]
        self._variables = max(abs(literals[-1]) for literals in self._literals)
        self._bans: dict[tuple[Sequence[Cell], ...], Ban] = {}
        for column, (parameter, codes) in enumerate(refinements, len(space.model.sizes)):
            for literal, code in zip(self._literals[column], codes, strict=True):
                self._sat.solver.add_clause([-literal, self._literals[parameter][code]])

    def rule_out(self, cells: Iterable[Cell]) -> None:
        """No test holds any of these from now on."""
        self._sat.solver.append_formula([[-self._literals[c][v]] for c, v in cells])

    def ban(self, *combinations: tuple[Cell, ...]) -> Ban:
        """Stands for "none of these" in later questions."""
        if combinations not in self._bans:
            switch = self._bans[combinations] = next(self._sat.encoding.fresh)
            self._sat.solver.add_clause([-switch, switch])
            self._sat.solver.set_phases([-switch])
            for cells in combinations:
                self._sat.solver.add_clause([-switch, *(-self._literals[c][v] for c, v in cells)])
        return self._bans[combinations]

    def allows(self, cells: Iterable[Cell], bans: Iterable[Ban] = ()) -> bool:
        return self._sat.allows([*bans, *(self._literals[c][v] for c, v in cells)])

    def find(
        self, cells: Iterable[Cell], bans: Iterable[Ban], like: Sequence[int]
    ) -> tuple[int, ...] | None:
        """A whole test. Where the solver has the choice, it takes the value that `like` has."""
        phases = []
        for literals, liked in zip(self._literals, like, strict=True):
            phases += [x if code == liked else -x for code, x in enumerate(literals)]
        self._sat.solver.set_phases(phases)
        if not self.allows(cells, bans):
            return None
        true = set(self._sat.solver.get_model()[: self._variables])
        return tuple(
            liked if literals[liked] in true else [x in true for x in literals].index(True)
            for literals, liked in zip(self._literals, like, strict=True)
        )
