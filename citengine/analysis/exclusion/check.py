"""Checks what a bound says. It shares no bookkeeping with the searches that found it."""

from collections.abc import Callable, Sequence

from citengine.analysis.goal import Goal
from citengine.jit import Array
from citengine.model import FREE
from citengine.space.covering import Covering
from citengine.space.together import Cells, are_exclusive


def need_a_test_each(goal: Goal, tuples: Sequence[Cells], seeds: Array) -> bool | None:
    """Whether the goal asks for each, and none fits another or a seed. None means too hard to tell.

    The goal has no negative values, as a part's has none.
    """
    if not all(_is_asked_for(goal, cells) for cells in tuples):
        return False
    return are_exclusive(goal.space, tuples, stated_cells(seeds))


def are_too_few(
    goal: Goal,
    tests: int,
    seeds: Array,
    exclusive: Sequence[Cells],
    required: Sequence[Cells],
    work: int,
    go_on: Callable[[], bool],
) -> bool:
    """Whether a second solver confirms, with so much work, that these tuples need more tests."""
    if (are_apart := need_a_test_each(goal, exclusive, seeds)) is None:
        return False
    partial = ([cells.get(p, FREE) for p in range(goal.width)] for cells in required)
    is_sound = all(_is_asked_for(goal, cells) for cells in required) and are_apart
    covering = Covering(goal.space, tests, [*stated_cells(seeds), *exclusive], second_opinion=True)
    for cells in required:
        covering.require(cells)
    is_possible = None
    while is_possible is None and covering.work < work and go_on():
        is_possible = covering.advance()
    if is_possible or not (is_sound and all(map(goal.space.allows, partial))):
        raise RuntimeError(f"The proof that {tests} tests are too few is wrong, which is a bug.")
    return is_possible is False


def stated_cells(seeds: Array) -> list[Cells]:
    return [{p: code for p, code in enumerate(seed) if code != FREE} for seed in seeds.tolist()]


def _is_asked_for(goal: Goal, cells: Cells) -> bool:
    demands = [(relation.parameters, relation.strength) for relation in goal.relations]
    return all(code != goal.model.parameters[p].absent for p, code in cells.items()) and any(
        len(cells) == strength > 0 and all(p in parameters for p in cells)
        for parameters, strength in [(goal.model.concrete, goal.strength), *demands]
    )
