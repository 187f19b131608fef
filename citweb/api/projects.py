"""Listing, making and reading projects."""

from datetime import datetime
from uuid import UUID

from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from citweb import limits
from citweb.access import finished_run
from citweb.api.bodies import Options, Sent
from citweb.api.guard import Request
from citweb.api.saving import SeedTable, SentSeeds
from citweb.models import Project, Role, no_seeds
from citweb.projects import services
from citweb.runs.outdated import changed_since
from citweb.web.text import storable, tidy_name

router = Router(tags=["Projects"])

MOST_LISTED = 500


class Search(Options):
    q: str = Field("", max_length=limits.NAME_LENGTH, description="Words that the name must have.")
    limit: int = Field(100, ge=1, le=MOST_LISTED)
    offset: int = Field(0, ge=0, lt=2**31)


class NewProject(Sent):
    name: str = Field(min_length=1, max_length=limits.NAME_LENGTH)
    model: str = ""
    seeds: SentSeeds = Field(default_factory=no_seeds)


class ProjectSummary(BaseModel):
    id: UUID
    name: str
    owner: str | None
    role: Role
    revision: int
    edited: datetime
    page: str = Field(description="The address of the project in the IDE.")


class ProjectList(BaseModel):
    count: int = Field(description="How many there are, whatever the limit and the offset.")
    projects: list[ProjectSummary]


class LatestSuite(BaseModel):
    run: int
    tests: int
    outdated: list[str] = Field(description="Which of model and seeds have changed since.")


class RoundSummary(BaseModel):
    name: str
    run: int


class WholeProject(ProjectSummary):
    model: str
    seeds: SeedTable
    suite: LatestSuite | None
    rounds: list[RoundSummary]


@router.get("/projects", response=ProjectList)
def list_projects(request: Request, search: Query[Search]) -> ProjectList:
    """The last edited comes first."""
    found = services.found_projects(request.auth.user, search.q)
    page = found[search.offset : search.offset + search.limit]
    return ProjectList(count=found.count(), projects=[_summary(request, each) for each in page])


@router.post("/projects", response={201: WholeProject})
def create_project(request: Request, body: NewProject) -> Status[WholeProject]:
    """A name that is taken gets a number."""
    name, text = tidy_name(body.name), storable(body.model)
    project = services.new_project(request.auth.user, name, text, body.seeds, in_form=not text)
    project.role = Role.OWN
    return Status(201, _whole(request, project))


@router.get("/projects/{uuid:project_id}", response=WholeProject)
def read_project(request: Request, project_id: UUID) -> WholeProject:
    # In one query, so that the revision is that of the text.
    request.project.refresh_from_db(fields=["revision", "model_text", "seeds"])
    return _whole(request, request.project)


def _summary(request: Request, project: Project) -> ProjectSummary:
    return ProjectSummary(
        id=project.id,
        name=project.name,
        owner=project.owner and project.owner.username,
        role=Role(project.role),
        revision=project.revision,
        edited=project.edited,
        page=request.build_absolute_uri(project.get_absolute_url()),
    )


def _whole(request: Request, project: Project) -> WholeProject:
    suite = None
    if run := finished_run(project, ""):
        suite = LatestSuite(
            run=run.number, tests=run.tests or 0, outdated=changed_since(project, run)
        )
    rounds = project.rounds.values_list("name", "run__number")
    return WholeProject(
        **dict(_summary(request, project)),
        model=project.model_text,
        seeds=SeedTable.of(project.seeds),
        suite=suite,
        rounds=[RoundSummary(name=name, run=number) for name, number in rounds],
    )
