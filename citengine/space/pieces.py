"""Constraints cut into pieces, and the pieces gathered into independent components."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from citengine.model import Expression, Model, Operation, Operator
from citengine.model.expressions import parameters_in

_FORCE_ROUNDS = 30


class Piece(NamedTuple):
    """One operand of a constraint's top-level "and", with that constraint's position."""

    constraint: int
    expression: Expression
    parameters: list[int]


def independent_pieces(model: Model) -> list[list[Piece]]:
    """The pieces, in lists that share no parameter."""
    leader = list(range(len(model.parameters)))

    def leader_of(parameter: int) -> int:
        while leader[parameter] != parameter:
            leader[parameter] = leader[leader[parameter]]
            parameter = leader[parameter]
        return parameter

    pieces = _pieces(model)
    for piece in pieces:
        leaders = {leader_of(parameter) for parameter in piece.parameters}
        first = min(leaders, default=0)
        for other in leaders:
            leader[other] = first
    components = defaultdict(list)
    for piece in pieces:
        components[leader_of(piece.parameters[0]) if piece.parameters else None].append(piece)
    return list(components.values())


def _pieces(model: Model) -> list[Piece]:
    pieces = []
    for index, constraint in enumerate(model.all_constraints):
        pending = [constraint.expression]
        while pending:
            node = pending.pop()
            if isinstance(node, Operation) and node.operator is Operator.AND:
                pending.extend(reversed(node.operands))
            else:
                pieces.append(Piece(index, node, parameters_in(node)))
    return pieces


def diagram_order(pieces: Sequence[Piece]) -> list[int]:
    """The pieces' parameters, ordered by FORCE so that those of one piece lie close together."""
    parameters, member = np.unique([p for x in pieces for p in x.parameters], return_inverse=True)
    if len(pieces) == 1 or len(parameters) <= 2:
        return [int(parameter) for parameter in parameters]
    lengths = np.array([len(piece.parameters) for piece in pieces])
    starts = np.cumsum(lengths) - lengths
    degree = np.bincount(member)
    position = best = np.arange(len(parameters))
    least_spread = None
    for _ in range(_FORCE_ROUNDS):
        at = position[member]
        spread = (np.maximum.reduceat(at, starts) - np.minimum.reduceat(at, starts)).sum()
        if least_spread is None or spread < least_spread:
            best, least_spread = position, spread
        # Whole numbers keep the order the same on every machine.
        centre = np.add.reduceat(at, starts) * 1024 // lengths
        pull = np.bincount(member, np.repeat(centre, lengths)).astype(np.int64) // degree
        moved = np.argsort(np.lexsort((position, pull)))
        if (moved == position).all():
            break
        position = moved
    return [int(parameter) for parameter in parameters[np.argsort(best)]]
