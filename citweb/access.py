"""The only way from a request to stored data, and so the one place to decide who sees what."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from citweb.models import Campaign, Project, Run, Status

# A page's request, or a websocket's scope.
Visitor = HttpRequest | Mapping[str, Any]


def visible_projects(visitor: Visitor) -> QuerySet[Project]:
    """There are no accounts, so everyone sees every project. Large fields load when read."""
    return Project.objects.defer("model_text", "seeds")


def get_project(visitor: Visitor, project_id: UUID) -> Project:
    return get_object_or_404(visible_projects(visitor), id=project_id)


def get_run(visitor: Visitor, project_id: UUID, number: int, **conditions: Any) -> Run:
    return get_object_or_404(get_project(visitor, project_id).runs, number=number, **conditions)


def shown_run(request: HttpRequest, project: Project) -> Run | None:
    """The run whose suite a panel shows: the one in `?run=`, or else the latest."""
    done = project.runs.filter(status=Status.DONE)
    number = request.GET.get("run", "")
    if number.isdecimal() and len(number) < 10:
        return get_object_or_404(done, number=int(number))
    return done.first()


def visible_campaigns(visitor: Visitor) -> QuerySet[Campaign]:
    return Campaign.objects.all()


def get_campaign(visitor: Visitor, campaign_id: UUID) -> Campaign:
    return get_object_or_404(visible_campaigns(visitor), id=campaign_id)
