"""Between the database and the content of a project file."""

import gzip
import json
from datetime import datetime
from typing import Any, get_args

from django.db import transaction
from django.forms.models import model_to_dict

import citengine.limits
from citengine.projects import FORMAT, VERSION
from citengine.wording import file_size
from citweb import limits
from citweb.models import AddedTest, Outcome, Project, Round, Run, Seeds, Snapshot, Status, Version
from citweb.projects.file import schema
from citweb.seeds.table import make_seeds
from citweb.web.errors import RequestError
from citweb.web.text import storable

_PROJECT = (
    *("name", "revision", "created", "model_text", "seeds_model_text", "last_test_id", "renames"),
)
_RUN = (
    *("number", "kind", "strength", "effort", "time_limit", "on_conflict", "random_seed"),
    *("generator", "dont_care", "status", "problems", "created", "started", "finished"),
    *("name", "author", "renames", "removals"),
    *("negative_tests", "break_rules", "max_tests", "costly"),
)
_VERSION = ("revision", "created", "cause", "change", "author", "model_text")
_ROUND = ("number", "name", "author", "created", "unavailable")
_ADDED, _OUTCOME = (tuple(part.__annotations__) for part in (schema.AddedTest, schema.Outcome))

# A smaller file stays plain, for people and version control to read.
_PLAIN_BYTES = 5_000_000
# An upload is the file and the form around it.
_FORM_BYTES = 10_000


def export_project(project: Project) -> bytes:
    # Read first, so that the runs have each round's suite.
    rounds = _dump_rounds(project)
    runs = [_dump_run(run) for run in project.runs.select_related("parent").order_by("number")]
    history: dict[str, list[Any]] = {"versions": [], "edits": []}
    for version in project.versions.order_by("revision"):
        key = "versions" if version.cause in get_args(schema.VersionCause) else "edits"
        history[key].append(_dump(version, _VERSION))
    # Read last, so that its revision and last ID are at least those of the parts.
    own = _dump(Project.objects.get(id=project.id), _PROJECT)
    content = {"format": FORMAT, "version": VERSION, **own}
    content |= {"runs": runs, **history, "rounds": rounds}
    text = json.dumps(
        content, ensure_ascii=False, separators=(",", ":"), default=datetime.isoformat
    )
    plain = text.encode() + b"\n"
    data = plain if len(plain) <= _PLAIN_BYTES else gzip.compress(plain, 6)
    if len(plain) > citengine.limits.PROJECT_BYTES or len(data) > limits.UPLOAD_BYTES - _FORM_BYTES:
        raise RequestError(
            "This project is too large for a file that can be imported: the limits are "
            f"{file_size(citengine.limits.PROJECT_BYTES)}, and {file_size(limits.UPLOAD_BYTES)} "
            "once packed. Download its suite, or duplicate it, which leaves its history out."
        )
    return data


def _dump(part: Project | Version, names: tuple[str, ...]) -> dict[str, Any]:
    return model_to_dict(part, names) | {"seeds": part.seeds and _dump_seeds(part.seeds)}


def _dump_seeds(seeds: Seeds) -> schema.Seeds:
    return {"header": seeds["header"], "rows": seeds["rows"]}


def _dump_run(run: Run) -> dict[str, Any]:
    snapshot = Snapshot.objects.get(run=run)
    content = model_to_dict(run, _RUN) | {
        "parent": run.parent.number if run.parent else None,
        "model_text": snapshot.model_text,
        "seeds": _dump_seeds(snapshot.seeds),
        "suite": snapshot.suite,
    }
    if run.unfinished:
        content |= {"status": Status.INTERRUPTED, "suite": None}
    return content | {"checksum": schema.checksum(content)}


@transaction.atomic
def _dump_rounds(project: Project) -> list[dict[str, Any]]:
    """Locked, so that no round gets another suite between its tests and its outcomes."""
    return [_dump_round(each) for each in project.rounds.select_for_update().order_by("number")]


def _dump_round(round_: Round) -> dict[str, Any]:
    return model_to_dict(round_, _ROUND) | {
        "run": round_.run.number,
        "added": list(round_.added.values(*_ADDED)),
        "outcomes": list(round_.outcomes.values(*_OUTCOME)),
    }


@transaction.atomic
def fill_project(project: Project, content: schema.ProjectFile) -> None:
    """Gives a new project all that a checked file holds, but for its name."""
    own = _load(content, tuple(name for name in _PROJECT if name != "name"))
    Project.objects.filter(id=project.id).update(**own, seeds=make_seeds(**content["seeds"]))
    runs: dict[int | None, Run] = {}
    for run in content["runs"]:
        suite = run["suite"]
        runs[run["number"]] = project.runs.create(
            **_load(run, _RUN),
            parent=runs.get(run["parent"]),
            tests=len(suite["rows"]) if suite else None,
        )
        Snapshot.objects.create(
            run=runs[run["number"]],
            model_text=storable(run["model_text"]),
            seeds=make_seeds(**run["seeds"]),
            suite=suite,
        )
    for version in (*content["versions"], *content.get("edits", ())):
        seeds = make_seeds(**version["seeds"]) if version["seeds"] else None
        size = len(str(seeds or version["model_text"]))
        began = version["created"]
        project.versions.create(**_load(version, _VERSION), seeds=seeds, size=size, began=began)
    for each in content.get("rounds", ()):
        round_ = project.rounds.create(**_load(each, _ROUND), run=runs[each["run"]])
        added, outcomes = each["added"], each["outcomes"]
        AddedTest.objects.bulk_create(AddedTest(round=round_, **_load(t, _ADDED)) for t in added)
        Outcome.objects.bulk_create(Outcome(round=round_, **_load(o, _OUTCOME)) for o in outcomes)


def _load(part: Any, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: _storable(part[name]) for name in names if name in part}


def _storable(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_storable, value))
    return storable(value) if isinstance(value, str) else value
