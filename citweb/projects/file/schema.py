"""The shape of a project file, down to each number's range.

The ranges are fixed, so that a file opens whatever the limits were where it was saved.
"""

import hashlib
import json
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Annotated, Any, Literal, NotRequired

from pydantic import AwareDatetime, ConfigDict, Field, with_config
from typing_extensions import TypedDict

Count = Annotated[int, Field(ge=0, le=2**53)]
Number = Annotated[int, Field(ge=1, le=10**9)]
Moment = Annotated[
    AwareDatetime, Field(ge=datetime(1970, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC))
]
Renames = list[Annotated[list[str], Field(min_length=3, max_length=3)]]

VersionCause = Literal["restore", "suite-as-seeds", "rename", "convert"]


class Seeds(TypedDict):
    header: list[str]
    rows: list[list[str]]


class Problem(TypedDict):
    severity: Literal["error", "warning", "note"]
    message: str
    source: str
    span: Annotated[list[Count], Field(min_length=4, max_length=4)] | None


class Run(TypedDict):
    number: Number
    kind: Literal["generate", "shrink", "update", "raise", "file"]
    parent: Number | None
    strength: Annotated[int, Field(ge=1, le=2**15)]
    effort: Literal["fast", "normal"]
    time_limit: Annotated[float, Field(gt=0, allow_inf_nan=False)] | None
    on_conflict: Literal["repair", "drop", "error"]
    random_seed: Annotated[int, Field(ge=0, lt=2**63)]
    generator: NotRequired[Annotated[str, Field(max_length=120)]]
    dont_care: bool
    negative_tests: NotRequired[Literal["pairs", "once"]]
    break_rules: NotRequired[bool]
    max_tests: NotRequired[Number | None]
    costly: NotRequired[list[str]]
    name: NotRequired[Annotated[str, Field(max_length=120)]]
    author: NotRequired[str]
    renames: NotRequired[Renames]
    removals: NotRequired[list[Count]]
    status: Literal["done", "failed", "cancelled", "interrupted"]
    problems: list[Problem]
    created: Moment
    started: Moment | None
    finished: Moment | None
    model_text: str
    seeds: Seeds
    suite: dict[str, Any] | None  # `StoredSuite` has its shape.
    checksum: str


class Version(TypedDict):
    revision: Number
    created: Moment
    cause: VersionCause
    change: str
    author: NotRequired[str]
    model_text: str
    seeds: Seeds


class Edit(TypedDict):
    """The history's other entries, which may hold only one part."""

    revision: Number
    created: Moment
    cause: Literal["edit", "draft", "overruled", "set-aside"]
    change: str
    author: str
    model_text: str | None
    seeds: Seeds | None


Cells = list[Annotated[list[str], Field(min_length=2, max_length=2)]]


class AddedTest(TypedDict):
    test_id: Annotated[int, Field(ge=1, le=2**53)]
    purpose: Literal["follow-up", "replacement", "cover-again"]
    reason: NotRequired[str]
    values: Cells
    expected: Cells


class Outcome(TypedDict):
    test_id: Annotated[int, Field(ge=1, le=2**53)]
    values: Cells
    expected: Cells
    is_error_test: bool
    digest: Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
    status: Literal["passed", "failed", "blocked"] | None
    comment: str | None
    defect: str | None
    author: str
    created: Moment
    source: str
    withdrawn: Moment | None
    withdrawn_by: str


class Round(TypedDict):
    number: Number
    name: Annotated[str, Field(min_length=1, max_length=120)]
    run: Number
    author: str
    created: Moment
    unavailable: Cells
    added: list[AddedTest]
    outcomes: list[Outcome]


@with_config(ConfigDict(strict=True, extra="forbid"))
class ProjectFile(TypedDict):
    format: Literal["citweb project"]
    version: Literal[1, 2]
    name: str
    revision: Number
    created: Moment
    model_text: str
    seeds: Seeds
    seeds_model_text: str
    last_test_id: Count
    renames: NotRequired[Renames]
    runs: list[Run]
    versions: list[Version]
    edits: NotRequired[list[Edit]]
    rounds: NotRequired[list[Round]]


def checksum(run: Mapping[str, Any]) -> str:
    """Of what was verified together. It shows an edit, whatever the file's layout."""
    verified = [run["model_text"], run["strength"], run["suite"]]
    return hashlib.sha256(json.dumps(verified, sort_keys=True).encode()).hexdigest()
