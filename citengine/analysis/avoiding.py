"""Values, and combinations of them, that further tests must not have."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from citengine.errors import OptionError
from citengine.formats.tables import match_tests
from citengine.model import FREE, Constraint, Model, Operation, Operator, Reference, Value
from citengine.model.expressions import joined, one_of


class Avoidance:
    """`model` rules out what is avoided.

    A member that is avoided by itself leaves the rest of its class. In a combination, it stands
    for the class.
    """

    def __init__(self, model: Model, avoid: Iterable[Mapping[str, object]]) -> None:
        self._members: dict[tuple[int, int], set[Value]] = defaultdict(set)
        self.model = replace(model, seeds=None)
        constraints = []
        for asked in avoid:
            cells, members = self._read(model, asked)
            if len(cells) == 1 and members:
                ((position, code),) = cells.items()
                (gone := self._members[position, code]).add(members[position])
                if (each := model.parameters[position].class_at(code)) and len(gone) < each.size:
                    continue
            constraints.append(_ruling_out(model, cells))
        self.model = replace(self.model, constraints=(*model.constraints, *constraints))

    def member_for(self, position: int, code: int, wished: Value) -> Value:
        """The member, or another of its class if it is avoided."""
        gone, each = self._members[position, code], self.model.parameters[position].class_at(code)
        if each is None or wished not in gone:
            return wished
        return next(m for m in map(each.member, range(each.size)) if m not in gone)

    @staticmethod
    def _read(model: Model, asked: Mapping[str, object]) -> tuple[dict[int, int], dict[int, Value]]:
        if not isinstance(asked, Mapping) or not any(v is not None for v in asked.values()):
            raise OptionError(f"Give each thing to avoid as a dict of values, not as {asked!r}.")
        for name in asked.keys() - set(model.names):
            raise OptionError(f"The model has no parameter '{name}' to avoid a value of.")
        (test,) = match_tests(model, [asked]).tests
        for position, text in test.unknown.items():
            raise OptionError(f"'{model.names[position]}' has no value '{text}' to avoid.")
        return {p: code for p, code in enumerate(test.codes) if code != FREE}, test.members


def _ruling_out(model: Model, cells: Mapping[int, int]) -> Constraint:
    span, held = model.parameters[0].span, []
    for position, code in cells.items():
        parameter, reference = model.parameters[position], Reference(position, span)
        held.append(one_of(reference, [parameter.values[code]], span))
        # A Boolean that does not apply would pass for false.
        if parameter.absent is not None and code != parameter.absent:
            held.append(one_of(reference, [parameter.values[parameter.absent]], span, wanted=False))
    together = joined(Operator.AND, held, span)
    return Constraint(Operation(Operator.NOT, (together,), span), "it is to be avoided", span)
