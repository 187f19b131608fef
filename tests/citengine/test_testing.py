import enum
import itertools
import subprocess
import sys

import pytest

from citengine import CitError, load_model, parse_model, verify
from citengine.testing import parametrize


class Colour(enum.IntEnum):
    RED = 1


def cases(*model, **arguments):
    @parametrize(*model, effort="fast", **arguments)
    def test():
        pass

    (mark,) = test.pytestmark
    return mark.args[1]


@parametrize(size=[1, 2.5], guest=[True, False], constraints=["guest => size > 2"])
def test_pytest_passes_each_parameter_as_an_argument(size, guest):
    assert (size, guest) in [(1, False), (2.5, False), (2.5, True)]


@parametrize({"only one": [None]}, as_dict="case")
class TestAClass:
    def test_receives_each_test_as_a_dict(self, case):
        assert case == {"only one": None}


@parametrize(alone=[(1, 2)])
def test_a_lone_parameter_is_not_unpacked(alone):
    assert alone == (1, 2)


def test_every_pair_of_the_very_objects_is_covered():
    lists = {"a": [[], [], {}], "b": [1, 1.0, True, "1"], "c": [object(), None]}
    rows = [tuple(map(id, case.values)) for case in cases(**lists)]
    assert len(rows) < 24
    for (i, first), (j, second) in itertools.combinations(enumerate(lists.values()), 2):
        wanted = set(itertools.product(map(id, first), map(id, second)))
        assert {(row[i], row[j]) for row in rows} == wanted


def test_ids_are_readable_and_hold_no_addresses():
    values = ["x", "x", 0.1, None, Colour.RED, dict, object(), pytest.param([], id="empty"), True]
    names = ["x", "x_1", "0.1", "None", "RED", "dict", "p6", "empty", "true"]
    assert {case.id for case in cases(p=values, q=[1])} == {f"p={name}-q=1" for name in names}


def test_seeds_come_first_and_constraints_name_objects():
    found = cases(
        store=[dict, None, [1]],
        n=[1, 2],
        constraints=["store = dict => n = 2"],
        seeds=[{"store": None, "n": 2}, {"store": dict}, {"store": [1], "n": 1}],
    )
    assert [case.values for case in found[:3]] == [(None, 2), (dict, 2), ([1], 1)]
    assert len(found) == 5


def test_a_value_brings_its_marks():
    found = cases(a=[1, pytest.param(2, marks=pytest.mark.xfail)], b=[1, 2])
    assert (
        sorted((case.values[0], len(case.marks)) for case in found) == [(1, 0)] * 2 + [(2, 1)] * 2
    )


def test_a_model_file_is_found_from_the_tests_folder(request, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    tests = [case.values[0] for case in cases("../cases/shop.ctw", as_dict="case")]
    assert verify(load_model(request.path.parents[1] / "cases" / "shop.ctw"), tests).complete


@pytest.mark.parametrize(
    ("model", "arguments", "words"),
    [
        ((), {}, "either a model or lists"),
        (("shop.ctw",), {"strenght": 3}, "Did you mean 'strength'"),
        (("shop.ctw",), {"browser": 3}, "either a model or lists"),
        ((), {"a": {1, 2}}, "no order"),
        ((), {"size": [1], "seeds": [{"sise": 1}]}, "Did you mean 'size'"),
        ((), {"a": [1, 2], "constraints": ["a = 1"], "seeds": [{"a": 2}]}, "a = 1"),
        (("missing.ctw",), {}, "cannot be read"),
    ],
)
def test_a_mistake_is_an_error_at_collection(model, arguments, words):
    with pytest.raises(CitError, match=words):
        cases(*model, **arguments)


def test_importing_the_engine_loads_neither_the_helper_nor_pytest():
    code = "import sys, citengine; print({'pytest', 'citengine.testing'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


PICT = parse_model(
    'File system: FAT, NTFS\n2nd: a\nclass: b\n$Fits: yes, no\nIF [File system] = "FAT" '
    'THEN [$Fits] = "no" ELSE [$Fits] = "yes";'
)


@parametrize(PICT, effort="fast")
def test_names_become_identifiers_and_a_result_is_an_argument(File_system, _2nd, class_, Fits):  # noqa: N803, PT019
    assert (File_system, _2nd, class_, Fits) in [("FAT", "a", "b", "no"), ("NTFS", "a", "b", "yes")]


def test_a_result_is_in_the_dict_but_is_no_argument_unless_asked_for():
    assert {len(case.values) for case in cases(PICT)} == {3}
    assert {case.values[0]["$Fits"] for case in cases(PICT, as_dict="case")} == {"yes", "no"}


def test_names_that_would_be_one_argument_are_refused():
    with pytest.raises(CitError, match="both be the argument a_b"):
        cases({"a b": [1], "a-b": [2]})


def test_a_misspelt_option_is_not_taken_for_a_parameter():
    with pytest.raises(CitError, match="Did you mean 'strength'"):
        cases(a=[1], strenght=3)


def test_an_abstract_parameter_is_an_argument_too():
    model = parse_model(
        "Model M Parameters:\n a: Boolean abstract\n b: Boolean\n c: Boolean\n"
        "Constraints: # a <=> b && c #"
    )
    expected = [(b and c, b, c) for b, c in itertools.product([False, True], repeat=2)]
    assert sorted(tuple(case.values) for case in cases(model)) == expected


def test_a_class_gives_its_members_and_a_parameter_that_does_not_apply_is_none():
    model = parse_model(
        "Model M Parameters: age : { young = 17 .. 24, 70 } car : Boolean when age < 25"
    )
    assert {case.id: case.values for case in cases(model, seeds=[{"age": 17, "car": True}])} == {
        "age=17-car=true": (17, True),
        "age=24-car=false": (24, False),
        "age=70-car=N/A": (70, None),
    }


def test_a_models_invalid_inputs_can_be_tested_once():
    model = parse_model("Model M Parameters: a : { 1, ~0 } b : { x, y, z }")
    assert [case.values[0] for case in cases(model, negative_tests="once")].count(0) == 1
    assert [case.values for case in cases(negative_tests=["once"])] == [("once",)]
