"""Who may call the API, and what every request and answer must be like."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple, cast
from uuid import uuid4

from django.conf import settings
from django.contrib.auth.models import User
from django.core.handlers.exception import convert_exception_to_response
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from ninja.security import HttpBearer

from citweb.access import get_project
from citweb.accounts import throttle, tokens
from citweb.api.bodies import Options, require_storable
from citweb.api.errors import ApiError, ErrorResponse, respond, unexplained
from citweb.models import Project, Role
from citweb.web.errors import check_size
from citweb.web.security import is_from_another_site

View = Callable[[HttpRequest], HttpResponse]

PREFIX = "/api/"


class Caller(NamedTuple):
    """`user` is None on a server that has no accounts."""

    user: User | None


class Request(HttpRequest):
    """It has a `project` if its address names one."""

    auth: Caller
    project: Project


class Token(HttpBearer):
    """Checks every operation, before its body is read. Viewers get, and editors do the rest.

    A session's cookie counts for nothing here, so there is no request to forge.
    """

    openapi_description = "Made on the page /tokens/. A server without accounts needs none."

    def __call__(self, request: HttpRequest) -> Caller:
        user = super().__call__(request) if settings.ACCOUNTS else None
        if settings.ACCOUNTS and user is None:
            raise tokens.TokenError(
                "Send the header “Authorization: Bearer TOKEN”. Make a token on the page /tokens/."
            )
        route = request.resolver_match.kwargs if request.resolver_match else {}
        if "project_id" in route:
            role = Role.VIEW if request.method == "GET" else Role.EDIT
            project = get_project(user, route["project_id"], role)
            # No request's question to the workers should replace another's.
            project.visitor_tab = uuid4().hex
            request.project = project  # type: ignore[attr-defined]
        return Caller(user)

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        secret = token.strip()
        return tokens.owner_of(secret, throttle.address_of(request)) if secret else None


def with_known_options(view: Callable[..., Any]) -> Callable[..., Any]:
    """A misspelt option in the address is an error, and not a default."""

    @wraps(view)
    def checked(request: HttpRequest, **given: Any) -> Any:
        known = {
            name
            for each in given.values()
            if isinstance(each, Options)
            for name in type(each).model_fields
        }
        if unknown := sorted(request.GET.keys() - known):
            others = f"It has: {', '.join(sorted(known))}." if known else "It has none."
            raise ApiError(422, f"This address has no option “{unknown[0]}”. {others}")
        return view(request, **given)

    return checked


def middleware(get_response: View) -> View:
    """It comes first, so that whatever goes wrong after it is still told in JSON."""

    @convert_exception_to_response
    def checked(request: HttpRequest) -> HttpResponse:
        try:
            _admit(request)
        except Exception as error:
            return respond(request, error)
        return get_response(request)

    def guarded(request: HttpRequest) -> HttpResponse:
        if not f"{request.path_info}/".startswith(PREFIX):
            return get_response(request)
        response = cast(HttpResponse, checked(request))
        if response.status_code >= 400 and not isinstance(response, ErrorResponse):
            allowed, response = response.get("Allow"), unexplained(response.status_code)
            if allowed:
                response["Allow"] = allowed
        add_never_cache_headers(response)
        return response

    return guarded


def _admit(request: HttpRequest) -> None:
    # Refuses the name of a site that has pointed its own DNS at this machine.
    request.get_host()
    if is_from_another_site(request):
        raise ApiError(403, "Other web pages may not call this API. Call it from a script.")
    check_size(request)
    require_storable([request.path_info, *request.GET.lists()], "The address")
    # The pages' addresses end in a slash, so people will type one here too.
    request.path_info = PREFIX + request.path_info[len(PREFIX) :].removesuffix("/")
