"""A model in each language, and what a small model means, by trying every test.

Tests are tuples of labels.
"""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from citengine import ModelError, parse_model
from citengine.analysis.evaluate import broken_constraints

MODELS = {
    "ctwedge": """// Shop: a, b
Model Shop
Parameters:
  os : { Linux, "Mac OS" }
  size : [1 .. 2]
Constraints:
  # os = Linux => size > 1 #
""",
    "pict": """# Shop
os: Linux, Mac OS
size: 1, 2
{ os, size } @ 2
IF [os] = "Linux" THEN [size] NOT IN {1} AND IsPositive(os);
""",
    "acts": """[System]
Name: Shop
[Parameter]
os (enum) : Linux, Mac OS
size (int) : 1, 2
[Relation]
R : (os, size, 2)
[Constraint]
os = "Linux" => size > 1
[Test Set]
Linux, 2
""",
}


def valid_tests(model):
    rows = list(product(*map(range, model.sizes)))
    broken = broken_constraints(model, np.array(rows, np.int16))
    return {
        tuple(p.labels[code] for p, code in zip(model.parameters, row, strict=True))
        for index, row in enumerate(rows)
        if index not in broken
    }


def expectations(model, result):
    """For each valid test, the values that the result's rules give it."""
    expected = {test: set() for test in valid_tests(model)}
    for rule in result.rules:
        if rule.condition:
            for test in valid_tests(replace(model, constraints=(rule.condition,))) & {*expected}:
                expected[test].add(str(rule.value))
    default = {str(rule.value) for rule in result.rules if not rule.condition}
    return {test: values or default for test, values in expected.items()}


def errors_in(text):
    """Each error as the text that it points at, and its message."""
    with pytest.raises(ModelError) as raised:
        parse_model(text)
    return [(pointed_at(text, p.span), p.message) for p in raised.value.problems]


def pointed_at(text, span):
    end = span.end_column - 1 if span.line == span.end_line else None
    return text.split("\n")[span.line - 1][span.column - 1 : end]
