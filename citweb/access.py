"""The only way from a request to stored data, and so the one place to decide who sees what."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.contrib.sessions.backends.cached_db import SessionStore
from django.db import OperationalError
from django.db.models import Case, OuterRef, QuerySet, Subquery, Value, When
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.deprecation import MiddlewareMixin

from citweb.models import Campaign, Project, Role, Run, Share, Status
from citweb.web.errors import RequestError, SignedOutError, is_navigating, response_to

View = Callable[..., HttpResponse]

# Large fields load when read.
_PROJECTS = Project.objects.defer("model_text", "seeds", "seeds_model_text", "receipts")


class ForbiddenError(RequestError):
    status = 403


class SignInMiddleware(MiddlewareMixin):
    """Turns away those who must sign in first, and gives templates `request.account`."""

    def process_view(
        self, request: HttpRequest, view: View, *arguments: Any
    ) -> HttpResponse | None:
        if not getattr(view, "login_required", True):
            return None
        try:
            request.account = account_of(request)  # type: ignore[attr-defined]
        except (SignedOutError, OperationalError) as error:
            if isinstance(error, SignedOutError) and is_navigating(request):
                reads = request.method in ("GET", "HEAD")
                return redirect_to_login(request.get_full_path() if reads else "/")
            return response_to(request, error)
        return None


def account_of(visitor: HttpRequest | Mapping[str, Any]) -> User | None:
    """Of a request, or of a websocket's scope. None on a server that has no accounts."""
    if not settings.ACCOUNTS:
        return None
    user = visitor.user if isinstance(visitor, HttpRequest) else _signed_in(visitor["cookies"])
    if not isinstance(user, User):
        raise SignedOutError
    return user


def required_account(request: HttpRequest) -> User:
    """For a page that does not exist without accounts."""
    if (user := account_of(request)) is None:
        raise Http404
    return user


def _signed_in(cookies: Mapping[str, str]) -> object:
    """Looked up each time, because a socket outlives signing out."""
    request = HttpRequest()
    request.session = SessionStore(cookies.get(settings.SESSION_COOKIE_NAME))
    return get_user(request)


def visible_projects(user: User | None) -> QuerySet[Project]:
    """Each has the user's `role`."""
    if user is None:
        return _PROJECTS.annotate(role=Value(Role.OWN.value))
    shared = Share.objects.filter(project=OuterRef("id"), user=user.pk).values("role")
    role = Case(When(owner=user.pk, then=Value(Role.OWN.value)), default=Subquery(shared))
    return _PROJECTS.annotate(role=role).filter(role__isnull=False)


def get_project(user: User | None, project_id: UUID, role: Role) -> Project:
    """To a stranger, the project does not exist. Others need at least this role in it."""
    project = get_object_or_404(_PROJECTS, id=project_id)
    project.role = Role.OWN
    if user:
        project.visitor_id, project.visitor_name = user.pk, user.username
    if user and project.owner_id != user.pk:
        project.role = get_object_or_404(project.shares, user=user).role
    require_role(project, role)
    return project


def require_role(project: Project, role: Role) -> None:
    if role == Role.OWN and project.role != Role.OWN:
        raise ForbiddenError("Only this project's owner can do that.")
    if role == Role.EDIT and project.role == Role.VIEW:
        raise ForbiddenError("You can only view this project. Duplicate it to make changes.")


def needs(role: Role) -> Callable[[View], View]:
    """For a project's view, which is given the project in place of its ID."""

    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: HttpRequest, project_id: UUID, **route: Any) -> HttpResponse:
            return view(request, get_project(account_of(request), project_id, role), **route)

        return checked

    return decorate


def get_run(project: Project, number: int, **conditions: Any) -> Run:
    return get_object_or_404(project.runs, number=number, **conditions)


def shown_run(request: HttpRequest, project: Project) -> Run | None:
    """The run whose suite a panel shows: the one in `?run=`, or else the latest."""
    return finished_run(project, request.GET.get("run", ""))


def finished_run(project: Project, number: str) -> Run | None:
    """The latest, unless this text is a number."""
    done = project.runs.filter(status=Status.DONE)
    if number.isdecimal() and len(number) < 10:
        return get_object_or_404(done, number=int(number))
    return done.first()


def visible_campaigns(user: User | None) -> QuerySet[Campaign]:
    return Campaign.objects.filter(owner=user) if user else Campaign.objects.all()


def get_campaign(user: User | None, campaign_id: UUID) -> Campaign:
    return get_object_or_404(visible_campaigns(user), id=campaign_id)
