from hypothesis import given
from hypothesis import strategies as st

import citengine
from citengine import limits
from tests.citengine.brute_force import tuples_in
from tests.citengine.strategies import systems


@given(systems(), st.integers(1, 4))
def test_the_measures_are_exact_or_else_unknown(back_end, system, strength):
    measures = citengine.stats(system.model, strength)
    every, feasible = tuples_in(system.tests, measures.strength), system.feasible(measures.strength)
    assert measures.parameters == len(system.domains)
    assert measures.constraints == len(system.constraints)
    assert measures.operators == sum(term.operators for term in system.constraints)
    assert measures.size == len(system.tests)
    assert (measures.tuples, measures.feasible_tuples) == (len(every), len(feasible))
    assert measures.tuple_validity_ratio == len(feasible) / len(every)
    if back_end == "sat" and system.constraints:
        assert (measures.valid_tests, measures.test_validity_ratio) == (None, None)
        assert list(measures.unknown) == ["valid_tests"]
    else:
        assert measures.valid_tests == len(system.valid)
        assert measures.test_validity_ratio == len(system.valid) / len(system.tests)
        assert not measures.unknown


def test_counts_too_large_for_a_float_are_exact():
    parameters = " ".join(f"p{p}: [1 .. 3]" for p in range(50))
    any_is_one = " || ".join(f"p{p} = 1" for p in range(50))
    model = citengine.parse_model(f"Model M Parameters: {parameters} Constraints: # {any_is_one} #")
    measures = citengine.stats(model)
    assert (measures.valid_tests, measures.operators) == (3**50 - 2**50, 49)


def test_a_count_past_a_limit_is_unknown_with_the_reason(monkeypatch):
    monkeypatch.setattr(limits, "TUPLES", 3)
    model = citengine.parse_model("Model M Parameters: a: Boolean b: Boolean Constraints: # a #")
    measures = citengine.stats(model)
    assert (measures.valid_tests, measures.tuples, measures.feasible_tuples) == (2, 4, None)
    assert "the limit is 3" in measures.unknown["feasible_tuples"]
