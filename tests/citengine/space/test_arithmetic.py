from itertools import permutations, product

import pytest
from hypothesis import given

from citengine import parse_model
from citengine.space import arithmetic, compiler
from citengine.space.compiler import Compiler
from citengine.space.valid import ValidSpace
from tests.citengine.strategies import systems

DECLARED = """Model M Parameters: a: [-3 .. 3] b: { 0.5, 2, -1.5, 0, ~none } c: [0 .. 4] when a != 1
    d: { 2, 3, many } Constraints: """


@pytest.mark.usefixtures("back_end")
@pytest.mark.parametrize("most_edges", [arithmetic.MOST_EDGES, 20])
@given(systems(parameters=(3, 4), constraints=(2, 5)))
def test_tabulated_arithmetic_allows_just_the_valid_tests(monkeypatch, most_edges, system):
    monkeypatch.setattr(compiler, "_NARROW_BITS", 0)
    monkeypatch.setattr(arithmetic, "MOST_EDGES", most_edges)
    space = ValidSpace(system.model)
    assert [test for test in system.tests if space.allows(system.codes(test))] == [*system.valid]


@pytest.mark.parametrize("sign", ["=", "!=", "<", "<=", ">", ">="])
def test_tables_agree_on_decimals_text_absence_and_zero_divisors(monkeypatch, sign):
    sides = ["a - (b - c)", "c / a + b", "a * c % b", "a - c - a", "b", "2"]
    sides += ["d"] * (sign in ("=", "!="))
    for left, right in product(sides[:4], sides):
        model, found = parse_model(f"{DECLARED} # {left} {sign} {right} || a = 1 #"), []
        for bits in (0, 99):
            monkeypatch.setattr(compiler, "_NARROW_BITS", bits)
            found.append([part.whole for part in ValidSpace(model).components])
        assert found[0] == found[1]


@pytest.mark.parametrize(
    "declared",
    [*permutations(["amount: [0 .. 200]", "fee: [0 .. 100]", "most: [0 .. 200] step 10"])],
)
def test_a_wide_sum_takes_no_step_for_each_pair_in_any_order(monkeypatch, declared):
    monkeypatch.delattr(Compiler, "_calculate")
    monkeypatch.setattr(arithmetic, "MOST_EDGES", 100_000)
    text = f"Model M Parameters: {' '.join(declared)} Constraints: # amount + fee <= most #"
    valid = sum(max(most - fee + 1, 0) for fee in range(101) for most in range(0, 201, 10))
    assert ValidSpace(parse_model(text)).count() == valid
