"""Reads a project file, and accepts only what every page can show. It needs no database."""

import heapq
from collections.abc import Iterator
from functools import cache

from pydantic import TypeAdapter, ValidationError

import citengine
from citengine import CitError, TableError
from citengine.projects import damaged, project_json
from citengine.suites.stored import StoredSuite
from citweb.projects.file import schema
from citweb.web.errors import RequestError


def read_project(data: bytes, name: str) -> schema.ProjectFile:
    try:
        return _read(data, name)
    except CitError as error:
        raise RequestError(f"{error} Nothing was imported.") from None


def _read(data: bytes, name: str) -> schema.ProjectFile:
    try:
        project = TypeAdapter(schema.ProjectFile).validate_json(project_json(data, name)[0])
    except ValidationError as error:
        first = error.errors()[0]
        place = "".join(f"[{p}]" if isinstance(p, int) else f".{p[:40]}" for p in first["loc"])
        raise damaged(name, f"at {place[1:]}: {first['msg']}") from None
    if fault := next(_faults(project), None):
        raise damaged(name, fault)
    return project


def _faults(project: schema.ProjectFile) -> Iterator[str]:
    """What the shape alone does not rule out. Only the first fault may be asked for."""
    runs, edits = project["runs"], project.get("edits", [])
    versions = list(heapq.merge(project["versions"], edits, key=lambda each: each["revision"]))
    for seeds in (part["seeds"] for part in (project, *runs, *versions)):
        if seeds and any(len(row) != len(seeds["header"]) for row in seeds["rows"]):
            yield "a row of seeds is not as long as its header"
    if any(edit["model_text"] is None and edit["seeds"] is None for edit in edits):
        yield "an edit has neither a model nor seeds"
    revisions = [version["revision"] for version in versions] + [project["revision"]]
    rounds = project.get("rounds", [])
    numbered = {
        "revisions": revisions,
        "runs": [run["number"] for run in runs],
        "rounds": [each["number"] for each in rounds],
    }
    for what, numbers in numbered.items():
        if numbers != sorted(set(numbers)):
            yield f"its {what} are not numbered in order"
    parse = cache(citengine.parse_model)
    done: dict[int, StoredSuite] = {}
    for run in runs:
        subject, suite = f"run {run['number']}", run["suite"]
        if (suite is None) == (run["status"] == "done"):
            yield f"the status of {subject} does not go with its suite"
        if run["parent"] not in ({None} if run["kind"] in ("generate", "file") else done):
            yield f"{subject} does not follow from an earlier run"
        if suite is not None:
            try:
                stored = done[run["number"]] = StoredSuite.load(suite)
                stored.with_model(parse(run["model_text"]))
            except TableError as error:
                yield f"in {subject}: {str(error).removesuffix('.')}"
            except CitError:
                yield f"the model of {subject} cannot be read"
            is_short = stored.report.missing and not run.get("max_tests")
            if stored.strength != min(run["strength"], len(stored.names)) or is_short:
                yield f"the suite of {subject} is not complete at its strength"
            if not all(n and n <= project["last_test_id"] for n in stored.ids or [None]):
                yield f"{subject} lacks an ID, or has one above last_test_id"
        if run["checksum"] != schema.checksum(run):
            yield f"the model or the suite of {subject} is not as it was exported"
    for each in rounds:
        if each["run"] not in done:
            yield f"round {each['number']} is of a run that has no suite"
        for fault in _round_faults(each, done[each["run"]], project["last_test_id"]):
            yield f"round {each['number']} has {fault}"


def _round_faults(round_: schema.Round, suite: StoredSuite, last_id: int) -> Iterator[str]:
    named = {parameter.name: parameter for parameter in suite.parameters}
    ids = [test["test_id"] for test in round_["added"]]
    if len({*ids, *suite.ids}) < len(ids) + len(suite) or max(ids, default=0) > last_id:
        yield "an added test whose ID is another's, or is above last_test_id"
    if any(tuple(name for name, _ in t["values"]) != suite.names for t in round_["added"]):
        yield "an added test with other parameters than its suite"
    for cells in (round_["unavailable"], *(test["values"] for test in round_["added"])):
        if any(name not in named or named[name].code_of(text) is None for name, text in cells):
            yield "a value that its model lacks"
