"""The column that names each test's invalid input."""

from collections.abc import Mapping
from dataclasses import replace
from typing import overload

from citengine.analysis.coverage.review import Review
from citengine.exports.listing import Listing
from citengine.formats.tables.spelling import fold
from citengine.model import Model, label
from citengine.suites import Suite

INVALID = "Invalid input"


def invalid_inputs(model: Model, texts: Mapping[str, str]) -> str:
    """Such as "age = 16". It is empty for a test that has none."""
    cells = ((p, texts.get(p.name, "")) for p in model.parameters if p.negatives)
    return ", ".join(f"{p.name} = {text}" for p, text in cells if p.code_of(text) in p.negatives)


def own_title(title: str, model: Model) -> str:
    """A column of ours gives way to a parameter or a result of its name."""
    taken = {fold(each.name) for each in model.parameters} | {fold(r.name) for r in model.results}
    while fold(title) in taken:
        title += "_"
    return title


@overload
def with_marks(source: Suite) -> Suite: ...
@overload
def with_marks(source: Review) -> Review: ...
def with_marks(source: Suite | Review) -> Suite | Review:
    """It is the last extra column. One that came back with the seeds is out of date, and goes."""
    model, listing = source.model, Listing(source)
    rows = (dict(zip(model.names, row, strict=False)) for row in listing.rows(label))
    marks = [invalid_inputs(model, row) for row in rows]
    title = own_title(INVALID, model)
    old = source.extra_columns if isinstance(source, Suite) else source.given.extra_columns
    kept = [column for column, name in enumerate(old) if fold(name) != fold(title)]
    titles = (*(old[column] for column in kept), title)

    def marked(cells: tuple[str, ...], index: int) -> tuple[str, ...]:
        return *(cells[column] for column in kept), marks[index]

    if isinstance(source, Suite):
        cells = (marked(tuple(source.extras(i).values()), i) for i in range(len(source)))
        return replace(source, extra_columns=titles, extra_cells=tuple(cells))
    tests = (replace(t, extras=marked(t.extras, i)) for i, t in enumerate(source.given.tests))
    return replace(source, given=replace(source.given, tests=tuple(tests), extra_columns=titles))
