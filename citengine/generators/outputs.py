"""Reads what programs write."""

import json
from itertools import accumulate
from pathlib import Path
from typing import Literal

from citengine import limits
from citengine.errors import CitError
from citengine.formats.files import read_bytes
from citengine.formats.tables import match_tests, read_table
from citengine.generators.interface import GeneratorError, from_codes
from citengine.model import FREE, Model
from citengine.model.tests import GivenTests

OutputFormat = Literal["table", "numbers", "json"]


def read_output(path: Path, form: OutputFormat, spelling: Model) -> GivenTests:
    """`spelling` has the model's parameters and values, named as the program saw them."""
    if not path.is_file() or not path.stat().st_size:
        raise GeneratorError("It wrote no tests.")
    try:
        data = read_bytes(path, limits.TABLE_BYTES, GeneratorError)
        if form == "numbers":
            return _numbered(data, spelling)
        if form == "json":
            return match_tests(spelling, list(json.loads(data)["tests"]))
        return match_tests(spelling, read_table(data, spelling))
    except CitError as error:
        raise GeneratorError(f"Its output cannot be read: {error.problems[0].message}") from error
    except (ValueError, KeyError, TypeError) as error:
        raise GeneratorError(f"Its output cannot be read as {form}: {error!s:.200}.") from error


def _numbered(data: bytes, model: Model) -> GivenTests:
    """A count, then a line for each test. The values are numbered through the whole model."""
    count, *lines = filter(bytes.strip, data.splitlines())
    if int(count) != len(lines):
        raise ValueError(f"it announces {int(count)} tests, and has {len(lines)}")
    owners = [parameter for parameter, size in enumerate(model.sizes) for _ in range(size)]
    firsts = [0, *accumulate(model.sizes)]
    rows = [[FREE] * len(model.sizes) for _ in lines]
    for row, line in zip(rows, lines, strict=True):
        for number in map(int, line.split()):
            if not 0 <= number < len(owners) or row[owners[number]] != FREE:
                raise ValueError(f"{number} is no value, or a second one for its parameter")
            row[owners[number]] = number - firsts[owners[number]]
    return from_codes(model, rows)
