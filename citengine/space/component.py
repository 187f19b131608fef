"""Parameters that constraints tie together, and the back end that solves them."""

from collections.abc import Sequence
from functools import cached_property

from citengine import limits
from citengine.errors import LimitError, Problem
from citengine.model import Model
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


class Component:
    """`whole` is the diagram of all its pieces. Where that would be too large, SAT answers."""

    def __init__(self, model: Model, pieces: Sequence[Piece]) -> None:
        self.model, self.pieces = model, pieces
        self.order = diagram_order(pieces)
        compiler = Compiler(model, self.order)
        conditions = [compiler.condition(piece) for piece in pieces]
        self.whole = _conjoin(compiler, conditions)
        if self.whole is None:
            self.parts = self._flatten_each(compiler, conditions)

    @cached_property
    def parts(self) -> list[Diagram]:
        """The diagram of each piece."""
        compiler = Compiler(self.model, self.order)
        return self._flatten_each(compiler, [compiler.condition(piece) for piece in self.pieces])

    @cached_property
    def diagrams(self) -> list[Diagram]:
        """Diagrams that a valid test must all satisfy."""
        every = [self.whole] if self.whole else dict.fromkeys(self.parts)
        return [diagram for diagram in every if diagram.layers or not diagram.satisfiable]

    @cached_property
    def clusters(self) -> list[Diagram]:
        """As `diagrams`, but fewer where there are many."""
        if self.whole:
            return self.diagrams
        compiler = Compiler(self.model, self.order)
        distinct = {id(d): (d, piece) for d, piece in zip(self.parts, self.pieces, strict=True)}
        conditions = clustered(
            (d.parameters, compiler.condition(piece)) for d, piece in distinct.values() if d.layers
        )
        flat = [compiler.flatten(condition, limits.CONSTRAINT_NODES) for condition in conditions]
        return self.diagrams if None in flat else list(filter(None, flat))

    @cached_property
    def parameters(self) -> Sequence[int]:
        return self.whole.parameters if self.whole else self.order

    def new_solver(self) -> Sat:
        return Sat(self.model.sizes, self.order, self.diagrams)

    def completion(self, codes: Sequence[int], solver: Sat | None = None) -> dict[int, int] | None:
        """Values that agree with `codes` and make this component valid, whatever the rest are."""
        if self.whole:
            path = self.whole.path(codes)
            return None if path is None else dict(zip(self.parameters, path, strict=False))
        solver = solver or self._solver
        return solver.solution() if solver.allows(solver.stated(codes).values()) else None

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
    def _releaser(self) -> Releaser:
        return Releaser(self.new_solver)

    def _flatten_each(self, compiler: Compiler, conditions: list[Bdd]) -> list[Diagram]:
        diagrams: dict[int, Diagram] = {}
        for piece, condition in zip(self.pieces, conditions, strict=True):
            if int(condition) not in diagrams:
                diagram = compiler.flatten(condition, limits.CONSTRAINT_NODES)
                if diagram is None:
                    span = piece.expression.span
                    raise LimitError(Problem(TOO_INTRICATE, self.model.source, span))
                diagrams[int(condition)] = diagram
        return [diagrams[int(condition)] for condition in conditions]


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
