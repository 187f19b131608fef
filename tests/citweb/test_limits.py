import os
import subprocess
import sys

import pytest

from citweb import limits

NAMES = [name for name in vars(limits) if name.isupper() and not name.startswith("_")]
PRINT = "from citweb import limits; limits.check_variables(); print(*(vars(limits)[n] for n in {}))"


def with_limits(**numbers):
    variables = {f"CITENGINE_MAX_{name}": str(number) for name, number in numbers.items()}
    command = [sys.executable, "-c", PRINT.format(list(numbers))]
    return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)


def test_every_limit_of_the_ide_has_a_variable_that_the_engine_lets_pass():
    assert with_limits(**dict.fromkeys(NAMES, 7)).stdout.split() == ["7"] * len(NAMES)


@pytest.mark.parametrize(("name", "number"), [("NAME_LENGTH", 121), ("QUEUED_RUNS", "many")])
def test_an_unusable_value_is_refused(name, number):
    assert f"MAX_{name} must be a whole number" in with_limits(**{name: number}).stderr
