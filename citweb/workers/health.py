"""For a monitor or a load balancer. It needs no account, so it tells nothing of any project."""

from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from citweb import workers
from citweb.models import Project


@login_not_required
@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    parts = {"database": _database_answers(), "workers": workers.current().reachable()}
    return JsonResponse(parts, status=200 if all(parts.values()) else 503)


def _database_answers() -> bool:
    try:
        Project.objects.exists()
    except DatabaseError:
        return False
    return True
