from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citengine import LimitError, check, convert, limits, parse_model
from tests.citengine.formats.feature_trees import random_tree
from tests.citengine.formats.meaning import errors_in, valid_tests

FREE = """features
  R {Price 1}
    optional
      A {Price 2, Weight -.5}
        optional
          B {Price 5, Weight 2.5, Tags ['x', 'y'], More {Price 9}}
      C {Price 3}
"""


def products(text):
    model = parse_model(text)
    return {
        "".join(name for name, state in zip(model.names, test, strict=True) if state == "true")
        for test in valid_tests(model)
    }


@given(st.randoms(use_true_random=True))
def test_a_tree_has_the_products_that_brute_force_finds(rng):
    root = random_tree(rng)
    model = parse_model(f"features\n{root.uvl()}")
    assert model.names == tuple(node.name for node in root.every())
    assert model.abstract == {at for at, node in enumerate(root.every()) if node.abstract}
    assert valid_tests(model) == root.products()
    native = parse_model(convert(model, "ctwedge").text)
    assert (valid_tests(native), native.abstract) == (root.products(), model.abstract)


@pytest.mark.parametrize(
    ("constraint", "holds"),
    [
        ("!A & B | C", lambda a, b, c: (not a and b) or c),
        ("A | B & C", lambda a, b, c: a or (b and c)),
        ("A => B <=> C", lambda a, b, c: (a <= b) == c),
        ("A <=> B => C", lambda a, b, c: a == (b <= c)),
        ("A => B => C", lambda a, b, c: (a <= b) <= c),
        ('!("A" |\n C) /* or\n*/', lambda a, b, c: not (a or c)),
        ("sum(Price) > 5", lambda a, b, c: 1 + 2 * a + 5 * b + 3 * c > 5),
        ("sum(A, Price) == 2", lambda a, b, c: 2 * a + 5 * b == 2),
        ("avg(A, Price) != 2", lambda a, b, c: a and Fraction(2 * a + 5 * b, a + b) != 2),
        ("C.Price / 2 - A.Weight * 2 >= 1.5", lambda a, b, c: 1.5 * c + a >= 1.5),
        ("C => !floor(B.Weight) + ceil(A.Weight) == 2", lambda a, b, c: not (c and b)),
        ("1 < 2 & (A | 2 < 1)", lambda a, b, c: a),
    ],
)
def test_constraints_mean_what_they_say(constraint, holds):
    assert products(f"{FREE}constraints\n  {constraint}") == {
        "R" + "A" * a + "B" * b + "C" * c
        for a, b, c in product((0, 1), repeat=3)
        if b <= a and holds(a, b, c)
    }


def test_constraints_among_the_attributes_count():
    text = "features\n R {constraint A => B, constraints [!(B & C), A | C]}\n  optional\n"
    assert products(text + "   A\n   B\n   C") == {"RAB", "RC"}


def test_all_the_sections_and_spellings_are_read():
    model = parse_model(
        "// Hats\nnamespace shop.hats\ninclude\n\tBoolean.group-cardinality\nfeatures\n"
        '\tBoolean Größe#1 {abstract false} // the root\n\n\t\t[1]\n\t\t\t"a, // b" {"abstract"}\n'
        "\t\t\tc cardinality [1..1] {\n}"
    )
    assert (model.names, model.abstract) == (("Größe#1", "a, // b", "c"), {1})


def test_a_sound_tree_gets_no_warning_but_for_what_every_test_has():
    text = "features\n R {abstract}\n  optional\n   A\n  mandatory\n   B\n    or\n     C\n     D"
    assert [problem.message for problem in check(parse_model(text))] == [
        "'B' is always 'true', because of 'B is mandatory in R' (line 6)."
    ]


def test_a_tree_of_abstract_features_alone_is_covered():
    model = parse_model("features\n R {abstract}\n  optional\n   A {abstract}")
    assert (model.abstract, model.warnings[0].severity) == (frozenset(), "note")


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("features\n Integer N\nconstraints\n N > 2", "Integer N", "no end"),
        ("features\n R cardinality [1..*]", "cardinality [1..*]", "copies"),
        ("imports\n other as o\nfeatures\n R\n  or\n   o.X", "other as o", "one file"),
        (FREE + "constraints\n A.Price == 'x'", "'x'", "on text"),
        (FREE + "constraints\n B.Tags > 1", "Tags", "is a number"),
        (FREE + "constraints\n sum(Prize) > 1", "Prize", "Did you mean 'Price'"),
        (FREE + "constraints\n A and B", "and", "write '&'"),
        (FREE + "constraints\n A => D", "D", "no feature 'D'"),
        (FREE + "constraints\n A =>\n  B", "=>", "Expected a feature"),
        (FREE + "constraints\n (A\n B", "(", "never closed"),
        (FREE + "constraint\n A", "constraint", "Did you mean 'constraints'"),
        (FREE + "     D", "D", "not indented like"),
        (FREE + "\t\t\tD", "D", "not indented like"),
        (FREE + "      A", "A", "already declared"),
        (FREE + "      Snow skirt", "skirt", "double quotes"),
        (FREE + "      D {Price 1 constraint A}", "constraint", "comma"),
        (FREE + "      D {Price 1 Weight 2}", "Weight", "','"),
        (FREE + "      D {Price '1'}\nconstraints\n sum(Price) > 1", "Price", "'D' has no"),
        (FREE + "      D {abstract yes}", "yes", "true, false"),
        (FREE + "      /* D", "/*", "no '*/'"),
        (FREE + "    or", "or", "needs features"),
        (FREE + "    [3..2]\n      D", "[3..2]", "No number"),
        (FREE + "        D", "D", "Expected mandatory"),
        (FREE + "  S", "S", "one root"),
    ],
)
def test_an_error_has_its_place(text, place, words):
    pointed_at, message = errors_in(text)[0]
    assert (pointed_at, words in message) == (place, True), message


def test_a_deep_tree_and_a_deep_constraint_need_no_recursion():
    lines = [f"{' ' * (2 * n + 1)}F{n} {{P 1}}\n{' ' * (2 * n + 2)}or" for n in range(1200)]
    text = "\n".join(["features", *lines, " " * 2401 + "Z", "constraints", " " + "!" * 5000 + "Z"])
    assert len(parse_model(text).constraints) == 1202


@pytest.mark.parametrize("rest", ["  [100..200]\n{}", "  or\n{}constraints\n sum(P) < 4000"])
def test_a_count_that_is_too_large_to_write_out_is_refused(rest):
    children = "".join(f"   F{n} {{P {n}}}\n" for n in range(300))
    with pytest.raises(LimitError, match=rf"^\d+:\d+: .*{limits.EXPANDED_VALUES:,} terms"):
        parse_model("features\n R\n" + rest.format(children))
