"""A matrix for GitHub Actions: one job for each test."""

import json
from dataclasses import replace
from decimal import Decimal

from citengine.errors import Problem, Span, TableError
from citengine.exports.listing import Listing
from citengine.model import FREE, Value, label

# GitHub's own limits: the jobs of one matrix, and the digits that it keeps of a number.
_MOST_JOBS, _LARGEST_NUMBER = 256, 10**15


def write_github(listing: Listing) -> bytes:
    """One line, so that it fits a step's output."""
    if listing.suite and listing.suite.free:
        listing = Listing(replace(listing.suite, free=()), listing.with_ids)
    _check(listing)
    rows = listing.rows(_matrix_value, extra=json.dumps, nothing="null", absent="null")
    keys = [f"{json.dumps(title)}:" for title in listing.header]
    jobs = ",".join("{" + ",".join(map(str.__add__, keys, row)) + "}" for row in rows)
    return f'{{"include":[{jobs}]}}\n'.encode()


def _matrix_value(value: Value) -> str:
    """As a number, the version 3.10 would become 3.1."""
    is_long = isinstance(value, int) and abs(value) >= _LARGEST_NUMBER
    return json.dumps(label(value) if is_long or isinstance(value, Decimal) else value)


def _check(listing: Listing) -> None:
    if not 0 < (count := len(listing.tests)) <= _MOST_JOBS:
        remedy = f" To cover the most with so many, generate with --max-tests {_MOST_JOBS}."
        raise TableError(
            f"A GitHub matrix has 1 to {_MOST_JOBS} jobs, and this suite has {count:,} tests."
            + remedy * bool(count)
        )
    seen: dict[str, str] = {}
    for title in listing.header:
        if (other := seen.setdefault(title.casefold(), title)) != title:
            raise TableError(f"GitHub cannot tell '{other}' from '{title}'. Rename one of them.")
    for test in listing.tests:
        for position, name in enumerate(listing.model.names):
            if test.codes[position] == FREE and position not in test.unknown:
                message = (
                    f"This test leaves '{name}' open, and a job needs every value. "
                    "To fill it in, generate with these tests as seeds."
                )
                raise TableError(Problem(message, listing.source, Span.at(test.row)))
