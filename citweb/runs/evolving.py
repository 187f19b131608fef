"""A suite or seeds, taken over to a changed model. This solves, so it is for the workers."""

from collections.abc import Sequence
from contextlib import suppress

import citengine
from citengine.api import given_tests
from citengine.errors import CitError
from citengine.formats.tables.spelling import fold
from citengine.generation.evolution import carried_over
from citengine.model.tests import Table
from citweb.problems import MODEL_SOURCE
from citweb.runs.documents import Document, load_suite
from citweb.runs.ids import id_label, with_ids
from citweb.seeds import Seeds, as_table, make_seeds


def suite_as_seeds(document: Document, model_text: str, seeds: Seeds) -> tuple[Seeds, int]:
    """The suite with its IDs, above the seeds that are not in it, and the number of those."""
    from citengine.generation.joining import join_seeds  # The server must not load the solvers.

    old, model = load_suite(document, ""), citengine.parse_model(model_text, MODEL_SOURCE)
    renames = citengine.find_renames(old.model, model)
    carried = carried_over(old.model, model, given_tests(old.model, old), renames)
    tests, others = join_seeds(model, carried, given_tests(model, as_table(seeds) or ()))

    names = set(model.names)
    titles = list(dict.fromkeys(title for test in tests for title in test if title not in names))
    extras = [[test.get(title) or "" for title in titles] for test in tests]
    labels = [*map(id_label, document["ids"]), *[""] * len(others)]
    (id_title, *titles), cells = with_ids(model.names, titles, extras, labels)
    rows = [
        [label, *(test.get(name) or "" for name in model.names), *rest]
        for test, (label, *rest) in zip(tests, cells, strict=True)
    ]
    return make_seeds([id_title, *model.names, *titles], rows), len(others)


def renamed_seeds(
    seeds: Seeds, earlier_texts: Sequence[str], model_text: str
) -> tuple[Seeds, list[str]]:
    """The seeds under the model's new names, and each name that changed, as "old → new".

    A text that is no model shows no renames.
    """
    found = []
    with suppress(CitError):
        model = citengine.parse_model(model_text)
        for text in earlier_texts:
            with suppress(CitError):
                found.append(citengine.find_renames(citengine.parse_model(text), model))
    # The grid may already have an empty column under the new name, which would be in the way.
    header = seeds["header"]
    titles = set(map(fold, header))
    new_names = {b for renames in found for a, b in renames.parameters.items() if fold(a) in titles}
    columns = [
        column
        for column, title in enumerate(header)
        if title not in new_names or any(row[column].strip() for row in seeds["rows"])
    ]
    before = [tuple(row[column] for column in columns) for row in (header, *seeds["rows"])]
    table = Table(before[0], tuple(before[1:]), tuple(range(1, len(before))))
    for renames in found:
        table = renames.apply(table)
    lines = zip(before, [table.header, *table.rows], strict=True)
    cells = (pair for old, new in lines for pair in zip(old, new, strict=True))
    changes = dict.fromkeys(f"{old} → {new}" for old, new in cells if old != new)
    return make_seeds(table.header, table.rows) if changes else seeds, list(changes)
