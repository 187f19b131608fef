"""A suite to and from its file's text. This parses and solves, so it is for the workers."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import citengine
from citengine import CitError, Suite, TableError
from citengine.exports import suite_csv
from citengine.model import Model
from citengine.suites import (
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
from citweb.models import Seeds
from citweb.seeds.table import as_table
from citweb.web.problems import MODEL_SOURCE, first_of
from citweb.web.text import storable


def as_text(stored: StoredSuite, model_text: str, last_id: int, old: str) -> str:
    """As `citengine update` would write it over the `old` text."""
    suite, like = stored.with_model(citengine.parse_model(model_text, MODEL_SOURCE)), None
    # A suite that started afresh may have nothing in common with the old one.
    with suppress(CitError):
        like = read_suite_file(old.encode(), suite.model, "") if old.strip() else None
    return _text(suite, last_id, like)


class Brought(NamedTuple):
    """A file's suite, updated if it needs that. `lacks` says what that changed, if anything."""

    suite: dict[str, Any]
    options: dict[str, Any]
    lacks: str
    last_id: int


def brought(
    text: str, model_text: str, seeds: Seeds, last_id: int, options: dict[str, Any]
) -> Brought:
    """`options` are those of another suite, since a file does not say how its own was made."""
    try:
        model = citengine.parse_model(model_text, MODEL_SOURCE)
    except CitError as error:
        raise TableError(f"It is read once the model has no errors. {first_of(error)}") from error
    file = read_suite_file(text.encode(), model, "")
    numbered = replace(file, last_id=max(last_id, file.last_id))

    def updated(options: dict[str, Any]) -> Brought:
        made = citengine.update_file(model, numbered, ids=True, seeds=as_table(seeds), **options)
        suite, lacks = made.suite if made.suite.ids else _with_numbers(made.suite), ""
        if _text(suite, file.last_id, file) != text:
            counts = tally(suite)
            lacks = str(counts) if any(counts[1:]) else "the same tests, with other IDs or columns"
        return Brought(StoredSuite.of(suite).dump(), options, lacks, numbered.last_id)

    usual = updated(options := _fitting(options, model, file.table))
    if usual.lacks and model.negative_cells and options["negative_tests"] == "pairs":
        once = updated(options | {"negative_tests": "once"})
        return usual if once.lacks else once
    return usual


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
