"""Which values can still be in a valid test, once some are chosen. It may allow too many."""

from collections.abc import Iterator

import numpy as np

from citengine.analysis.counting import to_cover
from citengine.analysis.goal import Goal
from citengine.analysis.groups import Groups
from citengine.analysis.reduction import Reduction
from citengine.jit import Array
from citengine.model import FREE
from citengine.space.diagram import Diagram
from citengine.space.implications import packed, unpacked

# A component with a larger diagram, or none, is asked only about pairs of values.
_MOST_EDGES = 30_000
_MOST_PAIRED_VALUES = 4_000
_WORK_PER_EDGE = 60
_BATCH = 50_000


class Values:
    """Numbers all the model's values, from `first[parameter]`. One more, `blank`, pads tuples."""

    def __init__(self, goal: Goal, reduction: Reduction | None = None) -> None:
        self.reduction = reduction
        self.goal, self.sizes = goal, np.array([*goal.model.sizes, 1], np.int32)
        self.first = (np.cumsum(self.sizes) - self.sizes).astype(np.int32)
        self.owner = np.repeat(np.arange(len(self.sizes)), self.sizes)
        self.blank = len(self.owner) - 1
        self.diagrams: list[Diagram] = []
        paired: list[int] = []
        edges = 0
        for component in goal.space.components:
            whole = component.whole
            own = sum(len(layer) * len(layer[0]) for layer in whole.layers) if whole else 0
            if whole and edges + own <= _MOST_EDGES:
                self.diagrams += [whole] if whole.layers else []
                edges += own
            else:
                paired += component.parameters
        self.work = edges * _WORK_PER_EDGE
        paired = [] if reduction else paired
        self.pairs = self._pair_table(np.array(sorted({*paired} - goal.model.abstract), np.int32))

    def candidates(self, most: int) -> Array:
        """Tuples that the goal asks for: a sample of about so many, or those that imply all."""
        if self.reduction:
            needed = self.reduction.originals[self.reduction.pairs].astype(np.int32)
            pairs: Array = needed[needed[:, 0] != needed[:, 1]]
            if len(pairs):
                return pairs
        goal = self.goal
        return self.tuples(goal.sample(max(1, goal.group_count * most // goal.tuples)))

    def tuples(self, groups: Groups) -> Array:
        """The tuples that the goal asks for in these groups, as rows."""
        return np.concatenate(list(self._batches(groups)))

    def _batches(self, groups: Groups) -> Iterator[Array]:
        total = int(self.sizes[groups].prod(axis=1).sum())
        for some in np.array_split(groups, min(len(groups), 1 + total // _BATCH)):
            counts = self.sizes[some].prod(axis=1, dtype=np.int32)
            places = np.flatnonzero(to_cover(self.goal, some)).astype(np.int32)
            owners = np.repeat(np.arange(len(some)), counts)[places]
            places -= (np.cumsum(counts, dtype=np.int32) - counts)[owners]
            tuples = np.empty((len(places), some.shape[1]), np.min_scalar_type(self.blank))
            for member in reversed(range(some.shape[1])):
                places, codes = np.divmod(places, self.sizes[some[:, member]][owners])
                tuples[:, member] = self.first[some[:, member]][owners] + codes
            yield tuples

    def cells(self, values: Array) -> dict[int, int]:
        """A tuple's codes, by parameter."""
        values = np.sort(values[values != self.blank])
        owners = self.owner[values]
        return dict(zip(owners.tolist(), (values - self.first[owners]).tolist(), strict=True))

    def of_tests(self, tests: Array) -> Array:
        """Partial tests, as tuples."""
        return np.where(tests == FREE, self.blank, tests + self.first[:-1])

    def held_by(self, tests: Array) -> Array:
        """By value and whole test: whether the test has it."""
        holds = np.zeros((self.blank + 1, len(tests)), np.bool_)
        holds[self.of_tests(tests), np.arange(len(tests))[:, None]] = holds[self.blank] = True
        return holds

    def beside(self, tuples: Array) -> Array:
        """By value and tuple: False only if no valid test has both."""
        stated = np.zeros((len(self.sizes), len(tuples)), np.bool_)
        columns = np.arange(len(tuples))[:, None]
        stated[self.owner[tuples], columns] = True
        possible = ~stated[self.owner]
        possible[tuples, columns] = possible[self.blank] = True
        if reduction := self.reduction:
            own = reduction.beside(np.append(reduction.merged, -1)[tuples])
            flags = unpacked(own, len(reduction.originals)).T[reduction.merged]
            possible[:-1] &= flags & (reduction.merged >= 0)[:, None]
        for diagram in self.diagrams:
            self._narrow(diagram, possible)
        if self.pairs is not None:
            paired, row_of, table = self.pairs
            allowed = table[row_of[tuples[:, 0]]]
            for member in tuples.T[1:]:
                allowed &= table[row_of[member]]
            possible[paired] &= allowed.T
        return possible

    def _narrow(self, diagram: Diagram, possible: Array) -> None:
        """Walks up the diagram and down again, with a bit for each tuple."""
        ranges = [self.first[p] + np.arange(self.sizes[p]) for p in diagram.parameters]
        rows = np.concatenate(ranges)
        sets = np.packbits(possible[rows], axis=1, bitorder="little")
        each = iter(sets)
        allowed = [[int.from_bytes(next(each), "little") for _ in at[0]] for at in diagram.layers]
        everyone = (1 << possible.shape[1]) - 1
        # ACCEPT and REJECT index a layer's list from its end.
        alive = [[everyone, 0]]
        for layer, values in zip(diagram.layers[::-1], allowed[::-1], strict=True):
            below, here = alive[-1], []
            for node in layer:
                bits = 0
                for child, value in zip(node, values, strict=True):
                    bits |= below[child] & value
                here.append(bits)
            alive.append([*here, everyone, 0])
        reached, accepted, found = alive.pop()[:1], 0, []
        for layer, values in zip(diagram.layers, allowed, strict=True):
            below, used = alive.pop(), [accepted & value for value in values]
            arrived = [0] * len(below)
            for node, bits in zip(layer, reached, strict=False):
                for code, child in enumerate(node):
                    if passing := bits & values[code] & below[child]:
                        used[code] |= passing
                        arrived[child] |= passing
            reached, accepted = arrived, accepted | arrived[-2]
            found += used
        octets = b"".join(bits.to_bytes(sets.shape[1], "little") for bits in found)
        sets = np.frombuffer(octets, np.uint8).reshape(sets.shape)
        possible[rows] = np.unpackbits(sets, axis=1, count=possible.shape[1], bitorder="little")

    def _pair_table(self, parameters: Array) -> tuple[Array, Array, Array] | None:
        """The values of these parameters, each value's row, and the feasible pairs among them.

        The last row is for all other values, and rules out nothing.
        """
        # Tuples that hold N/A, which is a parameter's last value, are not listed even if feasible.
        ends = self.first + np.array([*self.goal.sizes, 0])
        is_paired = np.isin(self.owner, parameters) & (np.arange(self.blank + 1) < ends[self.owner])
        paired = np.flatnonzero(is_paired)
        if self.goal.strength < 2 or len(parameters) < 2 or len(paired) > _MOST_PAIRED_VALUES:
            return None
        row_of = np.where(is_paired, np.cumsum(is_paired) - 1, len(paired))
        table = np.eye(len(paired) + 1, len(paired), dtype=np.bool_)
        groups = parameters[np.column_stack(np.triu_indices(len(parameters), 1))]
        for pairs in self._batches(groups):
            one, other = row_of[pairs.T]
            table[one, other] = table[other, one] = True
        table[-1] = True
        return paired, row_of, table


def holders(flags: Array, tuples: Array) -> Array:
    """For each tuple, the number of columns that flag all of its values."""
    counts = np.zeros(len(tuples), np.int32)
    columns = np.ascontiguousarray(packed(flags).T)
    for start in range(0, len(tuples), _BATCH):
        members = tuples[start : start + _BATCH].T.astype(np.intp, order="C")
        for words in columns:
            common = words.take(members[0])
            for member in members[1:]:
                common &= words.take(member)
            counts[start : start + _BATCH] += np.bitwise_count(common)
    return counts
