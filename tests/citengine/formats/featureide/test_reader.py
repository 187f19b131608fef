from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citengine import convert, load_model, parse_model, stats
from tests.citengine.formats.feature_trees import random_tree
from tests.citengine.formats.meaning import errors_in, valid_tests

CASES = Path(__file__).parents[3] / "cases" / "tables"
TREE = '<and name="R"><feature name="A"/><feature name="B "/><feature name="C"/></and>'
A, B, C = "<var>A</var>", "<var>B </var>", "<var>\n C\n</var>"


def xml(tree=TREE, rule="", root="featureModel"):
    rule = rule and f"<rule><description>Why</description>{rule}</rule>"
    return f"<{root}><struct>{tree}</struct>\n<constraints>{rule}</constraints></{root}>"


def test_the_tent_has_six_products():
    model = load_model(CASES / "feature-model.xml")
    assert (model.name, model.abstract, stats(model).valid_tests) == ("Tent", {0, 1}, 6)


@given(st.randoms(use_true_random=True))
def test_a_tree_has_the_products_that_brute_force_finds(rng):
    root = random_tree(rng, for_xml=True)
    model = parse_model(xml(root.xml()))
    assert model.abstract == {at for at, node in enumerate(root.every()) if node.abstract}
    assert valid_tests(model) == root.products()


@pytest.mark.parametrize(
    ("rule", "text", "holds"),
    [
        (A, "A", lambda a, b, c: a),
        (f"<disj><conj>{B}</conj></disj>", "B ", lambda a, b, c: b),
        (f"<disj>{A}{B}{C}</disj>", "A || B  || C", lambda a, b, c: a or b or c),
        (f"<imp>{C}<not>{A}</not></imp>", "C => !A", lambda a, b, c: not (a and c)),
        (f"<eq><conj>{A}{C}</conj>{B}</eq>", "(A && C) <=> B ", lambda a, b, c: (a and c) == b),
        (f"<atmost1>{A}{B}{C}</atmost1>", "atmost1(A, B , C)", lambda a, b, c: a + b + c < 2),
    ],
)
def test_rules_mean_what_they_say(rule, text, holds):
    model = parse_model(xml(rule=rule))
    states = [each for each in product((False, True), repeat=3) if holds(*each)]
    assert valid_tests(model) == {("true", *(str(s).lower() for s in each)) for each in states}
    assert model.constraints[-1].text == text


def test_what_is_left_out_is_said():
    tree = '<and name="R"><description>x</description><attribute name="cost"/>'
    tree += '<feature name="A" hidden="true"><graphics key="k"/></feature></and>'
    text = xml(tree, root="extendedFeatureModel").replace(
        "<constraints>", '<featureOrder><feature name="Z"/></featureOrder><rules/><constraints>'
    )
    model = parse_model(text)
    assert model.names == ("R", "A")
    assert [each.message for each in (*model.warnings, *convert(model, "ctwedge").notes)] == [
        "The features' attributes are left out.",
        "Hidden features are read like any others.",
        "<rules> is not read.",
        "The feature tree becomes constraints, and each feature a Boolean.",
        "Comments are not carried over.",
    ]


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        (xml(rule="<var>D</var>"), "<var", "no feature 'D'"),
        (xml(rule=f"<imp>{A}</imp>"), "<imp", "needs 2 operands, and has 1"),
        (xml(rule=A + C), "<rule", "needs 1 operand, and has 2"),
        (xml(rule="<conj/>"), "<conj", "needs 1 operand"),
        (xml(rule=f"<xor>{A}{C}</xor>"), "<xor", "but found <xor>"),
        (xml(TREE + '<or name="S"/>'), "<or", "one root"),
        (xml('<and name="R"><feature/></and>'), "<feature", "needs a 'name'"),
        (xml('<and name="R"><alt name="R"/></and>'), "<alt", "already declared"),
        (xml('<and name="R"><or name="A" mandatory="yes"/></and>'), "<or", "true or false"),
        (xml(""), "<featureModel", "at least one feature"),
    ],
)
def test_an_error_has_its_place(text, place, words):
    ((pointed_at, message),) = errors_in(text)
    assert (pointed_at, words in message) == (place, True), message


def test_a_deep_tree_and_a_deep_rule_need_no_recursion():
    tree = "".join(f'<or name="F{n}">' for n in range(2000)) + "</or>" * 2000
    model = parse_model(xml(tree, "<not>" * 5000 + "<var>F9</var>" + "</not>" * 5000))
    assert parse_model(convert(model, "ctwedge").text).sizes == model.sizes
