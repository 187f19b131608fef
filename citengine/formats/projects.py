"""The IDE's project file, as far as the engine reads it: its model and its seeds."""

import codecs
import gzip
import io
import zlib
from collections.abc import Sequence
from typing import Any

from citengine import limits
from citengine.errors import LimitError, ModelError
from citengine.formats.files import decode
from citengine.model.tests import Table
from citengine.wording import file_size

FORMAT, VERSION, EXTENSION = "citweb project", 2, "citweb"

_GZIP = b"\x1f\x8b"


def is_project_file(name: str, data: bytes) -> bool:
    """No model starts with a brace, but other JSON and RTF do."""
    start = data.removeprefix(codecs.BOM_UTF8).lstrip()
    is_ours = start.startswith(b"{") and FORMAT.encode() in data
    return name.lower().endswith(f".{EXTENSION}") or is_ours or start.startswith(_GZIP)


def project_json(data: bytes, name: str) -> tuple[str, dict[str, Any]]:
    """The file's text and its content, of which only the format and the version are checked."""
    from pydantic_core import from_json  # Most commands never need it.

    text = decode(_unpacked(data, name), name, ModelError)
    try:
        content = from_json(text)
    except ValueError as error:
        raise damaged(name, f"it is not whole JSON: {error}") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise ModelError(f"{name} is not a citweb project, which comes from Export the project.")
    if isinstance(version := content.get("version"), int) and version > VERSION:
        raise ModelError(f"{name} was made by a newer citweb. Upgrade citweb to open it.")
    return text, content


def damaged(name: str, fault: str) -> ModelError:
    return ModelError(f"{name} is damaged or was edited ({fault}). Export the project again.")


def model_and_seeds(data: bytes, name: str) -> tuple[str, Table | None]:
    match project_json(data, name)[1]:
        case {"model_text": str(text), "seeds": {"header": list(header), "rows": list(rows)}}:
            if not all(_is_row(row, len(header)) for row in (header, *rows)):
                raise damaged(name, "a row of seeds is not text of its header's length")
            return text, seed_table(header, rows, f"{name} (seeds)")
    raise damaged(name, "it lacks its model or its seeds")


def seed_table(header: Sequence[str], rows: Sequence[Sequence[str]], source: str) -> Table | None:
    """The rows of a project's seeds that say something, numbered as the IDE shows them."""
    stripped = (tuple(cell.strip() for cell in row) for row in rows)
    kept = {number: row for number, row in enumerate(stripped, 1) if any(row)}
    titles = tuple(title.strip() for title in header)
    return Table(titles, tuple(kept.values()), tuple(kept), source) if kept else None


def stacked(upper: Table, lower: Table) -> Table:
    """For a project whose model holds seeds too. Each cell stays under its title."""
    header = (*lower.header, *(title for title in upper.header if title not in lower.header))
    above = (dict(zip(upper.header, row, strict=True)) for row in upper.rows)
    rows = (
        *(tuple(cells.get(title, "") for title in header) for cells in above),
        *(row + ("",) * (len(header) - len(row)) for row in lower.rows),
    )
    return Table(header, rows, upper.row_numbers + lower.row_numbers, lower.source, upper.notes)


def _is_row(row: object, length: int) -> bool:
    return isinstance(row, list) and len(row) == length and all(isinstance(c, str) for c in row)


def _unpacked(data: bytes, name: str) -> bytes:
    if not data.startswith(_GZIP):
        return data
    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.PROJECT_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise damaged(name, "it cannot be unpacked") from None
    if len(data) > limits.PROJECT_BYTES:
        raise LimitError(f"{name} unpacks to more than {file_size(limits.PROJECT_BYTES)}.")
    return data
