"""A stored suite as a file. Some formats review its coverage, so this is for the workers."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import citengine
from citengine.exports import export
from citengine.generation.suite import Suite
from citweb.problems import MODEL_SOURCE
from citweb.runs.documents import Document, load_suite
from citweb.runs.ids import extras_with_ids


@dataclass(frozen=True, eq=False)
class _SuiteWithIds(Suite):
    """Its generated tests have extra cells too."""

    cells: Sequence[tuple[str, ...]] = ()

    def extras(self, index: int) -> dict[str, str]:
        return dict(zip(self.extra_columns, self.cells[index], strict=True))


def suite_file(document: Document, model_text: str, extension: str) -> bytes:
    suite = load_suite(document, model_text)
    titles, cells = extras_with_ids(suite, document["ids"])
    parts = {field.name: getattr(suite, field.name) for field in fields(suite)}
    parts |= {"model": citengine.parse_model(model_text, MODEL_SOURCE), "extra_columns": titles}
    return export(_SuiteWithIds(**parts, cells=cells), extension)
