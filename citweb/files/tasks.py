"""A suite to and from its file's text. This parses and solves, so it is for the workers."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

import citengine
from citengine import CitError, Suite, TableError
from citengine.exports import outdated_columns, suite_csv
from citengine.model import Model
from citengine.suites import (
    BREAKS,
    ID_COLUMN,
    Scheme,
    SuiteFile,
    id_label,
    labels_of,
    read_suite_file,
    tally,
)
from citengine.suites.stored import StoredSuite
from citengine.tables import Table, fold
from citengine.wording import counted, listed
from citweb.models import Seeds
from citweb.seeds.table import as_table
from citweb.web.problems import MODEL_SOURCE
from citweb.web.text import storable


class Replaced(NamedTuple):
    """A file's text, and the titles in it that came from the model and the seeds."""

    text: str
    titles: Collection[str]


def as_text(stored: StoredSuite, model_text: str, last_id: int, old: Replaced) -> str:
    """As `citengine update` would write it over the `old` text."""
    suite, like = stored.with_model(citengine.parse_model(model_text, MODEL_SOURCE)), None
    # A suite that started afresh may have nothing in common with the old one.
    with suppress(CitError):
        like = read_suite_file(old.text.encode(), suite.model, "") if old.text.strip() else None
    return _text(_with_own_columns(suite, like, old.titles) if like else suite, last_id, like)


def _with_own_columns(suite: Suite, file: SuiteFile, titles: Collection[str]) -> Suite:
    """A column that someone added to the file stays with the tests that keep their IDs."""
    table, results = file.table, (result.name for result in suite.model.results)
    columns = {title: [row[c] for row in table.rows] for c, title in enumerate(table.header)}
    ours = [ID_COLUMN, BREAKS, *outdated_columns(columns), *titles]
    known = set(map(fold, ["", *ours, *suite.names, *results, *suite.extra_columns]))
    ids = list(map(Scheme.of(file.ids).number, file.ids))
    for title, cells in columns.items():
        if fold(title) not in known:
            by_id = dict(zip(ids, cells, strict=False))
            suite = suite.with_column(title, [by_id.get(number, "") for number in suite.ids])
    return suite


class Given(NamedTuple):
    """What the project has. `added_ids` are those of the tests that were added to its rounds."""

    model_text: str
    seeds: Seeds
    last_id: int
    added_ids: Collection[int]


class Brought(NamedTuple):
    """A file's suite, updated if it needs that. `lacks` says what that changed, if anything."""

    suite: dict[str, Any]
    options: dict[str, Any]
    lacks: str
    last_id: int


def brought(text: str, given: Given, options: dict[str, Any]) -> Brought:
    """`options` are those of another suite, since a file does not say how its own was made."""
    model = citengine.parse_model(given.model_text, MODEL_SOURCE)
    file = read_suite_file(text.encode(), model, "")
    if not file.form:
        raise TableError("To be kept, it must be plain CSV: one header, and a test in each row.")
    numbered, seeds = replace(file, last_id=max(given.last_id, file.last_id)), as_table(given.seeds)

    def updated(options: dict[str, Any]) -> Brought:
        made = citengine.update_file(model, numbered, ids=True, seeds=seeds, **options)
        suite, lacks = made.suite if made.suite.ids else _with_numbers(made.suite), ""
        if taken := [id_label(number) for number in suite.ids if number in given.added_ids]:
            suite = _renumbered(suite, given.added_ids, numbered.last_id)
            lacks = f"new IDs in place of {listed(taken)}, which a round has given to other tests"
        elif _text(suite, file.last_id, file) != text:
            lacks = _difference(suite, file)
        return Brought(StoredSuite.of(suite).dump(), options, lacks, numbered.last_id)

    usual = updated(options := _fitting(options, model, file.table))
    if usual.lacks and model.negative_cells and options["negative_tests"] == "pairs":
        once = updated(options | {"negative_tests": "once"})
        return usual if once.lacks else once
    return usual


def _difference(suite: Suite, file: SuiteFile) -> str:
    if any((counts := tally(suite))[1:]):
        return str(counts)
    if new := set(suite.ids).difference(map(Scheme.of(file.ids).number, file.ids)):
        return f"a new ID for {counted(len(new), 'test')} with none, or with another test’s"
    return "the same tests, with missing cells or columns filled in, and no row twice"


def _fitting(options: dict[str, Any], model: Model, table: Table) -> dict[str, Any]:
    return options | {
        "on_conflict": "repair",
        "generator": "default",
        "time_limit": None,
        "dont_care": any("*" in row for row in table.rows),
        "strength": min(options["strength"], len(model.names)),
        "costly": [name for name in options["costly"] if name in model.names],
        "max_tests": options["max_tests"] and max(options["max_tests"], len(table.rows)),
    }


def _renumbered(suite: Suite, taken: Collection[int], last_id: int) -> Suite:
    fresh = count(max(last_id, *filter(None, suite.ids)) + 1)
    ids = tuple(next(fresh) if number in taken else number for number in suite.ids)
    changes = (c if c.index is None else replace(c, test_id=ids[c.index]) for c in suite.changes)
    return replace(_without_ids(suite), ids=ids, changes=tuple(changes))


def _with_numbers(suite: Suite) -> Suite:
    """The IDE's IDs are numbers, so a team's `TC-007` is `T7` there."""
    scheme = Scheme.of(labels := labels_of(suite))
    ids = tuple(map(scheme.number, labels))
    for label, number in zip(labels, ids, strict=True):
        if not number or scheme.label(number) != label:
            raise TableError(
                f"The ID {label} is not like {scheme.label(1)}, and citweb can keep IDs of only "
                f"one pattern. Change it, or give the column {ID_COLUMN} another title."
            )
    return replace(_without_ids(suite), ids=ids)


def _without_ids(suite: Suite) -> Suite:
    others = [c for c, title in enumerate(suite.extra_columns) if fold(title) != fold(ID_COLUMN)]
    titles, *cells = (
        tuple(row[c] for c in others) for row in (suite.extra_columns, *suite.extra_cells)
    )
    return replace(suite, ids=(), extra_columns=titles, extra_cells=tuple(cells))


def _text(suite: Suite, last_id: int, like: SuiteFile | None) -> str:
    scheme = Scheme.of(had := like.ids if like else ())
    if any(label not in ("", id_label(scheme.number(label))) for label in had):
        labels = [scheme.label(number or 0) for number in suite.ids]
        suite = _without_ids(suite).with_column(ID_COLUMN, labels)
    return storable(suite_csv(suite, last_id, like).decode("utf-8-sig"))
