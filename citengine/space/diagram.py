"""A multi-valued decision diagram, and the questions that it answers exactly."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod

from citengine.model import FREE

REJECT = -1
ACCEPT = -2


@dataclass(frozen=True, slots=True)
class Diagram:
    """One layer of nodes for each of `parameters`; the root is the first layer's only node.

    `layers[depth][node][value]` is a node of the next layer, ACCEPT or REJECT. Every node has a
    path to ACCEPT. A diagram with no layers is the constant `satisfiable`.
    """

    parameters: tuple[int, ...]
    layers: tuple[tuple[tuple[int, ...], ...], ...]
    satisfiable: bool = True

    def path(self, codes: Sequence[int]) -> list[int] | None:
        """Values for a prefix of `parameters` that agree with `codes` and reach ACCEPT."""
        if not self.layers:
            return [] if self.satisfiable else None
        values: list[int] = []
        pending = [(0, 0, FREE)]
        seen = set()
        while pending:
            depth, node, value = pending.pop()
            if depth:
                values[depth - 1 :] = [value]
            if node == ACCEPT:
                return values
            if (depth, node) not in seen:
                seen.add((depth, node))
                children, code = self.layers[depth][node], codes[self.parameters[depth]]
                options = range(len(children)) if code == FREE else (code,)
                pending += [(depth + 1, children[v], v) for v in options if children[v] != REJECT]
        return None

    def accepts_all(self, options: Sequence[Sequence[int]]) -> bool:
        """Whether every test is accepted in which each parameter has one of its `options`."""
        nodes = {0}
        for parameter, layer in zip(self.parameters, self.layers, strict=True):
            nodes = {layer[node][code] for node in nodes for code in options[parameter]} - {ACCEPT}
            if REJECT in nodes:
                return False
        return self.satisfiable

    def count(self) -> int:
        """How many assignments of `parameters` it accepts."""
        if not self.layers:
            return int(self.satisfiable)
        below: list[int] = []
        sizes = [len(layer[0]) for layer in self.layers]
        for depth in reversed(range(len(sizes))):
            # ACCEPT and REJECT index this list from its end.
            worth = [*below, prod(sizes[depth + 1 :]), 0]
            below = [sum(worth[child] for child in node) for node in self.layers[depth]]
        return below[0]

    def least_release(self, codes: Sequence[int]) -> list[int]:
        """The fewest stated parameters to free so that a path exists. Ties keep earlier ones."""
        stated = sorted((p for p in self.parameters if codes[p] != FREE), reverse=True)
        # The high part of a cost counts cells, and its low bits say which they are.
        price = {p: (1 << len(stated)) + (1 << rank) for rank, p in enumerate(stated)}
        impossible = sum(price.values()) + 1
        below: list[int] = []
        for parameter, layer in zip(self.parameters[::-1], self.layers[::-1], strict=True):
            cost = [*below, 0, impossible].__getitem__
            below = [min(map(cost, node)) for node in layer]
            if (code := codes[parameter]) != FREE:
                below = [
                    min(cost(node[code]), freed + price[parameter])
                    for node, freed in zip(layer, below, strict=True)
                ]
        return [p for rank, p in enumerate(stated) if below[0] >> rank & 1]
