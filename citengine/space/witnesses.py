"""Finding a valid test in which a condition holds.

Thousands of unrelated rules have no small diagram, so only their comparisons get one. Each "and"
and "or" is a variable of the SAT solver (Tseitin).
"""

from collections.abc import Sequence
from functools import cached_property

from citengine import limits
from citengine.errors import LimitError
from citengine.model import Expression, Operation, Operator
from citengine.model.expressions import LOGICAL, compared_with_value, parameters_in
from citengine.space.compiler import TOO_INTRICATE, Bdd, Compiler
from citengine.space.pieces import Piece
from citengine.space.sat import Sat
from citengine.space.valid import ValidSpace

# The solver's propagations, for one question and for all of them.
QUESTION_WORK = 5_000_000
WORK = 15_000_000
# The parameters of a table of rules have no more bits than this.
_TABLE_BITS = 24


class Witnesses:
    """For conditions that speak only of these parameters. It has a solver of its own."""

    def __init__(self, space: ValidSpace, parameters: Sequence[int]) -> None:
        self._model, self._parameters = space.model, parameters
        near = [part for part in space.components if not set(part.order).isdisjoint(parameters)]
        self._sat = Sat(
            self._model.sizes,
            sorted({*parameters, *(parameter for part in near for parameter in part.order)}),
            (diagram for part in near for diagram in dict.fromkeys(part.parts)),
        )
        self._literals: dict[Expression, int] = {}

    def holds(self, condition: Expression) -> bool:
        """Whether it does in any valid test. Raises `LimitError` if that takes too long to tell."""
        if (left := WORK - self._sat.solver.accum_stats()["propagations"]) <= 0:
            raise LimitError(TOO_INTRICATE)
        answer = self._attempt(self._literal(condition), min(left, QUESTION_WORK))
        # A long table of rules over few parameters is hard as clauses, and easy as a diagram.
        if answer is None and sum(self._compiler.bits.values()) <= _TABLE_BITS:
            answer = self._attempt(self._by_diagram(condition), QUESTION_WORK)
        if answer is None:
            raise LimitError(TOO_INTRICATE)
        return answer

    def example(self) -> list[int]:
        """Once a condition `holds`: codes for which it does. Only the parameters' own count."""
        found = self._sat.solution()
        return [found.get(parameter, 0) for parameter in range(len(self._model.sizes))]

    def _attempt(self, literal: int, work: int) -> bool | None:
        self._sat.solver.prop_budget(work)
        answer: bool | None = self._sat.solver.solve_limited([literal], expect_interrupt=True)
        return answer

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
        if (diagram := self._compiler.flatten(condition, limits.CONSTRAINT_NODES)) is None:
            raise LimitError(TOO_INTRICATE)
        for clause in self._sat.encoding.clauses(diagram):
            self._sat.solver.add_clause([-literal, *clause])

    @cached_property
    def _compiler(self) -> Compiler:
        return Compiler(self._model, self._parameters)
