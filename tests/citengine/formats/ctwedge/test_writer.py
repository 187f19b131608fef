import itertools
from dataclasses import replace
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from citengine import parse_model
from citengine.analysis.evaluate import broken_constraints
from citengine.errors import Span
from citengine.formats.ctwedge.writer import write_ctwedge
from citengine.model import (
    Constant,
    Constraint,
    Model,
    Operation,
    Operator,
    Parameter,
    Reference,
    Result,
    Rule,
)
from citengine.model.expressions import ARITHMETIC, EQUALITIES, LOGICAL, ORDERINGS
from citengine.model.tests import Table

HERE = Span.at(1)
WORDS = [
    *("a", "b", "if", "then", "in", "not", "OR", "Results", "Relations", "Constraints", "strength"),
    *("true", "False", "True", "0", "1", "-1", "01", "2.5", "2.50", "", " ", "a b", "a\nb", "#"),
    *('"', "\"'“‘", "~a", "//", "otherwise", "else"),
]
NUMBERS = [0, 1, -1, 2, 3, Decimal("2.50"), Decimal("-0.5"), Decimal(5)]

PLAIN = """Model Shop

Parameters:
  browser : { Chrome, "Safari 17", 16MC }
  guest : Boolean
  in : { true, false }
  items : [0 .. 20] step 5
  retries : { 3, -1 }

Constraints:
  # browser = "Safari 17" => !guest #
  # (guest => in) => (in && guest = false) || !(items - 1 - retries <= (retries + 1) * 2) #
"""
RICH = """Model Shop

Parameters:
  browser : { Chrome (3), Firefox | FF | "Fire fox", ~Lynx }
  price : { 0.5, 2.50, ~-1 }
  version : { "1.1", "1.10" }

Relations:
  { browser, price, version } strength 3

Results:
  "the outcome":
    if price < 0 then "true"
    if browser = Lynx then -1.5
    otherwise false
"""


@pytest.mark.parametrize("text", [PLAIN, RICH])
def test_a_tidy_model_is_written_as_it_was_read(text):
    assert write_ctwedge(parse_model(text))[0] == text


@pytest.mark.parametrize(
    ("parameters", "beyond"),
    [
        (PLAIN.split("Parameters:")[1], None),
        (r"""a : { 2FA, "é b", '"', "C:\temp", "true" }""", None),
        ("2FA : Boolean", "the name '2FA'"),
        ('"a b" : Boolean größe : Boolean true : Boolean', "the names 'a b', 'größe' and 'true'"),
        (r'a : { é, 0.5, "C:\" }', r"the values 'é', '0.5' and 'C:\'"),
        ("a : [1 .. 3] # a > 1.5 #", "decimals in conditions"),
        ("a : { x (2), y | z, ~w }", "negative values; aliases; weights"),
        ("a : Boolean Relations: { a } @ 1 Results: r: otherwise x", "'Relations:'; 'Results:'"),
    ],
)
def test_one_note_says_what_other_ctwedge_tools_cannot_read(parameters, beyond):
    notes = write_ctwedge(parse_model(f"Model M Parameters: {parameters}")).notes
    said = [(note.severity, note.message.partition("cannot read ")[2]) for note in notes]
    assert said == ([("note", f"{beyond}.")] if beyond else [])


def test_in_and_if_are_written_as_plain_ctwedge():
    model = parse_model("Model M Parameters: p : {x y z} b : Boolean # if b then p in {x, y} #")
    assert "# b => p = x || p = y #" in write_ctwedge(model)[0]


def test_what_cannot_be_said_gets_a_warning():
    parameter = Parameter("p", ("a\nb", "c"), HERE, weights=(0, 2), aliases=(("c",), ()))
    model = Model("my-shop", (parameter,), seeds=Table(("p",), (("c",),), (1,)))
    text, (*warnings, _) = write_ctwedge(model)
    assert text == 'Model my_shop\n\nParameters:\n  p : { "a b", c (2) }\n'
    for warning, words in zip(warnings, ["'a b'", "alias 'c'", "weights", "1 seed"], strict=True):
        assert words in warning.message


def test_deep_nesting_needs_no_recursion():
    text = f"# {'a && (' * 3000}a || a{')' * 3000} #"
    assert text in write_ctwedge(parse_model(f"Model M Parameters: a : Boolean {text}"))[0]


def awkward_model(rng):
    """What other languages and Python can say, with names that collide in every way."""
    pool = rng.sample(WORDS, 5)
    domains = [
        rng.sample([False, True], 2),
        rng.sample([False, True], 2),
        *(rng.sample(NUMBERS[: rng.choice([5, 8])], rng.randint(1, 3)) for _ in range(2)),
        *(rng.sample(pool, rng.randint(1, 3)) for _ in range(2)),
    ]
    names = rng.sample(sorted({*pool, *rng.sample(WORDS, 6)}), 6)

    def operation(operators, *operands):
        return Operation(rng.choice(list(operators)), operands, HERE)

    def leaf(first, constants):
        if rng.random() < 0.65:
            return Reference(first + rng.randrange(2), HERE)
        return Constant(rng.choice(constants), HERE)

    def number(depth):
        if rng.random() < depth * 0.3:
            return operation(ARITHMETIC, number(depth - 1), number(depth - 1))
        return leaf(2, NUMBERS)

    def condition(depth):
        kind = rng.randrange(6 if depth else 3)
        if kind == 0:
            return leaf(0, [False, True])
        if kind < 3:
            sides = [number(2) if kind == 1 else leaf(4, pool) for _ in range(2)]
            return operation(EQUALITIES * 2 + ORDERINGS, *sides)
        if kind == 3:
            return operation([Operator.NOT], condition(depth - 1))
        return operation(LOGICAL[1:] + EQUALITIES, condition(depth - 1), condition(depth - 1))

    conditions = [Constraint(condition(2), "", HERE) for _ in range(10)]
    rules = tuple(Rule(rng.choice(WORDS), each, HERE) for each in conditions[7:])
    return Model(
        rng.choice(WORDS),
        tuple(Parameter(n, tuple(d), HERE) for n, d in zip(names, domains, strict=True)),
        tuple(conditions[:7]),
        results=(Result(rng.choice(WORDS), rules, HERE),) * rng.randrange(2),
    )


def verdicts(model):
    """Which constraints, and which rules' conditions, each possible test breaks."""
    rules = [rule.condition for result in model.results for rule in result.rules]
    tests = np.array(list(itertools.product(*map(range, model.sizes))), np.int16)
    return broken_constraints(replace(model, constraints=(*model.constraints, *rules)), tests)


@given(st.randoms(use_true_random=True).map(awkward_model))
def test_a_round_trip_keeps_the_valid_tests(model):
    text, warnings = write_ctwedge(model)
    again = parse_model(text)
    assert again.sizes == model.sizes, text
    assert verdicts(again) == verdicts(model), text
    if all(each.severity == "note" for each in warnings):
        assert again.names == model.names
        for old, new in zip(model.parameters, again.parameters, strict=True):
            assert old.values == new.values or old.labels == new.labels
