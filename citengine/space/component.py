"""Parameters that constraints tie together, and the back end that solves them."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from citengine import limits
from citengine.errors import LimitError, Problem
from citengine.model import FREE, Model
from citengine.space.blame import Blame
from citengine.space.clusters import clustered
from citengine.space.compiler import TOO_INTRICATE, Bdd, Compiler
from citengine.space.diagram import Diagram
from citengine.space.pieces import Piece, diagram_order
from citengine.space.releases import Releaser
from citengine.space.sat import Sat

# The back end is chosen by node counts and never by time, so that results are repeatable.
MOST_NODES = 100_000
_MOST_NODES_SEEN = 300 * MOST_NODES
_FEW_NODES = 2_000
# For all the variants of one component together.
MOST_VARIANT_NODES = 300_000


class _Cluster(NamedTuple):
    """`members` are positions among a component's pieces. `diagram` is None if it is too large."""

    members: list[int]
    diagram: Diagram | None


class Component:
    """`whole` is the diagram of all its pieces. Where that would be too large, SAT answers."""

    def __init__(self, model: Model, pieces: Sequence[Piece]) -> None:
        self.model, self.pieces = model, pieces
        self.order = diagram_order(pieces)
        compiler = Compiler(model, self.order)
        conditions = [compiler.condition(piece) for piece in pieces]
        self.whole = _conjoin(compiler, conditions)
        if self.whole is None:
            self.parts = self._flatten_each(compiler, pieces, conditions)

    @cached_property
    def parts(self) -> list[Diagram]:
        """The diagram of each piece."""
        if self.whole and len(self.pieces) == 1:
            return [self.whole]
        return self._parts_of(range(len(self.pieces)))

    @cached_property
    def diagrams(self) -> list[Diagram]:
        """Diagrams that a valid test must all satisfy."""
        every = [self.whole] if self.whole else dict.fromkeys(self.parts)
        return [diagram for diagram in every if diagram.layers or not diagram.satisfiable]

    @cached_property
    def lightest(self) -> list[Diagram]:
        """As `diagrams`, but the pieces' own if they are far smaller, and so quicker for SAT."""
        if (nodes := _nodes(self.diagrams)) > _FEW_NODES:
            with suppress(LimitError):
                if 4 * _nodes(self.parts) < nodes:
                    return list(dict.fromkeys(self.parts))
        return self.diagrams

    @cached_property
    def clusters(self) -> list[Diagram]:
        """As `diagrams`, but fewer where there are many."""
        if self.whole:
            return self.diagrams
        flat = [diagram for _, diagram in self._clusters]
        return self.diagrams if None in flat else list(filter(None, flat))

    @cached_property
    def parameters(self) -> Sequence[int]:
        return self.whole.parameters if self.whole else self.order

    def variant(self, model: Model, parameter: int, varied: Sequence[int]) -> "Component":
        """For a model that differs only in this parameter's values. See `VariantSpace`."""
        if parameter not in self.order:
            return self
        variants = sum(map(set(self.order).__contains__, varied))
        if self.whole and (
            variants * _nodes([self.whole]) <= MOST_VARIANT_NODES
            # SAT is no cheaper where a piece is itself most of the whole.
            or variants * (_nodes([self.whole]) - 4 * _nodes(self.parts)) <= MOST_VARIANT_NODES
        ):
            return Component(model, self.pieces)
        return _Variant(model, self, parameter)

    def new_solver(self) -> Sat:
        return Sat(self.model.sizes, self.order, self.diagrams)

    def completion(self, codes: Sequence[int], solver: Sat | None = None) -> dict[int, int] | None:
        """Values that agree with `codes` and make this component valid, whatever the rest are."""
        if self.whole:
            path = self.whole.path(codes)
            return None if path is None else dict(zip(self.parameters, path, strict=False))
        solver = solver or self._solver
        return solver.solution() if solver.allows(solver.stated(codes).values()) else None

    def guess(self, codes: Sequence[int]) -> dict[int, int] | None:
        """A completion, if one is at hand with no solver of its own."""
        return self.completion(codes) if self.whole else None

    def least_release(self, codes: Sequence[int]) -> list[int]:
        return (self.whole or self._releaser).least_release(codes)

    @cached_property
    def blame(self) -> Blame:
        constraints = (piece.constraint for piece in self.pieces)
        return Blame(self.model.sizes, self.order, zip(constraints, self.parts, strict=True))

    @cached_property
    def _solver(self) -> Sat:
        return self.new_solver()

    @cached_property
    def _example(self) -> dict[int, int]:
        """A value for each parameter, whatever was asked before. There must be a solution."""
        nothing = [FREE] * len(self.model.sizes)
        values = self.completion(nothing, None if self.whole else self.new_solver())
        assert values is not None
        return dict.fromkeys(self.order, 0) | values

    @cached_property
    def _releaser(self) -> Releaser:
        return Releaser(self.new_solver)

    @cached_property
    def _clusters(self) -> list[_Cluster]:
        return self._clusters_of(range(len(self.pieces)))

    def _parts_of(self, numbers: Sequence[int]) -> list[Diagram]:
        pieces, compiler = [self.pieces[number] for number in numbers], self._compiler(numbers)
        return self._flatten_each(compiler, pieces, list(map(compiler.condition, pieces)))

    def _clusters_of(self, numbers: Sequence[int]) -> list[_Cluster]:
        compiler, alike = self._compiler(numbers), defaultdict(list)
        for number in numbers:
            if self.parts[number].layers:
                alike[id(self.parts[number])].append(number)
        distinct = {each[-1]: each for each in alike.values()}
        found = clustered(
            (n, self.parts[n].parameters, compiler.condition(self.pieces[n])) for n in distinct
        )
        return [
            _Cluster(
                [number for member in cluster.members for number in distinct[member]],
                compiler.flatten(cluster.condition, limits.CONSTRAINT_NODES),
            )
            for cluster in found
        ]

    def _compiler(self, numbers: Sequence[int]) -> Compiler:
        named = {parameter for number in numbers for parameter in self.pieces[number].parameters}
        return Compiler(self.model, [parameter for parameter in self.order if parameter in named])

    def _flatten_each(
        self, compiler: Compiler, pieces: Sequence[Piece], conditions: list[Bdd]
    ) -> list[Diagram]:
        diagrams: dict[int, Diagram] = {}
        for piece, condition in zip(pieces, conditions, strict=True):
            if int(condition) not in diagrams:
                diagram = compiler.flatten(condition, limits.CONSTRAINT_NODES)
                if diagram is None:
                    span = piece.expression.span
                    raise LimitError(Problem(TOO_INTRICATE, self.model.source, span))
                diagrams[int(condition)] = diagram
        return [diagrams[int(condition)] for condition in conditions]


