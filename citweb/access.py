"""The only way from a request to stored data, and so the one place to decide who sees what."""

from collections.abc import Callable, Mapping
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.db import OperationalError
from django.db.models import Case, OuterRef, QuerySet, Subquery, Value, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.deprecation import MiddlewareMixin

from citweb.models import Campaign, Project, Role, Run, Share, Status
from citweb.refusals import RefusalError, is_navigating, refusal_of

# A page's request, or a websocket's scope.
Visitor = HttpRequest | Mapping[str, Any]

# Large fields load when read.
_PROJECTS = Project.objects.defer("model_text", "seeds")
# Every other route needs an account.
_PUBLIC = {"sign-in", "health"}
# On a project's other routes, reading takes the role VIEW, and anything else takes EDIT.
_ROLES = {
    **dict.fromkeys(["delete", "sharing", "share", "unshare"], Role.OWN),
    **dict.fromkeys(["model-syntax", "model-meaning", "model-measures"], Role.VIEW),
    **dict.fromkeys(["review-seeds", "seed-coverage", "other-suite", "duplicate"], Role.VIEW),
}


class SignedOutError(RefusalError):
    status = 401

    def __init__(self) -> None:
        super().__init__("You are signed out. Copy any unsaved text, and reload the page.")


class ForbiddenError(RefusalError):
    status = 403


class SignInMiddleware(MiddlewareMixin):
    """Turns away those who must sign in first, and gives templates `request.account`."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *arguments: Any
    ) -> HttpResponse | None:
        if _route(request) in _PUBLIC:
            return None
        try:
            request.account = account_of(request)  # type: ignore[attr-defined]
        except (SignedOutError, OperationalError) as error:
            if isinstance(error, SignedOutError) and is_navigating(request):
                return redirect_to_login(request.get_full_path() if _reads(request) else "/")
            return refusal_of(request, error)
        return None


def account_of(visitor: Visitor) -> User | None:
    """None on a server that has no accounts."""
    if not settings.ACCOUNTS:
        return None
    user = visitor.user if isinstance(visitor, HttpRequest) else visitor["user"]
    if not isinstance(user, User):
        raise SignedOutError
    return user


def visible_projects(visitor: Visitor) -> QuerySet[Project]:
    """Each has the visitor's `role`."""
    if (user := account_of(visitor)) is None:
        return _PROJECTS.annotate(role=Value(Role.OWN.value))
    shared = Share.objects.filter(project=OuterRef("id"), user=user.pk).values("role")
    role = Case(When(owner=user.pk, then=Value(Role.OWN.value)), default=Subquery(shared))
    return _PROJECTS.annotate(role=role).filter(role__isnull=False)


def get_project(visitor: Visitor, project_id: UUID) -> Project:
    """To a stranger, the project does not exist. Others need the role that the route takes."""
    user, project = account_of(visitor), get_object_or_404(_PROJECTS, id=project_id)
    project.visitor_id, project.role = user.pk if user else 0, Role.OWN
    if user and project.owner_id != user.pk:
        project.role = get_object_or_404(project.shares, user=user).role
    if isinstance(visitor, HttpRequest):
        needed = _ROLES.get(_route(visitor), Role.VIEW if _reads(visitor) else Role.EDIT)
        if needed == Role.OWN and project.role != Role.OWN:
            raise ForbiddenError("Only this project's owner can do that.")
        if needed == Role.EDIT and project.role == Role.VIEW:
            raise ForbiddenError("You can only view this project. Duplicate it to make changes.")
    return project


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
    user = account_of(visitor)
    return Campaign.objects.filter(owner=user) if user else Campaign.objects.all()


def get_campaign(visitor: Visitor, campaign_id: UUID) -> Campaign:
    return get_object_or_404(visible_campaigns(visitor), id=campaign_id)


def _route(request: HttpRequest) -> str:
    return request.resolver_match.view_name if request.resolver_match else ""


def _reads(request: HttpRequest) -> bool:
    return request.method in ("GET", "HEAD")
