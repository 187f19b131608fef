"""The IDE's limits. The engine's own are in `citengine.limits`."""

from citengine.limits import MODEL_BYTES

UPLOAD_BYTES = MODEL_BYTES
UPLOAD_FILES = 1_000
NAME_LENGTH = 120
SEED_CELLS = 2_000_000
# A project file, once unpacked.
PROJECT_BYTES = 200_000_000
STRENGTH = 8
RANDOM_SEEDS = 2**32
RUN_SECONDS = 24 * 60 * 60
ANALYSIS_SECONDS = 60

# A longer model is parsed by an analysis worker, so that it cannot slow the server down.
QUICK_PARSE_CHARACTERS = 100_000
