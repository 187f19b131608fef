from pathlib import Path

import pytest

from citengine import load_model, parse_model, stats
from tests.citengine.formats.meaning import errors_in

PATH = Path(__file__).parents[3] / "cases" / "tables" / "acts-xml.xml"


def oven(old, new):
    text = PATH.read_text()
    assert old in text
    return text.replace(old, new, 1)


def test_the_oven_has_eleven_valid_tests():
    model = load_model(PATH)
    measures = stats(model)
    assert (measures.parameters, measures.constraints, measures.valid_tests) == (3, 2, 11)
    assert (model.name, model.warnings) == ("Oven", ())
    assert str(model.constraints[1]) == """'mode = "grill" =>  !fan' (line 40)"""


def test_the_default_relation_is_the_strength_of_a_run_and_the_others_are_kept():
    members = "".join(f'<Parameter name="{name}"/>' for name in ("fan", "mode", "heat"))
    relations = "".join(
        f'<Relation Strength="3" Default="{default}">{members}</Relation>'
        for default in ("true", "false")
    )
    model = parse_model(oven("<Relations />", f"<Relations>{relations}</Relations>"))
    assert [(each.parameters, each.strength) for each in model.relations] == [((0, 1, 2), 3)]
    assert "the strength was 3" in model.warnings[0].message


def test_invalid_values_are_negative():
    invalid = "<invalidValues><invalidValue>a/b, c</invalidValue></invalidValues>"
    mode = parse_model(oven("<invalidValues />", invalid)).parameters[0]
    assert (mode.values, mode.negatives) == (("bake", "grill", "steam", "a/b, c"), {3})


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("<basechoices />", "<basechoices><basechoice /></basechoices>", None),
        ("<basechoices />", "<basechoices><basechoice>bake</basechoice></basechoices>", "base"),
        ("<OutputParameters />", "<OutputParameters><Parameter /></OutputParameters>", "output"),
        ("</System>", '<Testset doi="2"><Testcase /></Testset><Header /></System>', "of 1 test,"),
    ],
)
def test_what_is_left_out_is_said(old, new, words):
    model = parse_model(oven(old, new))
    assert [words in each.message for each in model.warnings] == [True] * bool(words)
    assert model.seeds is None


@pytest.mark.parametrize(
    ("old", "new", "place", "words"),
    [
        ('type="0"', 'type="7"', "<Parameter", "no type '7'"),
        (">180<", ">1.5<", "<value", "use type 1"),
        ("&quot;steam", "&quot;stem", "<Constraint", "Did you mean 'steam'"),
        (" text=", " txt=", "<Constraint", "needs a 'text'"),
    ],
)
def test_an_error_points_at_its_element(old, new, place, words):
    ((pointed_at, message),) = errors_in(oven(old, new))
    assert (pointed_at, words in message) == (place, True), message
