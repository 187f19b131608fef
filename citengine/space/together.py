"""Whether partial tests exclude one another, as the SAT solver finds it."""

from collections.abc import Mapping, Sequence

from citengine import limits
from citengine.space.sat import Sat
from citengine.space.valid import ValidSpace

Cells = Mapping[int, int]


def are_exclusive(space: ValidSpace, some: Sequence[Cells], others: Sequence[Cells]) -> bool | None:
    """Whether each of `some` is in a valid test, but in none with another or with one of `others`.

    It is None if that is too hard to tell.
    """
    every = [*some, *others]
    named = {parameter for cells in every for parameter in cells}
    components = [c for c in space.components if not named.isdisjoint(c.order)]
    diagrams = (diagram for component in components for diagram in component.lightest)
    sat = Sat(space.model.sizes, sorted(named.union(*(c.order for c in components))), diagrams)
    stated = [[sat.literals[p][code] for p, code in cells.items()] for cells in every]
    # `onward[i]` asks for a test that holds one of them from position i on.
    onward = [next(sat.encoding.fresh) for _ in range(len(every) + 1)]
    sat.solver.add_clause([-onward[-1]])
    for literals, here, later in zip(stated, onward, onward[1:], strict=False):
        sat.solver.append_formula([-here, later, literal] for literal in literals)
    for literals, later in zip(stated[: len(some)], onward[1:], strict=False):
        alone = sat.attempt(literals, limits.SAT_CONFLICTS)
        shared = sat.attempt([*literals, later], limits.SAT_CONFLICTS)
        if alone is None or shared is None:
            return None
        if shared or not alone:
            return False
    return True
