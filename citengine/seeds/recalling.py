"""A seed that names an earlier test by its ID gets that test's values in its empty cells.

It gets that test's member of any class that it names, too.
"""

import re
from collections.abc import Iterable
from dataclasses import replace

from citengine.analysis.blanks import as_stated, with_implied
from citengine.analysis.renames import Told
from citengine.formats.tables.spelling import Reading
from citengine.model import FREE, Model
from citengine.model.tests import GivenTest, GivenTests
from citengine.space import valid_space
from citengine.suites.ids import EarlierSuite, id_column, id_label
from citengine.suites.suite import BaseSuite, Suite


def recalled(
    model: Model, seeds: GivenTests, earlier: Iterable[BaseSuite], renames: Told
) -> GivenTests:
    """`earlier` has the newest suite first, and is read no further than is needed."""
    if (column := id_column(seeds.extra_columns)) is None:
        return seeds
    tests, suites = list(as_stated(seeds).tests), iter(earlier)
    waiting = {
        test.extras[column]: at
        for at, test in reversed(list(enumerate(tests)))
        if _open_cells(model, test) and re.fullmatch("T[0-9]+", test.extras[column])
    }
    # A parameter may have been away for a while, so its last value may be in an older suite.
    unmet = dict.fromkeys(waiting.values(), frozenset(range(len(model.parameters))))
    while waiting and (suite := next(suites, None)):
        old = EarlierSuite(suite, model, renames)
        for index, label in enumerate(map(id_label, suite.ids)):
            if (at := waiting.get(label)) is None:
                continue
            cells = _readings(model, {p: t for p, t in old.texts(index).items() if p in unmet[at]})
            # A seed that was edited is another test.
            is_same = all(
                tests[at].codes[p] in (FREE, code) and tests[at].members.get(p, member) == member
                for p, (code, member) in cells.items()
            )
            if is_same:
                tests[at] = _filled(model, tests[at], cells)
            unmet[at] -= old.shared
            if not (is_same and unmet[at] & _open_cells(model, tests[at])):
                del waiting[label]
    return with_implied(model, replace(seeds, tests=tuple(tests)))


def _open_cells(model: Model, seed: GivenTest) -> set[int]:
    return {
        p
        for p, (parameter, code) in enumerate(zip(model.parameters, seed.codes, strict=True))
        if code == FREE or (parameter.class_at(code) and p not in seed.members)
    }


def _readings(model: Model, texts: dict[int, str]) -> dict[int, Reading]:
    """Of the cells whose values the model still has."""
    found = {}
    for p, text in texts.items():
        parameter = model.parameters[p]
        if member := parameter.member_named(text):
            found[p] = Reading(*member)
        elif text in parameter.codes:
            found[p] = Reading(parameter.codes[text])
    return found


def _filled(model: Model, seed: GivenTest, old: dict[int, Reading]) -> GivenTest:
    """A value that no longer fits is not recalled."""
    codes, space = list(seed.codes), valid_space(model)
    for p, (code, _) in old.items():
        if codes[p] == FREE and p not in seed.unknown:
            codes[p] = code
            if not space.allows(codes):
                codes[p] = FREE
    members = {p: m for p, (code, m) in old.items() if m is not None and codes[p] == code}
    filled = replace(seed, codes=tuple(codes), members=seed.members | members)
    # An empty cell says N/A as well as those words do.
    gained = _open_cells(model, seed) - _open_cells(model, filled)
    altered = any(codes[p] != model.parameters[p].absent for p in gained)
    return replace(filled, altered=seed.altered or altered)


def with_recalled_marked(suite: Suite, seeds: GivenTests, filled: GivenTests) -> Suite:
    """The recalled cells were carried over, and are not the seeds' own."""
    own = {
        seed.row: frozenset(p for p, code in enumerate(seed.codes) if code != FREE)
        for seed, test in zip(as_stated(seeds).tests, as_stated(filled).tests, strict=True)
        if seed.codes != test.codes
    }
    marked = tuple(
        replace(seed, carried=True, seeded=seed.kept & own[seed.row], seed_row=seed.row)
        if seed.row in own and not seed.in_model
        else seed
        for seed in suite.seeds
    )
    return replace(suite, seeds=marked)
