from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import citengine
from citengine import LimitError, limits, parse_model
from citengine.analysis.pruning import cover
from citengine.tables import read_table
from tests.citengine.brute_force import subsets
from tests.citengine.full_systems import full_systems_with_tests


@given(full_systems_with_tests(9), st.integers(1, 3), st.sampled_from(["pairs", "once"]))
def test_no_fewer_of_the_tests_cover_as_much(case, strength, negatives):
    system, tests = case
    model = system.model

    def covered(test):
        """With each value where some are N/A, and each listed member or end that it tries."""
        found = system.covered([test], strength, negatives == "once")
        alone = {one for one in system.covered([test], 1) if len(one) == 1}
        found |= alone if model.has_absent else set()
        for parameter in model.parameters:
            cell, name = test.get(parameter.name), parameter.name
            is_tried = frozenset([(name, system.classed(test).get(name))]) in alone
            if is_tried and any(each and cell in each.members for each in parameter.classes):
                found.add((name, cell))
        return found

    rows = [{name: "N/A" if cell is None else cell for name, cell in t.items()} for t in tests]
    pruned = citengine.prune(model, rows, strength, negative_tests=negatives)
    invalid = {at for at, test in enumerate(tests) if not system.completions(test)}
    covers = {at: covered(test) for at, test in enumerate(tests) if at not in invalid}
    everything = set().union(*covers.values())
    fewest = next(s for s in subsets(covers) if set().union(*map(covers.get, s)) == everything)
    assert invalid <= set(pruned.kept)
    assert set().union(*(covers[at] for at in set(pruned.kept) - invalid)) == everything
    assert (len(pruned.kept), pruned.fewest) == (len(fewest) + len(invalid), True)
    assert sorted(pruned.kept + pruned.dropped) == list(range(len(tests)))


@given(st.integers(0, 10**6), st.booleans())
def test_a_cover_is_the_smallest_and_its_bound_holds_without_a_proof(seed, proving):
    flags = np.random.default_rng(seed).random((30, 11)) < 0.3
    flags = flags[flags.any(axis=1)]
    fewest = next(s for s in subsets(range(11)) if flags[:, s].any(axis=1).all())
    with pytest.MonkeyPatch.context() as patch:
        if not proving:
            for name, work in (("_GLANCE", 0), ("_PROOF", 0), ("_SEARCH", 200 * cover._STEP)):
                patch.setattr(cover, name, work)
        found = cover.smallest_cover(flags)
    assert flags[:, found.columns].any(axis=1).all()
    assert len(found.columns) == len(fewest)
    assert found.bound == len(fewest) if proving else found.bound <= len(fewest)


def every_test(parameters, values):
    names = [f"p{number}" for number in range(parameters)]
    rows = product(range(values), repeat=parameters)
    tests = [dict(zip(names, row, strict=True)) for row in rows]
    return citengine.build_model(dict.fromkeys(names, range(values))), tests


def test_the_search_beats_a_greedy_pass_and_claims_no_proof_that_it_lacks(monkeypatch):
    monkeypatch.setattr(cover, "_PROOF", 0)
    monkeypatch.setattr(cover, "_SEARCH", cover._SEARCH // 10)
    pruned = citengine.prune(*every_test(5, 3))
    # The known optimum. A greedy pass keeps more.
    assert (len(pruned.kept), pruned.fewest, pruned.report.complete) == (11, False, True)


def test_the_tests_that_are_named_or_hold_a_seed_of_the_model_stay():
    model = replace(parse_model("a: x, y\nb: x, y"), seeds=read_table("a,b\nx,y"))
    tests = [{"a": a, "b": b} for a, b in ("xx", "yy", "xy", "yy")]
    assert citengine.prune(model, tests, 1, keep=[3]).kept == (0, 2, 3)


@pytest.mark.parametrize("name", ["PRUNING_STEPS", "PRUNING_CELLS"])
def test_a_choice_past_a_limit_is_refused(name, monkeypatch):
    monkeypatch.setattr(limits, name, 50)
    with pytest.raises(LimitError, match="limit of 50"):
        citengine.prune(*every_test(3, 3))
