"""Seeds that follow a changed model, or a suite. This solves, so it is for the workers."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import citengine
from citengine import CitError, Rename, Renames
from citengine.model import Parameter
from citengine.suites import ID_COLUMN
from citengine.suites.stored import StoredSuite
from citengine.tables import Table, fold
from citweb.models import Seeds
from citweb.seeds.table import as_table, make_seeds
from citweb.web.problems import MODEL_SOURCE


class NewSeeds(NamedTuple):
    """`others` counts the seeds that are not among the tests. `caveat` is for the user."""

    seeds: Seeds
    others: int
    caveat: str = ""


def suite_as_seeds(
    stored: StoredSuite,
    own_text: str,
    model_text: str,
    seeds: Seeds,
    tests: int | None = None,
    told: Sequence[Rename] = (),
) -> NewSeeds:
    """The suite, or so many `tests` of it, above the seeds that are not in it."""
    suite = stored.with_model(citengine.parse_model(own_text, MODEL_SOURCE))
    model = citengine.parse_model(model_text, MODEL_SOURCE)
    suite = replace(suite, rows=suite.rows[:tests], ids=suite.ids[:tests])
    fitting = citengine.find_renames(suite.model, model, told).confirmed
    table, others = citengine.as_seeds(suite, model, as_table(seeds) or (), fitting)
    caveat = " ".join(note.message for note in table.notes)
    return NewSeeds(make_seeds(table.header, table.rows), others, caveat)


def renamed_seeds(
    seeds: Seeds, earlier_texts: Sequence[str], model_text: str, told: Sequence[Rename] = ()
) -> tuple[Seeds, list[str]]:
    """The seeds under the model's new names, and each name that changed, as "old → new"."""
    found = _renames(earlier_texts, model_text, told)
    # The grid may already have an empty column under the new name, which would be in the way.
    header = seeds["header"]
    titles = set(map(fold, header))
    new_names = {b for renames in found for a, b in renames.parameters.items() if fold(a) in titles}
    new_names.update(name for renames in found for name in renames.returning(header).values())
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


def converted_seeds(seeds: Seeds, text: str, new_text: str) -> Seeds:
    """A conversion keeps the order of parameters and values, so its new names are no guesses."""
    told = []
    models = (citengine.parse_model(each).parameters for each in (text, new_text))
    for old, new in zip(*models, strict=False):
        if old.classes and not new.classes:
            seeds = _with_class_names(seeds, old)
        pairs = zip(old.labels, new.labels, strict=False)
        told += [Rename(old.name, new.name), *(Rename(a, b, new.name) for a, b in pairs if a != b)]
    return renamed_seeds(seeds, [text], new_text, told)[0]


def _with_class_names(seeds: Seeds, parameter: Parameter) -> Seeds:
    """For a language that has no classes, where a member would be no value."""

    def named(title: str, cell: str) -> str:
        found = fold(title) == fold(parameter.name) and parameter.member_named(cell.strip())
        return parameter.labels[found[0]] if found else cell

    header = seeds["header"]
    return make_seeds(header, [list(map(named, header, row)) for row in seeds["rows"]])


def guessed_renames(
    seeds: Seeds,
    earlier_texts: Sequence[str],
    own_text: str,
    model_text: str,
    told: Sequence[Rename],
) -> list[Rename]:
    """All since `own_text`, and of those since the `earlier_texts`, the ones that the seeds use."""

    def since(texts: Sequence[str]) -> list[Rename]:
        found = _renames(texts, model_text, told)
        return [each for renames in found for each in (*renames.confirmed, *renames.guesses)]

    columns = zip(seeds["header"], zip(*seeds["rows"], strict=True), strict=False)
    used = {fold(t) for title, cells in columns if any(cells) for t in {title, *cells}}
    # Seeds that have the new name may still stand for tests that had the old one.
    names = slice(2 if fold(ID_COLUMN) in used else 1)
    guesses = {g for g in since(earlier_texts) if used.intersection(map(fold, g[names]))}
    guesses.update(since([own_text]))
    # A parameter comes before its values.
    return sorted(guesses, key=lambda guess: (guess.parameter or guess.new, guess.parameter, guess))


def _renames(texts: Sequence[str], model_text: str, told: Sequence[Rename]) -> list[Renames]:
    """A text that is no model shows no renames."""
    found = []
    with suppress(CitError):
        model = citengine.parse_model(model_text)
        for text in texts:
            with suppress(CitError):
                found.append(citengine.find_renames(citengine.parse_model(text), model, told))
    return found
