"""Who else may view or edit a project."""

import logging
from uuid import UUID

from django import forms
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from citweb import news
from citweb.access import account_of, get_project
from citweb.forms import Form
from citweb.models import Project, Role

logger = logging.getLogger(__name__)

ROLES = [(role.value, role.label) for role in (Role.VIEW, Role.EDIT)]


class PersonForm(Form):
    user = forms.CharField(label="User name")


class ShareForm(PersonForm):
    role = forms.ChoiceField(choices=ROLES)


@require_safe
@never_cache
def page(request: HttpRequest, project_id: UUID) -> HttpResponse:
    return _page(request, _owned(request, project_id))


@require_POST
def share(request: HttpRequest, project_id: UUID) -> HttpResponse:
    """Adds a person, or changes their role."""
    project, asked = _owned(request, project_id), ShareForm(request.POST).checked()
    user = _others(request).filter(username=asked["user"]).first()
    if user is None:
        return _page(request, project, unknown=asked["user"])
    project.shares.update_or_create(user=user, defaults={"role": asked["role"]})
    logger.info("%s lets %s %s project %s.", request.user, user, asked["role"], project.id)
    return redirect("sharing", project.id)


@require_POST
def unshare(request: HttpRequest, project_id: UUID) -> HttpResponse:
    project, name = _owned(request, project_id), PersonForm(request.POST).checked()["user"]
    if project.shares.filter(user__username=name).delete()[0]:
        logger.info("%s no longer shares project %s with %s.", request.user, project.id, name)
        news.announce(project.id)
    return redirect("sharing", project.id)


def _owned(request: HttpRequest, project_id: UUID) -> Project:
    if account_of(request) is None:
        raise Http404
    return get_project(request, project_id)


def _others(request: HttpRequest) -> QuerySet[User]:
    return User.objects.filter(is_active=True).exclude(pk=request.user.pk).order_by("username")


def _page(request: HttpRequest, project: Project, unknown: str = "") -> HttpResponse:
    context = {
        "project": project,
        "shares": project.shares.select_related("user").order_by("user__username"),
        "others": _others(request).exclude(pk__in=project.shares.values("user")),
        "roles": ROLES,
        "unknown": unknown,
    }
    return render(request, "accounts/sharing.html", context, status=422 if unknown else 200)
