"""The API's addresses, and its OpenAPI schema."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404
from django.urls import path
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.operation import Operation

from citengine import __version__
from citweb.api import projects, rounds, runs, saving
from citweb.api.bodies import BodyParser
from citweb.api.errors import Failure, Renderer, respond
from citweb.api.guard import Token, with_known_options


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        return operation.view_func.__name__

    def get_openapi_schema(self, **options: Any) -> Any:
        """Every operation can fail, and all in the same way."""
        schema = super().get_openapi_schema(**options)
        failure = Failure.model_json_schema(ref_template="#/components/schemas/{model}")
        schema["components"]["schemas"] |= failure.pop("$defs") | {"Failure": failure}
        content = {"application/json": {"schema": {"$ref": "#/components/schemas/Failure"}}}
        for methods in schema["paths"].values():
            for operation in methods.values():
                operation["responses"]["default"] = {"description": "An error", "content": content}
        return schema


api = Api(
    title="citweb",
    version=__version__,
    description="Projects, runs, suites and outcomes. The manual's docs/api.md has examples.",
    urls_namespace="api",
    # That page would load its scripts from another site.
    docs_url=None,
    docs_decorator=require_safe,
    auth=Token(),
    parser=BodyParser(),
    renderer=Renderer(),
)
api.add_decorator(with_known_options)
for feature in (projects, saving, runs, rounds):
    api.add_router("", feature.router)
for kind in (Exception, Http404, HttpError, ValidationError):
    api.add_exception_handler(kind, respond)

_patterns: Any = api.urls
for pattern in _patterns[0]:
    # A token takes the place of signing in, and of the CSRF check.
    pattern.callback = csrf_exempt(login_not_required(pattern.callback))

urlpatterns = [path("api/", _patterns)]
