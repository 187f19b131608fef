"""The missing tuples, filtered and a page at a time."""

from collections.abc import Sequence

import numpy as np

from citengine import limits
from citengine.analysis.counting import TupleCounter
from citengine.analysis.coverage.review import MissingPage
from citengine.analysis.goal import Goal
from citengine.errors import LimitError
from citengine.formats.tables.spelling import fold
from citengine.jit import Array
from citengine.model import Model, Value


def missing_page(
    goal: Goal, tests: Array, parameter: str, value: str, page: range, jobs: int
) -> MissingPage:
    model, counter = goal.model, TupleCounter(goal, tests)
    wanted = wanted_values(model, parameter, value)
    some, every = (np.array([test(flags) for flags in wanted]) for test in (np.any, np.all))

    def matches(group: Array) -> Array:
        codes = counter.missing_in(group)
        return np.array(codes[np.any([wanted[p][codes[:, i]] for i, p in enumerate(group)], 0)])

    total = sifted = 0
    listed: list[dict[str, Value]] = []
    batches = (groups[some[groups].any(axis=1)] for groups in goal.batches(counter.batch_size))
    for counts in counter.counts(jobs, batches):
        found = counts.missing
        unsure = np.flatnonzero((found > 0) & ~every[counts.groups].any(axis=1))
        if (sifted := sifted + len(unsure)) > limits.FILTERED_GROUPS:
            raise LimitError(
                f"This filter spans more than {limits.FILTERED_GROUPS:,} groups of parameters. "
                "Give a parameter's whole name as well."
            )
        found[unsure] = [len(matches(group)) for group in counts.groups[unsure]]
        ends = total + found.cumsum()
        for index in np.flatnonzero((found > 0) & (ends > page.start) & (ends - found < page.stop)):
            group, before = counts.groups[index], int(ends[index] - found[index])
            members = [model.parameters[position] for position in group]
            for codes in matches(group)[max(page.start - before, 0) : page.stop - before].tolist():
                listed.append({p.name: p.values[c] for p, c in zip(members, codes, strict=True)})
        total += int(found.sum())
    return MissingPage(total, tuple(listed))


def wanted_values(model: Model, parameter: str, value: str) -> list[Array]:
    """For each parameter, a flag for each value that passes the filter."""
    named = np.repeat(_passing(model.names, parameter), model.sizes)
    # Pages show a negative value with its `~`, and it is found with or without.
    is_marked = "~" in fold(value)
    texts = (
        p.marked_label(code) if is_marked else text
        for p in model.parameters
        for code, text in enumerate(p.labels)
    )
    labels = np.array(list(texts), object)
    flags = np.zeros(len(labels), np.bool_)
    flags[named] = _passing(labels[named].tolist(), value)
    return np.split(flags, np.cumsum(model.sizes)[:-1])


def _passing(words: Sequence[str], text: str) -> list[bool]:
    """A whole word wins, or else `p1` could not be told from `p10`."""
    folded, text = [fold(word) for word in words], fold(text)
    is_whole = text and text in folded
    return [word == text if is_whole else text in word for word in folded]
