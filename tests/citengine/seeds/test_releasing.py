import pytest
from hypothesis import given

import citengine
from citengine.model import FREE
from citengine.seeds.releasing import cells_to_release
from citengine.seeds.repair import codes_of
from citengine.space import valid_space
from citengine.space.repairs import Repairer
from tests.citengine.full_systems import full_systems_with_tests

SHOP = """Model Shop Parameters:
  user : {{ Guest, Member, Staff }}
  card : {{ Gold, Silver }} {when}
  points : {{ 0, 100 }} {when}
"""


def shop(when="", rest=""):
    return citengine.parse_model(SHOP.format(when=when and f"when {when}") + rest)


@pytest.mark.parametrize(
    ("old", "new"), [("", "user = Member"), ("user = Member", "user != Guest")]
)
def test_a_changed_when_changes_the_cells_that_depend_on_it_and_no_other(old, new):
    before = citengine.generate(shop(old), effort="fast")
    after = citengine.update(shop(old), shop(new), before, effort="fast")
    assert after.repaired
    assert [test["user"] for test in after.suite[: len(before)]] == [t["user"] for t in before]


def test_a_cell_stays_if_the_one_that_ruled_it_out_must_change_anyway():
    model = shop("user = Member", "# user != Staff #")
    seed = {"user": "Staff", "card": "Gold", "points": 100}
    assert citengine.generate(model, seeds=[seed], effort="fast")[0] == seed | {"user": "Member"}


@given(full_systems_with_tests())
def test_the_cells_that_are_released_are_enough_and_none_is_spare(case):
    model, space = case[0].model, valid_space(case[0].model)
    codes = codes_of(model, citengine.api.given_tests(model, case[1]).tests)
    freed = cells_to_release(model, codes, Repairer(space))
    for index, test in enumerate(codes.tolist()):
        cells = set(freed.get(index, ()))
        for back in (None, *cells):
            rest = [FREE if at in cells - {back} else code for at, code in enumerate(test)]
            assert space.allows(rest) == (back is None)
