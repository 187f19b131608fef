from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citengine import CitError, LimitError, ModelError, limits, load_model, parse_model, verify
from citengine.model import Reference, fold
from citengine.model.expressions import nodes

HEAD = """Model M
Parameters:
  a : Boolean  b : Boolean  c : Boolean  not : Boolean  or : Boolean
  n : [-7 .. 7]  k : {0, 2, -2}
  p : {x, y, q, OR, not, 16MC, 1}  q : {y, z, x}
Constraints:
"""
PIECES = ["if", "then", "else", "in", "otherwise", "strength", "0.5", "Results:", "Relations:"]
PIECES += [*"~@|#(){}[]:;,!-=<*\"'\napnx1", "..", "||", "=>", "not", "or", "step", "Boolean", "/*"]


def shape(condition):
    """The condition in full brackets, with a $ before each parameter."""
    model = parse_model(f"{HEAD}# {condition} #")
    return fold(
        model.constraints[0].expression,
        lambda n: f"${model.names[n.parameter]}" if isinstance(n, Reference) else repr(n.value),
        lambda n, parts: (
            f"({f' {n.operator.value} '.join(parts)})" if parts[1:] else f"!{parts[0]}"
        ),
    )


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("a => b => c", "(($a => $b) => $c)"),
        ("a -> b <-> c <=> a", "((($a => $b) <=> $c) <=> $a)"),
        ("a || b => c && a", "(($a || $b) => ($c && $a))"),
        ("a | b or c OR a || b", "($a || $b || $c || $a || $b)"),
        ("a & b and c AND a && b", "($a && $b && $c && $a && $b)"),
        ("a || b && c", "($a || ($b && $c))"),
        ("(a || b) && c", "(($a || $b) && $c)"),
        ("a && b == c != a", "($a && (($b = $c) != $a))"),
        ("a = n < 1", "($a = ($n < 1))"),
        ("n - 1 - k >= 2 + k * 3", "((($n - 1) - $k) >= (2 + ($k * 3)))"),
        ("n / 2 % 3 * k <= -1", "(((($n / 2) % 3) * $k) <= -1)"),
        ("n-1 > -k", "(($n - 1) > (0 - $k))"),
        ("!a = b", "(!$a = $b)"),
        ("not a and NOT (b) or not !c", "((!$a && !$b) || !!$c)"),
        ("a = TRUE && false != b", "(($a = True) && (False != $b))"),
        ("p = q", "($p = 'q')"),
        ('p = 16MC || "x" = p || p = 1', "(($p = '16MC') || ('x' = $p) || ($p = 1))"),
        ("p = OR OR p = not or a", "(($p = 'OR') || ($p = 'not') || $a)"),
        ("not and or or not not", "(($not && $or) || !$not)"),
        ("n = 99", "($n = 99)"),
    ],
)
def test_operators_group_and_words_resolve_as_in_ctwedge(condition, expected):
    assert shape(condition) == expected


@pytest.mark.parametrize(
    ("condition", "test", "holds"),
    [
        ("r = s", {"r": "x", "s": "x"}, True),
        ("r = s", {"r": "x", "s": "y"}, False),
        ("n / 2 = -3", {"n": -7}, True),
        ("n % 2 = -1", {"n": -7}, True),
        ("n / k = -3", {"n": 7, "k": -2}, True),
        ("n / k = 0", {"n": 0, "k": 0}, False),
        ("n / k != 0", {"n": 1, "k": 0}, False),
        ("!(n / k = 0)", {"n": 0, "k": 0}, True),
        ("n < 99", {"n": 7}, True),
    ],
)
def test_comparisons_and_division_mean_what_the_reference_says(condition, test, holds):
    model = parse_model(
        f"Model M Parameters: r : {{x, y}} s : {{y, x}} n : [-7..7] k : {{0, -2}} # {condition} #"
    )
    whole = {"r": "x", "s": "x", "n": 0, "k": 0} | test
    assert verify(model, [whole], strength=1).invalid == (not holds)


@pytest.mark.parametrize(
    ("condition", "columns"),
    [("a => b => c", [10]), ("a => (b => c)", []), ("(a => b) => c", []), ("a <=> b <=> c", [])],
)
def test_chained_arrows_get_a_warning(condition, columns):
    warnings = parse_model(f"{HEAD}# {condition} #").warnings
    assert [warning.span.column for warning in warnings] == columns


def test_a_constraint_keeps_its_text_on_one_line_and_its_place():
    (constraint,) = parse_model(f'{HEAD}  #  p =  "x" // why\n    => a #').constraints
    assert (constraint.text, constraint.span) == ('p =  "x" => a', (7, 3, 8, 11))


def test_thousands_of_terms_are_one_flat_operation():
    (constraint,) = parse_model(HEAD + f"# {' || '.join(['p = x'] * 3000)} #").constraints
    assert len(constraint.expression.operands) == 3000


def test_deep_nesting_needs_no_recursion():
    (constraint,) = parse_model(HEAD + f"# {'(a && ' * 3000}b{')' * 3000} #").constraints
    assert len(nodes(constraint.expression)) == 6001


def test_nesting_past_the_limit_is_refused():
    with pytest.raises(LimitError, match=r"7:3: This constraint nests more than 10,000"):
        parse_model(HEAD + f"# {'!' * (limits.NESTING + 1)}a #")


def outcome(text):
    try:
        constraints = parse_model(text).constraints
    except ModelError as error:
        return error.problems
    return [(c.text, c.span, placed_nodes(c.expression)) for c in constraints]


def placed_nodes(clause):
    """Each node, with the span of the first that is like it: the short cut shares its literals."""
    first = {}
    kinds = [
        fold(node, leaf_kind, lambda n, operands: (n.operator, *operands)) for node in nodes(clause)
    ]
    return [
        (kind, first.setdefault(kind, node.span))
        for kind, node in zip(kinds, nodes(clause), strict=True)
    ]


def leaf_kind(node):
    return type(node), getattr(node, "parameter", 0)


@given(
    st.lists(st.sampled_from(["a", "!b", " c ", "not", "!or", "true", "p", "zz"]), min_size=2),
    st.sampled_from(["", "  ", "# a\n", "# a #\n"]),
)
def test_the_short_cut_for_clauses_agrees_with_the_parser(literals, before):
    line = f"{HEAD}{before}#{'||'.join(literals)} #"
    assert outcome(line) == outcome(line + " // a comment turns the short cut off")


def test_clauses_share_their_literals_so_that_a_feature_model_stays_small():
    constraints = parse_model(HEAD + "# a || !b #\n# !b || a || !b #\n" * 50).constraints
    assert len({literal for c in constraints for literal in c.expression.operands}) == 2


@settings(max_examples=3 * settings().max_examples)
@given(
    st.sampled_from(["", "Model M Parameters:", HEAD, HEAD + "#", HEAD + "Results: r:"]),
    st.lists(st.sampled_from(PIECES)),
)
def test_any_text_gives_a_model_or_located_errors(start, words):
    text = " ".join([start, *words])
    try:
        problems = parse_model(text).warnings
    except CitError as error:
        problems = error.problems
    assert all(1 <= problem.span.line <= text.count("\n") + 1 for problem in problems)


def test_the_typo_case_suggests_the_parameter():
    with pytest.raises(ModelError, match=r"typo.ctw:6:5: .* Did you mean 'browser'\?"):
        load_model(Path(__file__).parents[3] / "cases" / "typo.ctw")
