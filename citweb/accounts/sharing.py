"""Who else may view or edit a project."""

import logging
from functools import wraps
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from citweb.access import View, needs, required_account
from citweb.models import Project, Role
from citweb.web.forms import Form

logger = logging.getLogger(__name__)

ROLES = [(role.value, role.label) for role in (Role.VIEW, Role.EDIT)]


class PersonForm(Form):
    user = forms.CharField(label="User name")


class ShareForm(PersonForm):
    role = forms.ChoiceField(choices=ROLES)


def _with_accounts(view: View) -> View:
    """Where there are no accounts, there is no sharing."""

    @wraps(view)
    def checked(request: HttpRequest, **route: Any) -> HttpResponse:
        required_account(request)
        return view(request, **route)

    return checked


@require_safe
@never_cache
@_with_accounts
@needs(Role.OWN)
def page(request: HttpRequest, project: Project) -> HttpResponse:
    return _page(request, project)


@require_POST
@_with_accounts
@needs(Role.OWN)
def share(request: HttpRequest, project: Project) -> HttpResponse:
    """Adds a person, or changes their role."""
    asked = ShareForm(request.POST).checked()
    user = _others(request).filter(username=asked["user"]).first()
    if user is None:
        return _page(request, project, unknown=asked["user"])
    project.shares.update_or_create(user=user, defaults={"role": asked["role"]})
    logger.info("%s lets %s %s project %s.", request.user, user, asked["role"], project.id)
    project.notify()
    return redirect("sharing", project.id)


@require_POST
@_with_accounts
@needs(Role.OWN)
def unshare(request: HttpRequest, project: Project) -> HttpResponse:
    name = PersonForm(request.POST).checked()["user"]
    if project.shares.filter(user__username=name).delete()[0]:
        logger.info("%s no longer shares project %s with %s.", request.user, project.id, name)
        project.notify()
    return redirect("sharing", project.id)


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