class _Variant(Component):
    """SAT answers, and it shares the diagrams that do not speak of its parameter."""

    def __init__(self, model: Model, original: Component, parameter: int) -> None:
        self.model, self.pieces, self.order = model, original.pieces, original.order
        self.whole, self._original, self._parameter = None, original, parameter
        self._own = [n for n, piece in enumerate(self.pieces) if parameter in piece.parameters]
        self.parts = list(original.parts)
        for number, diagram in zip(self._own, self._parts_of(self._own), strict=True):
            self.parts[number] = diagram

    def guess(self, codes: Sequence[int]) -> dict[int, int] | None:
        """A solution of the original mostly stays one, whatever the parameter's value."""
        values = self._original._example | {self._parameter: 0}
        test = [values.get(parameter, FREE) for parameter in range(len(codes))]
        agrees = all(codes[parameter] in (FREE, code) for parameter, code in values.items())
        holds = all(self.parts[number].path(test) is not None for number in self._own)
        return values if agrees and holds else None

    @cached_property
    def _clusters(self) -> list[_Cluster]:
        own = set(self._own)
        shared = [each for each in self._original._clusters if own.isdisjoint(each.members)]
        done = {number for cluster in shared for number in cluster.members}
        return shared + self._clusters_of([n for n in range(len(self.pieces)) if n not in done])


def _nodes(diagrams: Sequence[Diagram]) -> int:
    return sum(len(layer) for diagram in diagrams for layer in diagram.layers)


def _conjoin(compiler: Compiler, conditions: list[Bdd]) -> Diagram | None:
    whole, seen = compiler.true, 0
    # From the bottom of the order up, each step rebuilds only the top of the diagram.
    for condition in sorted(conditions, key=lambda condition: -condition.level):
        whole &= condition
        size = len(whole)
        seen += size
        if size > MOST_NODES or seen > _MOST_NODES_SEEN:
            return None
    return compiler.flatten(whole, 2 * MOST_NODES)
