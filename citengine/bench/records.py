"""What a campaign is asked to do, and what it finds."""

import re
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import BaseModel, Field, model_validator

Outcome = Literal["success", "time-out", "error", "unsupported", "invalid", "incomplete"]
Scenario = Literal["tscp", "sinc"]
# In an experiment: making the seeds, and then generating without them and with them.
Role = Literal["", "seeds", "scratch", "incremental"]
Count = Annotated[int, Field(ge=1)]
Positive = Annotated[float, Field(gt=0, le=10**7)]


class Record(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    pass


class Source(NamedTuple):
    name: str
    text: str


class Case(NamedTuple):
    model: str
    strength: int


class Selection(Record, frozen=True):
    """Which cases to run. The filters apply in this order."""

    match: str = ".*"
    only_published: bool = False
    features: tuple[str, ...] = ()
    where: tuple[str, ...] = ()
    every: Count = 1
    sample: Count | None = None


class Experiment(Record, frozen=True):
    scenario: Scenario
    share: Annotated[float, Field(gt=0, le=1)] = 0.5
    seeds_from: str = "default:effort=fast"


class Plan(Record, frozen=True):
    """`timeout` is in seconds and `memory` in MB, for each run."""

    generators: Annotated[tuple[str, ...], Field(min_length=1)]
    strengths: Annotated[tuple[Count, ...], Field(min_length=1)] = (2,)
    repetitions: Annotated[int, Field(ge=1, le=1000)] = 1
    timeout: Positive = 150
    memory: Positive = 4000
    jobs: Count = 1
    keep: bool = False
    selection: Selection = Selection()
    experiment: Experiment | None = None

    @model_validator(mode="after")
    def _has_no_repeats(self) -> Self:
        if any(len(set(each)) < len(each) for each in (self.generators, self.strengths)):
            raise ValueError("a generator or a strength is named twice")
        return self


class Facts(Record, frozen=True):
    """A model's measures at strength 2, less those that took too long, or why it is left out."""

    model: str
    problem: str = ""
    features: tuple[str, ...] = ()
    measures: dict[str, float] = {}


class Key(NamedTuple):
    model: str
    strength: int
    generator: str
    repetition: int = 0
    role: Role = ""

    @property
    def file_stem(self) -> str:
        return re.sub(r"[^\w.=,+-]", "_", ".".join(filter(None, map(str, self[1:]))))


class Measurement(Record, frozen=True):
    key: Key
    outcome: Outcome
    tests: int | None = None
    seconds: float | None = None
    megabytes: float | None = None
    minimal: bool = False
    reason: str = ""


Result = Measurement


class Published(Record, frozen=True):
    """A row of a paper's results. With no size, it is a time-out."""

    model: str
    tool: str
    strength: Count | None = None
    scenario: str = ""
    tests: Positive | None = None
    seconds: Annotated[float, Field(ge=0, le=10**9)] | None = None
