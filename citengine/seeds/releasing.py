"""Which cells of a test must change for it to be valid."""

from collections.abc import Callable

import numpy as np

from citengine.analysis.blanks import settled
from citengine.model import FREE, Model
from citengine.space import valid_space
from citengine.space.repairs import Repairer
from citengine.space.sweeps import Codes


def cells_to_release(
    model: Model, codes: Codes, repairer: Repairer, tick: Callable[[], None] = lambda: None
) -> dict[int, list[int]]:
    """For each test that cannot be completed, by its position, the parameters to free.

    They are the fewest, except that a cell yields to those which say whether it applies. To turn
    a guest into a member, because two cells are for members only, would make another test of it.
    """
    if not model.has_absent:
        return repairer.releases(codes, tick)
    misplaced = (codes != FREE) & (settled(model, codes, np.ones(codes.shape, np.bool_)) != codes)
    rest = np.where(misplaced, FREE, codes).astype(np.int16)
    freed, space = repairer.releases(rest, tick), valid_space(model)
    for index in np.flatnonzero(misplaced.any(axis=1)).tolist():
        others, test = freed.get(index, []), rest[index].tolist()
        for position in others:
            test[position] = FREE
        freed[index] = list(others)
        for position in np.flatnonzero(misplaced[index]).tolist():
            # It may fit after all, if a cell that it depends on must change anyway.
            test[position] = int(codes[index, position])
            if not (others and space.allows(test)):
                test[position] = FREE
                freed[index].append(position)
        freed[index].sort()
    return freed
