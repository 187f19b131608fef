"""The limits on input. Past one, the engine raises `LimitError` and says what to change."""

MODEL_BYTES = 20_000_000
PARAMETERS = 5_000
VALUES = 10_000
NESTING = 10_000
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

# Tuples at the chosen strength, feasible or not.
TUPLES = 20_000_000_000
# Cells of a suite: tests times parameters.
SUITE_CELLS = 100_000_000

# Tables of seeds or tests. The rows and columns are those of an Excel sheet.
TABLE_BYTES = 250_000_000
TABLE_ROWS = 1_048_576
TABLE_COLUMNS = 16_384
TABLE_CELLS = 50_000_000
# An XLSX file is a zip archive: this is its size once unpacked.
WORKBOOK_BYTES = 500_000_000

# Conflicts that the SAT solver may spend on one question.
SAT_CONFLICTS = 2_000_000
# Groups of parameters at the chosen strength, and tuples in any one of them.
GROUPS = 200_000_000
GROUP_TUPLES = 30_000_000
# Groups of parameters in the relations of one strength.
RELATION_GROUPS = 5_000_000
