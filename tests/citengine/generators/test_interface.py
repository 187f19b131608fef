import re
from pathlib import Path

import pytest

import citengine
from citengine.generators import UnsupportedError
from citengine.generators.registry import catalogue

SHOP = citengine.load_model(Path(__file__).parents[2] / "cases" / "shop.ctw")
PAIR = "Model M Parameters: a: {x, y, %s} b: Boolean c: Boolean"

pytestmark = pytest.mark.usefixtures("plugins", "declare")


def test_an_installed_package_adds_a_generator():
    suite = citengine.generate(SHOP, generator="exhaustive")
    assert len(suite) == citengine.stats(SHOP).valid_tests
    assert suite.report.complete


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("invalid", "The suite of 'invalid' is invalid."),
        ("incomplete", "The suite of 'incomplete' is incomplete. It misses"),
        ("raising", "failed: ZeroDivisionError('a bug')"),
        ("fussy", "It has no arithmetic."),
        ("broken", "is not installed. Loading no_such_module:Nothing failed"),
        ("acts", "is not installed. Get its jar"),
        ("pmedicci", "Did you mean 'pmedici'?"),
    ],
)
def test_a_generator_that_gives_no_right_suite_is_an_error(name, message):
    with pytest.raises(citengine.CitError, match=re.escape(message)):
        citengine.generate(SHOP, generator=name)


@pytest.mark.parametrize(
    ("text", "seeds", "feature"),
    [
        (PAIR % "z", [{"a": "x"}], "seeds"),
        ("[Parameter]\na (int) : 1, 2\nb (int) : 1, 2\n[Test Set]\na,b\n1,2\n", [], "seeds"),
        (PAIR % "~z", [], "negative values"),
        (PAIR % "z" + " Relations: {a, b, c} strength 3", [], "mixed strength"),
    ],
)
def test_what_a_generator_cannot_take_is_refused(text, seeds, feature):
    with pytest.raises(UnsupportedError, match=f"'exhaustive' does not support {feature}."):
        citengine.generate(citengine.parse_model(text), seeds=seeds, generator="exhaustive")


def test_seeds_that_a_generator_loses_are_put_back_with_a_note():
    seed = {"browser": "Edge", "os": "Linux", "ID": "T1"}
    suite = citengine.generate(SHOP, seeds=[seed] * 8, generator="forgetful")
    assert all({**suite[i], **suite.extras(i)}.items() >= seed.items() for i in range(8))
    assert "put back" in suite.notes[-1].message
    assert citengine.verify(SHOP, suite).complete


def test_the_catalogue_lists_what_is_not_installed_last():
    entries = catalogue()
    missing = [bool(entry.missing) for entry in entries]
    assert entries[0].name == "default"
    assert missing == sorted(missing)
    assert {"pict", "acts", "cagen", "casa", "medici", "broken"} < {e.name for e in entries}


def test_an_empty_cell_is_not_filled_with_a_negative_value(declare):
    model = citengine.parse_model("Model M Parameters: a: {~bad, x} b: {u, v, w}")
    declare("tool", r"printf 'a,b\nbad,u\nx,u\n,v\n,w'", 'takes = ["negative values"]')
    suite = citengine.generate(model, 1, generator="tool")
    assert [test["a"] for test in suite] == ["bad", "x", "x", "x"]
