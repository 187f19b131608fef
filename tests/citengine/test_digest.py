import pytest

from citengine import parse_model
from citengine.model import meaning_digest

MODEL = "Model M Parameters: a : { x, y } n : [1 .. 3] Constraints: # a = x => n < 2 #"


def digest(old="", new=""):
    assert old in MODEL
    return meaning_digest(parse_model(MODEL.replace(old, new)))


@pytest.mark.parametrize(
    ("old", "new"),
    [(" ", "\n  "), ("# a", "/* Why */ # a"), ("n < 2", "(n<2)"), ("x,", '"x"'), ("M P", "N P")],
)
def test_the_way_a_model_is_written_makes_no_difference(old, new):
    assert digest(old, new) == digest()


@pytest.mark.parametrize(
    ("old", "new"), [("y", "z"), ("y", "~y"), ("x, y", "y, x"), ("<", "<="), ("2 #", "3 #")]
)
def test_what_it_says_does(old, new):
    assert digest(old, new) != digest()


def test_a_deep_constraint_has_one():
    assert digest("n < 2", " + ".join(["n"] * 3_000) + " < 2") != digest()
