"""The lowered model against an evaluator that has three truth values, and lowers nothing."""

import random
from itertools import product

import numpy as np
import pytest
from hypothesis import given

from citengine import LimitError, ModelError, convert, parse_model, stats
from citengine.analysis.evaluate import broken_constraints
from citengine.analysis.results import expected_results
from citengine.formats.ctwedge.reader import read_condition
from citengine.model import label, meaning_digest
from citengine.model.truth import truth_table
from tests.citengine.formats.meaning import errors_in, valid_tests
from tests.citengine.full_systems import ADDITIONS, full_systems, random_full_system

HEAD = """Model M
Parameters:
  on : Boolean
  flag : Boolean when on
  n : { 0, 2, ~abc } when on
  m : { 0, 2 }
"""
# With `on` false, `flag` and `n` are N/A.
ABSENT, TEXT = ("false", "N/A", "N/A", "2"), ("true", "true", "abc", "2")


def check_lowering(system):
    model = system.model
    rows = list(product(*map(range, model.sizes)))
    broken = broken_constraints(model, np.array(rows, np.int16))
    for index, row in enumerate(rows):
        test, found = system.of_row(row), set(broken.get(index, ()))
        written = {position for position in found if position < len(model.constraints)}
        assert written == system.broken_by(test), test
        assert (found == written) == system.is_well_formed(test), test
    if system.chain:
        valid = [row for index, row in enumerate(rows) if index not in broken]
        expected = [(system.expected(system.of_row(row)),) for row in valid]
        assert expected_results(model, valid) == expected


@pytest.mark.parametrize("addition", ADDITIONS)
def test_each_addition_alone_means_what_it_says(addition):
    rng = random.Random(addition)
    for _ in range(20):
        check_lowering(random_full_system(rng, additions=[addition]))


@given(full_systems(additions=ADDITIONS))
def test_all_additions_together_mean_what_they_say(system):
    check_lowering(system)


@given(full_systems())
def test_a_converted_model_has_the_same_valid_tests(system):
    model = system.model
    assert meaning_digest(parse_model(convert(model, "ctwedge").text)) == meaning_digest(model)
    tests = valid_tests(model)
    assert valid_tests(parse_model(convert(model, "acts").text)) == tests
    pict = parse_model(convert(model, "pict").text)
    # PICT needs a mark on one number among text, and beside a sub-model a result is a parameter.
    width = len(model.parameters)
    assert {tuple(x.rstrip("_") for x in test[:width]) for test in valid_tests(pict)} == tests


@pytest.mark.parametrize(
    ("condition", "test", "answer"),
    [
        *((each, ABSENT, None) for each in ("flag", "!flag", "flag = false", "flag != true")),
        *((each, ABSENT, None) for each in ("n = 0", "n != 0", "n < 9", "n = m", "m != n")),
        *((each, ABSENT, None) for each in ("n * 0 = 0", "n / 0 = 1", "-n < 1", "n in {0, 2}")),
        *((each, ABSENT, None) for each in ("flag <=> flag", "flag = on", "flag || !flag")),
        ("flag || m = 2", ABSENT, True),
        ("flag && m = 0", ABSENT, False),
        ("m = 0 => flag", ABSENT, True),
        ("m / 0 = 1", ABSENT, False),
        ("if flag then m = 2 else m = 0", ABSENT, False),
        ("if flag then m = 0 else m = 2", ABSENT, True),
        ("(flag => m = 2) && (flag || m = 0)", ABSENT, None),
        *((each, TEXT, None) for each in ("n < 9", "n + 0 != 2", "m >= n")),
        *((each, TEXT, True) for each in ("n = abc", "n != 2", "n != m", "m + 0 != n", "invalid")),
        ("invalid", ABSENT, False),
        ("flag = invalid", TEXT, True),
    ],
)
def test_a_condition_may_be_unknown(condition, test, answer):
    model = parse_model(f"{HEAD}# {condition} #")
    for each in (model, parse_model(convert(model, "ctwedge").text)):
        assert (test in valid_tests(each)) == (answer is not False)
    if tests := valid_tests(model):
        assert stats(model).valid_tests == len(tests)
    axes, table = truth_table(read_condition(model, condition).expression, model.parameters, 99)
    assert table[tuple(model.parameters[at].codes[test[at]] for at in axes)] == (answer is True)


def test_false_as_an_invalid_input_is_not_the_same_as_not_applying():
    text = "Model M Parameters: on: {a, b, ~c} ok: {true, ~false} when on = a # !invalid #"
    assert valid_tests(parse_model(text)) == {("a", "true"), ("b", "N/A")}
    assert stats(parse_model(text)).valid_tests == 2


