"""Finding a valid test in which a condition holds.

Thousands of unrelated rules have no small diagram, so only their comparisons get one. Each "and"
and "or" is a variable of the SAT solver (Tseitin). Arithmetic over wide ranges is the other way
round, and is compiled with the constraints.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from citengine.errors import LimitError
from citengine.model import FREE, Constraint, Expression, Operation, Operator
from citengine.model.expressions import LOGICAL, compared_with_value, parameters_in
from citengine.space.compiler import TOO_INTRICATE, Bdd, Compiler
from citengine.space.component import Component
from citengine.space.diagram import Diagram
from citengine.space.pieces import Piece, independent_pieces
from citengine.space.sat import Sat
from citengine.space.valid import ValidSpace

# The solver's propagations, for one question and for all of them.
QUESTION_WORK = 5_000_000
WORK = 15_000_000
# A diagram with more edges than this is too much for the solver.
_MOST_EDGES = 2_000
# A long table of rules over no more bits than this is hard as clauses, and easy as a diagram.
_TABLE_BITS = 24
# So many conditions may be compiled with the constraints, and fewer in a large model.
_MOST_COMPILED = 50
_COMPILED_STATEMENTS = 3_000

Values = dict[int, int]


class _TooWideError(Exception):
    pass


class Witnesses:
    """For conditions that speak only of these parameters."""

    def __init__(self, space: ValidSpace, parameters: Sequence[int]) -> None:
        self._model = model = space.model
        self._bits = sum((model.sizes[parameter] - 1).bit_length() for parameter in parameters)
        statements = len(model.parameters) + len(model.constraints)
        self._compilable = min(_COMPILED_STATEMENTS // statements + 3, _MOST_COMPILED)
        self._circuit: _Circuit | None = None
        with suppress(_TooWideError):
            self._circuit = _Circuit(space, parameters)

    def find(self, condition: Expression) -> list[int] | None:
        """Codes for which it holds, and of which its parameters' are those of a valid test.

        Raises `LimitError` if it takes too long to tell whether there are any.
        """
        if (values := self._values(condition)) is None:
            return None
        return [values.get(parameter, 0) for parameter in range(len(self._model.sizes))]

    def _values(self, condition: Expression) -> Values | None:
        try:
            if self._circuit:
                return self._circuit.solve(condition)
        except _TooWideError:
            self._circuit = None
        except LimitError:
            if self._bits > _TABLE_BITS:
                raise
        return self._compiled(condition)

    def _compiled(self, condition: Expression) -> Values | None:
        if not self._compilable:
            raise LimitError(TOO_INTRICATE)
        self._compilable -= 1
        own = self._model.constraints
        model = replace(self._model, constraints=(*own, Constraint(condition, "", condition.span)))
        values: Values = {}
        for pieces in independent_pieces(model):
            if any(piece.constraint == len(own) for piece in pieces):
                if (
                    found := Component(model, pieces).completion([FREE] * len(model.sizes))
                ) is None:
                    return None
                values |= found
        return values


class _Circuit:
    """A solver that holds the constraints on these parameters, and a literal for each condition."""

    def __init__(self, space: ValidSpace, parameters: Sequence[int]) -> None:
        self._model, self._parameters = space.model, parameters
        near = [part for part in space.components if not set(part.order).isdisjoint(parameters)]
        self._sat = Sat(
            self._model.sizes,
            sorted({*parameters, *(parameter for part in near for parameter in part.order)}),
            [_narrow(diagram) for part in near for diagram in dict.fromkeys(part.parts)],
        )
        self._literals: dict[Expression, int] = {}

    def solve(self, condition: Expression) -> Values | None:
        solver = self._sat.solver
        if (left := WORK - solver.accum_stats()["propagations"]) > 0:
            literal = self._literal(condition)
            solver.prop_budget(min(left, QUESTION_WORK))
            if (answer := solver.solve_limited([literal], expect_interrupt=True)) is not None:
                return self._sat.solution() if answer else None
        raise LimitError(TOO_INTRICATE)

    def _literal(self, condition: Expression) -> int:
        """It is true just when the condition is. Rules share parts, and each is encoded once."""
        known, pending = self._literals, [condition]
        while pending:
            node = pending.pop()
            if node in known:
                continue
            if not (isinstance(node, Operation) and node.operator in LOGICAL):
                known[node] = self._comparison(node)
            elif unknown := [operand for operand in node.operands if operand not in known]:
                pending += [node, *unknown]
            else:
                known[node] = self._gate(node.operator, [known[x] for x in node.operands])
        return known[condition]

    def _gate(self, kind: Operator, operands: list[int]) -> int:
        left, right = operands[0], operands[-1]
        if kind is Operator.NOT:
            return -left
        if kind is Operator.IMPLIES:
            return self._any([-left, right])
        if kind is Operator.IFF:
            return self._any([-self._any([left, right]), -self._any([-left, -right])])
        return self._any(operands) if kind is Operator.OR else -self._any([-x for x in operands])

    def _any(self, literals: list[int]) -> int:
        gate = next(self._sat.encoding.fresh)
        self._sat.solver.append_formula([[-gate, *literals], *([gate, -x] for x in literals)])
        return gate

    def _comparison(self, node: Expression) -> int:
        if isinstance(node, Operation) and (named := compared_with_value(node)):
            parameter, value = named
            if (code := self._model.parameters[parameter].value_codes.get(value)) is not None:
                literal = self._sat.literals[parameter][code]
                return literal if node.operator is Operator.EQUAL else -literal
        return self._by_diagram(node)

    def _by_diagram(self, node: Expression) -> int:
        condition = self._compiler.condition(Piece(0, node, parameters_in(node)))
        gate = next(self._sat.encoding.fresh)
        self._require(gate, condition)
        self._require(-gate, ~condition)
        return gate

    def _require(self, literal: int, condition: Bdd) -> None:
        diagram = _narrow(self._compiler.flatten(condition, _MOST_EDGES))
        for clause in self._sat.encoding.clauses(diagram):
            self._sat.solver.add_clause([-literal, *clause])

    @cached_property
    def _compiler(self) -> Compiler:
        return Compiler(self._model, self._parameters)


def _narrow(diagram: Diagram | None) -> Diagram:
    if (
        not diagram
        or sum(len(layer) * len(layer[0]) for layer in diagram.layers if layer[1:]) > _MOST_EDGES
    ):
        raise _TooWideError
    return diagram
