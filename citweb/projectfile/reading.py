"""Reads a project file, and accepts only what every page can show. It needs no database."""

import codecs
import gzip
import io
import zlib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

import citengine
from citengine import limits
from citengine.errors import CitError, ModelError
from citengine.formats.files import decode, file_size
from citengine.model import Model
from citweb.projectfile import schema
from citweb.refusals import RefusalError
from citweb.runs.documents import dump_parameter

_GZIP = b"\x1f\x8b"


def is_project_file(name: str, data: bytes) -> bool:
    """No model starts with a brace."""
    start = data.removeprefix(codecs.BOM_UTF8).lstrip()
    return name.lower().endswith(f".{schema.EXTENSION}") or start.startswith((b"{", _GZIP))


def read_project(data: bytes, name: str) -> schema.ProjectFile:
    text = decode(_unpacked(data, name), name, ModelError)
    _check_version(text, name)
    try:
        project = TypeAdapter(schema.ProjectFile).validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        place = "".join(f"[{p}]" if isinstance(p, int) else f".{p[:40]}" for p in first["loc"])
        raise _damaged(name, f"at {place[1:]}: {first['msg']}") from None
    if fault := next(_faults(project), None):
        raise _damaged(name, fault)
    return project


def _damaged(name: str, fault: str) -> RefusalError:
    return RefusalError(
        f"{name} is damaged or was edited ({fault}). Nothing was imported. "
        "Export the project again."
    )


def _unpacked(data: bytes, name: str) -> bytes:
    if not data.startswith(_GZIP):
        return data
    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.PROJECT_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise _damaged(name, "it cannot be unpacked") from None
    if len(data) > limits.PROJECT_BYTES:
        raise RefusalError(f"{name} unpacks to more than {file_size(limits.PROJECT_BYTES)}.")
    return data


def _check_version(text: str, name: str) -> None:
    try:
        content = from_json(text)
    except ValueError as error:
        raise _damaged(name, f"it is not whole JSON: {error}") from None
    match content:
        case {"format": schema.FORMAT, "version": int(version)} if version > schema.VERSION:
            raise RefusalError(f"{name} was made by a newer citweb. Upgrade citweb to open it.")
        case {"format": schema.FORMAT}:
            return
    raise RefusalError(f"{name} is not a citweb project, which comes from Export the project.")


def _faults(project: schema.ProjectFile) -> Iterator[str]:
    """What the shape alone does not rule out. Only the first fault may be asked for."""
    runs, versions = project["runs"], project["versions"]
    for seeds in (part["seeds"] for part in (project, *runs, *versions)):
        if any(len(row) != len(seeds["header"]) for row in seeds["rows"]):
            yield "a row of seeds is not as long as its header"
    revisions = [version["revision"] for version in versions] + [project["revision"]]
    for what, numbers in (("revisions", revisions), ("runs", [run["number"] for run in runs])):
        if numbers != sorted(set(numbers)):
            yield f"its {what} are not numbered in order"
    parse = cache(citengine.parse_model)
    done: set[int] = set()
    for run in runs:
        subject, suite = f"run {run['number']}", run["suite"]
        if (suite is None) == (run["status"] == "done"):
            yield f"the status of {subject} does not go with its suite"
        if run["parent"] not in ({None} if run["kind"] == "generate" else done):
            yield f"{subject} does not follow from an earlier run"
        if suite is not None:
            done.add(run["number"])
            try:
                if part := _misfit(suite, parse(run["model_text"]), run["strength"]):
                    yield f"the {part} of {subject} do not fit its suite and model"
            except CitError:
                yield f"the model of {subject} cannot be read"
            if max(suite["ids"]) > project["last_test_id"]:
                yield f"{subject} has an ID above last_test_id"
        if run["checksum"] != schema.checksum(run):
            yield f"the model or the suite of {subject} is not as it was exported"


def _misfit(suite: schema.Suite, model: Model, strength: int) -> str | None:
    rows, seeds, report, evolution = (
        suite["rows"],
        suite["seeds"],
        suite["report"],
        suite["evolution"],
    )
    width, titles, names = len(model.names), suite["extra_columns"], set(model.names)
    fits = {
        "parameters": _said(map(dump_parameter, model.parameters)) == _said(suite["parameters"]),
        "tests": all(len(row) == width for row in rows)
        and all(max(codes) < n for n, *codes in zip(model.sizes, *rows, strict=True)),
        "free cells": len(suite["free"]) in (0, len(rows))
        and all(position < width for free in suite["free"] for position in free),
        "expected results": [(r["name"], len(r["cells"])) for r in suite["results"]]
        == [(result.name, len(rows)) for result in model.results],
        "IDs": len(suite["ids"]) == len(set(suite["ids"])) == len(rows),
        "counts": report["tests"] == len(report["gains"]) == len(rows)
        and report["strength"] == min(strength, width)
        and suite["covered_by_seeds"] <= report["covered"] == sum(report["gains"]) > 0,
        "extra columns": len(set(titles) - names) == len(titles),
        "seeds": len(seeds) <= len(rows)
        and all(len(seed["extras"]) == len(titles) for seed in seeds)
        and all(seed["kept"] and max(seed["kept"] + seed["released"]) < width for seed in seeds),
        "repairs": all(
            r["index"] < len(seeds) and r["parameter"] in names for r in suite["repairs"]
        ),
        "old tests": evolution is None
        or (
            evolution["carried"] <= len(seeds)
            and len(evolution["dropped_ids"]) <= len(suite["dropped"])
        ),
    }
    return next((part for part, fitting in fits.items() if not fitting), None)


def _said(parameters: Iterable[Mapping[str, Any]]) -> str:
    """As text, because Python takes True for 1."""
    return repr([(p["name"], p["values"], p["negatives"]) for p in parameters])
