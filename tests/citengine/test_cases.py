"""Models after the kinds of fault that other generators have, with their known answers."""

from pathlib import Path

import pytest

import citengine
from citengine import exports

CASES = Path(__file__).parents[1] / "cases"


def case(name):
    return citengine.load_model(CASES / f"{name}.ctw")


def test_strength_one_gives_only_valid_tests():
    suite = citengine.generate(case("either-or"), 1)
    assert sorted(test["block"] for test in suite) == list(range(1, 10))
    for test in suite:
        either = ("cache", "index") if test["mode"] == "Read" else ("lock", "journal")
        assert any(test[name] for name in either)


def test_dependent_parameters_are_counted_and_covered():
    model = case("not-applicable")
    assert citengine.stats(model).valid_tests == 721
    assert len(citengine.generate(model)) == 21


def test_a_budget_has_one_test_for_each_way_to_split_it():
    splits = [tuple(test.values()) for test in citengine.generate(case("budget"))]
    assert len(splits) == len(set(splits)) == 15
    assert {sum(split) for split in splits} == {100}


def test_a_pair_that_only_two_constraints_forbid_is_infeasible():
    model = case("implied")
    suite = citengine.generate(model)
    assert (len(suite), suite.report.missing, suite.report.infeasible) == (4, 0, 3)
    (invalid,) = citengine.verify(model, [{"plan": "Free", "export": "PDF"}]).invalid_tests
    assert invalid.constraints == model.constraints
    assert invalid.reason.endswith("together.")


@pytest.mark.parametrize("extension", ["csv", "tsv", "xlsx"])
def test_names_in_any_script_survive_an_export(tmp_path, extension):
    model, path = case("scripts"), tmp_path / f"suite.{extension}"
    suite = citengine.generate(model)
    assert len(suite) == 6
    assert {test["言語"] for test in suite} == {"日本語", "Ελληνικά", "=1+1"}
    exports.save(suite, path)
    assert list(citengine.generate(model, seeds=path, on_conflict="error")) == list(suite)


def test_a_mistyped_parameter_is_an_error_that_suggests_the_name():
    with pytest.raises(citengine.ModelError, match=r"typo\.ctw:6:5: .*Did you mean 'browser'"):
        case("typo")


def test_the_shops_seeds_come_first_and_lose_only_what_they_must():
    suite = citengine.generate(case("shop"), seeds=CASES / "shop-seeds.csv")
    t1, t2, t3, t4, t5 = (tuple(test.values()) for test in suite[:5])
    assert [tuple(suite.extras(index).values()) for index in range(6)] == [
        ("T1", "largest order"),
        ("T2", ""),
        ("T3", "smoke"),
        ("T4", "from an old plan"),
        ("T5", "payment retired"),
        ("", ""),
    ]
    assert t1 == ("Edge", "Windows", "Invoice", False, 4)
    assert t2[:4] == ("Safari", "macOS", "Card", True)
    assert t3 == ("Firefox", "Linux", "Card", True, 1)
    assert t4[1:] == ("Windows", "GooglePay", False, 2)
    assert t5[:2] + t5[3:] == ("Chrome", "macOS", False, 3)
    assert [(r.row, r.parameter, r.old, r.new) for r in suite.repairs] == [
        (7, "browser", "Safari", t4[0]),
        (8, "payment", "Cheque", t5[2]),
    ]
