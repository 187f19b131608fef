"""Saving a model or seeds, merged with what others have saved meanwhile."""

import json
from functools import partial
from typing import Annotated, Any, Self
from uuid import UUID

from django.db import transaction
from ninja import Query, Router
from pydantic import BaseModel, Field, PlainValidator

from citweb import workers
from citweb.api.bodies import OR_A_FILE, Options, Sent, TableChoices, lines_in
from citweb.api.errors import ApiError, Detail, Remark, remarks
from citweb.api.guard import Request
from citweb.editor import checks
from citweb.history.services import as_at, last_author
from citweb.importing.reading import Brought
from citweb.importing.tasks import read_tests
from citweb.models import PARTS, Part, Project, Seeds
from citweb.projects import saving
from citweb.projects.services import model_in
from citweb.seeds.table import check_cells, make_seeds
from citweb.web.errors import RequestError
from citweb.web.problems import load_problem
from citweb.web.text import storable

router = Router(tags=["Projects"])

Cell = str | int | float | bool | None


class SeedTable(BaseModel):
    header: list[str]
    rows: list[list[str]]

    @classmethod
    def of(cls, seeds: Seeds) -> Self:
        return cls(header=seeds["header"], rows=seeds["rows"])


def _seeds(sent: object) -> Seeds:
    match sent:
        case list() if all(isinstance(test, dict) for test in sent):
            header = list(dict.fromkeys(name for test in sent for name in test))
            check_cells(len(header), len(sent))
            rows = [[test.get(name) for name in header] for test in sent]
        case {"header": list(header), "rows": list(rows)} if all(
            isinstance(row, list) and len(row) == len(header) for row in rows
        ):
            pass
        case _:
            raise RequestError(
                "Seeds are a list with an object for each test, "
                "or an object with a header and rows, all of one length."
            )
    return make_seeds([*map(_text, header)], [[*map(_text, row)] for row in rows])


def _text(cell: object) -> str:
    if isinstance(cell, list | dict):
        raise RequestError("A seed's cell is a text, a number, true, false or null.")
    return cell if isinstance(cell, str) else "" if cell is None else json.dumps(cell)


SentSeeds = Annotated[
    Any, PlainValidator(_seeds, json_schema_input_type=list[dict[str, Cell]] | SeedTable)
]


class Terms(BaseModel):
    """In the JSON or, with a file, in the address."""

    revision: int | None = Field(
        None, ge=1, lt=2**31, description="Required: the project's, when you read what you changed."
    )
    winner: saving.Side | None = Field(None, description="Whose side of a conflict to keep.")


class ModelTerms(Terms, Options):
    pass


class SeedTerms(Terms, TableChoices):
    pass


class ModelEdit(Sent, Terms):
    model: str
    base: str | None = Field(None, description="The model at that revision, to merge against.")


class SeedsEdit(Sent, Terms):
    LIST = "seeds"
    seeds: SentSeeds
    base: SentSeeds | None = Field(None, description="The seeds at that revision.")


class Saved(BaseModel):
    revision: int
    merged: bool = Field(description="Whether what is stored differs from what was sent.")
    problems: list[Remark]


class SavedModel(Saved):
    model: str


class SavedSeeds(Saved):
    seeds: SeedTable


@router.put("/projects/{uuid:project_id}/model", response=SavedModel, openapi_extra=OR_A_FILE)
def save_model(
    request: Request, project_id: UUID, terms: Query[ModelTerms], body: ModelEdit | None = None
) -> SavedModel:
    """A model with errors is saved too. `problems` has those of its syntax."""
    if body:
        text, base = storable(body.model), body.base and storable(body.base)
    else:
        data, name = lines_in(request)
        text, base = model_in(name, data), None
    project, stored = (
        request.project,
        _store(request.project, "model_text", text, base, body, terms),
    )
    found = checks.syntax(project, project.model_text).get("problems", [])
    return SavedModel(
        **stored, model=project.model_text, problems=remarks(map(load_problem, found))
    )


@router.put("/projects/{uuid:project_id}/seeds", response=SavedSeeds, openapi_extra=OR_A_FILE)
def save_seeds(
    request: Request, project_id: UUID, terms: Query[SeedTerms], body: SeedsEdit | None = None
) -> SavedSeeds:
    """They replace the whole table. For a file, `problems` says how it was read."""
    project = request.project
    if body:
        seeds, base, notes = body.seeds, body.base, []
    else:
        file = Brought(*lines_in(request), terms.choices())
        table = workers.ask(partial(read_tests, file, project.model_text))
        seeds, base, notes = make_seeds(table.header, table.rows), None, remarks(table.notes)
    stored = _store(project, "seeds", seeds, base, body, terms)
    return SavedSeeds(**stored, seeds=SeedTable.of(project.seeds), problems=notes)


@transaction.atomic
def _store(
    project: Project,
    part: Part,
    content: str | Seeds,
    base: str | Seeds | None,
    body: Terms | None,
    query: Terms,
) -> dict[str, Any]:
    """It leaves the project with the part as it is then stored."""
    seen, winner = (
        (body and body.revision) or query.revision,
        (body and body.winner) or query.winner,
    )
    if seen is None:
        raise RequestError(
            "Say which revision you started from, so that nobody's edit is lost: as “revision” in "
            "the JSON, or with ?revision= in the address. Reading the project gives it."
        )
    base = as_at(project, part, seen) if base is None else base
    answer = saving.store(project, saving.Edit(part, content, seen, base, winner))
    project.refresh_from_db(fields=["revision", part])
    if "conflicts" in answer:
        raise _conflict(part, answer)
    if "needs_base" in answer and getattr(project, part) != content:
        raise _stale(project, part, seen)
    return {"revision": project.revision, "merged": answer.get("merged", False)}


def _stale(project: Project, part: Part, seen: int) -> ApiError:
    what = f"{last_author(project, part) or 'Someone'} has changed the {PARTS[part]} since"
    if seen > project.revision:
        what = "The project has not reached"
    return ApiError(
        409,
        f"{what} revision {seen}, so nothing was saved. It is at revision {project.revision}. "
        f"Read it again, or send the {PARTS[part]} that you started from as “base” to merge.",
        code="stale",
    )


def _conflict(part: Part, answer: dict[str, Any]) -> ApiError:
    def detail(conflict: dict[str, Any]) -> Detail:
        mine, theirs = ("\n".join(conflict[side]) or "(deleted)" for side in ("mine", "theirs"))
        return Detail(place=conflict["place"], message=f"Mine: {mine}\nTheirs: {theirs}")

    return ApiError(
        409,
        f"{answer['author'] or 'Someone'} has changed the same part of the {PARTS[part]}, so "
        "nothing was saved. Read the project again, or send this again with “winner”: mine, "
        "theirs or both. The side that loses goes into the history.",
        map(detail, answer["conflicts"]),
    )
