import itertools
from decimal import Decimal
from fractions import Fraction

import pytest

from citengine import LimitError, ModelError, check, outline, parse_model, stats, verify

HEAD = "Model M\nParameters:\np : {x | ex, y, z}\na : Boolean\nn : [-1..2]\nd : {0.1, 0.20, 3}\n"


def declared(domain):
    return parse_model(f"Model M Parameters: p : {domain}").parameters[0]


def test_values_can_be_negative_weighted_and_aliased():
    parameter = declared('{ a (10), b | "B b" | 2 (3) ~c, ~-1, "~d" }')
    assert parameter.values == ("a", "b", "c", -1, "~d")
    assert parameter.negatives == {2, 3}
    assert parameter.weights == (10, 3, 1, 1, 1)
    assert parameter.aliases == ((), ("B b", "2"), (), (), ())


def test_a_plain_parameter_has_no_marks():
    parameter = declared("{a, b}")
    assert (parameter.negatives, parameter.weights, parameter.aliases) == (set(), (), ())


@pytest.mark.parametrize(
    ("domain", "values"),
    [
        ("{2.50, -0.5, 3}", (Decimal("2.50"), Decimal("-0.5"), 3)),
        ('{"1.1", "1.10"}', ("1.1", "1.10")),
        ('{"true", "false"}', ("true", "false")),
        ("{true, TRUE, false}", ("true", "TRUE", "false")),
        ("[-0.1..0.25] step 0.1", tuple(map(Decimal, ["-0.10", "0.00", "0.10", "0.20"]))),
    ],
)
def test_a_decimal_keeps_its_digits_and_quotes_keep_text(domain, values):
    assert repr(declared(domain).values) == repr(values)


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("p in {x, z}", lambda p, a, n, d: p != "y"),
        ("a && p NOT IN {x, z} or n in {-1}", lambda p, a, n, d: (a and p == "y") or n == -1),
        ("n + 1 in {0, 3, d}", lambda p, a, n, d: n in (-1, 2)),
        ("2 / n not in {1, 2}", lambda p, a, n, d: n == -1),
        ("if a then p = x", lambda p, a, n, d: not a or p == "x"),
        ("IF -n < 0 THEN a ELSE p = y", lambda p, a, n, d: a if n > 0 else p == "y"),
        (
            "if a then n = 0 else if p = x then n = 1 else n = 2",
            lambda p, a, n, d: n == (0 if a else 1 if p == "x" else 2),
        ),
        (
            "if a then if p = x then n = 1 else n = 2",
            lambda p, a, n, d: not a or n == (1 if p == "x" else 2),
        ),
        ("n = 0 || (if not a then p = x)", lambda p, a, n, d: n == 0 or a or p == "x"),
        ("d + 0.2 = 0.3", lambda p, a, n, d: d == Fraction(1, 10)),
        ("d in {0.2, 3.0}", lambda p, a, n, d: d != Fraction(1, 10)),
        ("d / 2 = 1.5", lambda p, a, n, d: d == 3),
        ("d / 3 * 3 = d && n / 2 = 0", lambda p, a, n, d: n != 2),
        ("n / 2.0 < -0.25", lambda p, a, n, d: n == -1),
        ("n % 0.75 = -0.25", lambda p, a, n, d: n == -1),
        ("d / n != 3", lambda p, a, n, d: n != 0 and d != 3 * n),
        ("d * 10 >= n", lambda p, a, n, d: d * 10 >= n),
    ],
)
def test_a_condition_allows_the_same_tests_as_python(condition, holds):
    model = parse_model(f"{HEAD}# {condition} #")
    assert model.constraints[0].text == condition
    rows = itertools.product(*(parameter.values for parameter in model.parameters))
    tests = {(p, a, n, d): holds(p, a, n, Fraction(d)) for p, a, n, d in rows}
    valid = [dict(zip(model.names, row, strict=True)) for row in tests if tests[row]]
    invalid = [dict(zip(model.names, row, strict=True)) for row in tests if not tests[row]]
    assert stats(model, 1).valid_tests == len(valid)
    assert verify(model, valid, 1).invalid == 0
    assert verify(model, invalid, 1).invalid == len(invalid)


@pytest.mark.parametrize(
    "condition",
    [
        "if and in or then => else",
        "not in and (if) = not then",
        "if = not in",
        "if = v",
        "v = if or v = in || v = then and v != else",
        "if if and in then then else else",
        "v in {if, in} and v not in {then, else}",
        "if v = if then v = then else v = else",
    ],
)
def test_the_new_keywords_stay_usable_as_names_and_values(condition):
    names = ["if", "in", "then", "else"]
    booleans = "" if "v" in condition else " ".join(f"{name} : Boolean" for name in names)
    model = parse_model(f"Model M Parameters: v : {{if in then else}} {booleans} # {condition} #")
    assert model.constraints[0].text == condition


def test_the_new_titles_stay_usable_as_names():
    model = parse_model(
        "Model M Parameters: Results : {a} Relations : {b, c} strength : [1..2] otherwise : Boolean"
    )
    assert model.names == ("Results", "Relations", "strength", "otherwise")


@pytest.mark.parametrize("before", ["", "Constraints:\n# a #\n", "Results: r: otherwise 1\n"])
def test_relations_give_sorted_groups_with_a_strength(before):
    model = parse_model(f'{HEAD}{before}Relations:\n{{n, p, "a"}} strength 3\n{{d a}} @ 1')
    assert [(r.parameters, r.strength) for r in model.relations] == [((0, 1, 2), 3), ((1, 3), 1)]
    assert model.names == ("p", "a", "n", "d")


