"""Whether tuples are what a bound says they are. It shares nothing with the search for them."""

from collections.abc import Sequence

from citengine.analysis.goal import Goal
from citengine.jit import Array
from citengine.model import FREE
from citengine.space.together import Cells, are_exclusive


def need_a_test_each(goal: Goal, tuples: Sequence[Cells], seeds: Array) -> bool | None:
    """Whether the goal asks for each, and none fits another or a seed. None means too hard to tell.

    The goal has no negative values, as a part's has none.
    """
    if not all(_is_asked_for(goal, cells) for cells in tuples):
        return False
    stated = [{p: code for p, code in enumerate(seed) if code != FREE} for seed in seeds.tolist()]
    return are_exclusive(goal.space, tuples, stated)


def _is_asked_for(goal: Goal, cells: Cells) -> bool:
    demands = [(relation.parameters, relation.strength) for relation in goal.relations]
    return all(code != goal.model.parameters[p].absent for p, code in cells.items()) and any(
        len(cells) == strength > 0 and all(p in parameters for p in cells)
        for parameters, strength in [(goal.model.concrete, goal.strength), *demands]
    )
