"""Reads results that others have published."""

from collections.abc import Collection, Sequence

from citengine.bench.records import Published
from citengine.bench.rows import require_columns, titles, validated
from citengine.errors import OptionError, Problem, Span, TableError
from citengine.model.tests import Table
from citengine.wording import listed

_NUMBERS = ("strength", "tests", "seconds")


def read_published(table: Table) -> list[Published]:
    """The columns are model, tool, tests, seconds, and either strength or scenario."""
    header = titles(table)
    columns = {name: header.index(name) for name in Published.model_fields if name in header}
    wanted = ("model", "tool", "tests", "scenario" if "scenario" in columns else "strength")
    require_columns(table, wanted, "Published results")
    results = []
    for number, row in zip(table.row_numbers, table.rows, strict=True):
        cells = {name: text for name, column in columns.items() if (text := row[column].strip())}
        # A comma before three digits may group thousands, so that is left to be refused.
        cells |= {
            name: cells[name].replace(",", ".")
            for name in _NUMBERS
            if name in cells and (len(cells[name].partition(",")[2]) != 3 or cells[name][0] == "0")
        }
        if cells and wanted[-1] not in cells:
            span = Span.at(number, columns[wanted[-1]] + 1)
            raise TableError(Problem(f"{wanted[-1]}: This cell is empty.", table.source, span))
        if cells:
            results.append(validated(Published, cells, table, number))
    if not results:
        raise TableError(Problem("There are no results below the header.", table.source))
    return results


def narrowed(
    results: Sequence[Published], tools: Sequence[str], within: float | None
) -> list[Published]:
    """Those of these tools, or of all, that took no more than so many seconds."""
    known = dict.fromkeys(result.tool.casefold() for result in results)
    for tool in tools:
        if tool.casefold() not in known:
            raise OptionError(f"There is no published tool '{tool}'. There are {listed([*known])}.")
    wanted = {tool.casefold() for tool in tools} or known
    return [
        result
        for result in results
        if result.tool.casefold() in wanted
        and (within is None or (result.seconds is not None and result.seconds <= within))
    ]


def check_relevant(results: Sequence[Published], models: Collection[str]) -> None:
    """Results that are all for other models would vanish from a report without a word."""
    theirs = dict.fromkeys(result.model for result in results)
    if theirs and theirs.keys().isdisjoint(models):
        raise OptionError(
            "None of the published results is for these models. They have names such as "
            f"'{next(iter(theirs))}', and the models such as '{next(iter(models))}'."
        )
