"""The IDE's limits. `CITENGINE_MAX_<NAME>` sets any of them, as it does the engine's."""

import os

import citengine.limits

UPLOAD_BYTES = 20_000_000
UPLOAD_FILES = 1_000
NAME_LENGTH = 120
SEED_CELLS = 2_000_000
# Suites that were brought for a review of coverage: for one person in a project, and one's size.
OTHER_SUITES = 10
OTHER_SUITE_CHARACTERS = 50_000_000
# A project's entries for edits, and their size together.
HISTORY_EDITS = 2_000
HISTORY_CHARACTERS = 50_000_000
# A comment on a test, or its defect.
COMMENT_LENGTH = 10_000
# Unanswered, on one tab's socket.
OPEN_MESSAGES = 50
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
# One person's tokens for the HTTP API.
TOKENS_EACH = 100
# How long one request to it may wait for a run.
WAIT_SECONDS = 60
ANALYSIS_SECONDS = 60
# A longer model is parsed beside the slow checks, so that it holds up nobody's typing.
QUICK_PARSE_CHARACTERS = 100_000

# What the columns of the database can hold.
_CEILINGS = {"NAME_LENGTH": NAME_LENGTH, "RANDOM_SEEDS": RANDOM_SEEDS}
_faults = citengine.limits.override(globals(), _CEILINGS, os.environ)


def check_variables() -> None:
    citengine.limits.check_variables()
    if _faults:
        raise citengine.OptionError(*_faults)
