from copy import deepcopy
from itertools import cycle, product

from hypothesis import given

import citengine
from citengine.generation.build import builder, growth, refusals
from tests.citengine.strategies import systems


@given(systems(parameters=(4, 5), constraints=(2, 6)))
def test_a_pause_strikes_just_the_values_that_an_open_row_refuses(monkeypatch, system):
    grow_down, pauses, domains = growth.grow_down, cycle([True, False]), system.domains
    valid = [system.codes(test) for test in system.valid]
    before = {}

    def pausing(space, walk, rows, column, open_):
        if next(pauses):
            before["sets"] = open_.sets.copy()
            return growth.PAUSED
        for slot, (p, name) in product(range(column.state[growth.OPEN]), enumerate(domains)):
            cells = rows.cells[open_.rows[slot]].tolist()
            fitting = [t for t in valid if all(c in (-1, v) for c, v in zip(cells, t, strict=True))]
            for code in range(len(domains[name])):
                place = open_.first_set[p] + 1 + code, slot // 64
                was, now = (int(s[place]) >> slot % 64 & 1 for s in (before["sets"], open_.sets))
                assert now == (was and any(test[p] == code for test in fitting))
        return grow_down(space, walk, rows, column, open_)

    with monkeypatch.context() as patch:
        patch.setattr(refusals, "_MANY_VALUES", 0)
        patch.setattr(growth, "grow_down", pausing)
        assert citengine.generate(system.model, effort="fast").report.complete


@given(systems(parameters=(4, 5), constraints=(2, 6)))
def test_a_sweep_changes_no_value_that_rows_choose(monkeypatch, system):
    grow_across = builder.grow_across

    def both_ways(space, walk, rows, column, block, order):
        alone = deepcopy((walk, rows, column, block._replace(allowing=block.allowing[:0])))
        ended = grow_across(space, walk, rows, column, block, order)
        assert grow_across(space, *alone, order) == ended
        assert (alone[1].cells == rows.cells).all()
        return ended

    with monkeypatch.context() as patch:
        patch.setattr(refusals, "_MANY_VALUES", 0)
        patch.setattr(refusals.Refusals, "pays", lambda *_: True)
        patch.setattr(builder, "grow_across", both_ways)
        assert citengine.generate(system.model, effort="fast").report.complete
