"""A suite to and from its file's text. This parses and solves, so it is for the workers."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import citengine
from citengine import CitError, Suite, TableError
from citengine.exports import suite_csv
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
from citengine.tables import fold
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


def brought(
    text: str, model_text: str, seeds: Seeds, last_id: int, options: dict[str, Any]
) -> tuple[dict[str, Any], str, int]:
    """The file's suite, updated if it needs that; what that changed, if anything; its last ID."""
    try:
        model = citengine.parse_model(model_text, MODEL_SOURCE)
    except CitError as error:
        raise TableError(f"It is read once the model has no errors. {first_of(error)}") from error
    file = read_suite_file(text.encode(), model, "")
    last_id = max(last_id, file.last_id)
    # The options are another suite's, and must not keep this one out.
    options = options | {
        "on_conflict": "repair",
        "generator": "default",
        "strength": min(options["strength"], len(model.names)),
        "costly": [name for name in options["costly"] if name in model.names],
        "max_tests": options["max_tests"] and max(options["max_tests"], len(file.table.rows)),
    }
    numbered = replace(file, last_id=last_id)
    made = citengine.update_file(model, numbered, ids=True, seeds=as_table(seeds), **options)
    suite = made.suite if made.suite.ids else _with_numbers(made.suite)
    lacks = ""
    if _text(suite, file.last_id, file) != text:
        lacks = f"{tally(suite)}{'' if file.ids else ', and an ID for each'}"
    return StoredSuite.of(suite).dump(), lacks, last_id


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
