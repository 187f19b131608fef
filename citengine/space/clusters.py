"""Gathers the pieces of a large component into fewer, larger diagrams.

Feature models repeat a few rules as thousands of overlapping clauses. Conjoined, they are checked
in one walk, and mended together.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from citengine.space.compiler import Bdd

_MOST_NODES = 1_000
_MOST_PARAMETERS = 64
# A piece looks at so many of the newest clusters of each of its parameters, and tries the closest.
_NEWEST, _TRIES = 40, 3


@dataclass
class Cluster:
    """`members` are the numbers of its pieces."""

    condition: Bdd
    parameters: set[int]
    members: list[int]


def clustered(pieces: Iterable[tuple[int, Sequence[int], Bdd]]) -> list[Cluster]:
    """Each piece is given as its number, its parameters and its condition."""
    clusters: list[Cluster] = []
    holding: dict[int, list[int]] = defaultdict(list)
    for number, parameters, condition in sorted(pieces, key=lambda piece: -len(piece[1])):
        near = sorted({index for p in parameters for index in holding[p][-_NEWEST:]})
        near.sort(key=lambda index: -len(clusters[index].parameters.intersection(parameters)))
        fitting = (i for i in near[:_TRIES] if _absorbs(clusters[i], parameters, condition))
        if (chosen := next(fitting, len(clusters))) == len(clusters):
            clusters.append(Cluster(condition, set(), []))
        clusters[chosen].members.append(number)
        for parameter in parameters:
            if parameter not in clusters[chosen].parameters:
                clusters[chosen].parameters.add(parameter)
                holding[parameter].append(chosen)
    return clusters


def _absorbs(cluster: Cluster, parameters: Sequence[int], condition: Bdd) -> bool:
    """Conjoins the piece if most of it lies in the cluster, and the cluster stays small."""
    new = len(set(parameters) - cluster.parameters)
    if 2 * new >= len(parameters) or len(cluster.parameters) + new > _MOST_PARAMETERS:
        return False
    if len(joined := cluster.condition & condition) > _MOST_NODES:
        return False
    cluster.condition = joined
    return True
