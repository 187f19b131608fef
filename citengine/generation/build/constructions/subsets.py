"""All groups of so many columns, for the searches."""

from itertools import chain, combinations
from typing import NamedTuple

import numpy as np

from citengine.jit import Array


class Subsets(NamedTuple):
    """`members[group]` ascends. `holding[column]` lists the groups that have this column, and
    `places[column]` says which member it is of each.
    """

    members: Array
    holding: Array
    places: Array


def subsets(columns: int, size: int) -> Subsets:
    """In lexicographic order."""
    members = np.fromiter(chain.from_iterable(combinations(range(columns), size)), np.int32)
    cells = np.argsort(members, kind="stable").reshape(columns, -1).astype(np.uint32)
    return Subsets(members.reshape(-1, size), cells // size, cells % size)
