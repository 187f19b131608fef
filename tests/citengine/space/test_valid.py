from itertools import product

import pytest
from hypothesis import given

from citengine import LimitError, ModelError, limits, parse_model
from citengine.space import valid_space
from citengine.space.pieces import independent_pieces
from citengine.space.valid import Completer
from tests.citengine.strategies import systems, systems_with_tests

pytestmark = pytest.mark.usefixtures("back_end")


@given(systems_with_tests())
def test_a_partial_test_is_completed_just_when_a_valid_test_agrees_with_it(case):
    system, tests = case
    space = valid_space(system.model)
    completer = Completer(space)
    for test in tests:
        codes = system.codes(test)
        assert space.allows(codes) == system.allows(test)
        if system.allows(test):
            agreeing = [system.codes(t) for t in system.valid if test.items() <= t.items()]
            assert completer.complete(codes) in agreeing


@given(systems_with_tests(constraints=(3, 8)))
def test_the_blame_for_a_test_that_is_ruled_out_has_no_spare_constraint(case):
    system, tests = case
    space = valid_space(system.model)
    for test in tests:
        blamed = system.positions(space.why_not(system.codes(test)))
        assert bool(blamed) != system.allows(test)
        if blamed:
            assert not system.allows(test, blamed)
            assert all(system.allows(test, set(blamed) - {spare}) for spare in blamed)


@given(systems(satisfiable=False))
def test_a_contradiction_names_constraints_that_clash_and_no_spare_one(system):
    with pytest.raises(ModelError, match="No test is valid") as raised:
        valid_space(system.model)
    (problem,) = raised.value.problems
    constraints = system.model.constraints
    named = {i for i, c in enumerate(constraints) if f"(line {c.span.line})" in problem.message}
    assert not system.satisfying(named)
    assert all(system.satisfying(named - {spare}) for spare in named)
    if len(independent_pieces(system.model)) == 1:
        assert len(named) == system.fewest_ruling_out(lambda _: True)
    assert problem.span == constraints[max(named)].span


@pytest.mark.parametrize("never", ["b = 3 - b", "1 = 2"])
def test_a_constraint_that_is_false_by_its_second_half_is_blamed_alone(never):
    text = f"Model M Parameters: a: Boolean b: [1 .. 2] Constraints: # a # # !a && {never} #"
    with pytest.raises(ModelError, match="can never be true"):
        valid_space(parse_model(text))


def test_a_constraint_of_over_a_thousand_terms_is_solved():
    terms = " || ".join(f"(a = {a} && b = {b})" for a, b in product(range(40), range(39)))
    space = valid_space(
        parse_model(f"Model M Parameters: a: [0 .. 39] b: [0 .. 39] Constraints: # {terms} #")
    )
    assert space.allows([39, 38])
    assert not space.allows([-1, 39])


def test_arithmetic_past_the_limit_is_refused_at_its_place(monkeypatch):
    monkeypatch.setattr(limits, "ARITHMETIC_PAIRS", 99)
    text = "Model M Parameters: a: [1 .. 10] b: [1 .. 10] Constraints:\n# 5 < a * b #"
    with pytest.raises(LimitError, match=r"^m\.ctw:2:7: .* 10 values with 10"):
        valid_space(parse_model(text, "m.ctw"))
