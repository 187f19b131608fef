import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import citengine
from citengine import coverage, exports

CASES = Path(__file__).parents[1] / "cases"


@pytest.fixture
def shop():
    return citengine.load_model(CASES / "shop.ctw")


def test_a_suite_is_a_sequence_of_dicts_of_python_values(shop):
    suite = citengine.generate(shop, strength=2, seeds=[{"browser": "Safari"}], effort="fast")
    assert suite[0]["os"] == "macOS"
    assert [type(value) for value in suite[-1].values()] == [str, str, str, bool, int]
    assert suite[1:3] == list(suite)[1:3]
    assert citengine.verify(shop, suite, strength=2) == suite.report


def test_seeds_may_be_a_path_an_iterator_or_another_models_suite(shop):
    suite = citengine.generate(shop, seeds=str(CASES / "shop-seeds.csv"))
    assert list(citengine.generate(shop, seeds=iter(suite))) == list(suite)
    again = citengine.generate(citengine.parse_model(shop.text), seeds=suite)
    assert (list(again), again.extras(0)) == (list(suite), suite.extras(0))


@pytest.mark.parametrize(
    "arguments",
    [
        {"strength": 0},
        {"strength": 2.0},
        {"strength": True},
        {"effort": "slow"},
        {"on_conflict": None},
        {"time_limit": "1"},
        {"time_limit": -1},
        {"random_seed": None},
        {"jobs": 0},
        {"generator": "other"},
        {"seeds": "absent.csv"},
        {"seeds": {"browser": "Safari"}},
        {"seeds": [["Safari", "macOS"]]},
        {"seeds": [{"colour": "red"}]},
    ],
    ids=str,
)
def test_a_bad_argument_raises_the_one_kind_of_error(shop, arguments):
    with pytest.raises(citengine.CitError):
        citengine.generate(shop, **arguments)


def test_suites_and_errors_cross_between_processes(shop):
    suite = citengine.generate(shop, seeds=CASES / "shop-seeds.csv")
    assert list(pickle.loads(pickle.dumps(suite))) == list(suite)
    with pytest.raises(citengine.ModelError) as raised:
        citengine.load_model(CASES / "typo.ctw")
    assert pickle.loads(pickle.dumps(raised.value)).problems == raised.value.problems


def test_an_error_in_the_callback_reaches_the_caller(shop):
    with pytest.raises(ZeroDivisionError):
        citengine.generate(shop, on_progress=lambda now: 1 / (now.phase != "building"))


def test_threads_and_earlier_runs_on_one_model_do_not_change_its_suite(back_end, shop):
    def rows(_):
        return citengine.generate(shop, 3, seeds=CASES / "shop-seeds.csv", effort="fast").rows

    first = rows(0)
    citengine.check(shop)
    citengine.verify(shop, [{"browser": "Safari", "os": "Linux"}, {"guest": True}])
    with ThreadPoolExecutor(3) as pool:
        assert set(pool.map(rows, range(6))) == {first}


@pytest.mark.parametrize(
    ("call", "remedy"),
    [
        (lambda: citengine.generate("shop.ctw"), "load_model"),
        (lambda: citengine.verify("shop.ctw", []), "load_model"),
        (lambda: citengine.check("shop.ctw"), "load_model"),
        (lambda: citengine.stats({"a": [1, 2]}), "build_model"),
        (lambda: citengine.convert("shop.ctw", "pict"), "load_model"),
        (lambda: citengine.find_renames("old.ctw", "new.ctw"), "load_model"),
        (lambda: citengine.parse_model("shop.ctw"), "load_model"),
        (lambda: citengine.parse_model(b"a: 1, 2"), "load_model"),
        (lambda: citengine.load_model("a: 1, 2\nb: 1, 2"), "parse_model"),
        (lambda: citengine.load_model("a\0b"), "not a possible name"),
        (lambda: citengine.shrink([{"a": 1}]), "seeds=tests"),
        (lambda: coverage.cut([{"a": 1}], tests=1), "coverage.review"),
        (lambda: exports.export([{"a": 1}], "csv"), "coverage.review"),
    ],
)
def test_the_wrong_kind_of_argument_is_told_what_to_use(call, remedy):
    with pytest.raises(citengine.CitError, match=remedy):
        call()