def test_a_comparison_of_classes_is_refused_just_where_their_members_differ():
    rng, refused = random.Random(0), 0
    classes = {
        "a": {"low": range(-3, 0), "0": [0], "mid": range(1, 6), "odd": [7, 9]},
        "b": {"few": range(2, 4), "20": [20], "many": range(30, 34)},
    }
    head = "Model M Parameters: a: {low = -3..-1, 0, mid = 1..5, odd = {7, 9}}"
    head += " b: {few = [2..3], 20, many = 30..33}"
    for _ in range(150):
        left = rng.choice(["a", "b", "a * a", "a + b", "b - a", "a * b", "b % 50", "a * 0"])
        right = rng.choice(["b", "a", *map(str, rng.sample(range(-4, 36), 3)), "0", "999"])
        sign = rng.choice(["<", "<=", ">", ">=", "==", "!="])
        code = compile(f"{left} {sign} {right}", "", "eval")
        answers = {
            names: {eval(code, {"a": a, "b": b}) for a, b in product(*members)}
            for names in product(*classes.values())
            for members in [(classes["a"][names[0]], classes["b"][names[1]])]
        }
        text = f"{head} # {left} {sign} {right} #"
        if all(len(each) == 1 for each in answers.values()):
            assert valid_tests(parse_model(text)) == {n for n in answers if True in answers[n]}
        else:
            refused += 1
            with pytest.raises(ModelError, match="Split"):
                parse_model(text)
    assert 30 < refused < 120


CLASSES = """Model M Parameters:
  age : { young = 17 .. 24, old = 25 .. 999999999999999999999999, ~16 }
  land : { EU = { DE, FR }, UK }
  price : { low = 0.01 .. 9.99, 10 }
"""


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        (
            "age < 21",
            "'young' (17 .. 24), which counts as one value of 'age'. Split it between 20 and 21.",
        ),
        ("age * 2 > 2000000000001", "between 1000000000000 and 1000000000001."),
        ("age % 2 = 0", "between 17 and 18."),
        ("age / 10 = 1", "between 19 and 20."),
        ("price <= 5", "between 5.00 and 5.01."),
        ("age = 20", "Split 20 off, or write 'age = young'."),
        ("land != FR", "Split FR off, or write 'land != EU'."),
    ],
)
def test_an_error_says_where_to_split_a_class(condition, words):
    ((place, message),) = errors_in(f"{CLASSES}# true && {condition} #")
    assert place == condition
    assert message.endswith(words)


@pytest.mark.parametrize(
    ("condition", "same"),
    [
        ("land in {DE, FR}", "land = EU"),
        ("land != FR && age > 0 && DE != land", "land = UK"),
        ("age + price < 999999999999999999999999999", "true"),
        ("age / 25 >= 1", "age = old"),
        ("price < 10", "price = low"),
        ("price != 5.005", "true"),
    ],
)
def test_a_condition_that_keeps_each_class_whole_is_accepted(condition, same):
    one, other = (parse_model(f"{CLASSES}# {each} #") for each in (condition, same))
    assert valid_tests(one) == valid_tests(other)
    assert valid_tests(parse_model(convert(one, "ctwedge").text)) == valid_tests(other)


def test_a_when_may_depend_on_what_is_declared_below_it():
    model = parse_model("Model M Parameters: c: {x, y} when !b b: Boolean when a a: Boolean")
    assert valid_tests(model) == {
        ("N/A", "N/A", "false"),
        ("N/A", "true", "true"),
        ("x", "false", "true"),
        ("y", "false", "true"),
    }


def test_a_chain_yields_only_to_its_own_earlier_rules():
    model = parse_model(
        "Model M Parameters: n: [1..4] Results: r:\n"
        "if n = 1 then a\nif n = 2 then b\nelse if n < 4 then c\nelse d"
    )
    cells = [cell and label(cell) for (cell,) in expected_results(model, [[0], [1], [2], [3]])]
    assert cells == [None, "b", "c", "d"]


def test_long_conditions_do_not_recurse():
    model = parse_model(
        HEAD + "# " + "!(" * 3000 + " || ".join(["n > 0"] * 3000) + ")" * 3000 + " #"
    )
    assert ABSENT in valid_tests(model)


@pytest.mark.parametrize(
    "text",
    [
        HEAD + "# " + " <=> ".join(["flag"] * 60) + " #",
        "Model M Parameters: a: {x = 1..9} b: [1..400] c: [1..400] # a < b + c #",
    ],
)
def test_what_is_too_large_to_lower_is_refused(text):
    with pytest.raises(LimitError):
        parse_model(text)
