"""The limits on input. Past one comes a refusal that says what to change.

The environment variable `CITENGINE_MAX_<NAME>` sets any of them. docs/limits.md lists them.
"""

import os
import re
from collections.abc import Mapping
from typing import Any

from citengine.errors import OptionError, did_you_mean

MODEL_BYTES = 20_000_000
# A project file of the IDE, once unpacked.
PROJECT_BYTES = 200_000_000
PARAMETERS = 5_000
VALUES = 10_000
# The values of all the parameters together.
MODEL_VALUES = 1_000_000
NESTING = 10_000
# Words and signs in one constraint, or in one section of other statements. Elements of XML.
TOKENS = 1_000_000
INTEGER_DIGITS = 100
# How many times longer a condition may be once its "in" and "else" are written out.
EXPANSION = 100
# Values that a PICT model's `<Other>`, LIKE and comparisons of text stand for, in all.
# In a feature model, the terms that its counts and sums stand for.
EXPANDED_VALUES = 1_000_000
# In a converted model: combinations of values in one rewritten comparison, and all comparisons.
REWRITTEN_COMBINATIONS = 2_000_000
REWRITTEN_COMPARISONS = 1_000_000

# Pairs of operand values in one arithmetic operation.
ARITHMETIC_PAIRS = 2_000_000
# Decision diagram nodes for one constraint, once its top-level "and"s are split.
CONSTRAINT_NODES = 500_000
# Conflicts that the SAT solver may spend on one question.
SAT_CONFLICTS = 2_000_000

# Tuples at the chosen strength, feasible or not.
TUPLES = 20_000_000_000
# Groups of parameters at the chosen strength, and tuples in any one of them.
GROUPS = 200_000_000
GROUP_TUPLES = 30_000_000
# Groups of parameters in the relations of one strength.
RELATION_GROUPS = 5_000_000
# Cells of a suite: tests times parameters.
SUITE_CELLS = 100_000_000

# Tables of seeds or tests. The rows and columns are those of an Excel sheet.
TABLE_BYTES = 250_000_000
TABLE_ROWS = 1_048_576
TABLE_COLUMNS = 16_384
TABLE_CELLS = 50_000_000
# An XLSX file is a zip archive: this is its size once unpacked.
WORKBOOK_BYTES = 500_000_000

# For the next strength's curve: a step for each tuple, and one for each test in each group.
CURVE_STEPS = 1_000_000_000
# The pair matrix: the model's values, and pairs of parameters times tests.
MATRIX_VALUES = 4_000
MATRIX_STEPS = 5_000_000_000
# A file holds every cell of the pair matrix, where a screen shows a few at a time.
EXPORTED_MATRIX_VALUES = 1_200
# Groups whose tuples a filter on values has to look at one by one.
FILTERED_GROUPS = 200_000

# Pruning: a step for each test in each group, and a cell for each test and each choice among tests.
PRUNING_STEPS = 500_000_000
PRUNING_CELLS = 300_000_000

# A step template: its steps, its text, and the text of every test's steps together.
STEPS = 500
STEP_CHARACTERS = 200_000
FILLED_STEP_CHARACTERS = 100_000_000

# Diagnosis: the failed tests, and their combinations that may have to be covered again.
FAILED_TESTS = 2_000
COVERED_AGAIN = 20_000_000

# The IDE's limits have the same prefix, so their variables are no mistake here.
_OF_THE_IDE = (
    *("UPLOAD_BYTES", "UPLOAD_FILES", "NAME_LENGTH", "SEED_CELLS", "STRENGTH"),
    *("RANDOM_SEEDS", "RUN_SECONDS", "RUN_MEMORY_BYTES", "QUEUED_RUNS", "SILENT_WORKER_SECONDS"),
    *("SIGN_IN_FAILURES", "ADDRESS_FAILURES", "SIGN_IN_SECONDS", "ANALYSIS_SECONDS"),
    *("QUICK_PARSE_CHARACTERS", "OTHER_SUITES", "OTHER_SUITE_CHARACTERS"),
    *("TOKENS_EACH", "WAIT_SECONDS"),
    *("HISTORY_EDITS", "HISTORY_CHARACTERS", "OPEN_MESSAGES", "COMMENT_LENGTH"),
)

# What the integers of the kernels can hold.
_CEILINGS = {
    "PARAMETERS": 32_000,
    "VALUES": 32_000,
    "INTEGER_DIGITS": 1_000,
    "GROUP_TUPLES": 2_000_000_000,
}

_PREFIX = "CITENGINE_MAX_"
_HIGHEST = 10**15
_NUMBER = re.compile(r"[0-9]{1,20}|[0-9]{1,3}(?:[,_][0-9]{3}){1,6}")


def override(
    limits: dict[str, Any], ceilings: Mapping[str, int], environment: Mapping[str, str]
) -> list[str]:
    """Sets the limits among a module's names from their variables, and returns the faults."""
    faults = []
    for name, text in _asked(environment).items():
        if name in _names(limits):
            number = int(text.replace(",", "")) if _NUMBER.fullmatch(text) else 0
            ceiling = ceilings.get(name, _HIGHEST)
            if 1 <= number <= ceiling:
                limits[name] = number
            else:
                faults.append(
                    f"{_PREFIX}{name} must be a whole number from 1 to {ceiling:,}, not {text!r}."
                )
    return faults


def check_variables() -> None:
    """An error at import would be a traceback, so a bad variable is refused at the first use."""
    if _faults:
        raise OptionError(*_faults)


def _misspelt(environment: Mapping[str, str]) -> list[str]:
    known = [*_names(globals()), *_OF_THE_IDE]
    return [
        f"{_PREFIX}{name} is set, but there is no limit '{name}'.{did_you_mean(name, known)}"
        for name in _asked(environment)
        if name not in known
    ]


def _names(limits: Mapping[str, Any]) -> list[str]:
    return [name for name in limits if name.isupper() and not name.startswith("_")]


def _asked(environment: Mapping[str, str]) -> dict[str, str]:
    """An empty variable counts as one that is not set."""
    return {
        variable.removeprefix(_PREFIX): text.strip()
        for variable, text in sorted(environment.items())
        if variable.startswith(_PREFIX) and text.strip()
    }


_faults = override(globals(), _CEILINGS, os.environ) + _misspelt(os.environ)