def test_a_group_with_no_strength_is_a_parameter_and_gets_a_warning():
    (warning,) = parse_model(f"{HEAD}Relations:\n{{p, a}}").warnings
    assert "add a strength" in warning.message


@pytest.mark.parametrize("gap", ["\n", " ", ";\n"])
def test_results_give_rules_in_order(gap):
    rules = ['if a &&\n p in {x} then "Sign in"', "if n < 0 then -1.50", "otherwise if"]
    text = f"{HEAD}Results:\nout:\n{gap.join(rules)}\nlogged: if a then true else false"
    assert [
        (result.name, rule.condition and rule.condition.text, rule.value)
        for result in parse_model(text).results
        for rule in result.rules
    ] == [
        ("out", "a && p in {x}", "Sign in"),
        ("out", "n < 0", Decimal("-1.50")),
        ("out", None, "if"),
        ("logged", "a", True),
        ("logged", None, False),
    ]


def test_a_rule_that_may_divide_by_zero_gets_a_warning():
    warnings = check(parse_model(f"{HEAD}Results: r: if d / n > 1 then big otherwise small"))
    assert any("can be zero" in warning.message for warning in warnings)


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("q : {~a, ~b}", "7:5", "At least one value must be without '~'"),
        ("q : {a, ~a}", "7:10", "listed twice"),
        ("q : {1~5}", "7:6", "Put '1~5' in double quotes"),
        ("q : {a (0)}", "7:9", "A weight is a whole number"),
        ("q : {Windows (x64)}", "7:15", "in double quotes"),
        ("q : {a (1}", "7:10", "Expected ')' after the weight"),
        ("q : {a | b, b}", "7:10", "'b' already names a value"),
        ("q : {1.1, 1.10}", "7:11", "1.10 is the same number as 1.1"),
        ("q : {1.2.3}", "7:9", "in double quotes"),
        ("q : {me@home}", "7:8", "in double quotes"),
        ("q : [0.5 .. 2]", "7:6", "needs a step"),
        ("# p = ex #", "7:7", "'ex' is an alias. Here, write 'x'."),
        ("# p = ~x #", "7:7", "only where it is declared"),
        ("# p in {x, w} #", "7:12", "'p' has no value 'w'"),
        ("# p in {x y} #", "7:11", "Expected ',' or '}'"),
        ("# p in (x, y) #", "7:8", "Expected a list in braces"),
        ("# p in {} #", "7:9", "Expected a value"),
        ("# not p in {x} #", "7:3", "Did you mean 'p not in"),
        ("# if a n = 1 #", "7:8", "Expected an operator or 'then'"),
        ("# If a then n = 1 #", "7:6", "Did you mean 'if'?"),
        ("# if a then x #", "7:13", "Did you mean 'p = x'?"),
        ("# a && if a then n = 1 #", "7:8", "Put an 'if' in brackets"),
        ("Relations:\n{p, dd} strength 2", "8:5", "no parameter 'dd'. Did you mean 'd'?"),
        ("Relations:\n{p, p} strength 2", "8:5", "already in this group"),
        ("Relations:\n{p, a} strength 3", "8:17", "from 1 to 2"),
        ("Constraints:\nRelations:\n{p, a}", "9:6", "such as 'strength 3'"),
        ("Relations:\np, a", "8:1", "Expected a group"),
        ("Constraints:\n# a #\nResult:", "9:1", "Did you mean 'Results:'?"),
        ("Results:\nif a then 1", "8:1", "Name the result"),
        ("Results:\nr:", "8:1", "'r' needs a rule"),
        ("Results:\nn:\notherwise 1", "8:1", "already declared, on line 5"),
        ("Results:\nr: {good, bad}", "8:4", "Expected a rule"),
        ("Results:\nr:\n# a #", "9:1", "Only constraints have '#'"),
        ("Results:\nr:\nif a\notherwise 1", "9:4", "or 'then' after 'a'"),
        ("Results:\nr:\nif a then", "9:6", "Expected a value after 'then'"),
        ("Results:\nr:\nif a then Sign in", "9:16", "in double quotes"),
        ("Results:\nr:\nif p = w then 1", "9:8", "'p' has no value 'w'"),
        ("Results:\nr:\notherwise 1\notherwise 2", "10:1", "already has an 'otherwise'"),
        ("Results:\nr:\nelse if n = 1 then 2", "9:1", "The first rule starts with"),
    ],
)
def test_a_wrong_addition_is_one_located_error(text, place, words):
    with pytest.raises(ModelError) as caught:
        parse_model(HEAD + text)
    (error,) = map(str, caught.value.problems)
    assert error.startswith(f"{place}: ")
    assert words in error


def test_a_condition_that_would_double_at_each_level_is_refused():
    with pytest.raises(LimitError, match="Written without 'in' and 'else'"):
        parse_model(f"{HEAD}# {'(if ' * 60}a{' then a else a)' * 60} #")


def test_an_outline_gives_values_without_their_marks():
    text = 'Model M Parameters: d : {0.50 (2), ~-1} v : {"1.1" | old} Results: r: if d >'
    assert [(p.kind, p.typed_values) for p in outline(text).parameters] == [
        ("decimal", ("0.50", "-1")),
        ("enumeration", ('"1.1"',)),
    ]
