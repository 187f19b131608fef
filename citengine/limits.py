"""The limits on input. Past one comes a refusal that says what to change.

The environment variable `CITENGINE_MAX_<NAME>` sets any of them. docs/limits.md lists them.
"""

import os

from citengine.overrides import read_overrides

MODEL_BYTES = 20_000_000
PARAMETERS = 5_000
VALUES = 10_000
# The values of all the parameters together.
MODEL_VALUES = 1_000_000
NESTING = 10_000
# Words and signs in one constraint, or in one section of other statements.
TOKENS = 1_000_000
INTEGER_DIGITS = 100
# How many times longer a condition may be once its "in" and "else" are written out.
EXPANSION = 100
# Values that a PICT model's `<Other>`, LIKE and comparisons of text stand for, in all.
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

# The IDE.
UPLOAD_BYTES = 20_000_000
UPLOAD_FILES = 1_000
NAME_LENGTH = 120
SEED_CELLS = 2_000_000
# A project file, once unpacked.
PROJECT_BYTES = 200_000_000
STRENGTH = 8
RANDOM_SEEDS = 2**32
RUN_SECONDS = 24 * 60 * 60
RUN_MEMORY_BYTES = 8_000_000_000
QUEUED_RUNS = 100
# A run whose worker has given no sign of life for this long is interrupted.
SILENT_WORKER_SECONDS = 30
# Failed sign-ins within SIGN_IN_SECONDS: for one user name, and from one address.
SIGN_IN_FAILURES = 5
ADDRESS_FAILURES = 50
SIGN_IN_SECONDS = 300
ANALYSIS_SECONDS = 60
# A longer model is parsed beside the slow checks, so that it holds up nobody's typing.
QUICK_PARSE_CHARACTERS = 100_000

# What the integers of the kernels and the columns of the database can hold.
_ceilings = {
    "PARAMETERS": 32_000,
    "VALUES": 32_000,
    "INTEGER_DIGITS": 1_000,
    "GROUP_TUPLES": 2_000_000_000,
    "NAME_LENGTH": NAME_LENGTH,
    "RANDOM_SEEDS": RANDOM_SEEDS,
}
_overrides = read_overrides(os.environ, [name for name in dir() if name.isupper()], _ceilings)
globals().update(_overrides.numbers)

# An error at import would be a traceback, so a bad variable is refused at the first use.
check_variables = _overrides.check
