"""What a suite says of its size and its order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from citengine.errors import Problem
from citengine.generation.leftovers import untested_values
from citengine.model import label
from citengine.suites.planning import costly_changes
from citengine.suites.suite import Suite
from citengine.wording import counted, listed


def noted(suite: Suite, about_rules: Sequence[Problem]) -> Suite:
    notes = (*size_notes(suite), *about_rules, *order_notes(suite))
    planning = replace(suite.planning, notes=notes)
    return replace(suite, planning=planning, notes=(*suite.notes, *notes))


def size_notes(suite: Suite) -> list[Problem]:
    return [*_missing(suite), *_untested(suite)] if suite.planning.full_size else []


def _missing(suite: Suite) -> Iterator[Problem]:
    report, planning = suite.report, suite.planning
    if report.complete:
        return
    # Single values have a note of their own.
    largest = sorted(report.missing_tuples, key=len, reverse=True)
    examples = [
        listed([f"{name} = {label(value)}" for name, value in each.items()], most=len(each))
        for each in largest[:3]
    ]
    which = ", such as" if report.missing > len(examples) else ":"
    message = (
        f"With at most {counted(planning.max_tests or 0, 'test')}, {report.missing:,} of the "
        f"{counted(report.feasible, report.noun)} {'is' if report.missing == 1 else 'are'} "
        f"missing{which} {'; '.join(examples)}. "
        f"{planning.full_size or 0:,} tests would cover them all."
    )
    yield Problem(message, severity="warning")


def _untested(suite: Suite) -> Iterator[Problem]:
    model = suite.model
    codes = np.delete(np.array(suite.rows, np.int16), suite.report.uncounted, axis=0)
    cells = [(model.parameters[at], code) for at, code in untested_values(model, codes)]
    for noun, is_negative in (("invalid input", True), ("valid value", False)):
        if names := [
            f"{p.name} = {p.labels[code]}"
            for p, code in cells
            if (code in p.negatives) == is_negative
        ]:
            message = (
                f"{counted(len(names), noun)} {'is' if len(names) == 1 else 'are'} not tested: "
                f"{listed(names, most=30)}. Allow more tests, or make a seed of any that must be."
            )
            yield Problem(message, severity="warning")


def order_notes(suite: Suite) -> list[Problem]:
    if not (changes := costly_changes(suite)):
        return []
    each = listed([f"{name} changes {counted(count, 'time')}" for name, count in changes.items()])
    message = f"In this order, {each}."
    if len(suite.seeds) > 1:
        message += f" The first {len(suite.seeds):,} tests were given, and keep their order."
    return [Problem(message, severity="note")]
