import itertools
from decimal import Decimal

import pytest

from citengine import LimitError, ModelError, build_model, generate, parse_model, stats


def test_generated_tests_hold_the_values_with_their_types():
    parameters = {"a": ["1", "true"], "b": [True, False], "c": [Decimal("2.50"), 3], "d": range(2)}
    suite = generate(build_model(parameters), effort="fast")
    for name, values in parameters.items():
        assert {repr(test[name]) for test in suite} == set(map(repr, values))


def test_a_float_becomes_the_decimal_that_it_prints_as():
    assert build_model({"x": [0.1, 1e-7]}).parameters[0].labels == ("0.1", "0.0000001")


def test_constraints_are_in_the_native_language_with_or_without_hashes():
    model = build_model(
        {"web browser": ["1", "Safari 17"], "n": [1, 2.5]},
        ['"web browser" = 1 => n > 2 // why', '# "web browser" in {"Safari 17"} => n < 2 #'],
    )
    assert stats(model).valid_tests == stats(parse_model(model.text)).valid_tests == 2
    assert str(model.constraints[0]) == """'"web browser" = 1 => n > 2' (line 1)"""


def test_each_wrong_constraint_is_located_by_its_place_in_the_list():
    with pytest.raises(ModelError) as caught:
        build_model({"guest": [True, False]}, ["guest", "guest || gust", "guest &&", ""])
    assert str(caught.value).splitlines() == [
        "constraints:2:10: There is no parameter 'gust'. Did you mean 'guest'?",
        "constraints:3:7: Expected a parameter, a value or '(', but found the end.",
        "constraints:4:1: Expected a parameter, a value or '(', but found the end.",
    ]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (({},), "must be a dict"),
        (({1: [1]},), "must be text"),
        (({"a": "xy"},), "must be a list, not str"),
        (({"a": {"x", "y"}},), "has no order"),
        (({"a": []},), "at least one value"),
        (({"a": [None]},), "type NoneType"),
        (({"a": [float("nan")]},), "finite numbers"),
        (({"a": [10**200]},), "100 digits"),
        (({"a": [1, "1"]},), "the value 1 twice"),
        (({"a": [True, "x"]},), "both True and False"),
        (({"a": [1]}, "a = 1"), "a list of strings"),
        (({"a": [1]}, [len]), "a list of strings"),
    ],
)
def test_what_a_model_cannot_hold_is_refused(arguments, words):
    with pytest.raises(ModelError, match=words):
        build_model(*arguments)


def test_endless_values_are_refused():
    with pytest.raises(LimitError, match="10,000 values"):
        build_model({"a": itertools.count()})
