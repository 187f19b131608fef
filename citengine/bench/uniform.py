"""Uniform models, made from a table of the smallest suites that are known for them."""

from pydantic import BaseModel, Field

from citengine.bench.records import Published, Source
from citengine.bench.rows import require_columns, titles, validated
from citengine.errors import Problem, TableError
from citengine.model.tests import Table


class _Best(BaseModel):
    strength: int = Field(ge=1)
    values: int = Field(ge=2, le=1_000)
    parameters: int = Field(ge=1, le=5_000)
    tests: int = Field(ge=1)


def read_records(table: Table) -> tuple[list[Source], list[Published]]:
    """The columns are strength, values, parameters and tests."""
    require_columns(table, _Best.model_fields, "Records")
    header = titles(table)
    sources, records = dict[str, Source](), []
    for number, row in zip(table.row_numbers, table.rows, strict=True):
        if not "".join(row).strip():
            continue
        best = validated(_Best, dict(zip(header, row, strict=True)), table, number)
        source = _model(best.values, best.parameters)
        sources[source.name] = source
        records.append(
            Published(model=source.name, tool="record", strength=best.strength, tests=best.tests)
        )
    if not records:
        raise TableError(Problem("There are no records below the header.", table.source))
    return [*sources.values()], records


def _model(values: int, parameters: int) -> Source:
    name = f"v{values}_k{parameters}"
    lines = (f"  p{index}: [1 .. {values}]\n" for index in range(parameters))
    return Source(name, f"Model {name}\nParameters:\n{''.join(lines)}")
