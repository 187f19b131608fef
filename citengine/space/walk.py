"""The valid space as kernels see it, and the steps that keep a row valid.

A small component is one diagram, and `steer` is exact for it. A large one is a diagram for each
cluster of pieces, which `steer` repairs one after another: unguided, it may give up on a change
that is possible.
"""

from typing import NamedTuple

import numpy as np

from citengine.jit import Array, random_below, step, wide
from citengine.model import FREE
from citengine.space.diagram import ACCEPT, REJECT
from citengine.space.valid import ValidSpace

ENDLESS = 2**40


class FlatSpace(NamedTuple):
    """A node is a position in `graph`, which holds its parameter and then a child for each value.

    The roots of the diagrams over parameter p are `roots[first_root[p] : first_root[p + 1]]`.
    """

    sizes: Array
    graph: Array
    first_root: Array
    roots: Array


class Walk(NamedTuple):
    """Scratch space for one thread. After `steer`, `changed[:changes[0]]` had the values `old`.

    While `clock[GUIDED]` is set, a cell may change only to its value in `guide`. If that is a
    valid test with the values asked for, and no cell is fixed, `steer` cannot fail.
    """

    changes: Array
    changed: Array
    old: Array
    held: Array
    dead_end: Array
    clock: Array
    path: Array
    random: Array
    guide: Array


def flatten(space: ValidSpace) -> FlatSpace:
    graph: list[int] = []
    roots: list[list[int]] = [[] for _ in space.model.sizes]
    for component in space.components:
        for diagram in component.clusters:
            root = len(graph)
            following = [*(len(layer[0]) + 1 for layer in diagram.layers[1:]), 0]
            for parameter, layer, stride in zip(
                diagram.parameters, diagram.layers, following, strict=True
            ):
                roots[parameter].append(root)
                end = len(graph) + len(layer) * (len(layer[0]) + 1)
                for node in layer:
                    graph.append(parameter)
                    graph += [child if child < 0 else end + child * stride for child in node]
    return FlatSpace(
        np.array(space.model.sizes, np.int32),
        np.array(graph, np.int32),
        np.cumsum([0, *map(len, roots)], dtype=np.int32),
        np.array([root for some in roots for root in some], np.int32),
    )


def new_walk(space: FlatSpace, random: Array, patience: int = ENDLESS) -> Walk:
    """`steer` gives up on a diagram after `patience` units of work."""
    width = len(space.sizes)
    return Walk(
        changes=np.zeros(1, np.int64),
        changed=np.zeros(width, np.int32),
        old=np.zeros(width, np.int16),
        held=np.zeros(width, np.int64),
        dead_end=np.zeros(len(space.graph), np.int64),
        clock=np.array([0, 0, 0, patience, 0], np.int64),
        path=np.zeros((width + 1, 4), np.int32),
        random=random,
        guide=np.zeros(width, np.int16),
    )


STAMP, WORK, _MEMO, PATIENCE, GUIDED = range(5)
_NODE, _TRIED, _OFFSET, _VALUE = range(4)


@step
def accepts(graph: Array, root: int, row: Array) -> bool:
    node = root
    while node >= 0:
        node = graph[node + 1 + row[graph[node]]]
    return node == ACCEPT


@step
def steer(
    space: FlatSpace, walk: Walk, row: Array, fixed: Array, parameters: Array, values: Array
) -> bool:
    """Gives a whole valid row these values, and changes other cells to keep it valid.

    Cells that are not FREE in `fixed` stay. On failure the row is as it was.
    """
    walk.clock[STAMP] += 1
    hold = walk.clock[STAMP]
    walk.changes[0] = 0
    for index in range(len(parameters)):
        walk.held[parameters[index]] = hold
        _change(walk, row, parameters[index], wide(values[index]))
    asked, done, sound = walk.changes[0], 0, -1
    while done < walk.changes[0]:
        parameter = walk.changed[done]
        done += 1
        first, last = space.first_root[parameter], space.first_root[parameter + 1]
        walk.clock[WORK] += 4 * (last - first)
        for index in range(first, last):
            root = space.roots[index]
            if root == sound or accepts(space.graph, root, row):
                continue
            walk.clock[STAMP] += 1
            reusable = walk.clock[_MEMO] and walk.changes[0] == asked and not walk.clock[GUIDED]
            visit = walk.clock[_MEMO] if reusable else walk.clock[STAMP]
            if not _mend(space, walk, root, row, fixed, hold, visit):
                undo(walk, row)
                return False
            sound = root
    return True


@step
def share_dead_ends(walk: Walk, sharing: bool) -> None:
    """Says whether the calls of `steer` that follow all have the same values and fixed cells."""
    walk.clock[STAMP] += 1
    walk.clock[_MEMO] = walk.clock[STAMP] if sharing else 0


@step
def undo(walk: Walk, row: Array) -> None:
    for index in range(walk.changes[0]):
        row[walk.changed[index]] = walk.old[index]


@step
def _change(walk: Walk, row: Array, parameter: int, value: int) -> None:
    if row[parameter] != value:
        walk.changed[walk.changes[0]] = parameter
        walk.old[walk.changes[0]] = row[parameter]
        walk.changes[0] += 1
        row[parameter] = value


@step
def _mend(
    space: FlatSpace, walk: Walk, root: int, row: Array, fixed: Array, hold: int, visit: int
) -> bool:
    """Finds a path to ACCEPT, depth first and trying the row's own value first, and takes it."""
    graph, path = space.graph, walk.path
    depth = 0
    path[0, _NODE], path[0, _TRIED] = root, 0
    deadline = walk.clock[WORK] + walk.clock[PATIENCE]
    while depth >= 0 and walk.clock[WORK] < deadline:
        walk.clock[WORK] += 2
        node, tried = path[depth, _NODE], path[depth, _TRIED]
        parameter = graph[node]
        value = wide(row[parameter])
        if tried:
            others = space.sizes[parameter] - 1
            if walk.clock[GUIDED]:
                others = wide(walk.guide[parameter] != value)
            if tried > others or fixed[parameter] != FREE or walk.held[parameter] == hold:
                walk.dead_end[node] = visit
                depth -= 1
                continue
            if tried == 1:
                path[depth, _OFFSET] = random_below(walk.random, others)
            other = path[depth, _OFFSET] + tried - 1
            other -= others * (other >= others)
            value = wide(walk.guide[parameter]) if walk.clock[GUIDED] else other + (other >= value)
        path[depth, _TRIED], path[depth, _VALUE] = tried + 1, value
        child = graph[node + 1 + value]
        if child == ACCEPT:
            for level in range(depth + 1):
                parameter = graph[path[level, _NODE]]
                if row[parameter] != path[level, _VALUE]:
                    walk.held[parameter] = hold
                    _change(walk, row, parameter, wide(path[level, _VALUE]))
            return True
        if child != REJECT and walk.dead_end[child] != visit:
            depth += 1
            path[depth, _NODE], path[depth, _TRIED] = child, 0
    return False
