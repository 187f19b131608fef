from itertools import product

import pytest

import citengine
from citengine import parse_model
from tests.citengine.formats.meaning import errors_in, valid_tests

SHOP = """[System]
Name: Web shop
[Parameter]
-- a comment
browser (enum) : chrome, guest, Safari 17
guest (boolean) : TRUE, false
items (int) : 1, 5, 20 ; -1
"""


def test_parameters_have_types_and_negative_values():
    model = parse_model(SHOP)
    assert (model.name, model.language) == ("Web shop", "acts")
    assert [p.values for p in model.parameters] == [
        ("chrome", "guest", "Safari 17"),
        (True, False),
        (1, 5, 20, -1),
    ]
    assert [p.negatives for p in model.parameters] == [set(), set(), {3}]


def test_generated_files_may_be_terse():
    model = parse_model("[Parameter]\np(int):0,1,\nq(bool):true,false\nr: a, b\n[Misc]")
    assert [p.values for p in model.parameters] == [(0, 1), (True, False), ("a", "b")]


def test_a_base_choice_is_an_ordinary_value_with_a_note():
    model = parse_model("[Parameter]\np (int) : 1, [2], 3")
    assert model.parameters[0].values == (1, 2, 3)
    assert "base choice" in model.warnings[0].message


@pytest.mark.parametrize(
    ("constraint", "holds"),
    [
        ('browser = "Safari 17" => guest = false', lambda b, g, i: b != "Safari 17" or not g),
        ("browser == chrome || guest && items > 1 => items = 5",
         lambda b, g, i: not (b == "chrome" or (g and i > 1)) or i == 5),
        ('browser != "guest"', lambda b, g, i: b != "guest"),
        ("! items = 5 && (! (guest))", lambda b, g, i: i != 5 and not g),
        ("((guest)!=(TRUE))||((items)=(-1))", lambda b, g, i: not g or i == -1),
        ("C1 : items - 1 - 2 * 2 >= items % 2 -- why", lambda b, g, i: i == 20),
        ("-items / 2 = -2", lambda b, g, i: i == 5),
    ],
)  # fmt: skip
def test_constraints_follow_the_usual_precedence(constraint, holds):
    tests = product(["chrome", "guest", "Safari 17"], [True, False], [1, 5, 20, -1])
    expected = {(b, str(g).lower(), str(i)) for b, g, i in tests if holds(b, g, i)}
    assert valid_tests(parse_model(f"{SHOP}[Constraint]\n{constraint}")) == expected


def test_only_a_chain_of_arrows_gets_a_warning():
    model = parse_model(SHOP + "[Constraint]\n(guest => guest) => guest\nguest => guest => guest")
    assert [warning.span[:2] for warning in model.warnings] == [(10, 16)]


def test_a_relation_names_parameters_and_a_strength():
    (relation,) = parse_model(SHOP + "[Relation]\nR1 : (items, browser, guest, 3)").relations
    assert (relation.parameters, relation.strength, relation.span.line) == ((0, 1, 2), 3, 9)


@pytest.mark.parametrize("header", ["browser, guest, items", "-- no header"])
def test_the_test_set_holds_seeds_numbered_by_their_lines(header):
    seeds = parse_model(f"{SHOP}[Test Set]\n{header}\nchrome, *, 20\n\nguest,true,1").seeds
    assert seeds.header == ("browser", "guest", "items")
    assert seeds.rows == (("chrome", "*", "20"), ("guest", "true", "1"))
    assert seeds.row_numbers == (10, 12)


def test_a_short_seed_without_a_header_is_an_error_on_its_line():
    with pytest.raises(citengine.ModelError, match=r"^10:.*one cell for each"):
        parse_model(SHOP + "[Test Set]\nchrome, true, 1\nchrome")


def test_an_empty_test_set_holds_no_seeds():
    assert parse_model(SHOP + "[Test Set]\n-- none").seeds is None


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("size (itn) : 1\n[Constraint]\nsize > 1", "itn", "Did you mean 'int'?"),
        ("size (int) : 1, 2.5", "2.5", "whole number"),
        ("flag (boolean) : yes, no", "yes", "true or false"),
        ("size (int) 1, 2", "size (int) 1, 2", "':'"),
        ("size (int) : 1; 2; 3", "2; 3", "One ';'"),
        ("size (int) : ; 1", "size", "not negative"),
        ("guest (int) : 1", "guest", "already declared, on line 6"),
        ("[Constrant]\nguest", "[Constrant]", "Did you mean '[Constraint]'?"),
        ("[Constraint]\nitem > 1", "item", "Did you mean 'items'?"),
        ('[Constraint]\nbrowser = "crome"', '"crome"', "Did you mean 'chrome'?"),
        ("[Constraint]\nguest and items > 1", "and", "write '&&'"),
        ("[Constraint]\n(guest || items > 1", "1", "')'"),
        ("[Constraint]\nguest =>", "=>", "Expected a parameter"),
        ("[Relation]\nR : (guest, itms, 2)", "itms", "Did you mean 'items'?"),
        ("[Relation]\nR : (guest, items)", "items", "Expected a strength"),
    ],
)
def test_an_error_points_at_its_cause(text, place, words):
    ((found, message),) = errors_in(SHOP + text)
    assert words in message
    assert found == place


def test_an_error_does_not_hide_the_next():
    text = SHOP + "size (int) : x\n[Constraint]\nguest &&\nitems > 1\ngone"
    assert [place for place, _ in errors_in(text)] == ["x", "&&", "gone"]


def test_deep_constraints_need_no_recursion():
    deep = "(guest || " * 3000 + "items = 1" + ")" * 3000
    assert len(valid_tests(parse_model(f"{SHOP}[Constraint]\n{deep}"))) == 15


def test_acts_output_reads_as_a_suite(tmp_path):
    (path := tmp_path / "out.csv").write_text(
        "# ACTS Test Suite Generation: Mon Jan 05 10:00:00 UTC 2026\n"
        "#  '*' represents don't care value \n# Degree of interaction coverage: 2\n"
        "# Number of parameters: 3\n# Maximum number of values per parameter: 4\n"
        "# Number of configurations: 2\nbrowser,guest,items\nchrome,true,1\nguest,*,5\n"
    )
    report = citengine.verify(parse_model(SHOP), path)
    assert (report.tests, report.invalid, report.covered) == (2, 0, 4)
