"""The feasible tuples of a component that has a diagram, many at a time as bit sets.

Going down the layers, each node carries the set of stem tuples that can reach it. Every node can
reach ACCEPT, so a tuple is feasible just when its last value leaves some node that it reaches.
"""

from collections.abc import Callable
from math import prod
from typing import NamedTuple

import numpy as np

from citengine.jit import Array, kernel, step
from citengine.space.diagram import ACCEPT, Diagram

_SLICE_WORK = 100_000_000
_LAYER, _SPAN, _BIT, _RANK, _SIDE = range(5)


class Layers(NamedTuple):
    """A diagram in which ACCEPT is the last node of every layer."""

    sizes: Array
    widths: Array
    first_child: Array
    children: Array
    values_after: Array


class Descent(NamedTuple):
    """A depth-first walk over stems. `frames[k]` and `sets[k]` belong to the stem of k members."""

    frames: Array
    first_set: Array
    sets: Array
    depth: Array
    next_bit: Array


def project(
    diagram: Diagram,
    binomial: Array,
    slots: Array,
    starts: Array,
    bits: Array,
    first_bit: int,
    tick: Callable[[], None],
) -> None:
    """Fills one component's tables, as `citengine.space.feasibility` lays them out."""
    layers = _layers(diagram)
    largest = sorted(map(int, layers.sizes), reverse=True)
    words = [(prod(largest[:members]) + 63) // 64 for members in range(len(slots))]
    first_set = np.cumsum([0, *np.repeat(words, 2) * layers.widths.max() + 1])
    descent = Descent(
        frames=np.zeros((len(slots), 5), np.int64),
        first_set=first_set,
        sets=np.zeros(first_set[-1], np.uint64),
        depth=np.zeros(1, np.int64),
        next_bit=np.array([first_bit + layers.sizes.sum()], np.int64),
    )
    descent.frames[0, _SPAN], descent.frames[0, _BIT], descent.sets[0] = 1, first_bit, 1
    starts[slots[0]] = first_bit
    while not _descend(layers, descent, binomial, slots, starts, bits):
        tick()


def _layers(diagram: Diagram) -> Layers:
    sizes = np.array([len(layer[0]) for layer in diagram.layers], np.int64)
    widths = np.array([*(len(layer) + 1 for layer in diagram.layers), 1], np.int64)
    tables = []
    for depth, layer in enumerate(diagram.layers):
        table = np.array([*layer, (ACCEPT,) * len(layer[0])], np.int32).ravel()
        tables.append(np.where(table == ACCEPT, widths[depth + 1] - 1, table))
    first_child = np.cumsum([0, *map(len, tables)])
    children = np.concatenate(tables).astype(np.int32)
    return Layers(sizes, widths, first_child, children, sizes.sum() - np.cumsum(sizes))


@kernel
def _descend(
    layers: Layers, descent: Descent, binomial: Array, slots: Array, starts: Array, bits: Array
) -> bool:
    """Does one slice of the walk, and says whether it has ended."""
    frames, sets = descent.frames, descent.sets
    depth, work = descent.depth[0], 0
    while depth >= 0 and work < _SLICE_WORK:
        frame = frames[depth]
        layer, span = frame[_LAYER], frame[_SPAN]
        if layer == len(layers.sizes):
            depth -= 1
            continue
        size, words = layers.sizes[layer], (span + 63) >> 6
        wider = (span * size + 63) >> 6
        deeper = depth + 1 < len(slots) and layer + 1 < len(layers.sizes)
        here = descent.first_set[2 * depth + frame[_SIDE]]
        passed = descent.first_set[2 * depth + 1 - frame[_SIDE]]
        extended = descent.first_set[2 * depth + 2]
        _clear(sets[passed : passed + layers.widths[layer + 1] * words])
        if deeper:
            _clear(sets[extended : extended + layers.widths[layer + 1] * wider])
        for node in range(layers.widths[layer]):
            reaching = sets[here + node * words : here + (node + 1) * words]
            for value in range(size):
                child = layers.children[layers.first_child[layer] + node * size + value]
                if child >= 0:
                    _merge(bits, frame[_BIT] + value * span, reaching)
                    _merge(sets, (passed + child * words) << 6, reaching)
                    if deeper:
                        _merge(sets, ((extended + child * wider) << 6) + value * span, reaching)
        work += layers.widths[layer] * size * (words + 4)
        frame[_LAYER] += 1
        frame[_BIT] += size * span
        frame[_SIDE] ^= 1
        if deeper:
            depth += 1
            inner = frames[depth]
            inner[_LAYER], inner[_SPAN], inner[_SIDE] = layer + 1, span * size, 0
            inner[_RANK] = frame[_RANK] + binomial[layer, depth]
            inner[_BIT] = starts[slots[depth] + inner[_RANK]] = descent.next_bit[0]
            descent.next_bit[0] += span * size * layers.values_after[layer]
    descent.depth[0] = depth
    return bool(depth < 0)


@step
def _clear(words: Array) -> None:
    for index in range(len(words)):
        words[index] = 0


@step
def _merge(target: Array, bit: int, source: Array) -> None:
    """ORs a bit set into another at any offset. The target has a spare word at its end."""
    word, shift = bit >> 6, np.uint64(bit & 63)
    low, high = target[word:], target[word + 1 :]
    for index in range(len(source)):
        low[index] |= source[index] << shift
    if shift:
        for index in range(len(source)):
            high[index] |= source[index] >> (np.uint64(64) - shift)
