"""Questions put to a diagram for many partial tests at once.

`codes` has a row for each test. A set of tests is an integer with a bit for each.
"""

import numpy as np
from numpy.typing import NDArray

from citengine.model import FREE
from citengine.space.diagram import ACCEPT, Diagram

Codes = NDArray[np.int16]
Flags = NDArray[np.bool_]

# A cost has a bit for each parameter and a count above those, and must fit in 63 bits.
_WIDEST = 55
_COSTS_AT_ONCE = 1_000_000


class Sweep:
    def __init__(self, codes: Codes) -> None:
        self.codes = codes
        self.everyone = (1 << len(codes)) - 1
        self._agreeing: dict[int, list[int]] = {}

    def flags(self, tests: int) -> Flags:
        octets = np.frombuffer(tests.to_bytes(len(self.codes) // 8 + 1, "little"), np.uint8)
        return np.unpackbits(octets, count=len(self.codes), bitorder="little").astype(bool)

    def accepted(self, diagram: Diagram) -> int:
        """The tests that have a path through the diagram."""
        return self._finishing(diagram)[0][0] if diagram.satisfiable else 0

    def possible(self, diagram: Diagram) -> dict[int, list[int]]:
        """For each parameter and value, the tests that have a path with that value."""
        finishing = self._finishing(diagram)
        possible = {}
        arriving, finished = [self.everyone], 0
        for depth, layer in enumerate(diagram.layers):
            parameter, onward = diagram.parameters[depth], finishing[depth + 1]
            agreeing = self._agree(parameter, len(layer[0]))
            by_value = possible[parameter] = [finished & tests for tests in agreeing]
            following = [0] * len(onward)
            for node, here in zip(layer, arriving, strict=False):
                for value, child in enumerate(node):
                    tests = here & agreeing[value] & onward[child]
                    by_value[value] |= tests
                    following[child] |= tests
            arriving, finished = following, finished | following[ACCEPT]
        return possible

    def _finishing(self, diagram: Diagram) -> list[list[int]]:
        """By depth and node, the tests that can go on to ACCEPT. ACCEPT and REJECT come last."""
        ends = [self.everyone, 0]
        finishing = [ends]
        for parameter, layer in zip(diagram.parameters[::-1], diagram.layers[::-1], strict=True):
            agreeing, below = self._agree(parameter, len(layer[0])), finishing[-1]
            here = []
            for node in layer:
                tests = 0
                for agree, child in zip(agreeing, node, strict=True):
                    tests |= agree & below[child]
                here.append(tests)
            finishing.append(here + ends)
        return finishing[::-1]

    def _agree(self, parameter: int, size: int) -> list[int]:
        if parameter not in self._agreeing:
            column = self.codes[:, parameter]
            free = _as_set(column == FREE)
            agreeing = self._agreeing[parameter] = [free] * size
            for code in set(column.tolist()) - {FREE}:
                agreeing[code] |= _as_set(column == code)
        return self._agreeing[parameter]


def _as_set(flags: Flags) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def least_releases(diagram: Diagram, codes: Codes) -> list[list[int]]:
    """`Diagram.least_release` for each test."""
    if len(diagram.parameters) > _WIDEST:
        return [diagram.least_release(test) for test in codes.tolist()]
    ranked = sorted(diagram.parameters, reverse=True)
    price = {p: (1 << len(ranked)) + (1 << rank) for rank, p in enumerate(ranked)}
    layers = [np.array(layer) for layer in diagram.layers]
    at_once = max(1, _COSTS_AT_ONCE // max(layer.size for layer in layers))
    costs: list[int] = []
    for start in range(0, len(codes), at_once):
        tests = codes[start : start + at_once]
        ends = np.repeat([[0], [sum(price.values()) + 1]], len(tests), axis=1)
        below = ends
        for parameter, layer in zip(diagram.parameters[::-1], layers[::-1], strict=True):
            column = tests[:, parameter]
            differs = (column != FREE) & (column != np.arange(layer.shape[1])[:, None])
            below = np.vstack([(below[layer] + differs * price[parameter]).min(axis=1), ends])
        costs += below[0].tolist()
    freed = {cost: [p for rank, p in enumerate(ranked) if cost >> rank & 1] for cost in set(costs)}
    return [freed[cost] for cost in costs]
