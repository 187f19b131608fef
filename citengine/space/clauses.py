"""Diagrams as clauses, for the SAT solver."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

from citengine.space.diagram import ACCEPT, REJECT, Diagram

Clause = list[int]


class Encoding:
    """`literals[parameter][code]` is true when the parameter has that value."""

    def __init__(self, sizes: Sequence[int], parameters: Sequence[int]) -> None:
        self.fresh = count(1)
        self.literals: dict[int, list[int]] = {}
        # For each value but the first, a variable that it and those before it make true.
        self.so_far: dict[int, list[int]] = {}
        for parameter in parameters:
            if sizes[parameter] == 2:
                variable = next(self.fresh)
                self.literals[parameter] = [-variable, variable]
            else:
                self.literals[parameter] = [next(self.fresh) for _ in range(sizes[parameter])]

    def one_value_each(self) -> Iterator[Clause]:
        for parameter, literals in self.literals.items():
            yield literals
            if len(literals) > 2:
                earlier = literals[0]
                self.so_far[parameter] = [next(self.fresh) for _ in literals[1:]]
                for literal, so_far in zip(literals[1:], self.so_far[parameter], strict=True):
                    yield from ([-earlier, -literal], [-earlier, so_far], [-literal, so_far])
                    earlier = so_far

    def clauses(self, diagram: Diagram) -> Iterator[Clause]:
        """Clauses that hold just when the diagram accepts.

        Each path to REJECT is one clause, so a constraint that is a clause stays one. Where paths
        meet, a new variable stands for the node, which keeps the clauses as few as the edges.
        """
        if not diagram.satisfiable:
            yield []
        excuses: list[Clause] = [[]]
        for parameter, layer in zip(diagram.parameters, diagram.layers, strict=True):
            arrivals = defaultdict(list)
            for excuse, node in zip(excuses, layer, strict=True):
                for child in dict.fromkeys(node):
                    if child != ACCEPT:
                        arrivals[child].append(excuse + self._avoids(parameter, node, child))
            yield from arrivals.pop(REJECT, ())
            excuses = []
            for child in range(len(arrivals)):
                if len(arrivals[child]) == 1:
                    excuses += arrivals[child]
                else:
                    reached = next(self.fresh)
                    yield from ([*excuse, reached] for excuse in arrivals[child])
                    excuses.append([-reached])

    def _avoids(self, parameter: int, node: tuple[int, ...], child: int) -> Clause:
        """Literals of which one is true unless the parameter's value leads to this child."""
        literals = self.literals[parameter]
        if node.count(child) == 1 < len(node):
            return [-literals[node.index(child)]]
        return [literal for literal, other in zip(literals, node, strict=True) if other != child]
