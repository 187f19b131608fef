from pathlib import Path

import pytest

from citengine import load_model, parse_model
from citengine.formats.tables import match_tests, read_table
from citengine.model import FREE


@pytest.fixture
def cases():
    return Path(__file__).parents[3] / "cases"


@pytest.fixture
def shop(cases):
    return load_model(cases / "shop.ctw")


@pytest.fixture
def model_of():
    return lambda parameters: parse_model(f"Model M Parameters: {parameters}")


@pytest.fixture
def stated():
    """The values that each test states. Text and bytes are read as a table first."""

    def stated(model, tests):
        if isinstance(tests, str | bytes):
            tests = read_table(tests, model)
        return [
            {
                parameter.name: parameter.values[code]
                for parameter, code in zip(model.parameters, test.codes, strict=True)
                if code != FREE
            }
            for test in match_tests(model, tests).tests
        ]

    return stated
