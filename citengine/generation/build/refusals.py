"""Finds at once all the values that rows refuse. The kernels learn them one by one."""

import numpy as np

from citengine.generation.build.growth import SLICE_WORK
from citengine.jit import Array
from citengine.space.sweeps import Sweep
from citengine.space.valid import ValidSpace

# With fewer values, a row is soon asked about each.
_MANY_VALUES = 16
_WORK_PER_EDGE = 100


class Refusals:
    """Sweeps the diagrams that have a parameter with many values."""

    def __init__(self, space: ValidSpace) -> None:
        every = (component.whole for component in space.components)
        self._diagrams = [
            d for d in every if d and any(len(layer[0]) >= _MANY_VALUES for layer in d.layers)
        ]
        self._edges = sum(len(layer) * len(layer[0]) for d in self._diagrams for layer in d.layers)

    def pays(self, rows: int, work: int) -> bool:
        """Whether a sweep of so many rows is cheap beside this much of the kernels' work."""
        return 0 < self._edges * (_WORK_PER_EDGE + rows // 64) <= min(work, SLICE_WORK) // 2

    def allowing(self, cells: Array, words: int) -> dict[int, Array]:
        """For each parameter of those diagrams, and each value, the rows that allow it as bits."""
        sweep, found = Sweep(cells), {}
        for diagram in self._diagrams:
            for parameter, by_value in sweep.possible(diagram).items():
                octets = b"".join(rows.to_bytes(8 * words, "little") for rows in by_value)
                found[parameter] = np.frombuffer(bytearray(octets), "<u8").reshape(-1, words)
        return found
